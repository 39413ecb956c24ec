package render

import (
	"math"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"terrace.example/terrace/internal/view/mesh"
	"terrace.example/terrace/internal/view/scene"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

func sceneOf(quads int32, cells ...terrain.CellPos) *scene.Scene {
	s := &scene.Scene{Complete: true}
	for _, pos := range cells {
		m := &mesh.Mesh{Quads: make([]mesh.Quad, quads)}
		for group := range mesh.Groups {
			m.Starts[group+1] = quads
		}
		s.Cells = append(s.Cells, scene.Cell{Pos: pos, Mesh: m})
	}
	return s
}

func newTiles(t *testing.T) (*tiles, *card) {
	ts, c := new(tiles), newCard(t, new(runtime.ManualClock))
	ts.meshes.init(c)
	return ts, c
}

func TestASceneShowsOnlyOnceItIsWhole(t *testing.T) {
	ts, _ := newTiles(t)
	first, second := sceneOf(10, terrain.CellPos{}), sceneOf(10, terrain.CellPos{X: 1}, terrain.CellPos{X: 2})
	for i, step := range []struct{ latest, shown *scene.Scene }{{first, first}, {second, first}, {first, second}} {
		ts.update(step.latest, 0, new(allowance(1)))
		if ts.scene != step.shown {
			t.Fatalf("step %d shows another scene", i)
		}
	}
}

func TestEveryPixelSeesExactlyOneLevelWhileLevelsDissolve(t *testing.T) {
	ts, c := newTiles(t)
	now := runtime.Time(time.Hour)
	fading := 0
	// The levels change faster than they can fade, and come back.
	for frame, lod := range []terrain.LOD{3, 2, 2, 1, 2, 3, 3, 3, 3, 3, 3, 3} {
		now = now.Add(fadeTime / 5)
		ts.update(sceneOf(1, terrain.CellPos{LOD: lod}), now, new(frameBytes))
		fading = max(fading, len(ts.all))
		for pixel := float32(0.01); pixel < 1; pixel += 0.07 {
			seen := 0
			for i := range ts.all {
				if from, to := ts.all[i].shown(now); pixel >= from && pixel < to {
					seen++
				}
			}
			if seen != 1 {
				t.Fatalf("in frame %d, the dither %.2f sees %d levels", frame, pixel, seen)
			}
		}
	}
	const objects = 3 // the indices, and one mesh's buffer and array
	if fading < 4 || !ts.steady(now) || len(c.live) != objects {
		t.Errorf("%d faded at once, and %d objects are left", fading, len(c.live))
	}
}

func TestAnEditedCellChangesAtOnce(t *testing.T) {
	ts, _ := newTiles(t)
	ts.update(sceneOf(1, terrain.CellPos{}), 1, new(frameBytes))
	ts.update(sceneOf(2, terrain.CellPos{}), 2, new(frameBytes))
	if from, to := ts.all[0].shown(2); len(ts.all) != 1 || ts.all[0].count(partWest) != 2 || from != 0 || to != 1 {
		t.Errorf("there are %d tiles, and the first is shown from %v to %v", len(ts.all), from, to)
	}
}

func TestAPointIsFoundAgainInAnEarlierFrame(t *testing.T) {
	const far = 999_000_000
	earlier := newCamera(mgl64.Vec3{far, 70, -far}, 30, -10, 70, 1280, 720)
	now := newCamera(mgl64.Vec3{far + 1, 70.5, -far - 0.5}, 34, -8, 70, 1280, 720)
	for _, metres := range []float64{3, 7.9, 8.1, 500, 60_000} {
		point := now.eye.Add(facing(40, -15).Mul(metres))
		ahead, in := now.relative(point).Dot(now.forward), farSlab
		if ahead < splitDepth {
			in = nearSlab
		}
		nearness := slabNearness[2*in] + slabNearness[2*in+1]*float32(in.depth(ahead))
		x, y, _ := now.toScreen(point, 2, 2)
		was := now.toEarlier(earlier).Mul4x1(mgl32.Vec4{x - 1, 1 - y, 1, nearness})
		wantX, wantY, _ := earlier.toScreen(point, 2, 2)
		if off := math.Hypot(float64(was[0]/was[3]-(wantX-1)), float64(was[1]/was[3]-(1-wantY))); off > 1e-4 {
			t.Errorf("a point %v m away is off by %v", metres, off)
		}
	}
}

func TestShadowMapMovesByWholeTexelsFarFromTheOrigin(t *testing.T) {
	s, toLight := shadowMap{target: target{width: 1024}, radius: 48}, sunAt(0.6)
	post := mgl64.Vec3{999_000_000.3, 70, -999_000_000.6}
	var first mgl32.Vec4
	for step := range 20 {
		c := newCamera(post.Add(mgl64.Vec3{0.137 * float64(step), 1, 5}), 3*float64(step), 0, 70, 1280, 720)
		var block airBlock
		s.aim(c, toLight, &block)
		texels := block.toShadow.Mul4x1(c.relative(post).Vec4(1)).Mul(1024)
		if step == 0 {
			first = texels
		}
		for axis := range 2 {
			if moved := float64(texels[axis] - first[axis]); math.Abs(moved-math.Round(moved)) > 0.01 {
				t.Fatalf("at step %d the post has moved %v texels", step, moved)
			}
		}
	}
}
