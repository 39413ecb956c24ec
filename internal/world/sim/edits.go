package sim

import (
	"cmp"
	"fmt"
	"slices"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/text/words"
	"terrace.example/terrace/internal/world/mods"
	"terrace.example/terrace/internal/world/move"
	"terrace.example/terrace/internal/world/poses"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// Edit places a block, or digs by placing air. It shows at once, and is confirmed once saved. In
// survival a dig first takes its time.
type Edit struct {
	// By is the player, or zero for the console, which may set any loaded block.
	By protocol.EntityID
	protocol.Edit
	// Author is the name of the player who typed the console's command, if one did.
	Author string
}

func (c Edit) apply(w *World) {
	by := w.entity(c.By)
	if c.By != 0 && (by == nil || by.Player == nil) {
		return
	}
	if by == nil || !w.postponed(by, c.ID, c) {
		c.perform(w, by)
	}
}

func (c Edit) perform(w *World, by *Entity) {
	block, err := w.catalogue.BlockNamed(c.Block)
	switch {
	case err != nil:
		w.refuse(by, c.ID, err.Error())
	case by == nil:
		w.refuse(nil, c.ID, w.setBlock(c.Author, c.At, block))
	case block == terrain.Air:
		w.refuse(by, c.ID, w.startDig(by, c))
	default:
		w.refuse(by, c.ID, w.place(by, c.ID, c.At, block))
	}
}

// refuse tells why a request changed nothing, if there is a reason.
func (w *World) refuse(by *Entity, request protocol.RequestID, reason string) {
	if reason != "" {
		w.emit(Event{Kind: Refused, Entity: by, Request: request, Reason: reason})
	}
}

const (
	notLoaded   = "that place has not loaded; try again"
	beingFilled = "that place is being filled; try again"
)

// unusable returns why a block cannot be changed just now, by anyone, or nothing.
func (w *World) unusable(at terrain.BlockPos) string {
	switch _, loaded := w.block(at); {
	case !at.InWorld():
		return fmt.Sprintf("%v is outside the world", at)
	case !loaded:
		return notLoaded
	case w.isReserved(at):
		return beingFilled
	}
	return w.backlog()
}

// untouchable returns why a player cannot change a block by hand, or nothing.
func (w *World) untouchable(by *Entity, at terrain.BlockPos) string {
	if reason := w.forbids(by, terrain.BoxOf(at, at)); reason != "" {
		return reason
	}
	return w.unreachable(by, at)
}

// unreachable is the part of that which holds whoever owns the block.
func (w *World) unreachable(by *Entity, at terrain.BlockPos) string {
	if at.InWorld() && !move.Reaches(by.Body.Pos, at) {
		return outOfReach
	}
	return w.unusable(at)
}

var outOfReach = fmt.Sprintf("out of reach: a player reaches %g m", move.Reach.Metres())

// CellsToHold returns the cells that must be loaded for the console to set a block: its own, and then those of its
// neighbours and of all that decides how they join. Any goroutine may call it.
func (w *World) CellsToHold(at terrain.BlockPos, block terrain.Block) []terrain.CellPos {
	wide, high := int32(poses.Reach), int32(1)
	if block.Info().Joint == terrain.RailJoint {
		wide, high = poses.Reach+1, poses.Reach+1
	}
	cells := []terrain.CellPos{at.Cell(0)}
	for pos := range terrain.BoxOf(at.Offset(-wide, -high, -wide), at.Offset(wide, high, wide)).Cells() {
		if pos.InWorld() && pos != cells[0] {
			cells = append(cells, pos)
		}
	}
	return cells
}

// setBlock is the console's edit. It sets all of a block's parts, whatever is in their way.
func (w *World) setBlock(author string, at terrain.BlockPos, block terrain.Block) string {
	w.showAllData() // so that a script's setblock is not refused for the fill that it has just been told is done
	parts := w.behaviours.parts(at, block)
	for _, part := range parts {
		forbidden := w.CheckEdit(author, terrain.BoxOf(part.At, part.At))
		if reason := cmp.Or(forbidden, w.unusable(part.At)); reason != "" {
			return reason
		}
	}
	if reason := w.askToFill(author, terrain.BoxOf(at, at)); reason != "" {
		return reason
	}
	if len(parts) == 1 {
		w.fit(parts)
		block = parts[0].Block
	}
	tx := w.begin(nil, 0)
	tx.record.Author = author
	tx.heeds = author
	changes := tx.Block(at) != block
	tx.Set(at, block)
	for _, part := range parts {
		tx.Set(part.At, part.Block)
	}
	if changes {
		tx.placed(at)
	}
	tx.finish()
	w.tellOfFill(author, terrain.BoxOf(at, at))
	return ""
}

// buries reports whether a block at a place would be inside a player.
func (w *World) buries(at terrain.BlockPos, block terrain.Block) bool {
	return slices.ContainsFunc(block.Info().Collision, func(part terrain.Extent) bool {
		w.nearby = w.bodies.AppendInBox(w.nearby[:0], move.PartBox(at, part))
		return slices.ContainsFunc(w.nearby, func(e *Entity) bool { return e.Player != nil })
	})
}

// occupied returns why a block does not fit at a place, or nothing. One that stacks replaces what is there.
func (w *World) occupied(at terrain.BlockPos, block terrain.Block, stacks bool) string {
	before, _ := w.block(at)
	isKept := w.behaviours.has(before, isGuarded) || w.behaviours.slotCount(before) > 0
	givesWay := stacks || !isKept && (game.Replaceable(before) || before.Shape() == terrain.ShapePlant)
	switch {
	case block == before || !givesWay:
		return "there is " + words.One(before.Item()) + " there already"
	case poses.Strands(block, before):
		return words.One(block.Item()) + " can be placed only in still water"
	case w.buries(at, block):
		return "that would be inside a player"
	}
	return ""
}

// arrange returns the blocks that come of a player placing one, and whether that adds to one of its kind.
func (w *World) arrange(at terrain.BlockPos, block terrain.Block) (parts []Placement, stacks bool) {
	before, _ := w.block(at)
	if stacked, ok := poses.Stacked(before, block); ok {
		return []Placement{{at, stacked}}, true
	}
	first := w.behaviours.parts(at, block)[0].Block
	parts = w.behaviours.parts(at, first)
	w.fit(parts)
	return parts, false
}

func (w *World) place(by *Entity, request protocol.RequestID, at terrain.BlockPos, block terrain.Block) string {
	parts, stacks := w.arrange(at, block)
	for _, part := range parts {
		if reason := w.untouchable(by, part.At); reason != "" {
			return reason
		}
		if reason := w.occupied(part.At, part.Block, stacks); reason != "" {
			return reason
		}
	}
	p, item, cost := by.Player, block.Item(), poses.Amount(block)
	switch has := game.Count(p.kit.Inventory[:], item); {
	case !p.survival():
	case has == 0:
		return "you have no " + words.Plural(item)
	case has < cost:
		return fmt.Sprintf("that takes %s, and you have %d", words.Count(cost, item), has)
	}
	for _, behaviour := range w.behaviours.of(block) {
		if behaviour.MayLay == nil {
			continue
		}
		if err := behaviour.MayLay(by); err != nil {
			return err.Error()
		}
	}
	news := mods.Happening{Kind: mods.Place, Name: by.Name, At: at, Block: parts[0].Block}
	if reason := w.mods.Before(w.questions(by, news, parts)...); reason != "" {
		return reason
	}
	tx := w.beginEdit(by, request)
	for _, part := range parts {
		tx.Set(part.At, part.Block)
	}
	tx.placed(at)
	tx.runHooks(laidHook, at, tx.Block(at))
	if p.survival() {
		tx.took(at, item, -cost)
		tx.spend(by, item, cost)
	}
	tx.Achieve(by, "place "+block.Info().Name)
	tx.finishEdit()
	w.mods.After(news)
	return ""
}

// spend takes some items that a player has, from their hand first.
func (tx *Tx) spend(e *Entity, item string, count int) {
	slots := tx.inventory(e)
	for range count {
		if hand := &slots[e.Player.held]; hand.Item == item {
			hand.Split(1)
		} else {
			game.Take(slots[:], item, 1)
		}
	}
}

// beginEdit starts the record of what a player does to blocks, which in creative they can undo.
func (w *World) beginEdit(by *Entity, request protocol.RequestID) *Tx {
	tx := w.begin(by, request)
	if !tx.survival() {
		tx.edit = new(edit)
	}
	return tx
}

func (tx *Tx) finishEdit() {
	by := tx.record.By
	by.swung = tx.w.tick + gestureTicks
	tx.finish()
	if tx.edit != nil {
		by.Player.past.note(tx.edit)
	}
}
