package sim

import (
	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/internal/world/mods"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// blockNews returns what mods are told when a player uses, opens or writes on the block at a place. Make it before the
// deed changes anything, put it to Before and, once the deed is done, to After.
func (w *World) blockNews(kind mods.Kind, by *Entity, at terrain.BlockPos) mods.Happening {
	block, _ := w.block(at)
	return mods.Happening{Kind: kind, Name: by.Name, Admin: by.isAdmin(), At: at, Block: block, Item: by.InHand()}
}

// creatureNews is the same for tending, striking or killing a creature.
func (w *World) creatureNews(kind mods.Kind, by, target *Entity) mods.Happening {
	return mods.Happening{
		Kind: kind, Name: by.Name, Admin: by.isAdmin(), At: target.Body.Pos.Block(),
		Text: target.species.shownName(), Creature: target.ID,
	}
}

// fillNews is the same for a box that is changed in the name of a player, who may have left.
func (w *World) fillNews(name string, box terrain.Box) mods.Happening {
	news := mods.Happening{Kind: mods.Fill, Name: name, At: box.Min, To: box.Max}
	if e := w.accounts[names.Account(name)]; e != nil {
		news.Name, news.Admin = e.Name, e.isAdmin()
	}
	return news
}

// askToFill returns why mods refuse a command that changes a box in a player's name, or nothing. The console, which
// has no name, passes.
func (w *World) askToFill(name string, box terrain.Box) string {
	if name == "" {
		return ""
	}
	return w.mods.Before(w.fillNews(name, box))
}

// tellOfFill tells mods that such a command has changed a box.
func (w *World) tellOfFill(name string, box terrain.Box) {
	if name != "" {
		w.mods.After(w.fillNews(name, box))
	}
}

// verdict is the mods' answer to a question that comes again and again.
type verdict struct {
	question mods.Happening
	until    protocol.Tick
	refusal  string
}

func (v *verdict) answers(question mods.Happening, now protocol.Tick) bool {
	return v != nil && now < v.until && v.question == question
}

// mayTread reports whether mods let a player work the block that they stand in. They are asked once a second.
func (w *World) mayTread(e *Entity, at terrain.BlockPos) bool {
	if !w.mods.Guards(mods.Use) {
		return true
	}
	p, question := e.Player, w.blockNews(mods.Use, e, at)
	if !p.trod.answers(question, w.tick) {
		p.trod = &verdict{question: question, until: w.tick + protocol.TicksPerSecond}
		if !w.mods.Tolerates(question) {
			p.trod.refusal = "refused"
		}
	}
	return p.trod.refusal == ""
}

// askToStrike returns why mods refuse a player's blow at a creature, or nothing. They are asked once for each blow.
func (w *World) askToStrike(by, target *Entity) string {
	if !w.mods.Hears(mods.Strike) {
		return ""
	}
	p, question := by.Player, w.creatureNews(mods.Strike, by, target)
	if !p.struck.answers(question, w.tick) {
		p.struck = &verdict{question: question, until: w.tick + 1, refusal: w.mods.Before(question)}
	}
	return p.struck.refusal
}

// mishap is some damage to a player.
type mishap struct {
	damage int
	cause  mods.Cause
	// by is the player or the creature that deals it, if any.
	by *Entity
	// death follows the name of a player whom it kills.
	death string
}

// news returns what mods are told of it, as damage or as a death.
func (i mishap) news(kind mods.Kind, victim *Entity) mods.Happening {
	news := mods.Happening{Kind: kind, Name: victim.Name, Amount: i.damage, Cause: i.cause}
	switch {
	case i.by == nil:
	case i.by.Player != nil:
		news.Attacker, news.Admin = i.by.Name, i.by.isAdmin()
	default:
		news.Creature = i.by.ID
	}
	return news
}

func (b Blow) mishap() mishap {
	i := mishap{damage: b.Damage, cause: mods.ByCreature, by: b.by, death: b.Death}
	if b.by != nil && b.by.Player != nil {
		i.cause = mods.ByPlayer
	}
	return i
}
