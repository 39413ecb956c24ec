package lua

// sorting is a table.sort under way. It is a merge sort of our own: a script sees which pairs are compared and pays for
// each, so that must not change with the version of Go. A job may pause between any two of its steps.
type sorting struct {
	s    *Sandbox
	list *Table
	// before is the script's comparison, or nil.
	before *Function
	length int
	// Each pass merges the runs of from into to. They are tables so that a census can follow them, and may hold nil.
	from, to *Table

	// width is that of the runs, and next is the place in to that is filled next.
	width, next int
	// left and right are the places reached in the two runs, which end at middle and end.
	left, right, middle, end int
}

func (s *Sandbox) sort(a Args) int {
	o := &sorting{s: s, list: a.Table(1), width: 1}
	o.from, o.to = &Table{object: s.census.born()}, &Table{object: s.census.born()}
	if a.Get(2) != nil {
		o.before = a.Function(2)
	}
	o.length = s.length(o.list)
	if o.advance() {
		return 0
	}
	s.job.sorting = o
	return unfinished
}

// advance goes on until the list is sorted, which it reports, or the job pauses.
func (o *sorting) advance() bool {
	for !o.s.pauses() {
		switch {
		case len(o.from.array) < o.length:
			o.gather()
		case o.width < o.length:
			o.merge()
		case o.next < o.length:
			o.putBack()
		default:
			return true
		}
	}
	return false
}

func (o *sorting) gather() {
	o.s.allocate(slotBytes)
	o.from.array = append(o.from.array, o.s.at(o.list, len(o.from.array)+1))
	o.to.array = append(o.to.array, nil)
}

// merge moves one value.
func (o *sorting) merge() {
	if o.next == o.end {
		o.left = o.next
		o.middle = min(o.left+o.width, o.length)
		o.right = o.middle
		o.end = min(o.middle+o.width, o.length)
	}
	from, taken := o.from.array, &o.left
	if o.left == o.middle || o.right < o.end && o.less(from[o.right], from[o.left]) {
		taken = &o.right
	}
	o.s.overwrite(&o.to.array[o.next], from[*taken])
	*taken++
	o.next++
	if o.next == o.length {
		o.from, o.to = o.to, o.from
		o.width *= 2
		o.next, o.end = 0, 0
	}
}

func (o *sorting) less(x, y Value) bool {
	if o.before != nil {
		return truth(o.s.callBack(o.before, x, y))
	}
	o.s.Charge(1)
	return o.s.compare(opLess, x, y)
}

func (o *sorting) putBack() {
	if o.s.job != nil { // the list may be longer than any call could have gathered
		o.s.Charge(1)
	}
	o.s.setAt(o.list, o.next+1, o.from.array[o.next])
	o.next++
}
