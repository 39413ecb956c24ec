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
	d := w.draft(e, c.ID)
	d.inventory(e)[c.To] = stack
	d.commit()
	return ""
}

// past is a player's latest edits, oldest first, and those that they have undone.
type past struct{ done, undone [][]terrain.Change }

func (p *past) note(changes []terrain.Change) {
	p.done, p.undone = append(p.done, changes), nil
	for i, blocks := len(p.done)-1, 0; i >= 0; i-- {
		blocks += len(p.done[i])
		if blocks > maxUndoBlocks || len(p.done)-i > maxUndos {
			p.done = slices.Delete(p.done, 0, i+1)
			return
		}
	}
}

// undo serves for redo too, which takes back an undo.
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
	d, reason := w.stamp(e, c, func(yield func(terrain.BlockPos, terrain.Block) bool) {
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
	if d == nil {
		return "those blocks have changed since"
	}
	*to = append(*to, d.Changes)
	d.commit()
	return ""
}

const nothingChanges = "that would change nothing"

// stamp drafts a tool's work, all of it or none. It leaves out what would bury a player, and chests.
// Mods are asked about the first block alone.
func (w *World) stamp(e *Entity, c Act, blocks iter.Seq2[terrain.BlockPos, terrain.Block]) (*draft, string) {
	var parts []mods.Placement
	var box terrain.Box
	for at, block := range blocks {
		before, _ := w.block(at)
		if !at.InWorld() || before == block || c.Deed >= protocol.GrowTree && game.IsChest(before) || w.blocksPlayer(at, block) {
			continue
		}
		if reason := w.unusable(at); reason != "" {
			return nil, reason
		}
		parts = append(parts, mods.Placement{At: at, Block: block})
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
	d := w.draft(e, c.ID)
	for _, part := range parts {
		d.set(part.At, part.Block)
	}
	w.mods.After(news)
	return d, ""
}

// useTool stamps a shape at a block within reach. Only air replaces what is there.
func (w *World) useTool(e *Entity, c Act, shape iter.Seq2[terrain.BlockPos, terrain.Block]) string {
	if reason := w.untouchable(e, c.At); reason != "" {
		return reason
	}
	d, reason := w.stamp(e, c, func(yield func(terrain.BlockPos, terrain.Block) bool) {
		for at, block := range shape {
			if before, _ := w.block(at); (block == terrain.Air || game.Replaceable(before)) && !yield(at, block) {
				return
			}
		}
	})
	if d != nil {
		d.finishEdit()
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
