package host

import (
	"terrace.example/terrace/internal/net/snapshot"
	"terrace.example/terrace/protocol"
)

// publisher copies the entities at the end of a beat, and has snapshots made from the copy outside
// the lane. While the broadcast is busy, it owns the copy and the audience.
type publisher struct {
	entities  snapshot.Census
	audience  []*watcher
	broadcast *snapshot.Broadcast
	load      load
	pace      pace
}

// watcher is what making one client's snapshots needs.
type watcher struct {
	session  *Session
	snapshot protocol.Snapshot
	state    protocol.State
	viewer   snapshot.Viewer
}

func (w *watcher) init(s *Session, self protocol.EntityID, radius int) {
	w.session = s
	w.viewer.Self = self
	w.viewer.Radius = radius
}

// watch brings a player's watcher up to date, for the coming broadcast.
func (p *Player) watch() *watcher {
	w, e := &p.watcher, p.entity
	w.viewer.Pos = e.Body.Pos
	w.viewer.Ack, w.viewer.Earlier = p.ack, p.earlier
	w.snapshot.Epoch = e.Player.Epoch
	w.snapshot.Agreed = uint16(e.Player.Agreed)
	w.snapshot.State = nil
	if e.Player.NeedsState() {
		w.state = e.State()
		w.snapshot.State = &w.state
	}
	return w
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
			b.entities.Add(&snapshot.Entity{
				ID: e.ID, Kind: e.Kind, Name: e.Name, Body: e.Shown(), Look: e.Look, Appearance: tx.world.Appearance(e),
			})
		}
	}
	for _, p := range tx.players.all {
		b.audience = append(b.audience, p.watch())
		b.broadcast.Add(&p.watcher.viewer)
	}
	b.entities.End()
	b.broadcast.Start(tx.beats.started)
}

// send makes and sends one client's snapshot. It runs outside the lane, for many clients at once.
func (b *publisher) send(sender *snapshot.Sender, viewer int) {
	w := b.audience[viewer]
	w.session.sendLossy(&sender.Outbox, sender.Frame(&b.entities, &w.viewer, &w.snapshot))
}
