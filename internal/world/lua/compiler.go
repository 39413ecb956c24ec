package lua

import "fmt"

// maxTreeDepth bounds the compiler's recursion. It is more than maxNesting because a chain such as
// a + b + c makes a deep tree without nesting in the source.
const maxTreeDepth = 4000

// compile returns a file as a function, in time that is linear in its length.
func compile(path, source string) (proto *prototype, err error) {
	defer func() {
		switch p := recover().(type) {
		case nil:
		case syntaxError:
			err = fmt.Errorf("%s:%d: %s", path, p.line, p.reason)
		default:
			err = fmt.Errorf("%s:1: %s: %v", path, ownFault, p)
		}
	}()
	file := &compiler{proto: &prototype{path: path}, visible: map[string]*local{}}
	return file.function(parse(source)), nil
}

// compiler turns one function's tree into instructions. Its registers are used as a stack: the locals
// that are in scope come first, and then the values that an expression is working on.
type compiler struct {
	proto *prototype
	outer *compiler
	depth int
	// line is given to the instructions that are emitted.
	line int
	// free is the first register that is not in use.
	free int

	constants map[Value]int
	upvalues  map[*local]int
	// visible is shared by all the functions of a file.
	visible map[string]*local
	locals  []*local
	scopes  []*scope
	loops   []loop
	labels  map[string]*label
}

// function compiles one that is inside this one.
func (c *compiler) function(e *functionExpr) *prototype {
	inner := &compiler{
		proto: &prototype{path: c.proto.path, line: e.sourceLine(), params: len(e.params), vararg: e.vararg},
		outer: c, depth: c.depth, line: e.sourceLine(), visible: c.visible,
		constants: map[Value]int{}, upvalues: map[*local]int{}, labels: map[string]*label{},
	}
	inner.openScope()
	inner.reserve(len(e.params))
	inner.declare(e.params...)
	inner.statements(e.body, true)
	inner.emit(instruction{op: opReturn})
	inner.dropScope()
	return inner.proto
}

func (c *compiler) descend(n node) {
	c.depth++
	if c.depth > maxTreeDepth {
		refuse(n.sourceLine(), tooDeep)
	}
}

func (c *compiler) ascend() { c.depth-- }

// reserve takes registers, and returns the first.
func (c *compiler) reserve(count int) int {
	first := c.free
	c.free += count
	c.proto.registers = max(c.proto.registers, c.free)
	return first
}

// constant returns the operand that stands for a value.
func (c *compiler) constant(v Value) int {
	i, known := c.constants[v]
	if !known {
		i = len(c.proto.constants)
		c.constants[v] = i
		c.proto.constants = append(c.proto.constants, v)
	}
	return ^i
}

func do(op opcode, a, b, c int) instruction {
	return instruction{op: op, a: int32(a), b: int32(b), c: int32(c)}
}

// emit adds an instruction, with the names of the operands that an error in it could blame.
func (c *compiler) emit(in instruction, operands ...variableName) {
	p := c.proto
	from := len(p.names)
	p.names = append(p.names, operands...)
	p.code = append(p.code, in)
	p.origins = append(p.origins, origin{int32(c.line), int32(from), int32(len(p.names))})
}

// destination is a place to jump to, which may not be known yet.
type destination struct {
	placed bool
	pc     int
	// waiting lists the jumps that were emitted before it was placed.
	waiting []int
}

// jump emits an instruction that may jump.
func (c *compiler) jump(in instruction, to *destination) {
	if !to.placed {
		to.waiting = append(to.waiting, len(c.proto.code))
	}
	in.c = int32(to.pc)
	c.emit(in)
}

// place puts a destination at the next instruction.
func (c *compiler) place(d *destination) { c.placeAt(d, len(c.proto.code)) }

func (c *compiler) placeAt(d *destination, pc int) {
	for _, jump := range d.waiting {
		c.proto.code[jump].c = int32(pc)
	}
	*d = destination{placed: true, pc: pc}
}
