package lua

import (
	"fmt"
	"unsafe"
)

// What things take in memory, near enough. They are fixed, so that every machine stops a script at the
// same place.
const (
	tableBytes    = 96
	slotBytes     = 32
	entriesBytes  = 128 // the room that the first entry comes with
	entryBytes    = 128
	functionBytes = 64
	upvalueBytes  = 64
	stringBytes   = 16
	// A string up to shortString is counted wherever it is found, and a longer one once.
	shortString = 32
)

// censusPace is how many bytes a census counts for each that the script allocates. The script thus gains
// at most a third of what it has while that is counted.
const censusPace = 3

// A census counts censusSlice bytes at a time, which takes well under a millisecond. The end of a call counts more only
// if the host has let it fall over maxCensusLag behind.
const censusSlice, maxCensusLag = 128 << 10, 4 << 20

func functionFootprint(upvalues int) int { return functionBytes + upvalueBytes*upvalues }

func (t *Table) footprint() int {
	bytes := tableBytes + slotBytes*len(t.array)
	if t.entries != nil {
		bytes += entriesBytes + entryBytes*len(t.entries)
	}
	return bytes
}

// object is the part that tables, functions and upvalues have in common.
type object struct {
	// counted is the number of the last census that counted it, or during which it was made.
	counted uint32
	// serial is what tostring shows in place of an address, or zero if it has not been asked.
	serial uint32
}

// census finds how much memory a script keeps, by visiting all that it can reach. That could take longer
// than any call may, so it goes a slice at a time, and the script runs in between.
//
// It counts what could be reached when it began. Moving a value cannot hide it, because the census
// notices every value that is overwritten. What is made later is left to the next census.
type census struct {
	// ceiling is the last count, and all that has been allocated since that began.
	ceiling int
	number  uint32
	running bool

	count int
	// effort is how much it has to count to keep pace with the script.
	effort int
	// tables and values hold what is still to be looked into.
	tables []tableCursor
	values []Value
	// strings holds the long ones that are counted or new. None is a slice of another, so an address
	// tells them apart.
	strings map[*byte]struct{}
}

// tableCursor has the numbers of a table's slots and entries that are still to be visited. It works down
// from the last, so sweeping the entries moves none past it.
type tableCursor struct {
	table          *Table
	slots, entries int
}

func (c *census) born() object { return object{counted: c.number} }

// newString leaves a string that has just been made out of the census under way.
func (s *Sandbox) newString(text string) String {
	if s.census.running && len(text) > shortString {
		s.census.strings[unsafe.StringData(text)] = struct{}{}
	}
	return String(text)
}

// overwrite is how a value in a table or an upvalue is replaced.
func (s *Sandbox) overwrite(place *Value, v Value) {
	s.census.notice(*place)
	*place = v
}

// notice counts a value that is losing its place.
func (c *census) notice(v Value) {
	if c.running {
		c.visitShared(v)
	}
}

// withinMemory takes the census further after a call, and reports whether the script is within its memory,
// as far as is known.
func (s *Sandbox) withinMemory() bool {
	c, used := &s.census, s.meter.used
	c.ceiling += used.Bytes
	if !c.running {
		if c.ceiling <= s.config.Memory {
			return true
		}
		s.startCensus()
	}
	c.effort += censusPace*used.Bytes + used.Instructions
	return s.takeCensus(max(c.effort-maxCensusLag, censusSlice))
}

// CensusIsBehind reports whether the host should call [Sandbox.Count] before the script's next call.
func (s *Sandbox) CensusIsBehind() bool { return s.census.effort > 0 }

// Count takes the census a slice further, between calls. It returns what that costs in instructions, and an [*Error] if
// the script has passed its memory.
func (s *Sandbox) Count() (cost int, err error) {
	if !s.takeCensus(censusSlice) {
		err = s.overMemory()
	}
	return censusSlice / bytesPerInstruction, err
}

func (s *Sandbox) overMemory() *Error {
	const reason = "%s it keeps more than %s in memory; let go of what it no longer needs"
	place := s.innermostPlace(&s.lastCalled)
	return &Error{Cause: OverMemory, Message: fmt.Sprintf(reason, place, size(s.config.Memory))}
}

// takeCensus counts up to some bytes, and reports whether the script is still within its memory.
func (s *Sandbox) takeCensus(bytes int) bool {
	c := &s.census
	left := max(c.effort-bytes, 0)
	for c.effort > left && len(c.values)+len(c.tables) > 0 {
		c.step()
	}
	within := c.count <= s.config.Memory
	if len(c.values)+len(c.tables) == 0 {
		*c = census{ceiling: c.ceiling + c.count, number: c.number}
	}
	return within
}

func (s *Sandbox) startCensus() {
	roots := []Value{s.globals, s.loaded, s.stringLibrary}
	if s.config.Held != nil {
		roots = append(roots, s.config.Held()...)
	}
	for _, j := range s.jobs {
		roots = append(roots, j.held()...)
	}
	s.census = census{number: s.census.number + 1, running: true, values: roots, strings: map[*byte]struct{}{}}
}

// step visits one more value or entry.
func (c *census) step() {
	c.effort -= slotBytes
	if last := len(c.values) - 1; last >= 0 {
		v := c.values[last]
		c.values = c.values[:last]
		c.visit(v)
		return
	}
	cursor := &c.tables[len(c.tables)-1]
	t := cursor.table
	cursor.slots = min(cursor.slots, len(t.array))
	cursor.entries = min(cursor.entries, len(t.entries))
	switch {
	case cursor.slots > 0:
		cursor.slots--
		c.visit(t.array[cursor.slots])
	case cursor.entries > 0:
		cursor.entries--
		e := t.entries[cursor.entries]
		c.visit(e.key)
		c.visit(e.value)
	default:
		c.tables = c.tables[:len(c.tables)-1]
	}
}

func (c *census) visit(v Value) {
	if text, ok := v.(String); ok && len(text) <= shortString {
		c.count += stringBytes + len(text)
		return
	}
	c.visitShared(v)
}

// visitShared counts a value that may be in many places, the first time that it is found.
func (c *census) visitShared(v Value) {
	switch v := v.(type) {
	case String:
		if len(v) > shortString && c.firstVisitTo(v) {
			c.count += stringBytes + len(v)
		}
	case *Table:
		if c.firstVisit(&v.object) {
			c.count += v.footprint()
			c.tables = append(c.tables, tableCursor{v, len(v.array), len(v.entries)})
			if v.meta != nil {
				c.values = append(c.values, v.meta)
			}
		}
	case *Function:
		if c.firstVisit(&v.object) {
			c.count += functionFootprint(len(v.upvalues))
			c.effort -= slotBytes * len(v.upvalues)
			for _, u := range v.upvalues {
				if c.firstVisit(&u.object) {
					c.values = append(c.values, *u.value)
				}
			}
		}
	}
}

func (c *census) firstVisit(o *object) bool {
	c.effort -= slotBytes
	first := o.counted != c.number
	o.counted = c.number
	return first
}

func (c *census) firstVisitTo(text String) bool {
	c.effort -= 2 * slotBytes
	before := len(c.strings)
	c.strings[unsafe.StringData(string(text))] = struct{}{}
	return len(c.strings) > before
}
