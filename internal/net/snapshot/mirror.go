package snapshot

import (
	"errors"
	"maps"
	"slices"

	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/protocol"
)

// Copy is what a client knows of one entity.
type Copy struct {
	ID     protocol.EntityID // zero for an empty seat
	Kind   protocol.EntityKind
	Sample protocol.Sample
	seat   uint8
	// tick is the low bits of that of the snapshot that brought the sample. A crowd's log is much of a
	// client's memory traffic, so a copy is kept to 32 bytes.
	tick uint32
}

// age returns how many ticks before another the sample was taken, which is negative if it was after.
func (c *Copy) age(tick protocol.Tick) int32 { return int32(uint32(tick) - c.tick) }

// TickOf returns that of the snapshot that brought a sample.
func (m *Mirror) TickOf(c Copy) protocol.Tick { return m.Tick - protocol.Tick(c.age(m.Tick)) }

const (
	// recall is how many ticks back a mirror still has every sample.
	recall = 4
	// maxNames is when names that are no longer needed are forgotten.
	maxNames = 4 * maxEntities
)

// Mirror is a client's copy of the entities near it. Its zero value is empty.
type Mirror struct {
	// Tick is that of the newest snapshot. Before the first, set it to the server's.
	Tick protocol.Tick
	// arrived has a bit for that snapshot, and above it one for each tick before.
	arrived uint64

	// seats is the copy as it was at base, which is what updates are made against.
	base  protocol.Tick
	seats [maxEntities]Copy
	// log is what snapshots have told, oldest first. It starts at kept, and seats has it up to folded.
	log          []Copy
	kept, folded int

	names playerNames
	sweep int // the number of names that the last sweep left
}

type playerNames map[protocol.EntityID]string

// Apply fails with these, and the entities are then as they were.
var (
	errStale   = errors.New("the snapshot is older than one that has arrived")
	errNoBase  = errors.New("the snapshot changes one that has not arrived")
	errCorrupt = errors.New("the snapshot is corrupt")
)

// Ack returns the fields of a [protocol.Input] that acknowledge snapshots.
func (m *Mirror) Ack() (newest protocol.Tick, earlier uint32) {
	if m.arrived == 0 {
		return 0, 0
	}
	return m.Tick, uint32(m.arrived >> 1)
}

// AppendEntities appends the newest sample of each entity that is near. After a loss, one may for a
// moment be there twice.
func (m *Mirror) AppendEntities(dst []Copy) []Copy {
	seats := m.seats
	for _, c := range m.log[m.folded:] {
		seats[c.seat] = c
	}
	for _, c := range seats {
		if c.ID != 0 {
			dst = append(dst, c)
		}
	}
	return dst
}

// AppendSince appends the samples that have come after a tick, oldest first, as far back as they are kept.
func (m *Mirror) AppendSince(dst []Copy, tick protocol.Tick) []Copy {
	for _, c := range m.log[m.kept:] {
		if m.TickOf(c) > tick && c.ID != 0 {
			dst = append(dst, c)
		}
	}
	return dst
}

// Name returns that of a player of whom there is a sample.
func (m *Mirror) Name(id protocol.EntityID) string { return m.names[id] }

// Apply takes in a snapshot.
func (m *Mirror) Apply(s *protocol.Snapshot) error {
	ahead := int16(s.Tick - uint16(m.Tick))
	if ahead <= 0 {
		return errStale
	}
	tick := m.Tick + protocol.Tick(ahead)
	if s.Base != 0 {
		base := tick - protocol.Tick(s.Base)
		if base > m.Tick || base < m.base || m.arrived>>(m.Tick-base)&1 == 0 {
			return errNoBase
		}
		m.fold(base)
	}
	var r reader
	fits := r.load(s.Entities)
	before := len(m.log)
	sound := m.readUpdates(&r, tick, s.Base != 0)
	fresh, seated := m.readSeating(&r, tick)
	if !fits || !sound || !seated || !r.finished() {
		m.log = m.log[:before]
		return errCorrupt
	}
	m.Tick = tick
	m.arrived = m.arrived<<ahead | 1
	m.fold(max(tick, window) - window) // no later snapshot has an older base
	m.trim()
	m.learn(fresh)
	return nil
}

// fold brings the seats up to a tick.
func (m *Mirror) fold(base protocol.Tick) {
	m.base = max(m.base, base)
	for ; m.folded < len(m.log) && m.log[m.folded].age(base) >= 0; m.folded++ {
		c := &m.log[m.folded]
		m.seats[c.seat] = *c
	}
}

// trim drops the start of the log that is folded and too old to recall, and reuses its memory.
func (m *Mirror) trim() {
	for m.kept < m.folded && m.log[m.kept].age(m.Tick) > recall {
		m.kept++
	}
	if m.kept > len(m.log)/2 {
		m.log = m.log[:copy(m.log, m.log[m.kept:])]
		m.folded -= m.kept
		m.kept = 0
	}
}

func (m *Mirror) readUpdates(r *reader, tick protocol.Tick, hasBase bool) (sound bool) {
	count := int(r.get(seatBits))
	if count > maxEntities {
		return false
	}
	var updates seatSet
	for i := 0; i < count; i += 32 {
		updates[i>>6] |= r.get(uint(min(count-i, 32))) << (i & 63)
	}
	for i := range updates.all {
		if m.seats[i].ID == 0 || !hasBase {
			return false
		}
		m.log = append(m.log, m.seats[i])
		c := &m.log[len(m.log)-1]
		r.delta(&c.Sample, c.age(tick))
		c.tick = uint32(tick)
	}
	return true
}

// readSeating reads the seats that change hands, and returns the names that are new.
func (m *Mirror) readSeating(r *reader, tick protocol.Tick) (fresh playerNames, sound bool) {
	var seen seatSet
	for r.get(1) == 1 {
		c := Copy{tick: uint32(tick), seat: uint8(r.get(seatBits))}
		if c.seat >= maxEntities || seen.has(int(c.seat)) {
			return nil, false
		}
		seen.add(int(c.seat))
		if r.get(1) == 1 {
			c.ID = protocol.EntityID(r.number())
			c.Kind = r.kind()
			if c.Kind == protocol.Player {
				fresh = m.readName(r, c.ID, fresh)
			}
			c.Sample = r.whole()
		}
		m.log = append(m.log, c)
	}
	return fresh, true
}

// readName adds a name to those that are new, unless it is known.
func (m *Mirror) readName(r *reader, id protocol.EntityID, fresh playerNames) playerNames {
	name := make([]byte, 0, 1<<nameLengthBits)
	for range r.get(nameLengthBits) {
		name = append(name, byte(r.get(8)))
	}
	if m.names[id] != string(name) {
		if fresh == nil {
			fresh = playerNames{}
		}
		fresh[id] = names.Printable(string(name))
	}
	return fresh
}

func (m *Mirror) learn(fresh playerNames) {
	if len(fresh) == 0 {
		return
	}
	if m.names == nil {
		m.names = playerNames{}
	}
	maps.Copy(m.names, fresh)
	if len(m.names) < m.sweep+maxNames {
		return
	}
	needed := playerNames{}
	for _, c := range slices.Concat(m.seats[:], m.log[m.kept:]) {
		if name, known := m.names[c.ID]; known {
			needed[c.ID] = name
		}
	}
	m.names, m.sweep = needed, len(needed)
}
