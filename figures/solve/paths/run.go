package paths

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/semaphore"

	"simbook/figures/numeric/clock"
)

// MaxBatch keeps the columns of the simulations that share a pass within the processor's cache.
const MaxBatch = 32

// Run runs those of the simulations that are waiting, and tells progress of the Work done on first runs.
func Run(ctx context.Context, simulations []*Simulation, jobs int, progress func(work float64)) error {
	type noiseSource struct {
		seed uint64
		base clock.Grid
	}
	var order []noiseSource
	groups := map[noiseSource][]*Simulation{}
	for _, s := range simulations {
		if s.Waiting() {
			source := noiseSource{s.Seed, s.Clock.Base}
			if groups[source] == nil {
				order = append(order, source)
			}
			groups[source] = append(groups[source], s)
		}
	}

	// A batch takes a core for each block. Where that would leave some idle, it is split.
	free := semaphore.NewWeighted(int64(jobs))
	var wait sync.WaitGroup
	defer wait.Wait()
	for _, source := range order {
		group := groups[source]
		parts := max(1, jobs/blocksOf(group))
		for part := range slices.Chunk(group, min(MaxBatch, (len(group)+parts-1)/parts)) {
			for _, s := range part {
				s.prepare()
			}
			b := &batch{simulations: part, blocks: blocksOf(part), progress: progress}
			cores := min(jobs, b.blocks)
			if err := free.Acquire(ctx, int64(cores)); err != nil {
				return err
			}
			wait.Go(func() {
				b.run(ctx, cores)
				free.Release(int64(cores))
			})
		}
	}
	wait.Wait()
	return ctx.Err()
}

func blocksOf(simulations []*Simulation) int {
	most := 0
	for _, s := range simulations {
		paths, _ := s.reach()
		most = max(most, paths)
	}
	return (most + BlockSize - 1) / BlockSize
}

// batch is one pass of some simulations over shared noise.
type batch struct {
	simulations []*Simulation
	blocks      int
	progress    func(float64)

	claimed atomic.Int64
	spare   chan *worker // the pool of idle workers, in which nil is one that has yet to be made

	mutex    sync.Mutex // guards what follows, the simulations' Failure and the probes' results
	merged   int
	finished map[int]*worker // by block, each waiting until the blocks before it are merged
}

func (b *batch) run(ctx context.Context, cores int) {
	// A worker holds its block's results until they are merged. With more workers than cores, a core need not wait for that.
	b.spare, b.finished = make(chan *worker, 2*cores-1), map[int]*worker{}
	for range cap(b.spare) {
		b.spare <- nil
	}
	var wait sync.WaitGroup
	for range cores {
		wait.Go(func() { b.work(ctx) })
	}
	wait.Wait()
	for _, s := range b.simulations {
		s.complete, s.probes, s.start, s.step = true, nil, nil, nil
	}
}

func (b *batch) work(ctx context.Context) {
	for {
		w := <-b.spare // first, or later blocks could take every worker and leave none for the one that they wait for
		block := b.blocks
		if ctx.Err() == nil && (w == nil || !w.idle()) {
			block = int(b.claimed.Add(1)) - 1
		}
		if block >= b.blocks {
			b.spare <- w
			return
		}
		if w == nil {
			w = newWorker(b.simulations)
		}
		w.run(ctx, block*BlockSize)
		b.progress(b.finish(ctx, block, w))
	}
}

// finish merges the blocks whose turn has come, and returns the work that they stand for.
func (b *batch) finish(ctx context.Context, block int, w *worker) (work float64) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	for b.finished[block] = w; b.finished[b.merged] != nil; b.merged++ {
		next := b.finished[b.merged]
		delete(b.finished, b.merged)
		if ctx.Err() == nil {
			work += next.merge()
		}
		b.spare <- next
	}
	return work
}
