package sim

import (
	"encoding/json"
	"fmt"

	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// SpawnKey is the key of the [Datum] that holds a [Spawnpoint], once a host has changed it.
const SpawnKey = "spawn"

const beyondBorder = "that is beyond the world's border"

// Spawnpoint is where newcomers start and the dead come back, and how far from there the border is.
type Spawnpoint struct {
	At protocol.Vec `json:"at"`
	// Radius is zero if there is no border.
	Radius int32 `json:"radius,omitempty"`
}

// Spawnpoint returns the world's.
func (w *World) Spawnpoint() Spawnpoint { return w.spawn }

// Border returns the square that players stay in.
func (w *World) Border() protocol.Border { return w.mover.Border }

func (w *World) resumeSpawn(saved Datum) {
	var spawn Spawnpoint
	if err := json.Unmarshal(saved.Value, &spawn); err == nil {
		w.setSpawn(spawn)
	}
}

// SetSpawn moves the spawn and the border. Whoever is then beyond the border is taken to the spawn.
type SetSpawn struct{ Spawnpoint }

func (c SetSpawn) apply(w *World) {
	if c.Radius < 0 || c.Radius > terrain.Edge {
		w.refuse(nil, 0, fmt.Sprintf("the border's radius is from 1 to %d, or 0 for no border", terrain.Edge))
		return
	}
	tx, before := w.begin(nil, 0), w.spawn
	w.setSpawn(c.Spawnpoint)
	tx.onUndo(func() { w.setSpawn(before) })
	tx.save(SpawnKey, mustJSON(c.Spawnpoint))
	tx.finish()
}

func (w *World) setSpawn(spawn Spawnpoint) {
	centre, before := spawn.At.Block(), w.Border()
	w.spawn = spawn
	w.mover.Border = protocol.Border{}
	if spawn.Radius > 0 {
		w.mover.Border = protocol.Border{X: centre.X, Z: centre.Z, Radius: spawn.Radius}
	}
	w.emit(Event{Kind: SpawnMoved})
	for _, e := range w.entities {
		if e.Player == nil || w.Border() == before {
			continue
		}
		w.emit(Event{Kind: TermsChanged, Entity: e})
		if w.Border().Excludes(e.Body.Pos.Block()) {
			w.sendToSpawn(e)
			w.tell(e, "the world's border has moved past you, so you are at the spawn")
		}
	}
}

// sendToSpawn puts a player at the spawn or, if that has become unsafe, on safe ground nearby.
func (w *World) sendToSpawn(e *Entity) {
	Teleport{e.ID, w.spawn.At}.apply(w)
	e.Player.arriving = true
}

// Travel is a teleport that a player has asked for, and that needs no privilege. It is no way out of a fight.
type Travel struct {
	ID protocol.EntityID
	To protocol.Vec
}

func (c Travel) apply(w *World) {
	switch e := w.player(c.ID); {
	case e == nil:
	case w.paused:
		w.refuse(nil, 0, PausedReason)
	case e.Player.dead():
		w.refuse(nil, 0, e.Name+" is dead, and must respawn first")
	case w.tick < e.Player.fightingUntil:
		w.refuse(nil, 0, e.Name+" is in a fight; try again in a few seconds")
	case c.To == w.spawn.At:
		w.sendToSpawn(e)
	default:
		Teleport(c).apply(w)
		e.Player.cushioned = e.Body.Pos == c.To // the floor may have gone, or a friend may be flying
	}
}
