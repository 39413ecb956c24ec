package sim

import (
	"fmt"
	"iter"
	"slices"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/world/mods"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

func (w *World) conjure(e *Entity, c Act) string {
	var stack game.Stack
	if c.Item != "" {
		item, err := w.catalogue.ItemNamed(c.Item)
		if err != nil {
			return err.Error()
		}
		stack = game.Stack{Item: item.Name, Count: 1}
	}
	if c.To >= game.InventorySlots {
		return "there is no such slot"
	}
	tx := w.begin(e, c.ID)
	tx.inventory(e)[c.To] = stack
	tx.finish()
	return ""
}

// past is a player's latest edits, oldest first, and those that they have undone.
type past struct{ done, undone [][]terrain.Change }

// note adds an edit, and forgets the oldest ones that no longer fit the limits.
func (p *past) note(changes []terrain.Change) {
	p.done = append(p.done, changes)
	p.undone = nil
	blocks := 0
	for i, edit := range slices.Backward(p.done) {
		blocks += len(edit)
		if blocks > maxUndoBlocks || len(p.done)-i > maxUndos {
			p.done = slices.Delete(p.done, 0, i+1)
			return
		}
	}
}

// undo takes back a player's last edit. For a redo, it takes back their last undo.
func (w *World) undo(e *Entity, c Act) string {
	from, to := &e.Player.past.done, &e.Player.past.undone
	if c.Deed == protocol.Redo {
		from, to = to, from
	}
	if len(*from) == 0 {
		return fmt.Sprintf("there is nothing to %v", c.Deed)
	}
	last := (*from)[len(*from)-1]
	if slices.ContainsFunc(last, func(change terrain.Change) bool { return w.unusable(change.At) == notLoaded }) {
		return fmt.Sprintf("that is too far away to %v; go back to it", c.Deed)
	}
	tx, reason := w.stamp(e, c, func(yield func(terrain.BlockPos, terrain.Block) bool) {
		for _, change := range slices.Backward(last) {
			if now, _ := w.block(change.At); now == change.After && !yield(change.At, change.Before) {
				return
			}
		}
	})
	if reason != "" && reason != nothingChanges {
		return reason
	}
	*from = (*from)[:len(*from)-1]
	if tx == nil {
		return "those blocks have changed since"
	}
	tx.finish()
	*to = append(*to, tx.record.Changes)
	return ""
}

const nothingChanges = "that would change nothing"

// stamp begins the record of a tool's work or an undo, all of it or none. It leaves out what would bury a
// player, and a tool spares blocks that have data of their own, such as chests.
// Mods are asked about the first block alone.
func (w *World) stamp(e *Entity, c Act, blocks iter.Seq2[terrain.BlockPos, terrain.Block]) (*Tx, string) {
	var parts []Placement
	var box terrain.Box
	for at, block := range blocks {
		before, _ := w.block(at)
		spared := c.Deed >= protocol.GrowTree && w.dataKey(at) != ""
		if !at.InWorld() || before == block || spared || w.buries(at, block) {
			continue
		}
		if reason := w.unusable(at); reason != "" {
			return nil, reason
		}
		parts = append(parts, Placement{At: at, Block: block})
		if len(parts) == 1 {
			box = terrain.BoxOf(at, at)
		}
		box = terrain.Box{Min: terrain.BoxOf(box.Min, at).Min, Max: terrain.BoxOf(box.Max, at).Max}
	}
	if len(parts) == 0 {
		return nil, nothingChanges
	}
	if reason := w.forbids(e, box); reason != "" {
		return nil, reason
	}
	news := mods.Happening{Kind: mods.Place, Name: e.Name, At: parts[0].At, Block: parts[0].Block}
	if news.Block == terrain.Air {
		news.Kind = mods.Dig
		news.Block, _ = w.block(news.At)
	}
	if reason := w.mods.Before(news); reason != "" {
		return nil, reason
	}
	tx := w.begin(e, c.ID)
	for _, part := range parts {
		tx.Set(part.At, part.Block)
		tx.placed(part.At)
	}
	w.mods.After(news)
	return tx, ""
}

// useTool stamps a shape at a block within reach. Only air replaces what is there.
func (w *World) useTool(e *Entity, c Act, shape iter.Seq2[terrain.BlockPos, terrain.Block]) string {
	if reason := w.untouchable(e, c.At); reason != "" {
		return reason
	}
	tx, reason := w.stamp(e, c, func(yield func(terrain.BlockPos, terrain.Block) bool) {
		for at, block := range shape {
			if before, _ := w.block(at); (block == terrain.Air || game.Replaceable(before)) && !yield(at, block) {
				return
			}
		}
	})
	if tx != nil {
		tx.finishEdit()
	}
	return reason
}

func (w *World) growTree(e *Entity, c Act) string {
	return w.useTool(e, c, terrain.Tree(c.At, w.luckAt(c.At)))
}

func (w *World) sphere(e *Entity, c Act) string {
	block, err := w.catalogue.BlockNamed(c.Item)
	r := int32(c.Number)
	if err != nil {
		return err.Error()
	} else if r < 1 || r > game.MaxSphere {
		return fmt.Sprintf("a sphere's radius is from 1 to %d", game.MaxSphere)
	}
	return w.useTool(e, c, func(yield func(terrain.BlockPos, terrain.Block) bool) {
		for i, edge := int32(0), 2*r+1; i < edge*edge*edge; i++ {
			x, y, z := i%edge-r, i/edge/edge-r, i/edge%edge-r
			if x*x+y*y+z*z <= r*r+r/2 && !yield(c.At.Offset(x, y, z), block) {
				return
			}
		}
	})
}
