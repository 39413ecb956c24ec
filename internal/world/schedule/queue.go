package schedule

import "cmp"

// queue is a heap with the earliest tick first. Ticks that are due together go by place, lowest first, and a plain
// tick goes before a timer. So their order is the same after a restart.
type queue[C comparable] []*Tick[C]

func (q queue[C]) first() *Tick[C] {
	if len(q) == 0 {
		return nil
	}
	return q[0]
}

func (q queue[C]) Len() int { return len(q) }

func (q queue[C]) Less(i, j int) bool {
	a, b := q[i], q[j]
	if a.Due != b.Due {
		return a.Due < b.Due
	}
	byPlace := cmp.Or(cmp.Compare(a.At.Y, b.At.Y), cmp.Compare(a.At.Z, b.At.Z), cmp.Compare(a.At.X, b.At.X))
	return cmp.Or(byPlace, cmp.Compare(a.Period, b.Period)) < 0
}

func (q queue[C]) Swap(i, j int) {
	q[i], q[j] = q[j], q[i]
	q[i].queueIndex = i
	q[j].queueIndex = j
}

func (q *queue[C]) Push(item any) {
	t := item.(*Tick[C])
	t.queueIndex = len(*q)
	*q = append(*q, t)
}

func (q *queue[C]) Pop() any {
	last := len(*q) - 1
	t := (*q)[last]
	(*q)[last] = nil
	*q = (*q)[:last]
	return t
}
