package lua

import "slices"

// label is a target of goto, which Lua 5.1 lacks. It follows the rules of Lua 5.2.
type label struct {
	destination
	name string
	// scope is the place of its block among those that are open.
	scope int
	// last is whether it comes after every use of that block's locals.
	last bool
	// locals is how many are in scope at the label. Until that is placed, it is the fewest that any goto
	// has brought to it.
	locals int
	hides  *label
}

// declareLabels makes a block's labels visible from its start.
func (c *compiler) declareLabels(body []statement, endsScope bool) {
	last, depth := endsScope, len(c.scopes)-1
	for _, s := range slices.Backward(body) {
		s, ok := s.(*labelStmt)
		if !ok {
			last = false
			continue
		}
		l := &label{name: s.label, scope: depth, last: last, locals: maxLocals, hides: c.labels[s.label]}
		if l.hides != nil && l.hides.scope == depth {
			refuse(s.sourceLine(), "label '%.40s' is defined twice", l.name)
		}
		c.labels[l.name] = l
		c.innermost().labels = append(c.innermost().labels, l)
	}
}

func (c *compiler) gotoStatement(s *gotoStmt) {
	l := c.labels[s.label]
	if l == nil {
		refuse(c.line, "no visible label '%.40s' for goto", s.label)
	}
	kept := l.locals
	if !l.placed {
		kept = len(c.locals)
		if l.scope+1 < len(c.scopes) {
			kept = c.scopes[l.scope+1].first
		}
		l.locals = min(l.locals, kept)
	}
	c.jump(do(opLeave, kept, 0, 0), &l.destination)
}

func (c *compiler) labelStatement(s *labelStmt) {
	l := c.labels[s.label]
	if l.locals < len(c.locals) && !l.last {
		refuse(c.line, "goto %.40s jumps into the scope of local '%.40s'", l.name, c.locals[l.locals].name)
	}
	l.locals = len(c.locals)
	c.place(&l.destination)
}
