package typeset

import "maps"

// request is what a result is remembered by.
type request struct {
	text  string
	style Style
	width int
}

// entryCost is what an entry counts for besides the bytes of its text, so that short texts are bounded too.
const entryCost = 16

// cache remembers results in two generations. When the newer has spent its budget, the older is forgotten. A result
// that is used moves to the newer one.
type cache[V *Line | []string] struct {
	budget, spent int
	newer, older  map[request]entry[V]
}

type entry[V *Line | []string] struct {
	value V
	// provisional marks a result that was made while one of its fonts was still being looked for.
	provisional bool
}

func (c *cache[V]) get(key request) (V, bool) {
	if e, ok := c.newer[key]; ok {
		return e.value, true
	}
	e, ok := c.older[key]
	if ok {
		c.put(key, e.value, e.provisional)
	}
	return e.value, ok
}

func (c *cache[V]) put(key request, value V, provisional bool) {
	if c.newer == nil || c.spent > c.budget {
		c.older = c.newer
		c.newer = map[request]entry[V]{}
		c.spent = 0
	}
	c.newer[key] = entry[V]{value, provisional}
	c.spent += len(key.text) + entryCost
}

func (c *cache[V]) dropProvisional() {
	provisional := func(_ request, e entry[V]) bool { return e.provisional }
	maps.DeleteFunc(c.newer, provisional)
	maps.DeleteFunc(c.older, provisional)
}
