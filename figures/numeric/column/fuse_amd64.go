//go:build !purego

package column

import (
	"slices"

	"golang.org/x/sys/cpu"
)

// chain is code for an accumulator machine whose accumulator is a tile of paths
// in eight AVX2 registers. A result used at once never touches memory, so this
// fuses any run of simple operations without a kernel for each combination.
type chain struct {
	links   []link
	callers []int // the links whose operands are the caller's columns, which may move between runs
}

// link applies an operation to the accumulator and an operand. Decoding limits
// the machine's speed, so addresses are worked out beforehand.
type link struct {
	op     Op
	data   *float64
	mask   int // of the byte offset
	source *operand
}

func (c *chain) add(op Op, source *operand) {
	l := link{op: op, mask: -1, source: source}
	switch {
	case source == nil:
	case source.data == nil:
		c.callers = append(c.callers, len(c.links))
	case source.isShared() && op == Add:
		l.op, l.data = addShared, &source.data[0]
	case source.isShared() && op == Mul:
		l.op, l.data = mulShared, &source.data[0]
	default:
		l.data, l.mask = &source.data[0], source.mask|(8*tileSize-1)
	}
	c.links = append(c.links, l)
}

// Operations of the accumulator machine alone, in which move loads the accumulator.
const (
	subFrom = iota + opCount
	divInto
	addShared // reads one number instead of a tile
	mulShared
	store
	nextTile
)

// fuse translates as many leading steps as have vector code.
func fuse(steps []step, slots []operand) (code chain, count int) {
	if !cpu.X86.HasAVX2 {
		return code, 0
	}
	for count < len(steps) && hasHandler(steps[count].op) {
		count++
	}
	held := unplaced
	for i, s := range steps[:count] {
		op, args := s.op, s.operands()
		if len(args) == 2 && args[0] != held && (args[1] == held || slots[args[0]].isShared()) {
			op, args = handlers[op], []slot{args[1], args[0]}
		}
		if args[0] != held {
			code.add(move, &slots[args[0]])
		}
		if len(args) == 1 && op != move {
			code.add(op, nil)
		}
		for _, arg := range args[1:] {
			code.add(op, &slots[arg])
		}
		held = s.result
		if !s.passing || i+1 == count || readsFromMemory(&steps[i+1], held) {
			code.add(store, &slots[held])
		}
	}
	code.add(nextTile, nil)
	return code, count
}

// handlers has the operations that fuse_amd64.s carries out, each with the one that takes its arguments exchanged.
// Any other runs in Go. One that is listed here but missing there stops the program.
var handlers = map[Op]Op{
	move: move, Neg: Neg, Abs: Abs, Sqrt: Sqrt, Floor: Floor, Sign: Sign, Not: Not, Select: Select,
	Add: Add, Sub: subFrom, Mul: Mul, Div: divInto, Min: Min, Max: Max, And: And, Or: Or, Equal: Equal, NotEqual: NotEqual,
	Less: Greater, LessEqual: GreaterEqual, Greater: Less, GreaterEqual: LessEqual,
}

func hasHandler(op Op) bool {
	_, ok := handlers[op]
	return ok
}

// readsFromMemory reports whether s needs in memory what is in the accumulator.
func readsFromMemory(s *step, held slot) bool {
	return s.op == Select && slices.Contains(s.args[1:], held)
}

func (c *chain) run(paths int) {
	for _, i := range c.callers {
		c.links[i].data = &c.links[i].source.data[0]
	}
	runChain(&c.links[0], paths)
}

// finitePrefix is the length of a part at the start of xs that is known to be finite.
func finitePrefix(xs []float64) int {
	whole := len(xs) - len(xs)%tileSize
	if whole > 0 && cpu.X86.HasAVX2 && allFinite(&xs[0], whole) {
		return whole
	}
	return 0
}

// addScaledPrefix does the whole tiles of AddScaled, and returns their length.
func addScaledPrefix(dst, a []float64, by float64, b []float64) int {
	whole := len(dst) - len(dst)%tileSize
	if whole == 0 || !cpu.X86.HasAVX2 {
		return 0
	}
	addScaled(&dst[0], &a[0], by, &b[0], whole)
	return whole
}

//go:noescape
func addScaled(dst, a *float64, by float64, b *float64, n int)

//go:noescape
func runChain(first *link, paths int)

//go:noescape
func allFinite(xs *float64, n int) bool
