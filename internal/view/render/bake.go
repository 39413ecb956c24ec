package render

import (
	"github.com/go-gl/mathgl/mgl32"

	"terrace.example/terrace/internal/view/mesh"
	"terrace.example/terrace/terrain"
)

// vertex is a corner of a quad, as quads.glsl reads it.
type vertex struct {
	// place is ten bits of x and 19 of y + placeRadix × z, in sixteenths of a block. Then come the top bit of the
	// block, and two for which corner it is.
	place uint32
	// look is the other 14 bits of the block, two of its lamp light's coolness, three of the face, two of occlusion,
	// three flags, and four bits each of sky and lamp light.
	look uint32
}

// The flags of a vertex's look.
const (
	lookWet = 1 << (21 + iota)
	lookCap
	lookTall
)

const (
	// tallBlocks is the height from which a face is a wall or a cliff, and no step of a hill.
	tallBlocks = 3
	// waterSpan is the longest piece of near water at low quality, where that is shaded at its corners.
	waterSpan = 4
	// placeRadix is more than any y, and its square fits in 19 bits.
	placeRadix = 724
	// lookBits is how many bits of the block are in a vertex's look.
	lookBits = 14
	// This does not compile if a vertex has too few bits for the blocks.
	_ = uint(2<<lookBits - terrain.MaxBlocks)
)

// part is a range of a baked mesh's quads. Those that are often drawn together are next to one another, so that a cell
// takes few calls.
type part uint8

const (
	partWest part = iota
	partNorth
	partUp
	partModels
	partEast
	partSouth
	partDown
	// partCaps is the first of six, by face.
	partCaps
	partLeaves part = iota + mesh.Sides - 1
	partPlants
	partWater
	partFalls
	partGlass
	// partSunless is the first of six, by face. At low quality they have the opaque faces that no daylight reaches.
	// Those are mostly in caves, and so are hidden when the rest of their cell is not.
	partSunless
	parts = partSunless + mesh.Sides
)

// faceParts gives the part of the opaque faces that look each way.
var faceParts = [mesh.Sides]part{partWest, partEast, partDown, partUp, partNorth, partSouth}

// layout describes a baked mesh.
type layout struct {
	// starts gives the quad at which each part begins, and last where the final one ends.
	starts [parts + 1]int32
	// low and high bound all but its caps, in its level's blocks.
	low, high mgl32.Vec3
	// sunless bounds the sunless parts.
	sunless bounds
	// glows is set if any of it gives light, wet if any is under water, and wooded if any is a far wood.
	glows, wet, wooded bool
}

func (l *layout) count(p part) int32 { return l.starts[p+1] - l.starts[p] }

// bounds is a box around some quads, in sixteenths of a block. The zero value has none.
type bounds struct {
	low, high [3]int
	filled    bool
}

func (b *bounds) add(corners *[4][3]int) {
	if !b.filled {
		*b = bounds{corners[0], corners[3], true}
	}
	for axis := range b.low {
		b.low[axis], b.high[axis] = min(b.low[axis], corners[0][axis]), max(b.high[axis], corners[3][axis])
	}
}

// inBlocks returns its lowest and its highest corner.
func (b *bounds) inBlocks() (low, high mgl32.Vec3) {
	for axis := range low {
		low[axis], high[axis] = float32(b.low[axis])/16, float32(b.high[axis])/16
	}
	return low, high
}

// baker turns meshes into vertices, and keeps its memory from one to the next.
type baker struct {
	// lean is set at low quality. Leaves are then solid, and far woods have no crowns.
	lean bool
	// quads is those to bake, and parts has the part of each.
	quads    []mesh.Quad
	parts    []part
	vertices []vertex
}

// bake returns a mesh's vertices, four to a quad, which are good until the next call.
func (b *baker) bake(c cut, lod terrain.LOD) ([]vertex, layout) {
	var l layout
	counts := b.sort(c, lod)
	for p := range parts {
		l.starts[p+1] = l.starts[p] + counts[p]
	}
	b.vertices = append(b.vertices[:0], make([]vertex, 4*l.starts[parts])...)
	next, lastBlock := l.starts, terrain.Air
	var whole bounds
	for i, q := range b.quads {
		p := b.parts[i]
		corners := q.Corners()
		if q.Look&mesh.Cap != 0 && mesh.IsWater(q.Block()) && isWall(q.Face()) {
			// Its top edge would show as a dotted line through the surface.
			corners[2][1]--
			corners[3][1]--
		}
		bakeQuad(b.vertices[4*next[p]:][:4], q, &corners)
		next[p]++
		if q.Look&mesh.Cap != 0 {
			continue
		}
		whole.add(&corners)
		if p >= partSunless {
			l.sunless.add(&corners)
		}
		l.wooded = l.wooded || q.IsWood(lod)
		l.wet = l.wet || q.Look&mesh.Wet != 0
		if q.Block() != lastBlock {
			lastBlock = q.Block()
			l.glows = l.glows || lastBlock.Info().Light > 0
		}
	}
	// The wind takes leaves a little further, and plants and crowns stand on their places.
	reach, rise := float32(0.1), float32(0.1)
	if counts[partPlants] > 0 {
		reach, rise = 1.3, 2.5
	}
	low, high := whole.inBlocks()
	l.low, l.high = low.Sub(mgl32.Vec3{reach, 1, reach}), high.Add(mgl32.Vec3{reach, rise, reach})
	return b.vertices, l
}

// sort lists the quads to bake, and counts those of each part.
func (b *baker) sort(c cut, lod terrain.LOD) (counts [parts]int32) {
	b.quads, b.parts = b.quads[:0], b.parts[:0]
	// assign gives a part the quads that have none yet.
	assign := func(p part) {
		for len(b.parts) < len(b.quads) {
			b.parts = append(b.parts, p)
			counts[p]++
		}
	}
	for group := range mesh.Groups {
		if b.lean && group == mesh.GroupBehindLeaves || !c.capped && isCaps(group) {
			continue
		}
		for _, q := range c.mesh.Quads[c.mesh.Starts[group]:c.mesh.Starts[group+1]] {
			p := b.partOf(q, group, lod)
			switch {
			case p < partCaps && p != partModels, p >= partSunless:
				b.quads = q.Cut(b.quads, litSpan(q))
			case p == partWater && b.lean && lod <= clearLOD:
				b.quads = q.Cut(b.quads, waterSpan)
			default:
				b.quads = append(b.quads, q)
			}
			assign(p)
			if !b.lean {
				b.quads = q.Crowns(b.quads, lod)
				assign(partPlants)
			}
		}
	}
	return counts
}

func isWall(face mesh.Face) bool { return face != mesh.Down && face != mesh.Up }

func isCaps(group int) bool { return group >= mesh.GroupCaps && group < mesh.GroupModels }

// litSpan returns the longest piece of a quad whose light can be found at its corners alone. A shadow shows most on
// broad ground.
func litSpan(q mesh.Quad) int {
	const broad, narrow = 4, 12
	if width, height := q.Size(); min(width, height) > broad {
		return broad
	}
	return narrow
}

func (b *baker) partOf(q mesh.Quad, group int, lod terrain.LOD) part {
	shape := q.Block().Shape()
	switch {
	case isCaps(group):
		return partCaps + part(q.Face())
	case group == mesh.GroupPlants:
		return partPlants
	case group == mesh.GroupLace:
		return partLeaves
	case mesh.IsWater(q.Block()) && (lod > 0 || group == mesh.GroupClear): // any other is dark, and sealed off as rock
		if mesh.IsFall(q.Block()) {
			return partFalls
		}
		return partWater
	case group == mesh.GroupClear:
		return partGlass
	case group == mesh.GroupModels:
		return partModels
	case shape == terrain.ShapeFoliage && lod == 0 && !b.lean:
		return partLeaves
	case b.lean && q.Sunless():
		return partSunless + part(q.Face())
	}
	return faceParts[q.Face()]
}

// bakeQuad winds a quad to face outward, and cuts it along the diagonal that hides its shading best.
func bakeQuad(into []vertex, q mesh.Quad, corners *[4][3]int) {
	face := q.Face()
	top, look := uint32(q.Block())>>lookBits, uint32(q.Block())%(1<<lookBits)|uint32(face)<<16
	if q.Look&mesh.Wet != 0 {
		look |= lookWet
	}
	_, height := q.Size()
	switch {
	case q.Look&mesh.Cap != 0:
		look |= lookCap
	case face == mesh.Down, isWall(face) && height >= tallBlocks:
		look |= lookTall
	}
	order := [4]int{0, 1, 2, 3}
	if q.Occlusion(0)+q.Occlusion(3) < q.Occlusion(1)+q.Occlusion(2) {
		order = [4]int{1, 3, 0, 2}
	}
	if face == mesh.East || face == mesh.Up || face == mesh.North {
		order[1], order[2] = order[2], order[1]
	}
	for i, corner := range order {
		at := &corners[corner]
		sky, lamp := q.LightAt(corner)
		into[i] = vertex{
			place: uint32(at[0]|(at[1]+placeRadix*at[2])<<10) | top<<29 | uint32(corner)<<30,
			look:  look | q.Coolness(corner)<<14 | q.Occlusion(corner)<<19 | sky<<24 | lamp<<28,
		}
	}
}
