package snapshot

import (
	"cmp"
	"slices"

	"terrace.example/terrace/internal/net/transport"
	"terrace.example/terrace/protocol"
)

// A snapshot's entities are a number of seats, a bit for each that has an update, and those updates. Then, for
// each seat that changes hands: 1, its number, and either 0 if it is empty, or 1 and its entity's ID, kind,
// name and whole sample. Then 0.
const (
	seatBits       = 8
	nameLengthBits = 7
	leaveBits      = 1 + seatBits + 1
	// headerBytes is a snapshot's kind and fields, with the length of its entities.
	headerBytes = 9
	budget      = 8*(transport.MaxDatagram-transport.Overhead-headerBytes) - 1
	// stateBits is the room for the largest state that a snapshot can carry.
	stateBits = 8 * 56
	// enterShare is the room that updates leave when there are entities waiting to enter.
	enterShare = 8 * 200
)

// A seat's number fits.
const _ uint = 1<<seatBits - 1 - maxEntities

// Encoder holds the memory that making snapshots needs. Its zero value is ready; it serves one
// goroutine.
type Encoder struct {
	w writer
	finder
	codes codes

	// These are of the snapshot that is being made.
	census *Census
	viewer *Viewer
	told   *seatSet
}

// Encode fills in a snapshot's tick, base and entities. They are valid until the next call.
func (e *Encoder) Encode(census *Census, v *Viewer, out *protocol.Snapshot) {
	now := census.tick
	v.begin(now)
	e.census, e.viewer, e.told = census, v, &v.sent[now%window].seats
	e.codes.prepare(census)
	newcomers := e.review(census, v)
	updates, unconfirmed := v.owed, v.owed
	updates.keepOnly(&v.confirmed)
	unconfirmed.removeAll(&v.confirmed)

	limit := uint(budget)
	if out.State != nil {
		limit -= stateBits
	}
	limit -= leaveBits * uint(v.stale.len())
	room := limit
	if len(newcomers) > 0 || unconfirmed != (seatSet{}) {
		room -= enterShare
	}
	e.writeUpdates(updates)
	if e.w.used > room {
		updates = e.ration(updates, room)
		e.writeUpdates(updates)
	}
	*e.told = updates
	e.writeEnters(newcomers, unconfirmed, limit)
	v.owed.removeAll(e.told)
	e.writeLeaves()
	e.w.put(0, 1)

	out.Tick, out.Base, out.Entities = uint16(now), 0, e.w.bytes()
	if v.base != 0 {
		out.Base = uint8(now - v.base)
	}
}

func (e *Encoder) writeUpdates(updates seatSet) {
	count := updates.end()
	e.w.rewind(0)
	e.w.put(uint64(count), seatBits)
	for i := 0; i < count; i += 32 {
		e.w.put(uint64(uint32(updates[i>>6]>>(i&63))), uint(min(count-i, 32)))
	}
	e.codes.writeAll(&e.w, e.viewer, updates)
}

// ration returns the updates that fit: first those whose copy is oldest for their pace. The rest stay owed.
func (e *Encoder) ration(updates seatSet, room uint) (chosen seatSet) {
	v := e.viewer
	var urgency, buffer [maxEntities]int
	waiting := buffer[:0]
	for i := range updates.all {
		waiting = append(waiting, i)
		urgency[i] = int(v.age(i))
		if v.turns[0].has(i) {
			urgency[i] *= longestInterval
		}
	}
	slices.SortStableFunc(waiting, func(a, b int) int { return cmp.Compare(urgency[b], urgency[a]) })
	e.w.rewind(seatBits + maxEntities)
	for _, i := range waiting {
		e.codes.make(&e.w, v.slots[i], v.age(i))
		if e.w.used > room {
			break
		}
		chosen.add(i)
	}
	return chosen
}

// writeEnters seats the newcomers while there is room, and then introduces again those that are unconfirmed.
func (e *Encoder) writeEnters(newcomers []candidate, unconfirmed seatSet, limit uint) {
	v := e.viewer
	for _, c := range newcomers {
		i := v.taken.firstFree()
		fits := e.writeEnter(i, c.slot(), limit)
		if !fits {
			v.interest.reviewAt = 0 // the rest are found again at the next tick
			return
		}
		v.occupy(i, c)
	}
	for i := range unconfirmed.all {
		fits := e.writeEnter(i, v.slots[i], limit)
		if !fits {
			return
		}
	}
}

func (e *Encoder) writeEnter(seat int, at slot, limit uint) (fits bool) {
	member, start := &e.census.members[at], e.w.used
	e.w.put(1|uint64(seat)<<1|1<<(1+seatBits), leaveBits)
	e.w.number(uint32(member.id))
	e.w.kind(member.kind)
	if member.kind == protocol.Player {
		e.w.put(uint64(len(member.name)), nameLengthBits)
		for i := range len(member.name) {
			e.w.put(uint64(member.name[i]), 8)
		}
	}
	e.w.whole(e.census.sample(at, 0))
	if e.w.used > limit {
		e.w.rewind(start)
		return false
	}
	e.told.add(seat)
	return true
}

func (e *Encoder) writeLeaves() {
	for i := range e.viewer.stale.all {
		e.w.put(1|uint64(i)<<1, leaveBits)
		e.told.add(i)
	}
}
