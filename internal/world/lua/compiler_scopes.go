package lua

import "slices"

// These bound the work of one instruction. Lua's own are 200 and 60.
const (
	maxLocals   = 250
	maxUpvalues = 80
)

// local is a local variable that is in scope.
type local struct {
	name     string
	owner    *compiler
	register int
	// captured is set once a closure uses it.
	captured bool
	// hides is the local that its name meant before, if any.
	hides *local
}

// scope is a block that is being compiled.
type scope struct {
	// first is the register of its first local.
	first  int
	labels []*label
}

func (c *compiler) openScope() { c.scopes = append(c.scopes, &scope{first: len(c.locals)}) }

func (c *compiler) innermost() *scope { return c.scopes[len(c.scopes)-1] }

// declare makes locals of the registers that follow the last local, which are reserved already.
func (c *compiler) declare(names ...string) {
	if len(c.locals)+len(names) > maxLocals {
		refuse(c.line, "a function has more than %d locals; put some in a table", maxLocals)
	}
	for _, name := range names {
		l := &local{name: name, owner: c, register: len(c.locals), hides: c.visible[name]}
		c.locals = append(c.locals, l)
		c.visible[name] = l
	}
}

// scopeIsCaptured reports whether a closure uses a local of the innermost scope.
func (c *compiler) scopeIsCaptured() bool {
	return slices.ContainsFunc(c.locals[c.innermost().first:], func(l *local) bool { return l.captured })
}

// closeScope ends the innermost scope. Closures keep its locals, and the registers are free for others.
func (c *compiler) closeScope() {
	if c.scopeIsCaptured() {
		c.emit(do(opLeave, c.innermost().first, 0, len(c.proto.code)+1))
	}
	c.dropScope()
}

// dropScope is closeScope for a block whose end is never reached.
func (c *compiler) dropScope() {
	s := c.innermost()
	for _, l := range slices.Backward(c.locals[s.first:]) {
		c.visible[l.name] = l.hides
	}
	for _, l := range s.labels {
		c.labels[l.name] = l.hides
	}
	c.locals = c.locals[:s.first]
	c.scopes = c.scopes[:len(c.scopes)-1]
	c.free = s.first
}

// ownLocal returns the register of an expression that is only the name of one of this function's locals.
func (c *compiler) ownLocal(e expression) (register int, ok bool) {
	if name, ok := bare(e).(*nameExpr); ok {
		if l := c.visible[name.name]; l != nil && l.owner == c {
			return l.register, true
		}
	}
	return 0, false
}

// upvalue returns the number by which this function knows a local of one around it.
func (c *compiler) upvalue(l *local) int {
	if i, known := c.upvalues[l]; known {
		return i
	}
	i := len(c.proto.upvalues)
	if i == maxUpvalues {
		refuse(c.proto.line, "a function uses more than %d locals from outside it; put some in a table", maxUpvalues)
	}
	l.captured = true
	source := upvalueSource{inRegister: true, index: l.register}
	if l.owner != c.outer {
		source = upvalueSource{index: c.outer.upvalue(l)}
	}
	c.upvalues[l] = i
	c.proto.upvalues = append(c.proto.upvalues, source)
	return i
}

// nameOf returns what an error calls the value of an expression.
func (c *compiler) nameOf(e expression) variableName {
	switch e := bare(e).(type) {
	case *nameExpr:
		switch l := c.visible[e.name]; {
		case l == nil:
			return variableName{"global", e.name}
		case l.owner == c:
			return variableName{"local", e.name}
		}
		return variableName{"upvalue", e.name}
	case *indexExpr:
		if key, ok := constantText(e.key); ok {
			return variableName{"field", key}
		}
		return variableName{"field", "?"}
	}
	return variableName{}
}

func constantText(e expression) (string, bool) {
	constant, ok := bare(e).(*constantExpr)
	if !ok {
		return "", false
	}
	text, ok := constant.value.(String)
	return string(text), ok
}
