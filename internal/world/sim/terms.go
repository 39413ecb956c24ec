package sim

import (
	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/world/mods"
	"terrace.example/terrace/protocol"
)

// Options is the rules that a host may change while the world runs.
type Options struct {
	// MaxMobs is how many creatures may appear around players.
	MaxMobs int
	// PvP lets players in survival hurt one another.
	PvP        bool
	Difficulty game.Difficulty
	// ClaimBudget is how many square metres each player may claim.
	ClaimBudget int
}

// SetOptions replaces the world's options.
type SetOptions struct{ Options }

func (c SetOptions) apply(w *World) { w.config.Options = c.Options }

// Terms returns the rules that a player plays under.
func (w *World) Terms(e *Entity) protocol.Terms {
	return protocol.Terms{Mode: e.Player.Mode, Border: w.Border()}
}

func (p *Player) survival() bool { return p.Mode == game.Survival }

// survival reports whether the record is made under the rules of survival: its player's, or else the world's.
func (tx *Tx) survival() bool {
	if by := tx.record.By; by != nil {
		return by.Player.survival()
	}
	return tx.w.config.Mode == game.Survival
}

// LeavesDrops reports whether what is killed in this record leaves anything.
func (tx *Tx) LeavesDrops() bool { return tx.survival() }

// modeOf returns the world's mode, or the other one.
func (w *World) modeOf(other bool) game.Mode {
	if (w.config.Mode == game.Survival) != other {
		return game.Survival
	}
	return game.Creative
}

// Grant sets a player's privileges and mode.
type Grant struct {
	ID         protocol.EntityID
	Privileges protocol.Privileges
	// ModPrivileges is those of their privileges that mods have added.
	ModPrivileges mods.PrivilegeList
	// OtherMode is set for a player whose mode is not the world's.
	OtherMode bool
}

func (c Grant) apply(w *World) {
	e := w.player(c.ID)
	if e == nil {
		return
	}
	e.Player.Privileges = c.Privileges
	e.Player.modPrivileges = c.ModPrivileges
	if !e.isAdmin() {
		w.setOverride(e, false)
	}
	if mode := w.modeOf(c.OtherMode); mode != e.Player.Mode {
		w.changeMode(e, mode)
	}
}

// changeMode leaves a player unharmed, with what they carry, and with nothing to undo.
func (w *World) changeMode(e *Entity, mode game.Mode) {
	p := e.Player
	w.stopDig(e, protocol.StoppedDigging)
	forget(p.past.done)
	forget(p.past.undone)
	p.past = past{}
	p.Mode = mode
	p.refresh()
	p.cushioned = true // they may have been flying
	w.emit(Event{Kind: TermsChanged, Entity: e})
	w.emit(Event{Kind: JournalChanged, Entity: e})
	tx := w.begin(nil, 0)
	tx.saveVitals(e)
	tx.finish()
}

// creatureDamage returns what a creature's blow takes from a player at the world's difficulty.
func (w *World) creatureDamage(damage int) int {
	switch w.config.Difficulty {
	case game.Peaceful:
		return 0
	case game.Easy:
		return (damage + 1) / 2
	case game.Hard:
		return (3*damage + 1) / 2
	default:
		return damage
	}
}

// exposed reports whether a player may be part of a fight between players. Areas are safe, to enter and to strike from.
func (w *World) exposed(e *Entity) bool {
	return e.Player.survival() && w.areas.At(e.Body.Pos.Block()) == nil
}

// mayFight reports whether one player's blow hurts another.
func (w *World) mayFight(e, target *Entity) bool {
	return w.config.PvP && w.exposed(e) && w.exposed(target) && target.Player.spared <= w.tick
}

// fight is one player's blow at another, which travels some way.
func (w *World) fight(e, target *Entity, blow Blow, way protocol.Vec) {
	e.Player.spared = 0
	blow.by = e
	blow.Death = "was killed by " + e.Name
	w.hitPlayer(target, blow, way)
}

// engage keeps two players from teleporting out of their fight.
func (w *World) engage(e, target *Entity) {
	e.Player.fightingUntil = w.tick + fightTicks
	target.Player.fightingUntil = w.tick + fightTicks
}
