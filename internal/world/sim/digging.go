package sim

import (
	"slices"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/world/mods"
	"terrace.example/terrace/internal/world/move"
	"terrace.example/terrace/internal/world/poses"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// dig is a block that a player is working at.
type dig struct {
	request protocol.RequestID
	at      terrain.BlockPos
	block   terrain.Block
	tool    string
	ends    protocol.Tick
}

func (w *World) startDig(by *Entity, c Edit) string {
	if reason := w.untouchable(by, c.At); reason != "" {
		return reason
	}
	p := by.Player
	block, _ := w.block(c.At)
	switch {
	case block == terrain.Air || p.survival() && block.Shape() == terrain.ShapeLiquid:
		return "there is nothing to dig there"
	case w.lacksData(c.At):
		w.fetchData(Supply{At: c.At, By: by.ID, Request: c.ID, Then: c})
		return ""
	}
	w.stopDig(by, protocol.StoppedDigging)
	work := &dig{c.ID, c.At, block, p.inHand(), w.tick + protocol.Tick(w.catalogue.DigTicks(block, p.inHand()))}
	if !p.survival() {
		return w.finishDig(by, work)
	}
	p.dig = work
	return ""
}

func (w *World) stopDig(e *Entity, reason string) {
	if work := e.Player.dig; work != nil {
		e.Player.dig = nil
		w.refuse(e, work.request, reason)
	}
}

const blockGone = "that block has gone"

func (w *World) tickDig(e *Entity) {
	work := e.Player.dig
	e.swung = w.tick + gestureTicks
	switch block, _ := w.block(work.at); {
	case !poses.Same(block, work.block):
		w.stopDig(e, blockGone)
	case e.Player.inHand() != work.tool && work.tool != "":
		w.stopDig(e, protocol.StoppedDigging)
	case !move.Reaches(e.Body.Pos, work.at):
		w.stopDig(e, outOfReach)
	case w.tick+1 >= work.ends:
		e.Player.dig = nil
		w.refuse(e, work.request, w.finishDig(e, work))
	}
}

func (w *World) finishDig(by *Entity, work *dig) string {
	return w.afterMods(by, work.request, work.at, func() string { return w.breakBlock(by, work) })
}

func (w *World) breakBlock(by *Entity, work *dig) string {
	if reason := w.untouchable(by, work.at); reason != "" {
		return reason
	}
	if block, _ := w.block(work.at); !poses.Alike(block, work.block) || w.lacksData(work.at) {
		return blockGone
	}
	for _, behaviour := range w.behaviours.of(work.block) {
		if behaviour.MayDig == nil {
			continue
		}
		if err := behaviour.MayDig(by, work.at); err != nil {
			return err.Error()
		}
	}
	news := mods.Happening{Kind: mods.Dig, Name: by.Name, At: work.at, Block: work.block}
	if reason := w.mods.Before(w.questions(by, news, []Placement{{work.at, terrain.Air}})...); reason != "" {
		return reason
	}
	tx := w.beginEdit(by, work.request)
	if err := tx.dig(work.at, work.tool); err != nil {
		return tx.refuse(err)
	}
	if work.block.Solid() {
		below := work.at.Offset(0, -1, 0)
		tx.runHooks(uncoveredHook, below, tx.Block(below))
	}
	if work.tool != "" && work.block.Shape() != terrain.ShapePlant {
		tx.wear(by)
	}
	tx.Achieve(by, "dig "+work.block.Info().Name)
	tx.finishEdit()
	w.mods.After(news)
	return ""
}

// dig breaks a block and all its parts, or else none of them. In survival it leaves what the block gives
// to a tool on the ground.
func (tx *Tx) dig(at terrain.BlockPos, tool string) error {
	w, block, parts := tx.w, tx.Block(at), tx.Parts(at)
	for _, part := range parts {
		if err := tx.Check(part.At); err != nil {
			return err
		}
	}
	for _, behaviour := range w.behaviours.of(block) {
		if behaviour.Dug == nil {
			continue
		}
		if err := behaviour.Dug(tx, at); err != nil {
			return err
		}
	}
	drops := tx.dropsOf(at, tool)
	tx.Set(at, poses.Remains(block))
	for _, part := range parts {
		tx.Set(part.At, poses.Remains(part.Block))
	}
	for _, stack := range drops {
		tx.took(parts[0].At, stack.Item, int(stack.Count)) // where placing it was noted
	}
	tx.spill(protocol.Standing(at), drops)
	return nil
}

// dropsOf returns what the block at a place gives to a tool, which is nothing in creative mode.
func (tx *Tx) dropsOf(at terrain.BlockPos, tool string) []game.Stack {
	if !tx.survival() {
		return nil
	}
	w, block := tx.w, tx.Block(at)
	var depth int32
	if w.behaviours.isTraced(block) && tx.IsWild(at) {
		depth = -at.Y
	}
	drops := w.catalogue.Drops(block, tool, w.luckAt(at), depth)
	if len(drops) > 0 { // one for each of those stacked there
		drops = append(drops, slices.Repeat(drops[:1], poses.Amount(block)-1)...)
	}
	return drops
}

// Crumble breaks a block as a bare hand would. If a player can undo that, it leaves nothing, like their own digging.
func (tx *Tx) Crumble(at terrain.BlockPos) {
	if tx.edit != nil {
		tx.Set(at, terrain.Air)
		return
	}
	_ = tx.dig(at, "") // if that is refused, the block stays
}

// Reap has the player take what the block at a place gives, less one seed, and leave another block there. It returns
// why they may not, as [Tx.Edit] does.
func (tx *Tx) Reap(at terrain.BlockPos, leaves terrain.Block) error {
	by, block, drops := tx.record.By, tx.Block(at), tx.dropsOf(at, "")
	if err := tx.Edit(at, leaves); err != nil {
		return err
	}
	if len(drops) > 0 {
		drops[0].Count--
	}
	for _, stack := range drops {
		tx.took(at, stack.Item, int(stack.Count))
	}
	tx.spill(protocol.Standing(at), drops)
	tx.Achieve(by, "dig "+block.Info().Name)
	return nil
}
