package sim

import (
	"fmt"
	"slices"

	"terrace.example/terrace/internal/move"
	"terrace.example/terrace/internal/suggest"
	"terrace.example/terrace/octree"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// BlockNamed returns a block, or the reason for refusing its name.
func BlockNamed(name string) (terrain.Block, error) {
	block, ok := terrain.BlockNamed(name)
	if !ok {
		return block, fmt.Errorf("unknown block %.40q%s", name, suggest.Closest(name, terrain.BlockNames()))
	}
	return block, nil
}

// Edit places a block, or digs by placing air. It shows at once, and is confirmed once saved.
type Edit struct {
	// By is the player, or zero for the console, which may set any loaded block.
	By protocol.EntityID
	protocol.Edit
	// Author is the name of the player who typed the console's command, if one did.
	Author string
}

func (c Edit) apply(w *World) {
	by := w.entity(c.By)
	block, err := BlockNamed(c.Block)
	before, loaded := w.block(c.At)
	var reason string
	switch box := terrain.BoxOf(c.At, c.At); {
	case c.By == 0:
		reason = w.forbidsAuthor(c.Author, box)
	case by == nil || by.Player == nil:
		return
	default:
		reason = w.forbids(by, box)
	}
	switch {
	case reason != "":
	case err != nil:
		reason = err.Error()
	case !c.At.InWorld():
		reason = fmt.Sprintf("%v is outside the world", c.At)
	case by != nil && !by.reaches(c.At):
		reason = fmt.Sprintf("out of reach: a player reaches %g m", move.Reach.Metres())
	case !loaded:
		reason = "that place has not loaded; try again"
	case len(w.unconfirmed) >= maxUnconfirmed:
		reason = "the disk is not keeping up with edits; try again"
	case by != nil:
		reason = w.objection(c.At, before, block)
	}
	if reason != "" {
		w.emit(Event{Kind: Refused, Entity: by, Request: c.ID, Reason: reason})
		return
	}
	if block == before {
		return
	}
	record := &Record{By: by, Author: c.Author, Request: c.ID, Changes: []terrain.Change{{At: c.At, Before: before, After: block}}}
	above := terrain.BlockPos{X: c.At.X, Y: c.At.Y + 1, Z: c.At.Z}
	if plant, _ := w.block(above); by != nil && plant.Shape() == terrain.ShapePlant && !block.Solid() && !w.isReserved(above) {
		record.Changes = append(record.Changes, terrain.Change{At: above, Before: plant, After: terrain.Air})
	}
	w.record(record)
	for i := range record.Changes {
		w.hold(record.Changes[i].At.Cell(0)) // so that it can be undone, and is never reloaded without it
		w.change(&record.Changes[i])
	}
}

func (e *Entity) reaches(p terrain.BlockPos) bool {
	eye := octree.Point{int64(e.Body.Pos[0]), int64(e.Body.Pos[1] + move.EyeHeight), int64(e.Body.Pos[2])}
	return move.BlockBox(p, 1).Distance(eye) <= float64(move.Reach)
}

func (w *World) isReserved(p terrain.BlockPos) bool {
	return w.reserved != nil && w.reserved.Contains(p)
}

// objection returns why a player may not make an edit, or nothing.
func (w *World) objection(at terrain.BlockPos, before, block terrain.Block) string {
	switch {
	case w.isReserved(at):
		return "that place is being filled; try again"
	case block == terrain.Air && before == terrain.Air:
		return "there is nothing to dig there"
	case block != terrain.Air && before.Solid() || block == before:
		return fmt.Sprintf("there is %s there already", before.Info().Name)
	}
	for _, part := range block.Info().Collision {
		w.nearby = w.bodies.AppendInBox(w.nearby[:0], move.PartBox(at, part))
		if slices.ContainsFunc(w.nearby, func(e *Entity) bool { return e.Player != nil }) {
			return "that would be inside a player"
		}
	}
	return ""
}

func (w *World) change(c *terrain.Change) {
	w.cell(c.At.Cell(0)).ground.Set(c.At, c.After)
	w.emit(Event{Kind: Changed, Change: c, Revision: w.revision})
}
