package route

import (
	"terrace.example/terrace/internal/world/move"
	"terrace.example/terrace/octree"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

const (
	metre = protocol.Metre
	// Leap is the highest step that a walker jumps onto: a block with a carpet, but not a fence.
	Leap = metre * 6 / 5
	// draught is how far a swimming walker's feet are under the surface.
	draught = metre / 3
	// Water of wadingLevel or less is too shallow to swim in.
	wadingLevel = 2
)

// Medium is what a creature moves through.
type Medium uint8

// The mediums.
const (
	Land Medium = iota
	Water
	Air
)

// Traveller is what decides where a creature can go.
type Traveller struct {
	Size   move.Size
	Medium Medium
	// Drop is the furthest that a walker goes down at once.
	Drop protocol.Length
}

// Verdict is what a stride would meet.
type Verdict uint8

// Wet means that a walker would have to swim. Perilous means fire, lava, too long a drop, a cell that has not
// arrived, or that a swimmer or a flyer would leave its medium.
const (
	Clear Verdict = iota
	Wet
	Walled
	Perilous
)

// Passable reports whether the stride can be taken.
func (v Verdict) Passable() bool { return v <= Wet }

// Stride judges a straight move of a metre or so, and returns where it ends. For a walker, the ground there decides
// the height.
func (f *Finder) Stride(world move.World, t Traveller, from, to protocol.Vec) (protocol.Vec, Verdict) {
	if t.Medium == Land {
		return f.walk(world, t, from, to)
	}
	start, way := t.Size.Box(from), swept(t.Size, from, to)
	f.survey(world, way, way.Min[1])
	switch {
	case overlapping(f.solids, way) != nil:
		return to, Walled
	case f.endangers(way, start):
		return to, Perilous
	case t.Medium == Water && !Submerged(world, t.Size, to):
		return to, Perilous
	case t.Medium == Air && to[1] <= from[1] && overlapping(f.waters, way) != nil:
		return to, Perilous
	}
	return to, Clear
}

func (f *Finder) walk(world move.World, t Traveller, from, to protocol.Vec) (protocol.Vec, Verdict) {
	to[1] = from[1]
	start, way := t.Size.Box(from), swept(t.Size, from, to)
	area := way
	area.Min[1] -= int64(t.Drop) + 1
	area.Max[1] += int64(Leap)
	f.survey(world, area, way.Min[1])

	for wall := overlapping(f.solids, way); wall != nil; wall = overlapping(f.solids, way) {
		if wall.Max[1] > int64(from[1]+Leap) {
			return to, Walled
		}
		way.Min[1], way.Max[1] = wall.Max[1], wall.Max[1]+int64(t.Size.Height)
	}
	shaft := t.Size.Box(to)
	shaft.Min[1], shaft.Max[1] = area.Min[1], way.Max[1]
	floor := highestTop(f.solids, shaft)
	afloat := min(highestTop(f.waters, shaft)-int64(draught), way.Min[1])
	shaft.Min[1] = max(floor, afloat)
	to[1] = protocol.Length(shaft.Min[1])
	switch {
	case to[1] < from[1]-t.Drop || f.endangers(way, start) || f.endangers(shaft, start):
		return to, Perilous
	case afloat > floor:
		return to, Wet
	}
	return to, Clear
}

// Fits reports whether a body at a place would be clear of everything solid, and of all that burns.
func (f *Finder) Fits(world move.World, size move.Size, at protocol.Vec) bool {
	body := size.Box(at)
	f.survey(world, body, body.Min[1])
	return overlapping(f.solids, body) == nil && overlapping(f.perils, body) == nil
}

// Submerged reports whether the top of a body at a place is in water.
func Submerged(world move.World, size move.Size, at protocol.Vec) bool {
	at[1] += size.Height
	place := at.Block()
	ground := world.Ground(place.Cell(0))
	return ground != nil && isDeepWater(ground.Cell().At(place.Local(0)))
}

func isDeepWater(block terrain.Block) bool {
	liquid := block.Liquid()
	return liquid != terrain.Air && !liquid.Has(terrain.Burning) && liquid.Info().Level > wadingLevel
}

// swept returns the box that holds a body at both of two places.
func swept(size move.Size, from, to protocol.Vec) octree.Box {
	a, b := size.Box(from), size.Box(to)
	for axis := range a.Min {
		a.Min[axis] = min(a.Min[axis], b.Min[axis])
		a.Max[axis] = max(a.Max[axis], b.Max[axis])
	}
	return a
}

// overlapping returns the first of some boxes that is partly inside another, or nil.
func overlapping(boxes []octree.Box, other octree.Box) *octree.Box {
	for i := range boxes {
		if boxes[i].Overlaps(other) {
			return &boxes[i]
		}
	}
	return nil
}

// highestTop returns the top of the highest box in a shaft, or else the shaft's bottom.
func highestTop(boxes []octree.Box, shaft octree.Box) int64 {
	top := shaft.Min[1]
	for i := range boxes {
		if boxes[i].Overlaps(shaft) {
			top = max(top, boxes[i].Max[1])
		}
	}
	return top
}

// endangers reports whether a space holds a peril other than those that a body is in already.
func (f *Finder) endangers(space, body octree.Box) bool {
	for i := range f.perils {
		if f.perils[i].Overlaps(space) && !f.perils[i].Overlaps(body) {
			return true
		}
	}
	return false
}

// survey lists what is in an area, or reaches up into it. It looks down each column no further than to the first
// whole block under the feet.
func (f *Finder) survey(world move.World, area octree.Box, feet int64) {
	f.solids, f.waters, f.perils = f.solids[:0], f.waters[:0], f.perils[:0]
	block := func(length int64) int32 { return protocol.Length(length).Block() }
	top, bottom := block(area.Max[1]-1), block(area.Min[1]-int64(metre/2))
	for z := block(area.Min[2]); z <= block(area.Max[2]-1); z++ {
		for x := block(area.Min[0]); x <= block(area.Max[0]-1); x++ {
			f.surveyColumn(world, terrain.BlockPos{X: x, Y: top, Z: z}, bottom, block(feet))
		}
	}
}

func (f *Finder) surveyColumn(world move.World, at terrain.BlockPos, bottom, feet int32) {
	var ground *move.Ground
	for ; at.Y >= bottom; at.Y-- {
		x, y, z := at.Local(0)
		if ground == nil || y == terrain.CellSize-1 {
			ground = world.Ground(at.Cell(0))
		}
		if ground == nil {
			f.perils = append(f.perils, move.BlockBox(at, 1))
			continue
		}
		block := ground.Cell().At(x, y, z)
		if block == terrain.Air {
			continue
		}
		f.note(at, block)
		if at.Y < feet && block.Shape() == terrain.ShapeCube && block.Solid() {
			return
		}
	}
}

func (f *Finder) note(at terrain.BlockPos, block terrain.Block) {
	switch {
	case block.Has(terrain.Burning):
		f.perils = append(f.perils, move.BlockBox(at, 1))
	case isDeepWater(block):
		f.waters = append(f.waters, move.BlockBox(at, 1))
	}
	for _, part := range block.Info().Collision {
		f.solids = append(f.solids, move.PartBox(at, part))
	}
}
