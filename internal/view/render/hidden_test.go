package render

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"terrace.example/terrace/internal/view/mesh"
	"terrace.example/terrace/internal/view/scene"
	"terrace.example/terrace/terrain"
)

// cellOf returns a cell of level 0 that is stone up to some height.
func cellOf(pos terrain.CellPos, height int32) scene.Cell {
	var cell terrain.Cell
	var mask terrain.Mask
	stone, _ := terrain.BlockNamed("stone")
	terrain.BoxOf(pos.Origin(), pos.Origin().Offset(31, height-1, 31)).Mask(&mask, pos)
	cell.Fill(&mask, stone)
	var around mesh.Neighbourhood
	around[mesh.Centre] = mesh.Prepare(&cell, 0, &terrain.OpenSky)
	return scene.Cell{Pos: pos, Mesh: new(mesh.Mesher).Mesh(&around, mesh.Options{})}
}

func TestCellIsLeftOutOnlyIfAllOfItIsBehindSolidLand(t *testing.T) {
	for way := terrain.North; way <= terrain.West; way++ {
		x, z := way.Step()
		wall, behind := terrain.CellPos{X: x, Z: z}, terrain.CellPos{X: 3 * x, Z: 3 * z}
		for _, c := range []struct {
			wallHeight int32
			far        terrain.CellPos
			drawn      bool
		}{
			{24, behind, false}, {32, behind, false}, {10, behind, true},
			{24, behind.Offset(0, 3, 0), true}, {24, behind.Offset(3*z, 0, 3*x), true},
		} {
			var g ground
			_, card := newTiles(t)
			g.init(card)
			g.tiles.meshes.baker.lean = true
			cells := []scene.Cell{cellOf(c.far, 20), cellOf(wall, c.wallHeight)}
			g.tiles.update(&scene.Scene{Cells: cells}, 0, new(frameBytes))
			cam := newCamera(mgl64.Vec3{16, 12, 16}, 90*float64(way-terrain.North), 0, 90, 160, 90)
			g.cull(cam, weather{viewMetres: 1000}, 100, 0)
			if slices.ContainsFunc(g.visible, func(p *placed) bool { return p.pos == c.far }) != c.drawn {
				t.Errorf("looking %v at a wall of %d m, %v is drawn: %v", way, c.wallHeight, c.far, !c.drawn)
			}
		}
	}
}
