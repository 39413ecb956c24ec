package sim

import (
	"fmt"
	"iter"
	"slices"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/text/words"
	"terrace.example/terrace/internal/world/mods"
	"terrace.example/terrace/internal/world/move"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

func (w *World) conjure(e *Entity, c Act) string {
	var stack game.Stack
	if c.Item != "" {
		named, err := w.catalogue.ItemNamed(c.Item)
		if err != nil {
			return err.Error()
		}
		stack = game.Stack{Item: named.Name, Count: 1}
	}
	item, _ := w.catalogue.Item(stack.Item)
	isWorn := c.To >= game.HeadSlot && c.To <= game.BackSlot && (c.Item == "" || item.Worn == c.To)
	if c.To >= game.InventorySlots && !isWorn {
		return "there is no such slot"
	}
	tx := w.begin(e, c.ID)
	*tx.possessions(e).in(c.To) = stack
	tx.finish()
	return ""
}

const nothingChanges = "that would change nothing"

// stamp begins the record of a tool's work or an undo, all of it or none. It leaves out what would bury a
// player, and a tool spares blocks that have data of their own, such as chests.
// Mods are asked about every block, and afterwards hear of the first.
func (w *World) stamp(e *Entity, c Act, blocks []Placement) (*Tx, string) {
	var parts []Placement
	var box terrain.Box
	for _, part := range blocks {
		at, block := part.At, part.Block
		before, _ := w.block(at)
		spared := c.Deed >= protocol.GrowTree && w.isSpared(at, before)
		if !at.InWorld() || before == block || spared || w.buries(at, block) {
			continue
		}
		if reason := w.unusable(at); reason != "" {
			return nil, reason
		}
		parts = append(parts, part)
		if len(parts) == 1 {
			box = terrain.BoxOf(at, at)
		}
		box = terrain.Box{Min: terrain.BoxOf(box.Min, at).Min, Max: terrain.BoxOf(box.Max, at).Max}
	}
	if len(parts) == 0 {
		return nil, nothingChanges
	}
	if reason := w.forbidsAny(e, box, parts); reason != "" {
		return nil, reason
	}
	news := mods.Happening{Kind: mods.Place, Name: e.Name, At: parts[0].At, Block: parts[0].Block}
	if news.Block == terrain.Air {
		news.Kind = mods.Dig
		news.Block, _ = w.block(news.At)
	}
	if reason := w.inquire(e, c, w.questions(e, news, parts)); reason != "" {
		return nil, reason
	}
	tx := w.beginEdit(e, c.ID)
	for _, part := range parts {
		tx.Set(part.At, part.Block)
		if c.Deed >= protocol.GrowTree { // what an undo or a redo brings back is as wild as it was
			tx.noteBuilt(part.At)
		}
		tx.runHooks(placedHook, part.At, part.Block)
	}
	w.mods.After(news)
	return tx, ""
}

// isSpared reports whether tools leave a block alone.
func (w *World) isSpared(at terrain.BlockPos, block terrain.Block) bool {
	return w.dataKey(at) != "" || len(w.upkeep.memos.byPlace[at]) > 0 || w.behaviours.has(block, isGuarded)
}

// useTool stamps a shape. Only air replaces what is there.
func (w *World) useTool(e *Entity, c Act, shape iter.Seq2[terrain.BlockPos, terrain.Block]) string {
	var blocks []Placement
	for at, block := range shape {
		if before, _ := w.block(at); block == terrain.Air || game.Replaceable(before) {
			blocks = append(blocks, Placement{at, block})
		}
	}
	w.fit(blocks)
	tx, reason := w.stamp(e, c, blocks)
	if tx != nil {
		tx.finishEdit()
	}
	return reason
}

func (w *World) growTree(e *Entity, c Act) string {
	if reason := w.untouchable(e, c.At); reason != "" {
		return reason
	}
	luck := w.luckAt(c.At)
	if h := w.approval(e, c); h != nil {
		luck = h.luck
	}
	return w.useTool(e, c, terrain.Tree(c.At, luck))
}

func (w *World) sphere(e *Entity, c Act) string {
	block, err := w.catalogue.BlockNamed(c.Item)
	r := int32(c.Number)
	switch {
	case err != nil:
		return err.Error()
	case r < 1 || r > game.MaxSphere:
		return fmt.Sprintf("a sphere's radius is from 1 to %d", game.MaxSphere)
	case len(w.behaviours.parts(c.At, block)) > 1:
		return words.One(block.Item()) + " takes more than one block, so a sphere cannot be made of it"
	case !c.At.InWorld():
		return w.unusable(c.At)
	case !move.ReachesWithSphere(e.Body.Pos, c.At):
		return fmt.Sprintf("out of reach: the sphere tool reaches %g m", move.SphereReach.Metres())
	}
	if reason := w.forbids(e, terrain.BoxOf(c.At, c.At)); reason != "" {
		return reason
	}
	around := terrain.Box{Min: c.At.Offset(-r-1, -r-1, -r-1), Max: c.At.Offset(r+1, r+1, r+1)}
	if reason := w.fetchCells(e, c, slices.Collect(around.Cells())); reason != "" {
		return reason
	}
	return w.useTool(e, c, func(yield func(terrain.BlockPos, terrain.Block) bool) {
		for i, edge := int32(0), 2*r+1; i < edge*edge*edge; i++ {
			x, y, z := i%edge-r, i/edge/edge-r, i/edge%edge-r
			if move.InSphere(x, y, z, r) && !yield(c.At.Offset(x, y, z), block) {
				return
			}
		}
	})
}
