package lua

// comparison is how an operator is made of one of the three instructions that compare.
type comparison struct {
	op               opcode
	swapped, negated bool
}

var comparisons = map[string]comparison{
	"==": {op: opEqual},
	"~=": {op: opEqual, negated: true},
	"<":  {op: opLess},
	"<=": {op: opLessEqual},
	">":  {op: opLess, swapped: true},
	">=": {op: opLessEqual, swapped: true},
}

// jumpIf jumps if the truth of an expression is when, and otherwise goes on.
func (c *compiler) jumpIf(e expression, when bool, to *destination) {
	c.descend(e)
	defer c.ascend()
	free := c.free
	defer func() { c.free = free }()
	switch e := bare(e).(type) {
	case *constantExpr:
		if truth(e.value) == when {
			c.jump(instruction{op: opJump}, to)
		}
		return
	case *unaryExpr:
		if e.operator == "not" {
			c.jumpIf(e.operand, !when, to)
			return
		}
	case *binaryExpr:
		if how, ok := comparisons[e.operator]; ok {
			c.jumpIfCompared(e, how, when, to)
			return
		}
		if e.operator == "and" || e.operator == "or" {
			c.jumpIfJoined(e, when, to)
			return
		}
	}
	c.jump(instruction{op: opTest, when: when, a: int32(c.operand(e))}, to)
}

func (c *compiler) jumpIfCompared(e *binaryExpr, how comparison, when bool, to *destination) {
	left := c.operand(e.left)
	right := c.operand(e.right)
	if how.swapped {
		left, right = right, left
	}
	c.line = e.sourceLine()
	c.jump(instruction{op: how.op, when: when != how.negated, a: int32(left), b: int32(right)}, to)
}

// jumpIfJoined is jumpIf for "and" and "or".
func (c *compiler) jumpIfJoined(e *binaryExpr, when bool, to *destination) {
	var past destination
	decisive := e.operator == "or" // the truth of the left side that makes the right needless
	if decisive == when {
		c.jumpIf(e.left, decisive, to)
	} else {
		c.jumpIf(e.left, decisive, &past)
	}
	c.jumpIf(e.right, when, to)
	c.place(&past)
}

// logical puts the value of a comparison, an "and" or an "or" in a register.
func (c *compiler) logical(register int, e *binaryExpr) {
	var end destination
	free := c.free
	if how, ok := comparisons[e.operator]; ok {
		var holds destination
		c.jumpIfCompared(e, how, true, &holds)
		c.jump(do(opTestSet, register, c.constant(Bool(false)), 0), &end)
		c.place(&holds)
		c.emit(do(opMove, register, c.constant(Bool(true)), 0))
	} else {
		decide := do(opTestSet, register, c.operand(e.left), 0)
		decide.when = e.operator == "or"
		c.jump(decide, &end)
		c.free = max(free, register+1)
		c.into(register, e.right)
	}
	c.place(&end)
}
