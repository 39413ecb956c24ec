package render

import (
	"github.com/go-gl/mathgl/mgl32"

	"terrace.example/terrace/internal/view/mesh"
	"terrace.example/terrace/terrain"
)

// vertex is a corner of a quad, as quads.glsl reads it.
type vertex struct {
	// place is ten bits each of x, y and z, in sixteenths of a block, and then two for which corner it is.
	place uint32
	// look is 16 bits of the block, three of the face, two of occlusion, three flags, and four bits each of sky and lamp
	// light.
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
	// This does not compile if uKinds has too few rows for the blocks.
	_ = uint(kindsEdge*kindsEdge - terrain.MaxBlocks)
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
	partLeaves = iota + mesh.Sides - 1
	partPlants
	partWater
	partGlass
	parts
	// omitted is for quads that are never drawn.
	omitted = parts
)

// faceParts gives the part of the opaque faces that look each way.
var faceParts = [mesh.Sides]part{partWest, partEast, partDown, partUp, partNorth, partSouth}

// layout describes a baked mesh.
type layout struct {
	// starts gives the quad at which each part begins, and last where the final one ends.
	starts [parts + 1]int32
	// low and high bound all but its caps, in its level's blocks.
	low, high mgl32.Vec3
	// glows is set if any of it gives light.
	glows bool
}

func (l *layout) count(p part) int32 { return l.starts[p+1] - l.starts[p] }

// baker turns meshes into vertices, and keeps its memory from one to the next.
type baker struct {
	// airy is set if leaves are seen through.
	airy     bool
	parts    []part
	vertices []vertex
}

// bake returns a mesh's vertices, four to a quad, which are good until the next call.
func (b *baker) bake(m *mesh.Mesh, lod terrain.LOD) ([]vertex, layout) {
	var l layout
	var counts [parts + 1]int32
	b.parts = b.parts[:0]
	for group := range mesh.Groups {
		for _, q := range m.Quads[m.Starts[group]:m.Starts[group+1]] {
			p := b.partOf(q, group, lod)
			b.parts = append(b.parts, p)
			counts[p]++
		}
	}
	for p := range part(parts) {
		l.starts[p+1] = l.starts[p] + counts[p]
	}
	b.vertices = append(b.vertices[:0], make([]vertex, 4*l.starts[parts])...)
	next, low, high := l.starts, [3]int{1 << 10, 1 << 10, 1 << 10}, [3]int{}
	lastBlock := terrain.Air
	for i, q := range m.Quads {
		p := b.parts[i]
		if p == omitted {
			continue
		}
		corners := q.Corners()
		bakeQuad(b.vertices[4*next[p]:][:4], q, &corners)
		next[p]++
		if q.Look&mesh.Cap != 0 {
			continue
		}
		for axis := range low {
			low[axis], high[axis] = min(low[axis], corners[0][axis]), max(high[axis], corners[3][axis])
		}
		if q.Block() != lastBlock {
			lastBlock = q.Block()
			l.glows = l.glows || lastBlock.Info().Light > 0
		}
	}
	// Plants, crowns and the wind reach a little further.
	const reach = 2.5
	for axis := range low {
		l.low[axis], l.high[axis] = float32(low[axis])/16-reach, float32(high[axis])/16+reach
	}
	return b.vertices, l
}

func (b *baker) partOf(q mesh.Quad, group int, lod terrain.LOD) part {
	shape := q.Block().Shape()
	switch {
	case group >= mesh.GroupCaps && group < mesh.GroupModels:
		return partCaps + part(q.Face())
	case group == mesh.GroupPlants:
		return partPlants
	case group == mesh.GroupBehindLeaves && !b.airy:
		return omitted
	case shape == terrain.ShapeLiquid:
		return partWater
	case group == mesh.GroupClear:
		return partGlass
	case group == mesh.GroupModels:
		return partModels
	case shape == terrain.ShapeFoliage && lod == 0 && b.airy:
		return partLeaves
	}
	return faceParts[q.Face()]
}

// bakeQuad winds a quad to face outward, and cuts it along the diagonal that hides its shading best.
func bakeQuad(into []vertex, q mesh.Quad, corners *[4][3]int) {
	face := q.Face()
	look := uint32(q.Block()) | uint32(face)<<16
	if q.Look&mesh.Wet != 0 {
		look |= lookWet
	}
	_, height := q.Size()
	switch {
	case q.Look&mesh.Cap != 0:
		look |= lookCap
	case face == mesh.Down, face != mesh.Up && height >= tallBlocks:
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
			place: uint32(at[0] | at[1]<<10 | at[2]<<20 | corner<<30),
			look:  look | q.Occlusion(corner)<<19 | sky<<24 | lamp<<28,
		}
	}
}
