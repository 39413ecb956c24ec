package sim

import (
	"slices"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/world/contents"
	"terrace.example/terrace/terrain"
)

// A script cannot wait for the disk. So in a world that has mods, the slots of each cell are read as it arrives.

// Up to maxReadsAhead are on their way at once, and up to maxLooksAhead places are looked at in one go.
const maxReadsAhead, maxLooksAhead = 32, 256

// slotReading is the cells whose slots are still to be asked for, oldest first, and how many answers are awaited.
type slotReading struct {
	cells   []*cell
	awaited int
}

// listSlots has the slots in a cell read.
func (w *World) listSlots(c *cell) {
	hasSlots := func(b terrain.Block) bool { return w.openableSlots(b) > 0 }
	if !w.hasMods() || c.ground == nil || !slices.ContainsFunc(c.ground.Cell().Palette(), hasSlots) {
		return
	}
	if len(c.unread) == 0 {
		w.upkeep.reading.cells = append(w.upkeep.reading.cells, c)
	}
	var found terrain.Mask
	c.ground.Cell().Select(&found, hasSlots)
	c.unread = appendPlaces(c.unread[:0], c.pos, &found)
	w.readSlots()
}

// readSlots asks for some more of the slots that are listed.
func (w *World) readSlots() {
	r := &w.upkeep.reading
	for looks := 0; looks < maxLooksAhead && r.awaited < maxReadsAhead && len(r.cells) > 0; looks++ {
		c := r.cells[0]
		if c.owners == 0 || len(c.unread) == 0 {
			c.unread = nil
			r.cells[0], r.cells = nil, r.cells[1:]
			continue
		}
		at := c.unread[0]
		c.unread = c.unread[1:]
		if w.lacksData(at) {
			r.awaited++
			c.awaited++
			w.fetchData(Supply{At: at, Ahead: true})
		}
	}
}

// knowEmpty notes that a block which has just come to a place has nothing in its slots.
func (w *World) knowEmpty(home *cell, at terrain.BlockPos, block terrain.Block) {
	if w.hasMods() && w.behaviours.slotCount(block) > 0 && w.lacksData(at) {
		home.keepData(&blockData{key: w.dataKey(at), at: at})
	}
}

func (m *modded) SlotsAreRead(pos terrain.CellPos) bool {
	c := (*World)(m).cell(pos)
	return len(c.unread) == 0 && c.awaited == 0
}

func (m *modded) SlotCount(block terrain.Block) int { return (*World)(m).openableSlots(block) }

func (m *modded) Slots(at terrain.BlockPos) (slots game.Chest, viewers int, ok bool) {
	w := (*World)(m)
	block, loaded := w.block(at)
	if w.behaviours.slotCount(block) == 0 {
		return slots, 0, loaded
	}
	if w.lacksData(at) {
		return slots, 0, false
	}
	data := w.dataAt(at)
	slots, err := contents.DecodeChest(data.value)
	return slots, len(data.viewers), err == nil
}
