package replica

import (
	"errors"

	"terrace.example/terrace/protocol"
)

// Copy is a client's record of one entity.
type Copy struct {
	// Who is shared by all the copies that descend from one entry into view.
	*Who
	Sample protocol.Sample
	// Age is how many ticks before its snapshot the sample was taken, up to 64.
	Age uint8
}

// Who is what never changes about an entity.
type Who struct {
	ID   protocol.EntityID
	Kind protocol.EntityKind
	Name string
}

// Mirror is a client's copy of the entities near it. Its zero value is empty.
type Mirror struct {
	// Tick is that of the newest snapshot. Before the first, set it to the server's.
	Tick   protocol.Tick
	frames [window]struct {
		tick   protocol.Tick
		copies []Copy
	}
	spare []Copy
}

// Apply fails with these, and changes nothing.
var (
	ErrStale   = errors.New("the snapshot is older than one that has arrived")
	ErrNoBase  = errors.New("the snapshot changes one that has not arrived")
	ErrCorrupt = errors.New("the snapshot is corrupt")
)

// Entities returns those in the newest snapshot. They are valid until the next Apply.
func (m *Mirror) Entities() []Copy { return m.frames[m.Tick%window].copies }

// Apply takes in a snapshot.
func (m *Mirror) Apply(s *protocol.Snapshot) error {
	ahead := int16(s.Tick - uint16(m.Tick))
	if ahead <= 0 {
		return ErrStale
	}
	tick, r, next := m.Tick+protocol.Tick(ahead), reader{data: s.Entities}, m.spare[:0]
	if s.Base != 0 {
		base := &m.frames[(tick-protocol.Tick(s.Base))%window]
		if base.tick != tick-protocol.Tick(s.Base) || s.Base >= window {
			return ErrNoBase
		}
		next = readChanges(&r, next, base.copies, s.Base)
	}
	for r.get(1) == 1 {
		who := &Who{ID: protocol.EntityID(r.number()), Kind: protocol.EntityKind(r.get(kindBits))}
		if who.Kind == protocol.Player {
			name := make([]byte, r.get(nameLengthBits))
			for i := range name {
				name[i] = byte(r.get(8))
			}
			who.Name = protocol.Printable(string(name))
		}
		if next = append(next, Copy{Who: who, Sample: r.whole()}); who.Kind >= protocol.EntityKinds || len(next) > MaxEntities {
			return ErrCorrupt
		}
	}
	if r.overrun() || (r.used+7)/8 != uint(len(s.Entities)) {
		return ErrCorrupt
	}
	frame := &m.frames[tick%window]
	m.Tick, m.spare, frame.tick, frame.copies = tick, frame.copies, tick, next
	return nil
}

func readChanges(r *reader, next, base []Copy, elapsed uint8) []Copy {
	for _, c := range base {
		c.Age = min(c.Age+elapsed, memory)
		switch {
		case r.get(1) == codeSame:
		case r.get(1) == codeLeave>>1:
			continue
		case c.Age == memory:
			c.Sample, c.Age = r.whole(), 0
		default:
			c.Sample, c.Age = r.delta(c.Sample.Predict(int32(c.Age))), 0
		}
		next = append(next, c)
	}
	return next
}
