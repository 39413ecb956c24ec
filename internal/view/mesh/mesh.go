// Package mesh turns a cell into lit quads.
//
//	var around mesh.Neighbourhood
//	around[mesh.Centre] = mesh.Prepare(cell, lod, daylight)
//	quads := new(mesh.Mesher).Mesh(&around, mesh.Options{})
//
// It works on a bit for each block and a word for each column, so that faces are found, and
// light is spread, 32 blocks at a time.
package mesh

import "terrace.example/terrace/terrain"

// Face is the way that a quad looks. A quad spans two axes, u and v: z and y for West and East,
// x and z for Down and Up, x and y for North and South.
type Face uint8

// The six faces of a cube, along −X, +X, −Y, +Y, −Z and +Z, and a plant's two diagonals.
const (
	West Face = iota
	East
	Down
	Up
	North
	South
	Diagonal
	Antidiagonal
	Sides = 6
)

// Normals gives the direction of each of a cube's faces.
var Normals = [Sides][3]int{{-1, 0, 0}, {1, 0, 0}, {0, -1, 0}, {0, 1, 0}, {0, 0, -1}, {0, 0, 1}}

// Quad is a rectangle of block faces. Its corners are numbered
// u + 2v.
type Quad struct {
	// Place is five bits each of x, y, z, width − 1 and height − 1, then three of the Face.
	Place uint32
	// Look is the block whose texture it has in 16 bits, two bits of occlusion for each corner, and the flags.
	Look uint32
	// Light is four bits of sky light for each corner, then the same of lamp light.
	Light uint32
	// Inset has, in its top 12 bits, where a Part starts in its block, in sixteenths of x, y and z; or
	// else how far each corner of water is below its top, in eighths. Its low 8 bits are each corner's coolness.
	Inset uint32
}

// Flags of a quad's Look.
const (
	Wet  = 1 << 24 // it is under water
	Cap  = 1 << 25 // it closes the cell, and takes its block's colour from above
	Part = 1 << 26 // it is less than a face, and its width and height are in sixteenths
)

const (
	occlusionShift = 16
	widthShift     = 15
	heightShift    = 20
	faceShift      = 25
	insetShift     = 20
	daylight       = 0xffff // a quad's Light under the open sky
)

func place(x, y, z int, face Face) uint32 {
	return uint32(x|y<<5|z<<10) | uint32(face)<<faceShift
}

// The groups of a mesh's quads. Add a Face to GroupFaces or GroupCaps.
const (
	// GroupFaces is the opaque faces that look one way.
	GroupFaces = 0
	// GroupCaps is the faces on one side of the cell that its neighbour hides. Drawing them
	// wherever that neighbour is not drawn at the same level leaves no crack between levels.
	GroupCaps = GroupFaces + Sides
	// GroupModels is opaque shapes other than cubes, and lava.
	GroupModels = GroupCaps + Sides
	// GroupBehindLeaves is the opaque faces that leaves touch, and that show through their holes.
	GroupBehindLeaves = GroupModels + 1
	// GroupPlants is cut-out quads, seen from both sides.
	GroupPlants = GroupBehindLeaves + 1
	// GroupLace is the cut-out faces of models, seen from both sides.
	GroupLace = GroupPlants + 1
	// GroupClear is water and glass, seen from both sides.
	GroupClear = GroupLace + 1
	Groups     = GroupClear + 1
)

// Mesh is a cell's quads, by group.
type Mesh struct {
	Quads []Quad
	// Starts gives where each group begins, and last where the final one ends.
	Starts [Groups + 1]int32
	Core   Core
}

// Count returns the number of quads in a group.
func (m *Mesh) Count(group int) int32 { return m.Starts[group+1] - m.Starts[group] }

// Buried reports whether the mesh has nothing but caps, which means that its cell is solid throughout.
func (m *Mesh) Buried() bool { return int(m.Starts[GroupModels]-m.Starts[GroupCaps]) == len(m.Quads) }

// Neighbourhood is a cell and the 26 around it, at [Neighbour]. Those not held are nil.
type Neighbourhood [27]*Shape

// Neighbour returns the place in a [Neighbourhood] of an offset from −1 to 1 on each axis.
func Neighbour(x, y, z int) int { return Centre + x + 3*y + 9*z }

// Centre is the place in a [Neighbourhood] of the cell to mesh.
const Centre = 13

// Options choose how a cell is meshed.
type Options struct {
	// SealDark treats air that no light reaches as black rock. From outside that looks the same,
	// and it leaves out the walls of every cave that cannot be seen into.
	SealDark bool
	// Unlit puts everything in full daylight, so that a benchmark can tell what light costs.
	Unlit bool
}

const size = terrain.CellSize
