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
	ID     protocol.EntityID
	Sample protocol.Sample
	Kind   protocol.EntityKind
	// Age is how many ticks before its snapshot the sample was taken, up to 64.
	Age uint8
}

const (
	// Recall is how many ticks back a mirror still has snapshots.
	Recall = 8
	// maxNames is when names that are no longer needed are forgotten.
	maxNames = 4 * MaxEntities
)

// Mirror is a client's copy of the entities near it. Its zero value is empty.
type Mirror struct {
	// Tick is that of the newest snapshot. Before the first, set it to the server's.
	Tick   protocol.Tick
	frames []frame // oldest first
	spare  [][]Copy
	names  playerNames
	sweep  int // the number of names that the last sweep left
}

type playerNames map[protocol.EntityID]string

type frame struct {
	tick   protocol.Tick
	copies []Copy
}

// Apply fails with these, and changes nothing.
var (
	ErrStale   = errors.New("the snapshot is older than one that has arrived")
	ErrNoBase  = errors.New("the snapshot changes one that has not arrived")
	ErrCorrupt = errors.New("the snapshot is corrupt")
)

// At returns the entities in the snapshot of a tick, if it has that one. They are valid until the
// next Apply.
func (m *Mirror) At(tick protocol.Tick) ([]Copy, bool) {
	for _, f := range slices.Backward(m.frames) {
		if f.tick == tick {
			return f.copies, true
		}
	}
	return nil, false
}

// Entities returns those in the newest snapshot.
func (m *Mirror) Entities() []Copy {
	copies, _ := m.At(m.Tick)
	return copies
}

// Name returns that of a player in one of the snapshots.
func (m *Mirror) Name(id protocol.EntityID) string { return m.names[id] }

// Apply takes in a snapshot.
func (m *Mirror) Apply(s *protocol.Snapshot) error {
	ahead := int16(s.Tick - uint16(m.Tick))
	if ahead <= 0 {
		return ErrStale
	}
	next, r := frame{tick: m.Tick + protocol.Tick(ahead)}, reader{data: s.Entities}
	if len(m.spare) > 0 {
		next.copies = m.spare[len(m.spare)-1][:0]
	}
	oldest := protocol.Tick(window - 1)
	if s.Base != 0 {
		base, ok := m.At(next.tick - protocol.Tick(s.Base))
		if !ok {
			return ErrNoBase
		}
		next.copies = readChanges(&r, next.copies, base, s.Base)
		// The server never goes back to an older base.
		oldest = protocol.Tick(min(max(s.Base, Recall), window-1))
	}
	var fresh playerNames
	for r.get(1) == 1 {
		c := Copy{ID: protocol.EntityID(r.number()), Kind: r.kind()}
		if c.Kind == protocol.Player {
			fresh = m.readName(&r, c.ID, fresh)
		}
		c.Sample = r.whole()
		next.copies = append(next.copies, c)
		if len(next.copies) > MaxEntities {
			return ErrCorrupt
		}
	}
	if r.overrun() || (r.used+7)/8 != uint(len(s.Entities)) {
		return ErrCorrupt
	}
	m.Tick = next.tick
	m.frames = append(m.frames, next)
	m.spare = m.spare[:max(len(m.spare)-1, 0)]
	for next.tick-m.frames[0].tick > oldest {
		m.spare = append(m.spare, m.frames[0].copies)
		m.frames = slices.Delete(m.frames, 0, 1)
	}
	m.learn(fresh)
	return nil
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
	if m.names == nil {
		m.names = playerNames{}
	}
	maps.Copy(m.names, fresh)
	if len(m.names) < m.sweep+maxNames {
		return
	}
	needed := playerNames{}
	for _, f := range m.frames {
		for _, c := range f.copies {
			needed[c.ID] = m.names[c.ID]
		}
	}
	m.names, m.sweep = needed, len(needed)
}

func readChanges(r *reader, next, base []Copy, elapsed uint8) []Copy {
	for _, c := range base {
		c.Age = min(c.Age+elapsed, Memory)
		switch {
		case r.get(1) == codeSame:
		case r.get(1) == codeLeave>>1:
			continue
		case c.Age == Memory:
			c.Sample, c.Age = r.whole(), 0
		default:
			c.Sample, c.Age = r.delta(c.Sample.Predict(int32(c.Age))), 0
		}
		next = append(next, c)
	}
	return next
}
