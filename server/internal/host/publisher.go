package host

import (
	"terrace.example/terrace/internal/net/snapshot"
	"terrace.example/terrace/protocol"
)

// publisher copies the entities at the end of a beat, and has snapshots made from the copy outside
// the lane. While the broadcast is busy, it owns the copy and the audience.
type publisher struct {
	entities  snapshot.Census
	audience  []*recipient
	broadcast *snapshot.Broadcast
	load      load
	pace      pace
}

// recipient is what making one client's snapshots needs.
type recipient struct {
	session  *Session
	snapshot protocol.Snapshot
	state    protocol.State
	viewer   snapshot.Viewer
}

func (r *recipient) init(s *Session, self protocol.EntityID, radius int) {
	r.session = s
	r.viewer.Self = self
	r.viewer.Radius = radius
}

// address brings a player's recipient up to date, for the coming broadcast.
func (p *Player) address() *recipient {
	r, e := &p.recipient, p.entity
	r.viewer.Pos = e.Body.Pos
	r.viewer.Ack, r.viewer.Earlier = p.ack, p.earlier
	r.snapshot.Epoch = e.Player.Epoch
	r.snapshot.Agreed = uint16(e.Player.Agreed)
	r.snapshot.State = nil
	if e.Player.NeedsState() {
		r.state = e.State()
		r.snapshot.State = &r.state
	}
	return r
}

func (b *publisher) init(h *Host) {
	b.broadcast = snapshot.NewBroadcast(h.config.Runtime, b.send, h.gauges.addBeat)
}

// offer publishes the beat that has just ended, unless the server is shedding load or catching up.
func (b *publisher) offer(tx *Tx) {
	h := tx.host
	found := strain{busy: b.broadcast.Busy(), late: tx.beats.owed > 1, took: h.gauges.lastBeat()}
	h.headroom.note(h.config.Runtime.Now(), found.took, b.load.level > 0, len(tx.players.byID), h.config.Log)
	wanted := b.load.admits(tx.beats.count, found, h.config.Log) && b.pace.allows(h.config.Runtime.Now())
	if wanted {
		b.publish(tx)
	}
}

func (b *publisher) publish(tx *Tx) {
	b.entities.Begin(tx.beats.count)
	clear(b.audience)
	b.audience = b.audience[:0]
	for _, e := range tx.world.Entities() {
		if !e.Hidden {
			body, look := e.Shown()
			b.entities.Add(&snapshot.Entity{
				ID: e.ID, Kind: e.Kind, Name: e.Name, Body: body, Look: look,
				Appearance: tx.world.Appearance(e), Guise: tx.world.Guise(e),
			})
		}
	}
	for _, p := range tx.players.all {
		b.audience = append(b.audience, p.address())
		b.broadcast.Add(&p.recipient.viewer)
	}
	b.entities.End()
	b.broadcast.Start(tx.beats.started)
}

// send makes and sends one client's snapshot. It runs outside the lane, for many clients at once.
func (b *publisher) send(sender *snapshot.Sender, viewer int) {
	r := b.audience[viewer]
	r.session.sendLossy(&sender.Outbox, sender.Frame(&b.entities, &r.viewer, &r.snapshot))
}
