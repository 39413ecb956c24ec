package sim

import (
	"math"

	"terrace.example/terrace/internal/world/move"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// arrive moves a player who has been put at the spawn or by their bed to safe ground nearby, if that has become unsafe.
// It waits for the cells around. If there is no such ground, the fall does not hurt them.
func (w *World) arrive(e *Entity) {
	sentTo := w.spawn.At.Block()
	if e.Player.homing {
		if !w.findsBed(e) {
			return
		}
		sentTo = e.Player.journal.Home.Beside.Block()
	}
	if !w.isSafe(sentTo, int32(safeFall/protocol.Metre)) {
		const r = safeReach
		area := terrain.BoxOf(sentTo.Offset(-r, -r, -r), sentTo.Offset(r, r, r))
		for pos := range area.Cells() {
			if c := w.cell(pos); c != nil && c.ground == nil {
				return
			}
		}
		if at, ok := w.nearestSafe(sentTo); ok {
			Teleport{e.ID, protocol.Standing(at)}.apply(w)
		} else {
			e.Player.cushioned = true
		}
	}
	e.Player.arriving = false
}

// isSafe reports whether a body whose feet are put at a place can breathe, and lands within some metres without
// burning.
func (w *World) isSafe(feet terrain.BlockPos, fall int32) bool {
	if head, loaded := w.block(feet.Offset(0, 1, 0)); !loaded || head.Liquid() != terrain.Air {
		return false
	}
	for depth := range fall + 2 {
		block, _ := w.block(feet.Offset(0, -depth, 0))
		if block.Solid() || block.Has(terrain.Burning) {
			return !block.Has(terrain.Burning)
		}
	}
	return false
}

// nearestSafe returns the nearest place within safeReach where a player has a floor and room to stand.
func (w *World) nearestSafe(centre terrain.BlockPos) (best terrain.BlockPos, found bool) {
	const edge = 2*safeReach + 1
	least := int32(math.MaxInt32)
	for i := range int32(edge * edge * edge) {
		x, y, z := i%edge-safeReach, i/edge/edge-safeReach, i/edge%edge-safeReach
		distance := x*x + y*y + z*z
		if distance >= least {
			continue
		}
		at := centre.Offset(x, y, z)
		feet, _ := w.block(at)
		head, _ := w.block(at.Offset(0, 1, 0))
		under, _ := w.block(at.Offset(0, -1, 0))
		stands := move.Height(under) <= protocol.Metre && !feet.Solid() && !head.Solid()
		if stands && w.isSafe(at, 0) && !w.Border().Excludes(at) {
			best, least = at, distance
		}
	}
	return best, least < math.MaxInt32
}
