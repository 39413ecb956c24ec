package snapshot

import (
	"terrace.example/terrace/protocol"
)

// Viewer is what the server remembers of one client's copy.
type Viewer struct {
	Self protocol.EntityID
	Pos  protocol.Vec
	// Radius is how far it sees entities, in metres.
	Radius int
	// Ack is the newest snapshot that the client has acknowledged, and Earlier says which it had before that:
	// see [protocol.Input].
	Ack     protocol.Tick
	Earlier uint32

	// base is the newest acknowledgement that has been taken in, and latest is the newest snapshot.
	base, latest protocol.Tick
	// An entity has one seat for as long as it stays near. The client is known to have those that are
	// confirmed. Stale seats are empty here, and perhaps not at the client.
	taken, confirmed, stale seatSet
	// turns has the seats that take each turn, and owed those whose turn has come and that have not been sent.
	turns [turnCount]seatSet
	owed  seatSet

	interest interest
	// known has the low bits of the tick of each seat's newest acknowledged sample, or else of its entering.
	known [maxEntities]uint8
	slots [maxEntities]slot
	sent  [window]sent
}

// sent is the seats that one snapshot has told of, less those that have changed hands since.
type sent struct {
	tick  protocol.Tick
	seats seatSet
}

// begin starts a snapshot. It takes in the client's acknowledgements, and the turns that have come.
func (v *Viewer) begin(now protocol.Tick) {
	v.acknowledge(now)
	for tick := firstAfter(v.latest, now, longestInterval); tick <= now; tick++ {
		for pace := range pace(len(intervals)) {
			v.owed.addAll(&v.turns[turnOf(pace, uint32(tick))])
		}
	}
	v.latest = now
	v.sent[now%window] = sent{tick: now}
}

// firstAfter returns the first tick after another that is less than span ticks before now.
func firstAfter(tick, now, span protocol.Tick) protocol.Tick {
	return max(tick, max(now, span)-span) + 1
}

func (v *Viewer) acknowledge(now protocol.Tick) {
	if now-v.base >= window { // it is no longer known which snapshots the client has had since
		v.base, v.confirmed = 0, seatSet{}
	}
	if v.Ack <= v.base || now-v.Ack >= window || v.sent[v.Ack%window].tick != v.Ack {
		return
	}
	for tick := firstAfter(v.base, now, window); tick <= v.Ack; tick++ {
		arrived := tick == v.Ack || v.Earlier>>(v.Ack-1-tick)&1 != 0
		if s := &v.sent[tick%window]; arrived && s.tick == tick {
			v.confirm(s)
		}
	}
	v.base = v.Ack
}

func (v *Viewer) confirm(s *sent) {
	v.stale.removeAll(&s.seats)
	v.confirmed.addAll(&s.seats)
	v.confirmed.keepOnly(&v.taken)
	for i := range s.seats.all {
		v.known[i] = uint8(s.tick)
	}
}

// age returns how many ticks old the sample is that the client is known to have of a seat.
func (v *Viewer) age(i int) uint8 { return uint8(v.latest) - v.known[i] }

// vacate empties some seats.
func (v *Viewer) vacate(seats *seatSet) {
	v.taken.removeAll(seats)
	v.confirmed.removeAll(seats)
	v.owed.removeAll(seats)
	v.stale.addAll(seats)
	v.disown(seats)
}

// occupy seats an entity in the snapshot that is being made.
func (v *Viewer) occupy(i int, c candidate) {
	var seat seatSet
	seat.add(i)
	v.disown(&seat)
	v.stale.remove(i)
	v.slots[i], v.known[i] = c.slot(), uint8(v.latest)
	v.taken.add(i)
	v.turns[c.turn()].add(i)
}

// disown keeps what earlier snapshots said of some seats from counting for their next state.
func (v *Viewer) disown(seats *seatSet) {
	for tick := firstAfter(v.base, v.latest, window); tick < v.latest; tick++ {
		v.sent[tick%window].seats.removeAll(seats)
	}
}
