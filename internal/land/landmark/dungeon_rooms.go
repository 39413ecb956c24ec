package landmark

import "terrace.example/terrace/internal/land/landmark/plan"

// room is a square room of a dungeon. A passage may open in the middle of any wall, so its furniture keeps to the
// corners and the very middle.
type room struct {
	plan.Pen
	half int32
	trim cut
}

var furnishings = [...]func(room){
	room.drawTombs, room.drawCells, room.drawLibrary, room.drawFountain, room.drawCellar, room.drawOssuary,
}

// drawVault draws what every room has: piers, ribs, a cornice and torches.
func (r room) drawVault() {
	skirt(r.Pen, r.half, r.half, roomHeight-1, r.trim.corbel(plan.South))
	r.Walls(-2, -1, -2, 2, -1, 2, r.trim.block)
	for _, side := range r.Around() {
		side.Post(r.half, 0, roomHeight-1, r.half, r.trim.block)
		for _, x := range [...]int32{-2, 2} {
			side.Post(x, 0, roomHeight-2, r.half+1, r.trim.block)
			side.Box(x, roomHeight-1, -r.half, x, roomHeight-1, r.half, r.trim.block)
		}
		side.Set(2, 2, r.half, pick(r.Luck(), torch, torch, blueTorch))
		if side.Chance(45) {
			side.Set(r.half-1, roomHeight-2, r.half, cobweb)
		}
	}
}

func (r room) drawTombs() {
	for _, side := range r.Around() {
		side.Box(3, 0, 2, 3, 0, 3, marble.block)
		side.Set(3, 1, 2, marble.slab)
		side.Set(3, 1, 3, pick(r.Luck(), marble.slab, candles, skull))
	}
}

func (r room) drawCells() {
	for _, side := range r.Around() {
		side.Box(2, 0, 2, r.half, roomHeight-1, 2, bars)
		side.Box(2, 0, 2, 2, roomHeight-1, r.half-1, bars)
		side.Post(2, 0, roomHeight-1, 2, r.trim.block)
		side.Set(3, 0, 3, pick(r.Luck(), skull, thatch.slab, cobweb, air))
	}
	r.Set(0, roomHeight-1, 0, chain)
	r.Set(0, roomHeight-2, 0, cage)
}

func (r room) drawLibrary() {
	for _, side := range r.Around() {
		side.Box(3, 0, r.half, r.half-1, 2, r.half, bookshelf)
		side.Box(-2, 0, r.half, 1-r.half, 2, r.half, bookshelf)
	}
	table(r.Pen, &darkWood, candles)
}

func (r room) drawFountain() {
	r.Box(-2, -2, -2, 2, -1, 2, r.trim.block)
	r.Box(-1, -1, -1, 1, -1, 1, water)
	r.Walls(-2, 0, -2, 2, 0, 2, r.trim.slab)
	r.Set(0, -1, 0, seaLamp)
	r.Set(0, 0, 0, r.trim.wall)
	r.Set(0, 1, 0, blueLantern)
}

func (r room) drawCellar() {
	for _, side := range r.Around() {
		stores(side, 3, 2, r.half, r.half-1)
	}
}

func (r room) drawOssuary() {
	r.Post(0, 0, roomHeight-1, 0, bones)
	for _, side := range r.Around() {
		side.Set(0, 0, 1, skull.Facing(plan.South))
		side.Set(0, roomHeight-1, 1, r.trim.corbel(plan.North))
		side.Post(r.half, 0, side.Between(0, 1), r.half-1, bones)
		side.Set(r.half-1, 0, r.half-1, pick(r.Luck(), urn, candles, skull))
	}
}
