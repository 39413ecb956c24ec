package mesh

import (
	"cmp"
	"slices"
	"sync/atomic"

	"terrace.example/terrace/terrain"
)

// sixteenths is the edge of a block in an Extent.
const sixteenths = 16

// Facet is a rectangle of a block's surface: one face of a box, in the texture of some block.
type Facet struct {
	Box  terrain.Extent
	Coat terrain.Block
}

// Surface is all that can be seen of a block's boxes, by the way that it looks. No two facets overlap where they show.
type Surface [Sides][]Facet

// SurfaceOf returns a block's surface, which must not be changed.
func SurfaceOf(b terrain.Block) *Surface { return &modelOf(b).pieces }

// onRim reports whether a facet lies on the side of its block, where the next block may hide it.
func (f *Facet) onRim(face Face) bool { return depthOf(f.Box, face) == int(face%2)*(sixteenths-1) }

// depthOf returns which of a block's sixteen slices has a face of a box.
func depthOf(box terrain.Extent, face Face) int {
	if face%2 == 0 {
		return int(box.Min[face/2])
	}
	return int(box.Max[face/2]) - 1
}

// finish is what light does at a model.
type finish uint8

const (
	finishOpaque finish = iota
	finishLace
	finishClear
	finishes
)

// model is what meshing needs to know of a block that is drawn as boxes.
type model struct {
	finish finish
	// pieces is its own surface, and box that of the one box around it.
	pieces, box Surface
	// sides is what it fills of each of its block's sides.
	sides [Sides]stencil
}

// models has those of the blocks that have been seen. Most worlds show few of the table's rows.
var models [terrain.MaxBlocks]atomic.Pointer[model]

func modelOf(b terrain.Block) *model {
	m := models[b].Load()
	if m == nil {
		m = newModel(b)
		models[b].Store(m)
	}
	return m
}

func newModel(b terrain.Block) *model {
	m, pieces := new(model), piecesOf(b)
	switch b.Shape() {
	case terrain.ShapeLace:
		m.finish = finishLace
	case terrain.ShapeGlazing, terrain.ShapePane:
		m.finish = finishClear
	default:
	}
	if len(pieces) == 0 {
		return m
	}
	// What is hidden in stairs would reach their far side, and show there as a line of the wrong light.
	mayOverreach := m.finish == finishOpaque && !isCut(b)
	box := boxAround(pieces)
	for face := range Face(Sides) {
		m.sides[face] = sliceOf(pieces, face, int(face%2)*(sixteenths-1))
		m.pieces[face] = facetsOf(pieces, face, m.finish, mayOverreach)
		m.box[face] = []Facet{box}
		if m.finish == finishLace {
			m.pieces[face] = slices.DeleteFunc(m.pieces[face], func(f Facet) bool { return !isSheet(f, face, pieces) })
		}
	}
	return m
}

// piecesOf returns the boxes that a block is drawn as. Where two overlap, the later one shows.
func piecesOf(b terrain.Block) (pieces []Facet) {
	info := b.Info()
	for _, p := range info.Model {
		coat, known := terrain.BlockNamed(p.Coat)
		if !known {
			coat = b
		}
		pieces = append(pieces, Facet{p.Extent, coat})
	}
	if len(pieces) > 0 {
		return pieces
	}
	for _, box := range info.Boxes {
		pieces = append(pieces, Facet{box, b})
	}
	return pieces
}

// boxAround returns one piece that holds all the others, in the coat of the largest.
func boxAround(pieces []Facet) Facet {
	volume := func(f Facet) int {
		return int(f.Box.Max[0]-f.Box.Min[0]) * int(f.Box.Max[1]-f.Box.Min[1]) * int(f.Box.Max[2]-f.Box.Min[2])
	}
	all := slices.MaxFunc(pieces, func(a, b Facet) int { return cmp.Compare(volume(a), volume(b)) })
	for _, p := range pieces {
		for axis := range all.Box.Min {
			all.Box.Min[axis] = min(all.Box.Min[axis], p.Box.Min[axis])
			all.Box.Max[axis] = max(all.Box.Max[axis], p.Box.Max[axis])
		}
	}
	return all
}

// sliceOf returns what some pieces fill of one slice of their block.
func sliceOf(pieces []Facet, face Face, depth int) (filled stencil) {
	for _, p := range pieces {
		if int(p.Box.Min[face/2]) <= depth && depth < int(p.Box.Max[face/2]) {
			filled.add(stencilOf(p.Box, face))
		}
	}
	return filled
}

// facetsOf returns what shows of the pieces' faces that look one way. Those that lie side by side in one coat merge.
// A facet that may overreach goes on behind other pieces, where that saves cutting it up.
func facetsOf(pieces []Facet, face Face, finish finish, mayOverreach bool) (facets []Facet) {
	done := make([]bool, len(pieces))
	for i, first := range pieces {
		depth := depthOf(first.Box, face)
		// The next block may hide any one of a pane's arms, and the rest of a merged facet would show through it.
		merges := finish == finishOpaque || !first.onRim(face)
		var bare stencil
		for j := i; j < len(pieces); j++ {
			p := pieces[j]
			if !done[j] && (j == i || merges && p.Coat == first.Coat && depthOf(p.Box, face) == depth) {
				done[j] = true
				own := stencilOf(p.Box, face)
				own.remove(sliceOf(pieces[j+1:], face, depth))
				bare.add(own)
			}
		}
		hidden := sliceOf(pieces, face, depth+Normals[face][face/2])
		bare.remove(hidden)
		if !mayOverreach {
			hidden = stencil{}
		}
		for bare != (stencil{}) {
			box := bare.takeRectangle(hidden, face)
			box.Min[face/2], box.Max[face/2] = uint8(depth), uint8(depth+1)
			facets = append(facets, Facet{box, first.Coat})
		}
	}
	return slices.Clip(facets)
}

// isSheet reports whether a facet of lace is drawn. Lace is seen from both sides, so of a thin piece that is only the
// face that looks into its block.
func isSheet(f Facet, face Face, pieces []Facet) bool {
	u, v := faceAxes[face/2][0], faceAxes[face/2][1]
	if f.Box.Max[u]-f.Box.Min[u] == 1 || f.Box.Max[v]-f.Box.Min[v] == 1 {
		return false
	}
	behind := sliceOf(pieces, face, depthOf(f.Box, face)-Normals[face][face/2])
	return !f.onRim(face) || behind.holds(f.Box, face)
}
