package sim

import (
	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/world/mods"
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
	case block == terrain.Air || w.survival() && block.Shape() == terrain.ShapeLiquid:
		return "there is nothing to dig there"
	case game.IsChest(block) && w.chestAt(c.At) == nil:
		w.fetchChest(c.At, by, c.ID, c)
		return ""
	}
	w.stopDig(by, protocol.StoppedDigging)
	work := &dig{c.ID, c.At, block, p.inHand(), w.tick + protocol.Tick(w.catalogue.DigTicks(block, p.inHand()))}
	if !w.survival() {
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

func (w *World) tickDig(e *Entity) {
	work := e.Player.dig
	e.swung = w.tick + gestureTicks
	switch block, _ := w.block(work.at); {
	case block != work.block:
		w.stopDig(e, "that block has gone")
	case e.Player.inHand() != work.tool && work.tool != "":
		w.stopDig(e, protocol.StoppedDigging)
	case !e.reaches(work.at):
		w.stopDig(e, outOfReach)
	case w.tick+1 >= work.ends:
		e.Player.dig = nil
		w.refuse(e, work.request, w.finishDig(e, work))
	}
}

func (w *World) finishDig(by *Entity, work *dig) string {
	if reason := w.untouchable(by, work.at); reason != "" {
		return reason
	}
	news := mods.Happening{Kind: mods.Dig, Name: by.Name, At: work.at, Block: work.block}
	if reason := w.mods.Before(news); reason != "" {
		return reason
	}
	d := w.draft(by, work.request)
	d.remove(work.at, work.tool)
	if other, ok := w.otherHalf(work.at, work.block); ok {
		d.set(other, terrain.Air)
	}
	d.dropAttached(work.at)
	if work.tool != "" && work.block.Shape() != terrain.ShapePlant {
		d.wear(by)
	}
	d.finishEdit()
	w.mods.After(news)
	return ""
}

// remove breaks a block, and leaves on the ground what it gives and what it held.
func (d *draft) remove(at terrain.BlockPos, tool string) {
	w := d.w
	block, _ := w.block(at)
	if c := w.chestAt(at); c != nil && game.IsChest(block) {
		d.spill(protocol.Standing(at), d.contents(c)[:])
	}
	d.set(at, terrain.Air)
	if item := w.catalogue.Yield(block, tool, w.luckAt(at)); w.survival() && item != "" {
		d.spill(protocol.Standing(at), []game.Stack{{Item: item, Count: 1}})
	}
}

// otherHalf returns where the rest of a door is, if it can be changed.
func (w *World) otherHalf(at terrain.BlockPos, door terrain.Block) (terrain.BlockPos, bool) {
	other := at.Offset(0, 1, 0)
	if door.Info().Upper {
		other = at.Offset(0, -1, 0)
	}
	block, _ := w.block(other)
	return other, door.Shape() == terrain.ShapeDoor && block == doorHalf(door, !door.Info().Upper) && !w.isReserved(other)
}

// dropAttached breaks the plants, torches and ladders that a block held up.
func (d *draft) dropAttached(support terrain.BlockPos) {
	for facing := terrain.NoFacing; facing <= terrain.West; facing++ {
		x, z := facing.Step()
		at := support.Offset(x, 0, z)
		if facing == terrain.NoFacing {
			at.Y++
		}
		block, _ := d.w.block(at)
		shape := block.Shape()
		if (shape == terrain.ShapePlant || shape == terrain.ShapeTorch || shape == terrain.ShapeLadder) && block.Info().Facing == facing &&
			!d.w.isReserved(at) && d.w.trespass(d.By.Name, terrain.BoxOf(at, at)) == "" {
			d.remove(at, "")
		}
	}
}

// wear spends one use of the tool in a player's hand, in survival.
func (d *draft) wear(e *Entity) {
	item, _ := d.w.catalogue.Item(e.Player.inHand())
	if item.Uses() == 0 || !d.w.survival() {
		return
	}
	tool := &d.inventory(e)[e.Player.held]
	tool.Wear++
	if int(tool.Wear) >= item.Uses() {
		*tool = game.Stack{}
		d.w.tell(e, "your "+item.Name+" has worn out")
	}
}
