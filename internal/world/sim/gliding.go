package sim

import (
	"terrace.example/terrace/game"
	"terrace.example/terrace/protocol"
)

// glidingFeats is how far from its start a flight must get for each feat, nearest first.
var glidingFeats = [...]struct {
	name   string
	metres int64
}{{"glide", 40}, {"glide far", 5000}}

// flight lasts from when a glider opens until its player lands, even if they close it on the way.
type flight struct {
	underway bool
	from     protocol.Vec
	// feats is how many of glidingFeats it has come to.
	feats int
}

// wearsGlider reports whether a player has anything on their back, where nothing else fits.
func (p *Player) wearsGlider() bool { return p.kit.Outfit.In(game.BackSlot).Count > 0 }

// tickFlight follows how far a player has glided.
func (w *World) tickFlight(e *Entity) {
	f, body := &e.Player.riding.flight, &e.Body
	const landed = protocol.OnGround | protocol.Swimming | protocol.Climbing | protocol.Flying
	switch {
	case body.Stance&landed != 0:
		*f = flight{}
	case body.Ride != protocol.OnGlider:
	case !f.underway:
		*f = flight{underway: true, from: body.Pos}
	case f.feats < len(glidingFeats) && w.maySave():
		x, z := int64((body.Pos[0]-f.from[0])/protocol.Metre), int64((body.Pos[2]-f.from[2])/protocol.Metre)
		if next := glidingFeats[f.feats]; x*x+z*z >= next.metres*next.metres {
			w.achieve(e, next.name)
			f.feats++
		}
	}
}
