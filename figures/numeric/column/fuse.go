package column

import "runtime"

// A browser has vector code for all but its first few paths, and would have to download the longer loops.
const onlySingleSteps = runtime.GOARCH == "wasm"

// Without vector code, up to three steps of arithmetic share one loop, which keeps what passes between them in a register.
// The compiler writes the loop for each combination: a type parameter that is an array has a constant length, which names
// an operation, and so no choice is left for the loop to make.
type (
	none            [0]byte
	adding          [1]byte
	subtracting     [2]byte
	subtractingFrom [3]byte
	multiplying     [4]byte
	squaring        [5]byte
	scaling         [6]byte // multiplying by a shared number, which stays in a register

	arithmetic interface {
		none | adding | subtracting | subtractingFrom | multiplying | squaring | scaling
	}
)

func combine(op int, held float64, x *float64, shared float64) float64 {
	switch op {
	case len(adding{}):
		return held + *x
	case len(subtracting{}):
		return held - *x
	case len(subtractingFrom{}):
		return *x - held
	case len(multiplying{}):
		return float64(held * *x)
	case len(squaring{}):
		return float64(held * held)
	case len(scaling{}):
		return float64(held * shared)
	}
	return held
}

// fused is the operands of a loop, in the order of use, and then its result.
type fused [5]cursor

func fusedLoop[F, G, H arithmetic](at *fused, paths int) {
	f, g, h := len(*new(F)), len(*new(G)), len(*new(H))
	kb, kc, kd := at[1].number(0), at[2].number(0), at[3].number(0)
	for offset := 0; offset < 8*paths; offset += 8 * tileSize {
		a, b, c, d, r := at[0].tile(offset), at[1].tile(offset), at[2].tile(offset), at[3].tile(offset), at[4].tile(offset)
		for i := 0; i < tileSize-3; i += 4 {
			r[i] = combine(h, combine(g, combine(f, a[i], &b[i], kb), &c[i], kc), &d[i], kd)
			r[i+1] = combine(h, combine(g, combine(f, a[i+1], &b[i+1], kb), &c[i+1], kc), &d[i+1], kd)
			r[i+2] = combine(h, combine(g, combine(f, a[i+2], &b[i+2], kb), &c[i+2], kc), &d[i+2], kd)
			r[i+3] = combine(h, combine(g, combine(f, a[i+3], &b[i+3], kb), &c[i+3], kc), &d[i+3], kd)
		}
	}
}

func (c *cursor) tile(offset int) *[tileSize]float64 { return (*[tileSize]float64)(c.at(offset)) }

type loop func(at *fused, paths int)

// loopOf returns the loop for some operations, each given by the length of its type.
func loopOf(ops [3]int) loop {
	return [...]func([3]int) loop{
		nil, loopAfter[adding], loopAfter[subtracting], loopAfter[subtractingFrom], loopAfter[multiplying], loopAfter[squaring], loopAfter[scaling],
	}[ops[0]](ops)
}

func loopAfter[F arithmetic](ops [3]int) loop {
	if onlySingleSteps || ops[1] == len(none{}) {
		return fusedLoop[F, none, none]
	}
	return [...]func(int) loop{
		nil, loopAfterTwo[F, adding], loopAfterTwo[F, subtracting], loopAfterTwo[F, subtractingFrom],
		loopAfterTwo[F, multiplying], loopAfterTwo[F, squaring], loopAfterTwo[F, scaling],
	}[ops[1]](ops[2])
}

func loopAfterTwo[F, G arithmetic](op int) loop {
	return [...]loop{
		fusedLoop[F, G, none], fusedLoop[F, G, adding], fusedLoop[F, G, subtracting], fusedLoop[F, G, subtractingFrom],
		fusedLoop[F, G, multiplying], fusedLoop[F, G, squaring], fusedLoop[F, G, scaling],
	}[op]
}

// lengths has that of the type which names each operation that can be fused.
var lengths = [opCount]int{Add: len(adding{}), Sub: len(subtracting{}), subFrom: len(subtractingFrom{}), Mul: len(multiplying{}), square: len(squaring{})}

// fuseInGo makes a stage of the leading steps that can share a loop.
func fuseInGo(steps []step, slots []operand) (stage, int) {
	links, _ := linksOf(steps[:leading(steps[:min(len(steps), 3)], func(op Op) bool { return lengths[op] > 0 })], slots)
	if len(links) == 0 {
		count := leading(steps, func(op Op) bool { return lengths[op] == 0 && columnFunctions[op] == nil && op != Call })
		return byTiles(steps[:count], slots), count
	}
	count := 1
	for !onlySingleSteps && !links[count-1].stores {
		count++
	}
	ops, at := [3]int{}, &fused{links[0].args[0], links[0].args[0], links[0].args[0], links[0].args[0], links[count-1].result}
	for i, l := range links[:count] {
		if ops[i], at[i+1] = lengths[l.op], l.args[1]; l.op == Mul && l.args[1].source.isShared() {
			ops[i] = len(scaling{})
		}
	}
	var moving movingCursors
	for i := range at {
		moving.place(&at[i])
	}
	run := loopOf(ops)
	return func(paths int) {
		moving.follow()
		run(at, paths)
	}, count
}
