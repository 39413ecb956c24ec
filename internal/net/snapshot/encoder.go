package snapshot

import (
	"cmp"
	"math"
	"slices"

	"terrace.example/terrace/internal/net/transport"
	"terrace.example/terrace/protocol"
)

// A snapshot's entities are a code for each of its base's, in order: 0 if it is as it was, 1 0 and
// its new sample, or 1 1 if it has left. Then, for each that enters: 1, its ID, kind, name and
// whole sample. Then 0. Both ends list those that stayed and then those that entered.
const (
	codeSame, codeUpdate, codeLeave = 0b0, 0b01, 0b11

	nameLengthBits = 7
	// headerBytes is a snapshot's kind and fields, with the length of its entities.
	headerBytes = 9
	budget      = 8*(transport.MaxDatagram-transport.Overhead-headerBytes) - 1
	// enterShare is the room that updates leave when there are entities waiting to enter.
	enterShare = 8 * 200
)

// Viewer is what the server remembers of one client's copy.
type Viewer struct {
	Self protocol.EntityID
	Pos  protocol.Vec
	// Radius is how far it sees entities, in metres.
	Radius int
	// Ack is the newest snapshot that the client has acknowledged.
	Ack protocol.Tick

	sent   [window]sent
	latest protocol.Tick
	crowd  protocol.Length
}

// sent is the client's list after one snapshot.
type sent struct {
	tick    protocol.Tick
	count   int
	entries [MaxEntities]entry
}

type entry struct {
	slot     slot
	age      uint8 // of its sample, in ticks, up to Memory
	priority uint8
}

// Encoder holds the memory that making snapshots needs. Its zero value is ready; it serves one
// goroutine.
type Encoder struct {
	w        writer
	district district
	found    []candidate
	marks    []mark // by slot
	stamp    uint16
	cleared  protocol.Tick
	codes    []code // codesPerSlot for each slot
}

// code is an update as it was last written. It is the same for every viewer whose copy of the entity
// has the same age, and in a crowd many have.
type code struct {
	bits   uint64
	more   uint32
	tick   uint16
	age    uint8
	length uint8
}

const (
	codesPerSlot = 4
	// A code is written in two parts, of at most these many bits.
	firstPart, secondPart = 56, 32
)

// mark is an entity's part in the snapshot being made.
type mark struct {
	stamp    uint16 // the encoder's if it is in the set and must enter; one more if the base has it
	priority uint8
	deferred bool // it is due, but there is no room
}

// Encode fills in a snapshot's tick, base and entities. They are valid until the next call.
func (e *Encoder) Encode(census *Census, v *Viewer, out *protocol.Snapshot) {
	set := e.nearest(census, v)
	e.prioritise(census, v, set)
	var base []entry
	out.Tick, out.Base = uint16(census.tick), 0
	if acked := &v.sent[v.Ack%window]; v.Ack != 0 && acked.tick == v.Ack && census.tick-v.Ack < window {
		base, out.Base = acked.entries[:acked.count], uint8(census.tick-v.Ack)
	}
	next := &v.sent[census.tick%window]
	next.tick, v.latest = census.tick, census.tick
	e.changes(census, base, out.Base, next)
	room := uint(budget)
	if next.count < len(set) {
		room -= enterShare
	}
	if e.w.used > room {
		e.ration(census, base, out.Base, room)
		e.changes(census, base, out.Base, next)
	}
	if next.count < len(set) {
		e.enters(census, set, next)
	}
	e.w.put(0, 1)
	out.Entities = e.w.bytes()
}

// prioritise marks the set, each with what it had accumulated plus what it has gained since.
func (e *Encoder) prioritise(census *Census, v *Viewer, set []candidate) {
	// Everything is forgotten before a stamp or a code's tick comes round again.
	e.stamp += 2
	if e.stamp < 4 || len(e.marks) < len(census.members) || census.tick-e.cleared > math.MaxUint16 {
		e.cleared = census.tick
		e.stamp = 4
		e.marks = slices.Grow(e.marks[:0], len(census.members))[:len(census.members)]
		e.codes = slices.Grow(e.codes[:0], codesPerSlot*len(e.marks))[:codesPerSlot*len(e.marks)]
		clear(e.marks)
		clear(e.codes)
	}
	elapsed := uint8(min(census.tick-v.latest, due))
	for _, c := range set {
		e.marks[c.slot()] = mark{stamp: e.stamp, priority: c.gain() * elapsed}
	}
	last := &v.sent[v.latest%window]
	for _, was := range last.entries[:last.count] {
		m := &e.marks[was.slot]
		m.priority = min(m.priority+was.priority, 150)
	}
}

// changes writes a code for each of the base's entities, and lists those that stay.
func (e *Encoder) changes(census *Census, base []entry, elapsed uint8, next *sent) {
	e.w.rewind(0)
	count := 0
	for _, was := range base {
		m, age := &e.marks[was.slot], min(was.age+elapsed, Memory)
		if m.stamp&^1 != e.stamp {
			e.w.put(codeLeave, 2)
			continue
		}
		m.stamp |= 1
		if m.priority < due || m.deferred {
			e.w.put(codeSame, 1)
			next.entries[count] = entry{was.slot, age, m.priority}
		} else {
			e.update(census, was.slot, age)
			next.entries[count] = entry{slot: was.slot}
		}
		count++
	}
	next.count = count
}

func (e *Encoder) update(census *Census, at slot, age uint8) {
	c := &e.codes[int(at)*codesPerSlot+int(age^age>>2)%codesPerSlot]
	if c.tick == uint16(census.tick) && c.age == age {
		e.w.put(c.bits, min(uint(c.length), firstPart))
		if c.length > firstPart {
			e.w.put(uint64(c.more), uint(c.length)-firstPart)
		}
		return
	}
	start := e.w.used
	e.w.put(codeUpdate, 2)
	if now := &census.samples[census.tick%Memory][at]; age == Memory {
		e.w.whole(now)
	} else {
		predicted := census.samples[(census.tick-protocol.Tick(age))%Memory][at].Predict(int32(age))
		e.w.delta(now, &predicted)
	}
	if length := e.w.used - start; length <= firstPart+secondPart {
		r, first := reader{e.w.data[:], start}, min(length, firstPart)
		*c = code{r.get(first), uint32(r.get(length - first)), uint16(census.tick), age, uint8(length)}
	}
}

// ration defers the updates of least priority until the rest fit. Those keep accumulating.
func (e *Encoder) ration(census *Census, base []entry, elapsed uint8, room uint) {
	var buffer [MaxEntities]entry
	waiting := buffer[:0]
	for _, was := range base {
		if m := e.marks[was.slot]; m.stamp&^1 == e.stamp && m.priority >= due {
			waiting = append(waiting, entry{was.slot, min(was.age+elapsed, Memory), m.priority})
		}
	}
	slices.SortStableFunc(waiting, func(a, b entry) int { return cmp.Compare(b.priority, a.priority) })
	e.w.rewind(0)
	for _, w := range waiting {
		e.update(census, w.slot, w.age)
		e.marks[w.slot].deferred = e.w.used+2*uint(len(base)) > room
	}
}

// enters writes those that the base lacks, nearest first, while there is room.
func (e *Encoder) enters(census *Census, set []candidate, next *sent) {
	waiting := set[:0]
	for _, c := range set {
		if e.marks[c.slot()].stamp == e.stamp {
			waiting = append(waiting, c)
		}
	}
	slices.Sort(waiting)
	for _, c := range waiting {
		member, start := &census.members[c.slot()], e.w.used
		e.w.put(1, 1)
		e.w.number(uint32(member.id))
		e.w.kind(member.kind)
		if member.kind == protocol.Player {
			e.w.put(uint64(len(member.name)), nameLengthBits)
			for i := range len(member.name) {
				e.w.put(uint64(member.name[i]), 8)
			}
		}
		e.w.whole(&census.samples[census.tick%Memory][c.slot()])
		if e.w.used > budget {
			e.w.rewind(start)
			return
		}
		next.entries[next.count] = entry{slot: c.slot()}
		next.count++
	}
}
