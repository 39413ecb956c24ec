package screens

import (
	"cmp"
	"slices"

	"terrace.example/terrace/protocol"
)

const (
	// MaxLines is the most in a sidebar.
	MaxLines = 15
	// MaxMarks is the most that one mod may show to one audience.
	MaxMarks = 64
)

// audience is a player, or everyone.
type audience struct {
	boards []board // by mod
	// next is the board whose turn comes first.
	next int
	// It is sent nothing before quietUntil. pending is set while a board may have changed, or has a text with an end.
	quietUntil protocol.Tick
	pending    bool
}

// board is what one mod shows to one audience.
type board struct {
	// wanted is what should be shown, and sent what is. Both are in the order of their keys.
	wanted, sent []protocol.DisplayItem
	changed      bool
	// ends has the tick after which each kind of text goes, or zero.
	ends [protocol.WorldMark]protocol.Tick
}

func compareKeys(a, b *protocol.DisplayKey) int {
	return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Name, b.Name))
}

func (a *audience) change(c Change, now protocol.Tick) {
	for len(a.boards) <= int(c.Key.Mod) {
		a.boards = append(a.boards, board{})
	}
	b := &a.boards[c.Key.Mod]
	b.replace(c.Key, c.Items)
	if c.Key.Kind != protocol.WorldMark {
		b.ends[c.Key.Kind] = 0
	}
	if c.Ticks > 0 {
		b.ends[c.Key.Kind] = now + c.Ticks
	}
	a.pending = true
}

func (b *board) replace(key protocol.DisplayKey, items []protocol.DisplayItem) {
	compare := func(item protocol.DisplayItem, key protocol.DisplayKey) int {
		return compareKeys(&item.DisplayKey, &key)
	}
	start, found := slices.BinarySearchFunc(b.wanted, key, compare)
	end := start
	if found {
		end++
	}
	for end < len(b.wanted) && b.wanted[end].Kind == protocol.SidebarLine {
		end++
	}
	b.wanted = slices.Replace(b.wanted, start, end, items...)
	b.changed = true
}

// expire takes away the texts whose time is up, and reports whether any other has an end.
func (b *board) expire(now protocol.Tick) (more bool) {
	for kind, end := range b.ends {
		if end != 0 && end < now {
			b.ends[kind] = 0
			b.replace(protocol.DisplayKey{Kind: protocol.DisplayKind(kind)}, nil)
		}
		more = more || end >= now
	}
	return more
}

func (a *audience) drop(mod uint8) {
	if int(mod) < len(a.boards) {
		a.boards[mod] = board{sent: a.boards[mod].sent, changed: true}
		a.pending = true
	}
}

// collect adds the changes that are due to an update, which must then be sent.
func (a *audience) collect(u *update, now protocol.Tick) {
	if a.pending && now >= a.quietUntil {
		a.pending = false
		for range a.boards {
			if u.isFull() {
				a.pending = true
				break
			}
			a.next = (a.next + 1) % len(a.boards)
			b := &a.boards[a.next]
			more := b.expire(now)
			a.pending = a.pending || more
			if b.changed {
				u.addDifference(b.sent, b.wanted)
				b.sent, b.changed = append(b.sent[:0], b.wanted...), false
			}
		}
	}
	if u.bytes > 0 {
		a.quietUntil = now + protocol.Tick(max(leastGap, u.bytes/audienceBytes))
	}
}

// update is a message that is being put together. It takes a board's changes whole, so a sidebar is never half new.
type update struct {
	gone  []protocol.DisplayKey
	shown []protocol.DisplayItem
	bytes int
}

// isFull leaves room for one more board in the lists of a message.
func (u *update) isFull() bool { return u.bytes >= 2*audienceBytes }

func (u *update) message() *protocol.Display { return &protocol.Display{Gone: u.gone, Shown: u.shown} }

func (u *update) addDifference(from, to []protocol.DisplayItem) {
	for _, item := range to {
		for len(from) > 0 && compareKeys(&from[0].DisplayKey, &item.DisplayKey) < 0 {
			u.remove(from[0].DisplayKey)
			from = from[1:]
		}
		if len(from) == 0 || from[0] != item {
			u.shown = append(u.shown, item)
			u.bytes += rowBytes + len(item.Name) + len(item.Text) + len(item.Value)
		}
		if len(from) > 0 && from[0].DisplayKey == item.DisplayKey {
			from = from[1:]
		}
	}
	for _, item := range from {
		u.remove(item.DisplayKey)
	}
}

func (u *update) remove(key protocol.DisplayKey) {
	u.gone = append(u.gone, key)
	u.bytes += rowBytes + len(key.Name)
}
