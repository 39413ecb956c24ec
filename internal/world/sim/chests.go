package sim

import (
	"encoding/json"
	"slices"

	"terrace.example/terrace/game"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// chest is one whose contents have been read. It stays with its cell. Only digging spills it: if a
// fill or a mod replaces the block, the contents wait for a chest to stand there again.
type chest struct {
	at      terrain.BlockPos
	slots   game.Chest
	viewers []*Entity
}

func chestKey(at terrain.BlockPos) string { return "chest/" + at.String() }

func (c *chest) encode() []byte {
	saved := packSlots(c.slots[:])
	if saved == nil {
		return nil
	}
	value, _ := json.Marshal(saved) // numbers and text cannot fail
	return value
}

func (w *World) chestAt(at terrain.BlockPos) *chest {
	if c := w.cell(at.Cell(0)); c != nil {
		return c.chests[at]
	}
	return nil
}

// Supply answers a [Lacking] event with a chest's saved contents, and goes on with what needed them.
type Supply struct {
	Key     string
	At      terrain.BlockPos
	By      protocol.EntityID
	Request protocol.RequestID
	Then    Command

	// The server fills in one of these.
	Value   []byte
	Failure string
}

// fetchChest holds the cell until the answer, so that what is read cannot be out of date: if the
// chest changes meanwhile, it is still here.
func (w *World) fetchChest(at terrain.BlockPos, by *Entity, request protocol.RequestID, then Command) {
	w.hold(at.Cell(0))
	w.emit(Event{Kind: Lacking, Supply: &Supply{Key: chestKey(at), At: at, By: by.ID, Request: request, Then: then}})
}

func (c Supply) apply(w *World) {
	defer w.release(c.At.Cell(0))
	if home := w.cell(c.At.Cell(0)); home.chests[c.At] == nil && c.Failure == "" {
		var saved []savedSlot
		read := &chest{at: c.At}
		switch {
		case c.Value != nil && (json.Unmarshal(c.Value, &saved) != nil || unpackSlots(saved, read.slots[:]) != nil):
			c.Failure = "its saved contents are damaged"
		case home.chests == nil:
			home.chests = map[terrain.BlockPos]*chest{c.At: read}
		default:
			home.chests[c.At] = read
		}
	}
	if c.Failure == "" {
		c.Then.apply(w)
	} else if by := w.player(c.By); by != nil {
		w.refuse(by, c.Request, "the chest cannot be opened: "+c.Failure)
	}
}

func (w *World) openChest(e *Entity, c *chest) {
	w.closeChest(e)
	w.hold(c.at.Cell(0))
	e.Player.chest, c.viewers = c, append(c.viewers, e)
	w.emit(Event{Kind: Equipped, Entity: e})
}

func (w *World) closeChest(e *Entity) {
	if c := e.Player.chest; c != nil {
		e.Player.chest, c.viewers = nil, slices.DeleteFunc(c.viewers, func(viewer *Entity) bool { return viewer == e })
		w.release(c.at.Cell(0))
		w.emit(Event{Kind: Equipped, Entity: e})
	}
}

// checkChest closes a player's chest if it has gone, or is out of reach.
func (w *World) checkChest(e *Entity) {
	if c := e.Player.chest; c != nil {
		if block, _ := w.block(c.at); !game.IsChest(block) || !e.reaches(c.at) {
			w.closeChest(e)
		}
	}
}

func (w *World) showChest(c *chest) {
	for _, e := range c.viewers {
		w.emit(Event{Kind: Equipped, Entity: e})
	}
}
