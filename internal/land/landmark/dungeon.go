package landmark

import "terrace.example/terrace/internal/land/landmark/plan"

var dungeonLoot = []prize{
	{plain, "torch", 4, 10}, {plain, "bone_meal", 3, 8}, {plain, "coal", 3, 9}, {plain, "string", 2, 6},
	{plain, "arrow", 4, 12}, {plain, "bread", 1, 3}, {plain, "candle", 2, 5},
	{good, "iron_ingot", 3, 8}, {good, "gold_ingot", 2, 7}, {good, "blue_lantern", 1, 3}, {good, "obsidian", 2, 6},
	{good, "iron_leggings", 1, 1}, {good, "golden_apple", 1, 2}, {good, "diamond", 1, 2}, {good, "skull", 1, 2},
	{best, "star_ingot", 2, 4}, {best, "diamond", 3, 6}, {best, "diamond_sword", 1, 1},
	{best, "diamond_leggings", 1, 1}, {best, "gold_block", 1, 3}, {best, "black_egg", 1, 1},
	{best, "emerald_block", 1, 2},
}

var (
	bones, _   = plan.Log("bone_pillar")
	cryptStone = mostly(slateBrick.block, slate.block, tuffBrick.block)
	// dungeonFloors has the walls and the trim of each floor of rooms, from the top.
	dungeonFloors = [...]struct {
		wall plan.Block
		trim cut
	}{{mossyAshlar, stoneBrick}, {mostly(tuffBrick.block, mossyBrick.block, tuff), slateBrick}}
)

// dungeon is a tomb in a graveyard. Stairs in it lead down through two floors of rooms to a great hall.
type dungeon struct {
	style *style
	// firstFloor is the y of feet there.
	firstFloor int32
	// side is 1 if the stairs to the hall are in the south-east room, and −1 for the south-west. Those between the
	// floors are in the opposite corner.
	side int32
}

const (
	roomSpacing, roomHeight, floorSpacing = 14, 5, 9
	// The hall is hallDrop under the second floor, and its middle is at z = cryptZ.
	hallDrop, cryptZ                    = 15, -8
	cryptHalfX, cryptHalfZ, cryptHeight = 8, 13, 10
	tombHalf, tombHeight, graveyardHalf = 4, 6, 11
)

func layOutDungeon(s *site) {
	const leastCover = 14
	d := &dungeon{style: s.style, firstFloor: s.lowest - leastCover, side: pick(&s.luck, bothSides[:]...)}
	s.addIn(plan.Frame{Turn: plan.East}, plan.Mass{
		Shape: plan.Gabled, HalfX: tombHalf, HalfZ: tombHalf, Eaves: tombHeight, Peak: 2*tombHalf + 1,
		Wall: cryptStone, Roof: slate.block, Light: blueLamp, LitTo: 2,
	})
	s.enterAt(0, graveyardHalf+2)
	s.hallAt(d.side*roomSpacing+2, d.hallFloor(), cryptZ)
	s.draw = d.draw
}

func (d *dungeon) hallFloor() int32 { return d.firstFloor - floorSpacing - hallDrop }

func (d *dungeon) draw(p plan.Pen) {
	d.drawGraveyard(p)
	d.drawTomb(p)
	if !p.Near() {
		return
	}
	x, second := d.side*roomSpacing, d.firstFloor-floorSpacing
	d.drawFloor(p.At(0, d.firstFloor, 0), 0, junction{}, junction{x: -d.side, z: -1})
	d.drawFloor(p.At(0, second, 0), 1, junction{x: -d.side, z: -1}, junction{x: d.side, z: 1})
	d.drawCrypt(p.At(x, d.hallFloor(), cryptZ))
	stairwell(p.At(0, d.firstFloor, 0), -d.firstFloor)
	stairwell(p.At(-x, second, -roomSpacing), floorSpacing)
	stairwell(p.At(x, d.hallFloor(), roomSpacing), hallDrop)
}

func stairwell(p plan.Pen, rise int32) {
	p.Dig(-1, 0, -1, 1, rise-2, 1, cryptStone)
	newelStairs(p, rise, slateBrick, seaLamp)
}

func (d *dungeon) drawGraveyard(p plan.Pen) {
	const half = graveyardHalf
	st := d.style
	p.Terrace(-half, -half, half, half+2, plan.Keep, 9)
	for _, f := range faces(p, half, half) {
		for x := int32(-half); x < half; x++ {
			if f.Chance(85) {
				f.Set(x, 0, 0, st.rubble)
				f.Set(x, 1, 0, pick(p.Luck(), bars, bars, bars, air))
			}
		}
		f.Post(-half, 0, 2, 0, slateBrick.block)
		f.Set(-half, 3, 0, blueLantern)
	}
	p.Box(-2, 0, half, 2, 4, half, cryptStone)
	p.Box(-1, 5, half, 1, 5, half, slateBrick.slab)
	arch(p, 1, 4, half, half, slateBrick)
	p.Set(0, 3, half, hangingBlueLantern)
	for _, side := range bothSides {
		for z := int32(-8); z <= 8; z += 4 {
			if grave := p.At(side*8, 0, z); side == d.side && z == -8 {
				deadTree(grave)
			} else if p.Chance(80) {
				drawGrave(grave)
			}
		}
	}
	trail(p.At(0, 0, tombHalf+1), 22, st.road)
}

func drawGrave(p plan.Pen) {
	p.Box(0, -1, 0, 0, -1, 1, coarseDirt)
	p.Set(0, 0, -1, pick(p.Luck(), stoneBrick.stairs, mossyBrick.stairs, stoneBrick.block))
	p.Stand(0, 1, -1, stoneBrick.wall)
	p.Set(0, 0, 0, pick(p.Luck(), air, deadBush, candles, flowers[0]))
}

func deadTree(p plan.Pen) {
	p.Post(0, 0, 7, 0, darkWood.log)
	for _, side := range p.Around() {
		y, length := side.Between(3, 6), side.Between(1, 2)
		side.Box(0, y, 1, 0, y, length, darkWood.beam)
		side.Post(0, y+1, y+length, length, darkWood.fence)
	}
}

func (d *dungeon) drawTomb(p plan.Pen) {
	const half = tombHalf
	p.Box(-half, -1, -half, half, tombHeight-1, half, cryptStone)
	p.Box(1-half, 0, 1-half, half-1, tombHeight-2, half-1, air)
	gable{half, half, 2, slate, stoneBrick, cryptStone}.draw(p.At(0, tombHeight, 0).Turned(plan.East))
	for i, f := range faces(p, half, half) {
		for _, side := range bothSides {
			buttress(f.At(side*3, 0, 0), 1, 3, stoneBrick.block, stoneBrick)
		}
		if i != front {
			f.Post(0, 2, 3, 0, bars)
		}
	}
	arch(p, 1, 4, half, half, stoneBrick)
	p.Set(0, 4, half+1, skull.Facing(plan.South))
	p.Set(0, 3, half+1, stoneBrick.slab.Upper())
	p.Post(0, tombHeight+1, tombHeight+3, half-1, blueLamp)
	p.Post(0, tombHeight+1, tombHeight+3, half, bars)
	p.Set(0, tombHeight-2, 0, hangingLantern)
	for _, side := range bothSides {
		brazier(p.At(side*3, 0, half+3), slateBrick, blueCampfire)
		p.Set(side*3, 0, -3, urn)
		p.Set(side*3, 4, -3, cobweb)
	}
	overgrow(p, half+2, tombHeight, d.style.lushness)
}

// drawFloor draws nine rooms, two of which are left empty for the stairs.
func (d *dungeon) drawFloor(p plan.Pen, floor int, arrival, descent junction) {
	const rooms = 9
	stuff := dungeonFloors[floor]
	maze := growMaze(p.Luck(), arrival.x, arrival.z, 1, rooms)
	var halves [rooms]int32
	for i, j := range maze {
		halves[i] = p.Between(4, 5)
		here := j.pen(p, roomSpacing)
		here.Dig(-halves[i], 0, -halves[i], halves[i], roomHeight-1, halves[i], stuff.wall)
		if i > 0 {
			here.Dig(-1, 0, -roomSpacing, 1, 3, 0, stuff.wall)
			arch(here, 1, 4, -roomSpacing/2-1, -roomSpacing/2+1, stuff.trim)
		}
	}
	for i, j := range maze {
		r := room{j.pen(p, roomSpacing), halves[i], stuff.trim}
		r.drawVault()
		if i == 0 || j.x == descent.x && j.z == descent.z {
			continue
		}
		furnishings[p.Between(0, int32(len(furnishings))-1)](r)
		if j.deadEnd {
			r.Chest(0, 0, r.half, plan.North, floor)
		}
	}
}

func (d *dungeon) drawCrypt(p plan.Pen) {
	const landing = roomSpacing - cryptZ
	p.Dig(-cryptHalfX, 0, -cryptHalfZ, cryptHalfX, cryptHeight-1, cryptHalfZ, cryptStone)
	p.Dig(-4, 0, landing-4, 4, roomHeight-1, landing+4, cryptStone)
	p.Dig(-1, 0, cryptHalfZ, 1, 3, landing, cryptStone)
	arch(p, 1, 4, cryptHalfZ+1, landing-5, stoneBrick)
	room{p.At(0, 0, landing), 4, stoneBrick}.drawVault()
	great := hall{
		cryptHalfX, cryptHalfZ, cryptHeight, stoneBrick, cryptStone, marble.block, &darkWood,
		pick(p.Luck(), dyes[0], dyes[4]), hangingLantern, blueCampfire,
	}
	great.draw(p)
	p.Box(-2, 1, -cryptHalfZ-1, 2, 7, -cryptHalfZ-1, bones)
	for _, side := range bothSides {
		p.Box(side, 5, -cryptHalfZ-1, side, 5, -cryptHalfZ-1, blueLamp)
		p.Post(side, 1, 2, -cryptHalfZ-1, slate.block)
		for z := int32(-10); z <= 10; z += pillarSpacing {
			p.Set(side*cryptHalfX, 0, z, marble.block)
			p.Set(side*cryptHalfX, 1, z, pick(p.Luck(), candles, urn, skull.Facing(towards(-side))))
		}
	}
	p.Set(0, 4, -cryptHalfZ-1, slate.block)
}
