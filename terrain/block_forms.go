package terrain

// The forms that many stuffs take. Each geometry is written as it is when it faces north.

var slabs form = func() []BlockInfo {
	slab, half := shaped(ShapeSlab).is(Stackable), solid(lowerHalf)
	return states(only(slab.as(half), slab.posed(Pose{Upper: true}, half.upsideDown())))
}()

var stairs form = func() (rows []BlockInfo) {
	back := extent(0, 8, 0, 16, 16, 8)
	inner, outer := solid(lowerHalf, back, extent(0, 8, 8, 8, 16, 16)), solid(lowerHalf, extent(0, 8, 0, 8, 16, 8))
	step := shaped(ShapeStairs).joined(StairsJoint)
	for corner, g := range [...]geometry{
		Straight:  solid(lowerHalf, back),
		InnerLeft: inner, InnerRight: inner.leftToRight(),
		OuterLeft: outer, OuterRight: outer.leftToRight(),
	} {
		rows = append(rows, step.facings(Pose{Corner: Corner(corner)}, g)...)
		rows = append(rows, step.facings(Pose{Corner: Corner(corner), Upper: true}, g.upsideDown())...)
	}
	return states(rows)
}()

// linked returns a post with an arm for each link.
func linked(links Links, post, northArm geometry) geometry {
	for way := North; way <= West; way++ {
		if links.Has(way) {
			post = post.plus(northArm.facing(way))
		}
	}
	return post
}

// linkings returns the row with each set of links.
func (i BlockInfo) linkings(post, northArm geometry) (rows []BlockInfo) {
	for links := range allLinks + 1 {
		rows = append(rows, i.posed(Pose{Links: links}, linked(links, post, northArm)))
	}
	return rows
}

var fences form = states(shaped(ShapeFitting).joined(FenceJoint).linkings(
	solidModel(centred(own, 4, 0, 16)).unleapable(),
	solid(extent(6, 0, 0, 10, 16, 6)).unleapable().drawn(piece(own, 7, 6, 0, 9, 9, 6), piece(own, 7, 12, 0, 9, 15, 6)),
))

var walls form = func() (rows []BlockInfo) {
	wall, post := shaped(ShapeBulky).joined(WallJoint), solid(extent(4, 0, 4, 12, 16, 12)).unleapable()
	for _, height := range []uint8{14, 16} {
		tall := height == blockEdge
		for _, posted := range wall.linkings(post, solid(extent(5, 0, 0, 11, height, 4)).unleapable()) {
			posted.Tall = tall
			if posted.Links != 0 || !tall {
				rows = append(rows, posted)
			}
		}
		run := solid(extent(5, 0, 0, 11, height, 16)).unleapable()
		for _, way := range []Facing{North, East} {
			pose := Pose{Links: way.Link() | way.Turned(2).Link(), Tall: tall, NoPost: true}
			rows = append(rows, wall.posed(pose, run.facing(way)))
		}
	}
	return states(rows)
}()

var panePost, paneArm = solid(extent(7, 0, 7, 9, 16, 9)), solid(extent(7, 0, 0, 9, 16, 7))

var panes form = states(shaped(ShapeGlazing).joined(PaneJoint).linkings(panePost, paneArm))

var bars form = states(shaped(ShapeFitting).joined(PaneJoint).linkings(
	panePost.drawn(centred(own, 2, 0, 16)),
	paneArm.drawn(piece(own, 7, 0, 2, 9, 16, 3), piece(own, 7, 2, 0, 9, 3, 2), piece(own, 7, 2, 3, 9, 3, 7),
		piece(own, 7, 13, 0, 9, 14, 2), piece(own, 7, 13, 3, 9, 14, 7)),
))

var gates form = func() []BlockInfo {
	gate := shaped(ShapeFitting).joined(GateJoint).is(Usable).does("hinged")
	span, post := extent(0, 0, 6, 16, 16, 10), piece(own, 0, 5, 7, 2, 16, 9)
	shutLeaf := geometry{}.drawn(post,
		piece(own, 2, 6, 7, 6, 9, 9), piece(own, 2, 12, 7, 6, 15, 9), piece(own, 6, 6, 7, 8, 15, 9))
	openLeaf := geometry{}.drawn(post,
		piece(own, 0, 6, 3, 2, 9, 7), piece(own, 0, 12, 3, 2, 15, 7), piece(own, 0, 6, 1, 2, 15, 3))
	return states(
		gate.facings(Pose{}, solid(span).unleapable().plus(shutLeaf).plus(shutLeaf.leftToRight())),
		gate.facings(Pose{Open: true}, loose(span).plus(openLeaf).plus(openLeaf.leftToRight())),
	)
}()

var doors form = func() (rows []BlockInfo) {
	door := shaped(ShapeDoor).is(Usable).does("hinged").does("tall")
	lower := solid(extent(0, 0, 13, 16, 16, 16))
	upper := lower.drawn(
		piece(own, 0, 0, 13, 3, 16, 16), piece(own, 13, 0, 13, 16, 16, 16), // the frame
		piece(own, 3, 0, 13, 13, 4, 16), piece(own, 3, 13, 13, 13, 16, 16),
		piece(own, 7, 4, 13, 9, 13, 16), // the cross in the window
		piece(own, 3, 8, 13, 7, 9, 16), piece(own, 9, 8, 13, 13, 9, 16),
	)
	for _, right := range []bool{false, true} {
		swungTo := East
		if right {
			swungTo = West
		}
		rows = append(rows, door.facings(Pose{RightHinge: right}, lower)...)
		rows = append(rows, door.facings(Pose{RightHinge: right, Upper: true}, upper)...)
		rows = append(rows, door.facings(Pose{RightHinge: right, Open: true}, lower.facing(swungTo))...)
		rows = append(rows, door.facings(Pose{RightHinge: right, Open: true, Upper: true}, upper.facing(swungTo))...)
	}
	return states(rows)
}()

var trapdoors form = func() []BlockInfo {
	trapdoor := shaped(ShapeBulky).placed(PlacedAgainst).is(Usable).does("hinged")
	shut := solid(extent(0, 0, 0, 16, 3, 16))
	return states(
		trapdoor.facings(Pose{}, shut), trapdoor.facings(Pose{Upper: true}, shut.upsideDown()),
		trapdoor.facings(Pose{Open: true}, shut.floorToWall()),
		trapdoor.facings(Pose{Open: true, Upper: true}, shut.floorToWall()),
	)
}()

// mountings returns the row on the floor, on a wall and on the ceiling, facing each way.
func (i BlockInfo) mountings(pose Pose, onFloor geometry) (rows []BlockInfo) {
	i = i.placed(PlacedAgainst).does("attached")
	for mount, g := range []geometry{onFloor, onFloor.floorToWall(), onFloor.upsideDown()} {
		pose.Mount = OnFloor + Mount(mount)
		rows = append(rows, i.facings(pose, g)...)
	}
	return rows
}

var buttons form = func() []BlockInfo {
	button := shaped(ShapeFitting).is(Usable).does("springing")
	return states(
		button.mountings(Pose{}, loose(extent(5, 0, 6, 11, 2, 10))),
		button.mountings(Pose{On: true}, loose(extent(5, 0, 6, 11, 1, 10))),
	)
}()

var levers form = func() []BlockInfo {
	lever := shaped(ShapeFitting).is(Usable).does("latching")
	off := looseModel(piece("cobblestone", 5, 0, 4, 11, 3, 12),
		piece(own, 7, 3, 8, 9, 5, 10), piece(own, 7, 5, 9, 9, 7, 11), piece(own, 7, 7, 10, 9, 10, 12))
	return states(lever.mountings(Pose{}, off), lever.mountings(Pose{On: true}, off.reflected(2)))
}()

var plates form = func() []BlockInfo {
	plate := shaped(ShapeFitting).does("attached").does("trodden")
	return states(only(
		plate.as(loose(extent(1, 0, 1, 15, 1, 15))),
		plate.posed(Pose{On: true}, loose(extent(2, 0, 2, 14, 1, 14))),
	))
}()

var signs form = func() []BlockInfo {
	sign := shaped(ShapeFitting).placed(PlacedAgainst).is(Writable).does("written").does("attached")
	hanging := extent(0, 1, 7, 16, 11, 9)
	return states(
		sign.facings(Pose{Mount: OnFloor}, loose(extent(0, 7, 7, 16, 16, 9), extent(7, 0, 7, 9, 7, 9))),
		sign.facings(Pose{Mount: OnWall}, loose(extent(0, 4, 14, 16, 13, 16))),
		sign.facings(Pose{Mount: OnCeiling}, loose(hanging).drawn(
			Piece{hanging, own}, piece(wroughtIron, 2, 11, 7, 3, 16, 9), piece(wroughtIron, 13, 11, 7, 14, 16, 9))),
	)
}()

// wroughtIron is the coat of chains, hinges and the like.
const wroughtIron = "dark_iron_block"

var carpets = form{shaped(ShapeBulky).as(solid(extent(0, 0, 0, 16, 1, 16))).does("attached")}

// layers is snow from one to seven eighths deep. A body sinks through the top layer.
var layers form = func() (rows []BlockInfo) {
	for count := uint8(1); count < 8; count++ {
		g := loose(extent(0, 0, 0, 16, 2*count, 16))
		layer := shaped(ShapeBulky).is(Stackable).does("attached")
		if count == 1 {
			layer = layer.is(Replaceable)
		} else {
			g.collision = []Extent{extent(0, 0, 0, 16, 2*count-2, 16)}
		}
		rows = append(rows, layer.posed(Pose{Count: count}, g))
	}
	return states(rows)
}()

var beds form = func() []BlockInfo {
	bed, box := shaped(ShapeBulky).is(Usable).does("long").does("resting"), solid(extent(0, 0, 0, 16, 9, 16))
	end := geometry{}.drawn(piece("planks", 0, 3, 0, 16, 5, 16),
		piece("planks", 0, 0, 0, 3, 3, 3), piece("planks", 13, 0, 0, 16, 3, 3))
	foot := box.drawn(piece(own, 0, 5, 0, 16, 9, 16)).plus(end.reflected(2))
	head := box.drawn(piece(own, 0, 5, 8, 16, 9, 16),
		piece("wool", 0, 5, 0, 16, 8, 8), piece("wool", 2, 8, 1, 14, 10, 7))
	return states(bed.facings(Pose{}, foot), bed.facings(Pose{Head: true}, head.plus(end)))
}()

var banners form = func() []BlockInfo {
	banner := shaped(ShapeFitting).placed(PlacedAgainst).does("attached")
	return states(
		banner.facings(Pose{Mount: OnFloor}, looseModel(
			piece("planks", 7, 0, 8, 9, 15, 9), piece("planks", 2, 15, 7, 14, 16, 9), piece(own, 3, 2, 7, 13, 15, 8))),
		banner.facings(Pose{Mount: OnWall}, looseModel(
			piece("planks", 1, 14, 14, 15, 16, 16), piece(own, 2, 0, 14, 14, 14, 15))),
	)
}()

var candles form = func() (rows []BlockInfo) {
	sticks := [...]struct{ x, z, height uint8 }{{7, 7, 7}, {4, 8, 5}, {10, 5, 4}, {9, 10, 6}}
	for _, on := range []bool{true, false} {
		var pieces []Piece
		for i, s := range sticks {
			candle, wick := shaped(ShapeFitting).is(Stackable).does("attached"), "coal_block"
			if on {
				candle, wick = candle.lit(3*uint8(i+1)), "lamp"
			}
			pieces = append(pieces[:len(pieces):len(pieces)],
				piece(own, s.x, 0, s.z, s.x+2, s.height, s.z+2),
				piece(wick, s.x, s.height, s.z, s.x+1, s.height+2, s.z+1))
			rows = append(rows, candle.posed(Pose{Count: uint8(i + 1), On: on}, looseModel(pieces...)))
		}
	}
	return states(rows)
}()

// creepers cling to the walls that they link to, or to the floor or the ceiling.
var creepers form = func() []BlockInfo {
	creeper := shaped(ShapeLace).placed(PlacedAgainst).is(Replaceable).does("attached")
	mat := loose(extent(0, 0, 0, 16, 1, 16))
	onWalls := creeper.is(Climbable|Stackable).linkings(geometry{}, mat.floorToWall().facing(South))[1:]
	return states(onWalls, only(
		creeper.posed(Pose{Mount: OnFloor}, mat), creeper.posed(Pose{Mount: OnCeiling}, mat.upsideDown()),
	))
}()

// tracks returns rails that run straight, round a bend, and up a slope, on sleepers of some coat.
func tracks(sleeper string) form {
	rail, bed := shaped(ShapeFitting).joined(RailJoint).does("attached"), loose(extent(0, 0, 0, 16, 2, 16))
	straight := bed.drawn(piece(own, 3, 1, 0, 4, 2, 16), piece(own, 12, 1, 0, 13, 2, 16))
	var slope geometry
	for z := uint8(0); z < blockEdge; z += 4 {
		straight.model = append(straight.model, piece(sleeper, 1, 0, z+1, 15, 1, z+3))
		y := blockEdge - 4 - z
		slope = slope.plus(loose(extent(0, y, z, 16, y+4, z+4)).drawn(piece(sleeper, 1, y, z+1, 15, y+1, z+4),
			piece(own, 3, y+1, z+2, 4, y+3, z+4), piece(own, 3, y+2, z, 4, y+4, z+2),
			piece(own, 12, y+1, z+2, 13, y+3, z+4), piece(own, 12, y+2, z, 13, y+4, z+2)))
	}
	northArm := geometry{}.drawn(piece(sleeper, 1, 0, 1, 11, 1, 3), piece(own, 12, 1, 0, 13, 2, 3),
		piece(own, 3, 1, 0, 4, 2, 6), piece(own, 4, 1, 5, 5, 2, 9), piece(own, 5, 1, 8, 6, 2, 10))
	bend := bed.drawn(piece(own, 6, 1, 9, 7, 2, 10),
		piece(sleeper, 4, 0, 6, 10, 1, 12), piece(sleeper, 11, 0, 1, 15, 1, 5))
	bend = bend.plus(northArm).plus(northArm.leftToRight().facing(East))

	var level, rising, bends []BlockInfo
	for way := North; way <= West; way++ {
		through := way.Link() | way.Turned(2).Link()
		if way <= East {
			level = append(level, rail.posed(Pose{Links: through}, straight.facing(way)))
		}
		rising = append(rising, rail.posed(Pose{Facing: way, Links: through}, slope))
		bends = append(bends, rail.posed(Pose{Links: way.Link() | way.Turned(1).Link()}, bend.facing(way)))
	}
	return states(level, rising, bends)
}
