package sim

import (
	"terrace.example/terrace/game"
	"terrace.example/terrace/protocol"
)

// condition is all of a player's state that changes too often to be saved each time. It is saved when they
// leave, so leaving and joining again changes nothing. The zero condition is a rested player's.
type condition struct {
	// Body, Peak and Footing count only if the player comes back at the same position.
	Body    protocol.Body   `json:"body,omitzero"`
	Peak    protocol.Length `json:"peak,omitempty"`
	Footing protocol.Vec    `json:"footing,omitzero"`

	AirSpent  uint8         `json:"air_spent,omitempty"`
	Hunger    int           `json:"hunger,omitempty"`
	Lived     protocol.Tick `json:"lived,omitempty"`
	Death     string        `json:"death,omitempty"`
	Cushioned bool          `json:"cushioned,omitempty"`
	// Spared, It, Fighting and Alight are the ticks that are left of each.
	Spared   protocol.Tick `json:"spared,omitempty"`
	It       protocol.Tick `json:"it,omitempty"`
	Fighting protocol.Tick `json:"fighting,omitempty"`
	Alight   protocol.Tick `json:"alight,omitempty"`
}

// saveCondition records a player who is leaving.
func (w *World) saveCondition(e *Entity) {
	p := e.Player
	if p.fresh && !p.survival() {
		return // they have nothing of their own, and nothing can harm them
	}
	saved := p.kit.saved()
	saved.Condition = condition{
		Body:      e.Body,
		Peak:      p.peak,
		Footing:   p.footing,
		AirSpent:  game.MaxAir - p.air,
		Hunger:    p.hunger,
		Lived:     p.lived,
		Death:     p.death,
		Cushioned: p.cushioned || p.arriving,
		Spared:    max(p.spared, w.tick) - w.tick,
		Fighting:  max(p.fightingUntil, w.tick) - w.tick,
		Alight:    e.fighter.alight,
	}
	if p.it {
		saved.Condition.It = max(p.itUntil, w.tick) - w.tick
	}
	tx := w.begin(nil, 0)
	tx.save(KitKey(e.Name), mustJSON(saved))
	tx.finish()
}

// restoreCondition gives a player who is joining the condition that they left in.
func (w *World) restoreCondition(e *Entity, c condition) {
	p := e.Player
	p.air = game.MaxAir
	p.peak = e.Body.Pos[1]
	p.footing = e.Body.Pos
	p.lived = c.Lived
	p.it = c.It > 0
	p.itUntil = w.tick + c.It
	sameFlight := c.Body.Stance&protocol.Flying == e.Body.Stance&protocol.Flying
	if c.Body.Pos == e.Body.Pos && sameFlight {
		e.Body = c.Body
		p.peak = c.Peak
		p.footing = c.Footing
		p.cushioned = c.Cushioned
	}
	if p.survival() {
		p.air -= min(c.AirSpent, game.MaxAir)
		p.hunger = c.Hunger
		p.death = c.Death
		e.fighter.alight = c.Alight
		p.spared = w.tick + c.Spared
		p.fightingUntil = w.tick + c.Fighting
	}
}

// Suspend saves what changes too often to be saved each time: the world's age, and where creatures and drops
// are. A server that is stopping applies it once its players have left, so the next start goes on from here.
// It also starts the last turns of the mods, which are over when [World.ModsIdle] says so.
type Suspend struct{}

func (Suspend) apply(w *World) {
	w.mods.Close()
	for i := range w.fills {
		w.notifyFaces(&w.fills[i])
	}
	w.fills = nil
	tx := w.beginNatural(noCause)
	for _, e := range w.entities {
		switch {
		case e.kept != nil:
			tx.saveCreature(e)
		case e.drop != nil && w.dropNow(e.drop) != e.drop.savedDrop:
			tx.setCount(e.drop, e.drop.Count)
		}
	}
	if w.age != w.ageSaved {
		tx.saveAge()
	}
	tx.finish()
}
