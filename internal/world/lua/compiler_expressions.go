package lua

var (
	unaryOpcodes      = map[string]opcode{"-": opNegate, "not": opNot, "#": opLength}
	arithmeticOpcodes = map[string]opcode{
		"+": opAdd, "-": opSubtract, "*": opMultiply, "/": opDivide, "%": opModulo, "^": opPower,
	}
)

// push puts the value of an expression in a new register, which it returns.
func (c *compiler) push(e expression) int {
	register := c.reserve(1)
	c.into(register, e)
	return register
}

// operand is push, but it uses a constant or a local where it is.
func (c *compiler) operand(e expression) int {
	if constant, ok := bare(e).(*constantExpr); ok {
		return c.constant(constant.value)
	}
	if register, ok := c.ownLocal(e); ok {
		return register
	}
	return c.push(e)
}

// into puts the value of an expression in a register. If that is a local's, it is written last of all, so
// the expression may read it.
func (c *compiler) into(register int, e expression) {
	c.descend(e)
	defer c.ascend()
	free := c.free
	if register == free-1 && register >= len(c.locals) {
		c.free-- // nothing is in it yet, so the expression may work there
	}
	switch e := bare(e).(type) {
	case *constantExpr:
		c.emit(do(opMove, register, c.constant(e.value), 0))
	case *nameExpr:
		c.variable(register, e)
	case *varargExpr:
		c.emit(do(opVararg, register, 1, 0))
	case *indexExpr:
		object := c.operand(e.object)
		key := c.operand(e.key)
		c.line = e.sourceLine()
		c.emit(do(forKey(e.key, opGetField, opGetIndex), register, object, key), c.nameOf(e.object))
	case *callExpr:
		c.move(register, c.call(e, opCall, 1))
	case *tableExpr:
		c.move(register, c.table(e))
	case *functionExpr:
		c.proto.inner = append(c.proto.inner, c.function(e))
		c.emit(do(opClosure, register, len(c.proto.inner)-1, 0))
	case *unaryExpr:
		operand := c.operand(e.operand)
		c.line = e.sourceLine()
		c.emit(do(unaryOpcodes[e.operator], register, operand, operand), c.nameOf(e.operand))
	case *binaryExpr:
		c.binary(register, e)
	case *concatExpr:
		c.concatenation(register, e)
	}
	c.free = free
}

func (c *compiler) move(to, from int) {
	if to != from {
		c.emit(do(opMove, to, from, 0))
	}
}

func (c *compiler) variable(register int, e *nameExpr) {
	c.line = e.sourceLine()
	switch l := c.visible[e.name]; {
	case l == nil:
		c.emit(do(opGetGlobal, register, c.constant(String(e.name)), 0))
	case l.owner == c:
		c.move(register, l.register)
	default:
		c.emit(do(opGetUpvalue, register, c.upvalue(l), 0))
	}
}

func (c *compiler) binary(register int, e *binaryExpr) {
	op, ok := arithmeticOpcodes[e.operator]
	if !ok {
		c.logical(register, e)
		return
	}
	left := c.operand(e.left)
	right := c.operand(e.right)
	c.line = e.sourceLine()
	c.emit(do(op, register, left, right), c.nameOf(e.left), c.nameOf(e.right))
}

func (c *compiler) concatenation(register int, e *concatExpr) {
	first := c.free
	names := make([]variableName, len(e.parts))
	for i, part := range e.parts {
		c.push(part)
		names[i] = c.nameOf(part)
	}
	c.line = e.sourceLine()
	c.emit(do(opConcat, register, first, c.free-1), names...)
}

// call makes one in the first free register, which it returns. The results start there, and are not reserved.
func (c *compiler) call(e *callExpr, op opcode, results int) int {
	first, name, self := c.free, c.nameOf(e.callee), 0
	if e.method == "" {
		c.push(e.callee)
	} else {
		object := c.operand(e.callee)
		c.free = first
		c.line = e.sourceLine()
		c.emit(do(opMethod, c.reserve(2), object, c.constant(String(e.method))), name)
		name, self = variableName{"method", e.method}, 1
	}
	count := c.pushAll(e.args)
	if count != many {
		count += self
	}
	c.line = e.sourceLine()
	c.emit(do(op, first, count, results), name)
	c.free = first
	return first
}

// spread puts some of the values of a call or of "..." from the first free register on, and does not
// reserve them.
func (c *compiler) spread(e expression, count int) {
	c.descend(e)
	defer c.ascend()
	if call, ok := e.(*callExpr); ok {
		c.call(call, opCall, count)
	} else {
		c.emit(do(opVararg, c.free, count, 0))
	}
}

// pushAll pushes all the values of a list, and returns their number, or many.
func (c *compiler) pushAll(list []expression) int {
	for i, e := range list {
		if i == len(list)-1 && givesMany(e) {
			c.spread(e, many)
			return many
		}
		c.push(e)
	}
	return len(list)
}

// pushExactly evaluates all of a list, and keeps count values, of which the missing are nil.
func (c *compiler) pushExactly(list []expression, count int) {
	first := c.free
	for i, e := range list {
		if i == len(list)-1 && givesMany(e) {
			missing := max(count-i, 0)
			c.spread(e, missing)
			c.reserve(missing)
		} else {
			c.push(e)
		}
	}
	if missing := first + count - c.free; missing > 0 {
		c.emit(do(opClear, c.reserve(missing), missing, 0))
	}
	c.free = first + count
}

// table builds one in a new register, which it returns.
func (c *compiler) table(e *tableExpr) int {
	// Numbered values are stored in batches. Lua's size decides which wins in {"a", [1] = "b"}.
	const batch = 50
	table, made := c.reserve(1), len(c.proto.code)
	c.line = e.sourceLine()
	c.emit(do(opTable, table, 0, 0))
	stored, waiting := 0, 0
	flush := func(count int) {
		c.emit(do(opSetList, table, count, stored+1))
		stored += waiting
		waiting = 0
		c.free = table + 1
	}
	for i, field := range e.fields {
		if waiting == batch {
			flush(waiting)
		}
		switch {
		case field.key != nil:
			key := c.operand(field.key)
			value := c.operand(field.value)
			c.line = field.value.sourceLine()
			c.emit(do(forKey(field.key, opSetField, opSetIndex), table, key, value))
			c.proto.code[made].b++
			c.free = table + 1 + waiting
		case i == len(e.fields)-1 && givesMany(field.value):
			c.spread(field.value, many)
			flush(many)
		default:
			c.push(field.value)
			waiting++
		}
	}
	if waiting > 0 {
		flush(waiting)
	}
	return table
}
