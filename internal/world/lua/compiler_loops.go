package lua

// loop is one that is being compiled.
type loop struct {
	exit *destination
	// first is the register of the first local inside it.
	first int
}

func (c *compiler) openLoop() *destination {
	exit := new(destination)
	c.loops = append(c.loops, loop{exit, len(c.locals)})
	return exit
}

func (c *compiler) closeLoop() {
	c.place(c.loops[len(c.loops)-1].exit)
	c.loops = c.loops[:len(c.loops)-1]
}

func (c *compiler) breakStatement() {
	if len(c.loops) == 0 {
		refuse(c.line, "no loop to break")
	}
	l := c.loops[len(c.loops)-1]
	c.jump(do(opLeave, l.first, 0, 0), l.exit)
}

func (c *compiler) whileLoop(s *whileStmt) {
	var start destination
	c.place(&start)
	c.jumpIf(s.condition, false, c.openLoop())
	c.block(s.body)
	c.jump(instruction{op: opJump}, &start)
	c.closeLoop()
}

// repeatLoop keeps the body's locals in scope for the condition.
func (c *compiler) repeatLoop(s *repeatStmt) {
	var start, again destination
	c.place(&start)
	exit := c.openLoop()
	c.openScope()
	c.statements(s.body, false)
	c.jumpIf(s.condition, false, &again)
	if c.scopeIsCaptured() {
		leave := do(opLeave, c.innermost().first, 0, 0)
		c.jump(leave, exit)
		c.place(&again)
		c.jump(leave, &start)
	} else {
		c.placeAt(&again, start.pc)
	}
	c.dropScope()
	c.closeLoop()
}

func (c *compiler) numericFor(s *numericForStmt) {
	state := c.push(s.first)
	c.push(s.limit)
	c.push(s.step)
	c.line = s.sourceLine()
	body := c.forBody(do(opForStart, state, 0, 0), []string{s.name}, s.body)
	c.jump(do(opForStep, state, 0, 0), body)
	c.closeFor()
}

func (c *compiler) genericFor(s *genericForStmt) {
	state := c.free
	c.pushExactly(s.values, forState)
	c.proto.registers = max(c.proto.registers, c.free+forState) // the call is made on a copy of the state
	c.line = s.sourceLine()
	body := c.forBody(instruction{op: opJump}, s.names, s.body)
	c.emit(do(opForCall, state, len(s.names), 0))
	c.jump(do(opForTest, state, 0, 0), body)
	c.closeFor()
}

// forBody emits a jump past the body, and then the body, whose start it returns. Each turn of the loop
// has variables of its own.
func (c *compiler) forBody(entry instruction, names []string, body []statement) *destination {
	var start, end destination
	line := c.line
	c.openLoop()
	c.openScope()
	c.declare("(for)", "(for)", "(for)")
	c.jump(entry, &end)
	c.place(&start)
	c.openScope()
	c.reserve(len(names))
	c.declare(names...)
	c.statements(body, true)
	c.closeScope()
	c.place(&end)
	c.line = line
	return &start
}

func (c *compiler) closeFor() {
	c.dropScope()
	c.closeLoop()
}
