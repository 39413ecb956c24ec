package sim

import (
	"fmt"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/world/move"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// Act is a player's deed.
type Act struct {
	By protocol.EntityID
	protocol.Act
}

func (c Act) apply(w *World) {
	if e := w.player(c.By); e != nil {
		w.refuse(e, c.ID, w.act(e, c))
	}
}

// act does a deed, and answers it or has its record do so. Or else it returns why not.
func (w *World) act(e *Entity, c Act) string {
	switch c.Deed {
	case protocol.Select, protocol.StopDigging, protocol.CloseChest:
		return w.adjust(e, c)
	case protocol.Respawn:
	default:
		if e.Player.dead() {
			return deadReason
		}
	}
	switch {
	case c.Deed >= protocol.Deeds:
		return "this server knows no such deed"
	case w.paused:
		return PausedReason
	case c.Deed >= protocol.Conjure && w.survival():
		return "that works only in creative mode"
	case w.backlog() != "":
		return w.backlog()
	}
	return [protocol.Deeds]func(*World, *Entity, Act) string{
		protocol.Operate: (*World).operate, protocol.MoveStack: (*World).moveStack, protocol.Throw: (*World).throw,
		protocol.Craft: (*World).craft, protocol.Eat: (*World).eat, protocol.Strike: (*World).strike, protocol.Respawn: (*World).respawn,
		protocol.Conjure: (*World).conjure, protocol.Undo: (*World).undo, protocol.Redo: (*World).undo,
		protocol.GrowTree: (*World).growTree, protocol.Sphere: (*World).sphere,
	}[c.Deed](w, e, c)
}

func (w *World) done(e *Entity, c Act) string {
	w.emit(Event{Kind: Done, Entity: e, Request: c.ID})
	return ""
}

// adjust does the deeds that change nothing in the world, and so work while it is paused.
func (w *World) adjust(e *Entity, c Act) string {
	switch p := e.Player; {
	case c.Deed == protocol.CloseChest:
		w.closeChest(e)
	case c.Deed == protocol.Select && c.From >= game.HotbarSlots:
		return fmt.Sprintf("the hotbar is slots 0 to %d", game.HotbarSlots-1)
	case c.Deed == protocol.Select:
		p.held = c.From
		e.shows = protocol.Showing(w.catalogue.ItemNumber(p.inHand()))
		fallthrough
	default:
		w.stopDig(e, protocol.StoppedDigging)
	}
	return w.done(e, c)
}

func (w *World) operate(e *Entity, c Act) string {
	if reason := w.untouchable(e, c.At); reason != "" {
		return reason
	}
	block, _ := w.block(c.At)
	switch open := w.chestAt(c.At); {
	case !game.Operable(block):
		return "there is no door or chest there"
	case game.IsChest(block) && open == nil:
		w.fetchChest(c.At, e, c.ID, c)
		return ""
	case game.IsChest(block):
		w.openChest(e, open)
		return w.done(e, c)
	}
	pose := block.Info().Pose
	pose.Open = !pose.Open
	turned, _ := block.Posed(pose)
	if w.blocksPlayer(c.At, turned) {
		return "someone is in the door's way"
	}
	d := w.draft(e, c.ID)
	if other, ok := w.otherHalf(c.At, block); ok {
		d.set(other, doorHalf(turned, !pose.Upper))
	}
	d.set(c.At, turned)
	e.swung = w.tick + gestureTicks
	d.commit()
	return ""
}

// hands is a copy of all the slots that a player can reach, to try a change on.
type hands struct {
	slots [game.InventorySlots + game.ChestSlots]game.Stack
	count game.Slot
}

// handsOf returns a player's, and why a slot has nothing to take, if so.
func (w *World) handsOf(e *Entity, from game.Slot) (*hands, string) {
	w.checkChest(e)
	h := &hands{count: game.InventorySlots}
	copy(h.slots[:], e.Player.kit.Inventory[:])
	if e.Player.chest != nil {
		if reason := w.untouchable(e, e.Player.chest.at); reason != "" {
			return nil, reason
		}
		h.count += game.Slot(copy(h.slots[game.FirstChestSlot:], e.Player.chest.slots[:]))
	}
	if from >= h.count || h.slots[from].Count == 0 {
		return nil, "there is nothing in that slot"
	}
	return h, ""
}

func (d *draft) keepHands(h *hands) {
	*d.inventory(d.By) = game.Inventory(h.slots[:game.InventorySlots])
	if c, now := d.By.Player.chest, game.Chest(h.slots[game.FirstChestSlot:]); c != nil && c.slots != now {
		*d.contents(c) = now
	}
}

// across returns the slots on the other side from one.
func (h *hands) across(from game.Slot) []game.Stack {
	switch {
	case from >= game.FirstChestSlot:
		return h.slots[:game.InventorySlots]
	case h.count > game.FirstChestSlot:
		return h.slots[game.FirstChestSlot:]
	case from < game.HotbarSlots:
		return h.slots[game.HotbarSlots:game.InventorySlots]
	}
	return h.slots[:game.HotbarSlots]
}

func (w *World) moveStack(e *Entity, c Act) string {
	h, reason := w.handsOf(e, c.From)
	switch {
	case reason != "":
		return reason
	case c.To != game.Across && c.To >= h.count:
		return "there is no such slot"
	case c.To == c.From || c.Number == 0:
		return w.done(e, c)
	}
	before, from := *h, &h.slots[c.From]
	part := from.Split(int(c.Number))
	if c.To == game.Across {
		part = w.catalogue.Add(h.across(c.From), part)
	} else if to := &h.slots[c.To]; from.Count == 0 && to.Count > 0 && (to.Item != part.Item || to.Wear != part.Wear) {
		part, *to = *to, part
	} else {
		w.catalogue.Merge(to, &part)
	}
	if part.Count > 0 {
		part.Count += from.Count
		*from = part
	}
	if *h == before {
		return game.ErrFull.Error()
	}
	d := w.draft(e, c.ID)
	d.keepHands(h)
	d.commit()
	return ""
}

func (w *World) throw(e *Entity, c Act) string {
	h, reason := w.handsOf(e, c.From)
	if reason != "" {
		return reason
	} else if c.Number == 0 {
		return w.done(e, c)
	}
	way, _ := heading(uint64(uint16(e.Look.Yaw)+1<<11) >> 12)
	from := e.Body.Pos
	from[1] += move.EyeHeight * 3 / 4
	d := w.draft(e, c.ID)
	d.toss(from, protocol.Vec{protocol.Length(way.X) * throwSpeed / 127, hopSpeed, protocol.Length(way.Z) * throwSpeed / 127}, h.slots[c.From].Split(int(c.Number)), thrownTicks)
	d.keepHands(h)
	d.commit()
	return ""
}

func (w *World) craft(e *Entity, c Act) string {
	trial := e.Player.kit.Inventory
	stations := w.catalogue.Stations(e.Body.Pos.Block(), func(at terrain.BlockPos) terrain.Block {
		block, _ := w.block(at)
		return block
	})
	if err := w.catalogue.Craft(&trial, int(c.Number), stations); err != nil {
		return err.Error()
	}
	d := w.draft(e, c.ID)
	*d.inventory(e) = trial
	d.commit()
	return ""
}
