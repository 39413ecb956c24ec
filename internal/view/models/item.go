package models

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/view/mesh"
	"terrace.example/terrace/internal/view/texture"
	"terrace.example/terrace/terrain"
)

// rimMetres is the distance within which a sprite has thickness.
const rimMetres = 10

// item adds an item around the origin, with an edge of cube metres if it is a block and flat if not.
func (s *Sketch) item(m mgl32.Mat4, item *game.Item, cube, flat float32) {
	const half = texture.Size / 2
	s.light[2] = float32(item.Block.Info().Light) / terrain.MaxLight
	if layer, ok := s.Atlas.Sprite(item); ok {
		s.sprite(new(chain(m, scale(flat/texture.Size), mgl32.Translate3D(-half, -half, 0))), layer)
		return
	}
	exhibit := texture.ExhibitOf(item.Block)
	middle, zoom := exhibit.Fit()
	s.clear = isClear(item.Block)
	for _, part := range exhibit.Parts() {
		shift := mgl32.Vec3(part.Shift).Sub(middle)
		s.block(new(chain(m, scale(zoom*cube/texture.Size), mgl32.Translate3D(shift.Elem()))), part.Block)
	}
}

// block adds a block, measured in sixteenths.
func (s *Sketch) block(m *mgl32.Mat4, b terrain.Block) {
	if b.Shape() == terrain.ShapeLiquid {
		for face, layer := range s.Atlas.Block(b) {
			s.side(m, wholeBlock, mesh.Face(face), patch{layer: layer})
		}
		return
	}
	for face, facets := range mesh.SurfaceOf(b) {
		for _, f := range facets {
			s.light[2] = float32(f.Coat.Info().Light) / terrain.MaxLight
			s.side(m, boxOf(f.Box), mesh.Face(face), patch{layer: s.Atlas.Block(f.Coat)[face]})
		}
	}
}

// isClear reports whether a block is blended over what is behind it.
func isClear(b terrain.Block) bool {
	shape := b.Shape()
	return mesh.IsWater(b) || shape == terrain.ShapePane || shape == terrain.ShapeGlazing
}

// sprite adds a picture that is cut from a sheet one texel thick, and faces +Z.
func (s *Sketch) sprite(m *mgl32.Mat4, layer texture.Layer) {
	sheet := cuboid(0, 0, -0.5, texture.Size, texture.Size, 0.5)
	s.side(m, sheet, mesh.South, whole(layer))
	s.side(m, sheet, mesh.North, patch{layer, texture.Size - 0.02, 0, 0.04 - texture.Size, texture.Size})
	if m.Col(3).Vec3().Len() > rimMetres {
		return
	}
	for i := range texture.Size * texture.Size {
		x, y := i%texture.Size, i/texture.Size
		for face := mesh.West; face <= mesh.Up && s.Atlas.Shown(layer, x, y); face++ {
			if normal := mesh.Normals[face]; !s.Atlas.Shown(layer, x+normal[0], y-normal[1]) {
				left, top := float32(x), float32(texture.Size-y)
				middle := patch{layer, left + 0.4, float32(y) + 0.4, 0.2, 0.2}
				s.side(m, cuboid(left, top-1, -0.5, left+1, top, 0.5), face, middle)
			}
		}
	}
}

// hafted reports whether an item is held by a grip at its bottom left.
func hafted(item *game.Item) bool {
	return item.Tool != game.NoTool && item.Tool != game.Implement || item.Name == "stick"
}

// held adds an item in a fist that is at the origin, on an arm that hangs down.
func (s *Sketch) held(fist mgl32.Mat4, item *game.Item) {
	switch _, flat := s.Atlas.Sprite(item); {
	case hafted(item): // it points ahead, with its edge down
		grip := chain(fist, turn(0, math.Pi/2, -0.65), turn(math.Pi, 0, -math.Pi/2))
		s.item(chain(grip, mgl32.Translate3D(0.22, 0.22, 0)), item, 0, 0.8)
	case flat:
		s.item(chain(fist, mgl32.Translate3D(0, 0.04, -0.14), turn(-0.7, 0, 0), turn(0, math.Pi/2, 0)), item, 0, 0.48)
	default:
		s.item(chain(fist, mgl32.Translate3D(0, -0.04, -0.13), turn(-0.3, math.Pi/4, 0)), item, 0.26, 0)
	}
}
