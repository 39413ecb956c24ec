package lua

import "unsafe"

// instructionsPerVisit sets the pace of a census: it adds at most about a third to a call's time.
const instructionsPerVisit = 12

// census finds how much memory a script keeps, by visiting all that it can reach. That could take
// longer than any call may, so each call takes it a little further, in proportion to its own work.
type census struct {
	// ceiling is the last count, and all that has been allocated since.
	ceiling int

	// A census is under way while seen is set.
	seen    map[unsafe.Pointer]struct{}
	waiting [][]Value
	hashes  []hashCursor
	count   int
}

// hashCursor is the next key to visit in a table.
type hashCursor struct {
	table *layout
	next  int
}

// countMemory reports whether the script is within its memory, as far as is known.
func (s *Sandbox) countMemory() bool {
	c, spent := &s.census, s.meter.spent()
	c.ceiling += spent.Bytes
	if c.seen == nil {
		if c.ceiling <= s.config.Memory {
			return true
		}
		*c = census{
			seen:    map[unsafe.Pointer]struct{}{},
			waiting: [][]Value{{s.root.G.Global, s.loaded, s.strings, s.names}},
		}
		if s.config.Held != nil {
			c.waiting = append(c.waiting, s.config.Held())
		}
	}
	for range spent.Instructions/instructionsPerVisit + 1 {
		if !c.step() {
			*c = census{ceiling: c.ceiling + c.count}
			return true
		}
	}
	return c.count <= s.config.Memory
}

// step visits one more value or pair, if there is one.
func (c *census) step() bool {
	if last := len(c.waiting) - 1; last >= 0 {
		values := c.waiting[last]
		c.waiting[last] = values[min(1, len(values)):]
		if len(values) <= 1 {
			c.waiting = c.waiting[:last]
		}
		if len(values) > 0 {
			c.visit(values[0])
		}
		return true
	}
	last := len(c.hashes) - 1
	if last < 0 {
		return false
	}
	cursor := &c.hashes[last]
	if cursor.next >= len(cursor.table.keys) {
		c.hashes = c.hashes[:last]
		return true
	}
	key := cursor.table.keys[cursor.next]
	value := cursor.table.table().RawGetH(key)
	cursor.next++
	c.visit(key)
	c.visit(value)
	return true
}

func (c *census) first(p unsafe.Pointer) bool {
	before := len(c.seen)
	c.seen[p] = struct{}{}
	return len(c.seen) > before
}

func (c *census) visit(v Value) {
	switch v := v.(type) {
	case String:
		// No string of ours is a slice of another, so its address is its identity.
		if len(v) <= shortString || c.first(unsafe.Pointer(unsafe.StringData(string(v)))) {
			c.count += stringBytes + len(v)
		}
	case *Table:
		if t := inside(v); c.first(unsafe.Pointer(v)) {
			c.count += t.footprint()
			if len(t.keys) > 0 {
				c.hashes = append(c.hashes, hashCursor{table: t})
			}
			if len(t.array) > 0 {
				c.waiting = append(c.waiting, t.array)
			}
			if t.Metatable != Nil {
				c.waiting = append(c.waiting, []Value{t.Metatable})
			}
		}
	case *Function:
		if c.first(unsafe.Pointer(v)) {
			c.count += closureFootprint(v)
			values := make([]Value, len(v.Upvalues))
			for i, upvalue := range v.Upvalues {
				values[i] = upvalue.Value()
			}
			c.waiting = append(c.waiting, values)
		}
	}
}

func closureFootprint(f *Function) int { return 64 + 64*len(f.Upvalues) }
