package lua

import "slices"

func (c *compiler) block(body []statement) {
	c.openScope()
	c.statements(body, true)
	c.closeScope()
}

// statements compiles the body of the innermost scope. If that ends with them, nothing can see its
// locals afterwards.
func (c *compiler) statements(body []statement, endsScope bool) {
	c.declareLabels(body, endsScope)
	for _, s := range body {
		c.descend(s)
		c.line = s.sourceLine()
		c.statement(s)
		c.free = len(c.locals)
		c.ascend()
	}
}

func (c *compiler) statement(s statement) {
	switch s := s.(type) {
	case *callExpr:
		c.call(s, opCall, 0)
	case *localStmt:
		c.pushExactly(s.values, len(s.names))
		c.declare(s.names...)
	case *localFunctionStmt:
		register := c.reserve(1)
		c.declare(s.name)
		c.into(register, s.function)
	case *assignStmt:
		c.assignment(s)
	case *doStmt:
		c.block(s.body)
	case *ifStmt:
		c.ifStatement(s)
	case *whileStmt:
		c.whileLoop(s)
	case *repeatStmt:
		c.repeatLoop(s)
	case *numericForStmt:
		c.numericFor(s)
	case *genericForStmt:
		c.genericFor(s)
	case *returnStmt:
		c.returnStatement(s)
	case *breakStmt:
		c.breakStatement()
	case *gotoStmt:
		c.gotoStatement(s)
	case *labelStmt:
		c.labelStatement(s)
	}
}

func (c *compiler) ifStatement(s *ifStmt) {
	var end destination
	for i, b := range s.branches {
		var next destination
		c.jumpIf(b.condition, false, &next)
		c.block(b.body)
		if i < len(s.branches)-1 || len(s.otherwise) > 0 {
			c.jump(instruction{op: opJump}, &end)
		}
		c.place(&next)
	}
	c.block(s.otherwise)
	c.place(&end)
}

func (c *compiler) returnStatement(s *returnStmt) {
	first := c.free
	if len(s.values) == 1 {
		if call, ok := s.values[0].(*callExpr); ok {
			c.call(call, opTailCall, many)
			c.emit(do(opReturn, first, many, 0))
			return
		}
		if register, ok := c.ownLocal(s.values[0]); ok {
			c.emit(do(opReturn, register, 1, 0))
			return
		}
	}
	count := c.pushAll(s.values)
	c.emit(do(opReturn, first, count, 0))
}

// target is the left side of an assignment. If it indexes a table, it has the operands for that.
type target struct {
	source      expression
	object, key int
}

// assignment reads all that it needs before it writes, and writes from right to left.
func (c *compiler) assignment(s *assignStmt) {
	if len(s.targets) > maxLocals {
		refuse(c.line, "an assignment has more than %d variables", maxLocals)
	}
	var targets []target
	for _, e := range s.targets {
		t := target{source: e}
		if index, ok := e.(*indexExpr); ok {
			t.object = c.operand(index.object)
			t.key = c.operand(index.key)
		} else if register, ok := c.ownLocal(e); ok {
			c.preserve(register, targets)
		}
		targets = append(targets, t)
	}
	if len(targets) == 1 && len(s.values) == 1 {
		if register, ok := c.ownLocal(s.targets[0]); ok {
			c.into(register, s.values[0])
		} else {
			c.store(s, targets[0], c.operand(s.values[0]))
		}
		return
	}
	first := c.free
	c.pushExactly(s.values, len(targets))
	for i, t := range slices.Backward(targets) {
		c.store(s, t, first+i)
	}
}

// preserve gives targets a copy of a local that they use, and that will be written before they are.
func (c *compiler) preserve(register int, targets []target) {
	copied, used := c.free, false
	for i := range targets {
		t := &targets[i]
		if _, ok := t.source.(*indexExpr); !ok {
			continue
		}
		if t.object == register {
			t.object, used = copied, true
		}
		if t.key == register {
			t.key, used = copied, true
		}
	}
	if used {
		c.emit(do(opMove, c.reserve(1), register, 0))
	}
}

func (c *compiler) store(s *assignStmt, t target, value int) {
	c.line = s.sourceLine()
	switch e := t.source.(type) {
	case *indexExpr:
		c.emit(do(forKey(e.key, opSetField, opSetIndex), t.object, t.key, value), c.nameOf(e.object))
	case *nameExpr:
		switch l := c.visible[e.name]; {
		case l == nil:
			c.emit(do(opSetGlobal, c.constant(String(e.name)), value, 0))
		case l.owner == c:
			c.emit(do(opMove, l.register, value, 0))
		default:
			c.emit(do(opSetUpvalue, c.upvalue(l), value, 0))
		}
	}
}

// forKey chooses between the instruction for a constant string and the one for any key.
func forKey(key expression, field, index opcode) opcode {
	if _, ok := constantText(key); ok {
		return field
	}
	return index
}
