package hud

import (
	"cmp"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"terrace.example/terrace/client"
	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/world/move"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

func TestAimStopsAtTheFirstPartOfABlockThatItMeets(t *testing.T) {
	near, far := terrain.BlockPos{Z: -2}, terrain.BlockPos{Z: -3}
	for _, c := range []struct {
		name, nearBlock string
		height          float64
		want            terrain.BlockPos
	}{
		{"a cube", "stone", 0.75, near},
		{"a slab", "slab", 0.25, near},
		{"over a slab", "slab", 0.75, far},
		{"through water", "water", 0.25, far},
	} {
		blocks := map[terrain.BlockPos]string{near: c.nearBlock, far: "brick"}
		a := ray{mgl64.Vec3{0.5, c.height, 0.5}, direction(0, 0)}.trace(blocksOf(blocks), nil, handMetres)
		if want := (game.Aim{At: c.want, Before: c.want.Offset(0, 0, 1), High: c.height > 0.5}); a.Aim != want {
			t.Errorf("%s: got %+v, want %+v", c.name, a.Aim, want)
		}
	}
}

func TestAimTellsRightFromLeftWhicheverWayItLooks(t *testing.T) {
	ground := func(at terrain.BlockPos) terrain.Block {
		return blocksOf(map[terrain.BlockPos]string{{X: at.X, Y: -1, Z: at.Z}: "stone"})(at)
	}
	for yaw := 0.0; yaw < 360; yaw += 90 {
		for turn, want := range map[float64]bool{-5: false, 5: true} {
			a := ray{mgl64.Vec3{0.5, 1.5, 0.5}, direction(yaw+turn, -35)}.trace(ground, nil, handMetres)
			if a.Right != want || a.block == terrain.Air {
				t.Errorf("a yaw of %g gave %+v", yaw+turn, a.Aim)
			}
		}
	}
}

func blocksOf(named map[terrain.BlockPos]string) func(terrain.BlockPos) terrain.Block {
	return func(at terrain.BlockPos) terrain.Block {
		block, _ := terrain.BlockNamed(cmp.Or(named[at], "air"))
		return block
	}
}

func TestAimEndsShortOfWhatTheServerAllows(t *testing.T) {
	wall := blocksOf(map[terrain.BlockPos]string{{Z: -1}: "stone"})
	limit := move.Reach.Metres() - aimMargin
	for metres, want := range map[float64]bool{limit - 0.01: true, limit + 0.01: false} {
		a := ray{mgl64.Vec3{0.5, 0.5, metres}, direction(0, 0)}.trace(wall, nil, handMetres)
		if hit := a.block != terrain.Air; hit != want {
			t.Errorf("from %g m, hitting is %v", metres, hit)
		}
	}
}

func TestAimTakesTheNearestLivingCreatureThatNoBlockHides(t *testing.T) {
	body := newRig(t, game.Creative).client.Self().Creature
	at := func(id protocol.EntityID, z float64) client.Entity {
		return client.Entity{ID: id, Kind: protocol.Player, Creature: body, Pos: [3]float64{0.5, 0, z}}
	}
	dead, drop := at(8, -0.5), at(9, -0.5)
	dead.Appearance, drop.Kind = protocol.Dead, protocol.Drop
	for _, c := range []struct {
		name     string
		entities []client.Entity
		wall     int32
		want     protocol.EntityID
	}{
		{"the nearest", []client.Entity{at(1, -2), at(2, -1), at(3, -2.5)}, -99, 2},
		{"past the dead and drops", []client.Entity{dead, drop, at(1, -2)}, -99, 1},
		{"behind a wall", []client.Entity{at(1, -2)}, -1, 0},
		{"behind the player, or too far", []client.Entity{at(1, 2), at(2, -4)}, -99, 0},
	} {
		wall := blocksOf(map[terrain.BlockPos]string{{Z: c.wall}: "stone"})
		a := ray{mgl64.Vec3{0.5, 0.5, 0.5}, direction(0, 0)}.trace(wall, c.entities, handMetres)
		if got := cmp.Or(a.creature, new(client.Entity)).ID; got != c.want {
			t.Errorf("%s: got entity %d, want %d", c.name, got, c.want)
		}
	}
}
