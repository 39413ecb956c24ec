package sim

import (
	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/world/mods"
	"terrace.example/terrace/internal/world/move"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// Vitals returns how a player is.
func (p *Player) Vitals() protocol.Vitals {
	return protocol.Vitals{
		Health: p.kit.Health, Food: p.kit.Food, Air: p.air, It: p.it, Death: p.death,
		Asleep: p.sleep.on, Awaited: p.sleep.awaited,
	}
}

func (p *Player) dead() bool { return p.kit.Health == 0 }

// saveVitals saves a player's health and food, and tells them of it.
func (tx *Tx) saveVitals(e *Entity) {
	tx.inventory(e)
	tx.w.emit(Event{Kind: VitalsChanged, Entity: e})
}

const deadReason = "you are dead; respawn first"

// tickVitals runs once a second for each player in survival.
func (w *World) tickVitals(e *Entity) {
	p := e.Player
	head, air := e.Body.Pos, uint8(game.MaxAir)
	head[1] += move.EyeHeight
	block, _ := w.block(head.Block())
	if block.Liquid() != terrain.Air && !block.Has(terrain.Burning) && e.Body.Ride != protocol.InBoat {
		air = max(p.air, 1) - 1
		if p.air == 0 {
			w.harm(e, drowningDamage, mods.ByDrowning, "drowned")
		}
	}
	if air != p.air {
		p.air = air
		w.emit(Event{Kind: VitalsChanged, Entity: e})
	}
	before := p.kit
	if w.config.Difficulty == game.Peaceful {
		p.kit.Food, p.hunger = min(p.kit.Food+1, game.MaxFood), 0
	}
	p.hunger++
	switch {
	case p.dead() || p.lived%(healSeconds*protocol.TicksPerSecond) != 0:
	case p.kit.Food == 0 && (p.kit.Health > 1 || w.config.Difficulty == game.Hard):
		w.harm(e, 1, mods.ByHunger, "starved")
		return
	case p.kit.Food >= wellFed && p.kit.Health < game.MaxHealth:
		p.kit.Health++
		p.hunger += healingHunger
	}
	if p.hunger >= hungerSeconds && p.kit.Food > 0 {
		p.hunger, p.kit.Food = 0, p.kit.Food-1
	}
	if p.kit != before {
		tx := w.begin(nil, 0)
		tx.saveVitals(e)
		tx.finish()
	}
}

// refresh makes a player alive, well and fed.
func (p *Player) refresh() {
	p.kit.Health, p.kit.Food, p.air = game.MaxHealth, game.MaxFood, game.MaxAir
	p.hunger = 0
	p.death = ""
	p.fightingUntil = 0
}

func (w *World) respawn(e *Entity, c Act) string {
	p := e.Player
	if !p.dead() {
		return "you are alive"
	}
	p.refresh()
	p.spared = w.tick + graceTicks
	w.sendHome(e)
	tx := w.begin(e, c.ID)
	tx.saveVitals(e)
	tx.finish()
	w.mods.After(mods.Happening{Kind: mods.Respawn, Name: e.Name})
	return ""
}
