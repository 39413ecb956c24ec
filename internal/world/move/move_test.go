package move

import (
	"testing"

	"pgregory.net/rapid"

	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// site is boxes of blocks around an origin. Cells that are missing are placeholders.
type site struct {
	origin  terrain.BlockPos
	boxes   []built
	missing func(terrain.CellPos) bool
	grounds map[terrain.CellPos]*Ground
	body    protocol.Body
	mover   Mover
}

type built struct {
	block string
	box   [6]int32
}

var floor = built{"stone", [6]int32{-99, -9, -99, 99, -1, 99}}

func newSite(origin terrain.BlockPos, boxes ...built) *site {
	body := protocol.Body{Pos: protocol.Standing(origin)}
	return &site{origin: origin, boxes: boxes, grounds: map[terrain.CellPos]*Ground{}, body: body}
}

func (s *site) Ground(pos terrain.CellPos) *Ground {
	if s.missing != nil && s.missing(pos) {
		return nil
	}
	if s.grounds[pos] == nil {
		var cell terrain.Cell
		var mask terrain.Mask
		for _, b := range s.boxes {
			block, _ := terrain.BlockNamed(b.block)
			corner := func(c []int32) terrain.BlockPos {
				return terrain.BlockPos{X: s.origin.X + c[0], Y: s.origin.Y + c[1], Z: s.origin.Z + c[2]}
			}
			terrain.BoxOf(corner(b.box[:3]), corner(b.box[3:])).Mask(&mask, pos)
			cell.Fill(&mask, block)
		}
		s.grounds[pos] = NewGround(&cell)
	}
	return s.grounds[pos]
}

// run returns where the body ends, in metres from the origin's corner.
func (s *site) run(steps int, controls protocol.Controls) [3]float64 {
	for range steps {
		s.mover.Step(s, &s.body, PlayerSize, controls, 1)
	}
	start, end := protocol.Standing(s.origin), s.body.Pos
	return protocol.Vec{end[0] - start[0] + metre/2, end[1] - start[1], end[2] - start[2] + metre/2}.Metres()
}

func east(buttons protocol.Buttons) protocol.Controls { return protocol.Toward(1, 0, buttons) }

func TestObstacles(t *testing.T) {
	wall := func(block string, height int32) built { return built{block, [6]int32{2, 0, -9, 60, height - 1, 9}} }
	pond := built{"water", [6]int32{-9, 0, -9, 1, 2, 9}}
	lava := built{"lava", pond.box}
	for name, c := range map[string]struct {
		boxes   []built
		buttons protocol.Buttons
		passes  bool
		height  float64
	}{
		"a block stops a walker":         {[]built{floor, wall("stone", 1)}, 0, false, 0},
		"a jump clears one block":        {[]built{floor, wall("stone", 1)}, protocol.Jump, true, 1},
		"a jump does not clear two":      {[]built{floor, wall("stone", 2)}, protocol.Jump, false, 0},
		"a slab is a step":               {[]built{floor, wall("slab", 1)}, 0, true, 0.5},
		"plants are no obstacle":         {[]built{floor, wall("tuft", 1)}, 0, true, 0},
		"a jump does not clear a fence":  {[]built{floor, wall("fence:to_north,to_south", 1)}, protocol.Jump, false, 0},
		"nor a wall":                     {[]built{floor, wall("wall:no_post,to_north", 1)}, protocol.Jump, false, 0},
		"nor a shut gate":                {[]built{floor, wall("gate:east", 1)}, protocol.Jump, false, 0},
		"an open gate is no obstacle":    {[]built{floor, wall("gate:east,open", 1)}, 0, true, 0},
		"a carpet is a step":             {[]built{floor, wall("red_carpet", 1)}, 0, true, 1.0 / 16},
		"and so is snow":                 {[]built{floor, wall("snow_layer:5", 1)}, 0, true, 0.5},
		"unless it is deep":              {[]built{floor, wall("snow_layer:7", 1)}, 0, false, 0},
		"a sneaker stops at an edge":     {[]built{{"stone", [6]int32{0, -1, 0, 0, -1, 0}}}, protocol.Sneak, false, 0},
		"a swimmer climbs out at a bank": {[]built{floor, pond, wall("stone", 3)}, protocol.Jump, true, 3},
		"and so does one in lava":        {[]built{floor, lava, wall("stone", 3)}, protocol.Jump, true, 3},
	} {
		s := newSite(terrain.BlockPos{}, c.boxes...)
		s.run(400, east(c.buttons))
		at := s.run(120, protocol.Controls{})
		if at[0] > 2.5 != c.passes || at[1] != c.height || s.body.Stance&protocol.OnGround == 0 {
			t.Errorf("%s: ended at %v", name, at)
		}
	}
}

func TestBodyLandsOnAFenceAndWalksAlongIt(t *testing.T) {
	for _, y := range []int32{0, 31, -1} { // the last two have the fence in one cell, and the body in another
		s := newSite(terrain.BlockPos{Y: y + 9}, built{"fence:to_east,to_west", [6]int32{-9, -9, 0, 9, -9, 0}})
		s.run(200, protocol.Controls{})
		if at := s.run(120, east(0)); at[0] < 4 || at[1] != -7.5 || s.body.Stance != protocol.OnGround {
			t.Errorf("over a fence at %d it ended at %v, stance %b", y, at, s.body.Stance)
		}
	}
}

func TestBodyStepsOntoTheHigherOfTwoThingsThatItMeetsAtOnce(t *testing.T) {
	for _, pair := range [][2]string{{"red_carpet", "slab"}, {"slab", "red_carpet"}} {
		s := newSite(terrain.BlockPos{}, floor,
			built{pair[0], [6]int32{2, 0, -1, 60, 0, -1}}, built{pair[1], [6]int32{2, 0, 0, 60, 0, 0}})
		s.body.Pos[2] -= metre / 2
		if at := s.run(120, east(0)); at[0] < 4 || at[1] != 0.5 {
			t.Errorf("at %v it ended at %v", pair, at)
		}
	}
}

func TestSneakerStepsDownFromACarpetButNotFromASlab(t *testing.T) {
	for block, leaves := range map[string]bool{"red_carpet": true, "slab": false} {
		s := newSite(terrain.BlockPos{}, floor, built{block, [6]int32{}})
		s.run(10, protocol.Controls{})
		if at := s.run(240, east(protocol.Sneak)); at[0] > 2 != leaves {
			t.Errorf("from a %s it ended at %v", block, at)
		}
	}
}

func TestWalkingIntoAVineClimbsItsWall(t *testing.T) {
	s := newSite(terrain.BlockPos{}, floor,
		built{"vine:to_east", [6]int32{1, 0, 0, 1, 3, 0}}, built{"stone", [6]int32{2, 0, -9, 60, 3, 9}})
	if at := s.run(400, east(0)); at[0] < 3 || at[1] != 4 {
		t.Errorf("it ended at %v", at)
	}
}

func TestBodySwimsUpThroughKelpAsThroughWater(t *testing.T) {
	risen := func(block string) float64 {
		s := newSite(terrain.BlockPos{}, floor, built{block, [6]int32{-9, 0, -9, 9, 60, 9}})
		return s.run(240, protocol.Controls{Buttons: protocol.Jump})[1]
	}
	if kelp, water := risen("kelp"), risen("water"); kelp != water {
		t.Errorf("a body rises %v m in kelp, and %v m in water", kelp, water)
	}
}

func TestLavaIsAboutHalfAsQuickAsWaterEveryWay(t *testing.T) {
	for axis, controls := range []protocol.Controls{east(0), {Buttons: protocol.Jump}} {
		swum := func(liquid string) float64 {
			s := newSite(terrain.BlockPos{}, floor, built{liquid, [6]int32{-9, 0, -9, 60, 60, 9}})
			from := s.run(120, controls)
			return s.run(120, controls)[axis] - from[axis]
		}
		if share := swum("lava") / swum("water"); share < 0.4 || share > 0.6 {
			t.Errorf("along axis %d, lava is %.2f times as quick as water", axis, share)
		}
	}
}

func TestDiagonalIsNoFaster(t *testing.T) {
	s := newSite(terrain.BlockPos{}, floor)
	s.run(120, protocol.Controls{X: -128, Z: 127})
	if v := s.body.Velocity; v[0]*v[0]+v[2]*v[2] > walkSpeed*walkSpeed*101/100 || v[0] == 0 {
		t.Errorf("velocity %v, and walking is %d", v, walkSpeed)
	}
}

func TestPlaceholderGivesNoFoothold(t *testing.T) {
	s := newSite(terrain.BlockPos{Y: 20})
	s.missing = func(c terrain.CellPos) bool { return c.Y < 0 }
	var speed protocol.Length
	for s.body.Stance&protocol.Held == 0 {
		speed = s.body.Velocity[1]
		s.run(1, protocol.Controls{})
	}
	if at := s.run(240, east(protocol.Jump)); at != [3]float64{0.5, -20, 0.5} || s.body.Stance&protocol.OnGround != 0 {
		t.Fatalf("on a placeholder it got to %v, stance %b", at, s.body.Stance)
	}
	s.missing = nil
	s.run(1, protocol.Controls{})
	if s.body.Velocity[1] != speed-gravity || speed > -30*metre/perSecond {
		t.Errorf("the fall went on at %d, after %d", s.body.Velocity[1], speed)
	}
}

func TestPlaceholderIsAWallAndNoStep(t *testing.T) {
	// The ledge is a slab, so the top of the placeholder beside it is within a step.
	s := newSite(terrain.BlockPos{X: 31, Y: 32}, built{"slab", [6]int32{0, -1, 0, 0, -1, 0}})
	s.missing = func(c terrain.CellPos) bool { return c.X == 1 && c.Y == 0 }
	s.run(60, protocol.Controls{})
	if at := s.run(240, east(0)); at[0] > 0.71 || at[1] != -0.5 {
		t.Errorf("it stepped to %v", at)
	}
	s.run(200, east(protocol.Jump))
	if at := s.run(600, east(protocol.Jump)); at[0] > 5 {
		t.Errorf("it crossed the placeholder to %v", at)
	}
}

func TestBodyInAPlaceholderIsHeldThenStandsOnTheGround(t *testing.T) {
	s := newSite(terrain.BlockPos{Y: 5}, built{"stone", [6]int32{-9, -9, -9, 9, 39, 9}})
	s.missing = func(terrain.CellPos) bool { return true }
	if at := s.run(500, east(protocol.Jump)); at != [3]float64{0.5, 0, 0.5} {
		t.Fatalf("it moved to %v", at)
	}
	s.missing = nil
	if at := s.run(120, protocol.Controls{}); at != [3]float64{0.5, 40, 0.5} || s.body.Stance != protocol.OnGround {
		t.Errorf("it ended at %v, stance %b", at, s.body.Stance)
	}
}

func TestMovementIsTheSameEverywhereAndNeverInsideBlocks(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		boxes := []built{floor}
		for range 12 {
			c := rapid.SliceOfN(rapid.Int32Range(-5, 5), 2, 2).Draw(t, "corner")
			if c[0]*c[0]+c[1]*c[1] > 2 {
				block := rapid.SampledFrom([]string{"stone", "slab", "water", "wall", "red_carpet"}).Draw(t, "block")
				boxes = append(boxes, built{block, [6]int32{c[0], 0, c[1], c[0], c[0] & 1, c[1]}})
			}
		}
		far := rapid.SampledFrom([]int32{-1, -32, -33, terrain.Edge - 200, 200 - terrain.Edge}).Draw(t, "origin")
		home, away := newSite(terrain.BlockPos{}, boxes...), newSite(terrain.BlockPos{X: far, Y: far, Z: far}, boxes...)
		for range 12 {
			controls := protocol.Controls{
				X: rapid.Int8().Draw(t, "x"), Z: rapid.Int8().Draw(t, "z"),
				Buttons: protocol.Buttons(rapid.IntRange(0, 11).Draw(t, "buttons")),
			}
			if a, b := home.run(25, controls), away.run(25, controls); a != b || a[1] < 0 {
				t.Fatalf("at the origin %v, and at %d %v", a, far, b)
			}
			box := PlayerSize.Box(home.body.Pos)
			around := box
			around.Min[1] -= int64(metre)
			home.mover.survey(home, &around, protocol.Vec{})
			for _, o := range home.mover.obstacles {
				if o.Overlaps(box) {
					t.Fatalf("%v is inside %v", box, o)
				}
			}
		}
	})
}

func TestEdgeOfTheWorldIsAWall(t *testing.T) {
	for _, sign := range []int32{-1, 1} {
		s := newSite(terrain.BlockPos{X: sign * (terrain.Edge - 3), Y: -terrain.Edge + 2})
		s.run(300, protocol.Toward(float64(sign), 0, 0))
		if at := s.body.Pos.Block(); at.X != sign*terrain.Edge || at.Y != -terrain.Edge {
			t.Errorf("it ended in %v", at)
		}
	}
}

func TestTheTraitAndNotTheShapeMakesABlockClimbable(t *testing.T) {
	blocks, err := terrain.Adopt([]terrain.BlockInfo{
		{Name: "vine", Shape: terrain.ShapePlant, Traits: terrain.Climbable},
		{Name: "painted_ladder", Shape: terrain.ShapeLadder},
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, b := range blocks {
		s := newSite(terrain.BlockPos{}, floor)
		for y := range int32(20) {
			s.Ground(terrain.CellPos{}).Set(terrain.BlockPos{Y: y}, b)
		}
		if at := s.run(240, protocol.Controls{Buttons: protocol.Jump}); at[1] > 3 != b.Has(terrain.Climbable) {
			t.Errorf("in %v, holding jump led to %v", b, at)
		}
	}
}

func TestStepOnGoesJustAsStepDoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		boxes, place := []built{floor}, rapid.Int32Range(-3, 3)
		kinds := rapid.SampledFrom([]string{"air", "stone", "slab", "water", "ladder", "wall", "red_carpet"})
		for _, block := range rapid.SliceOf(kinds).Draw(t, "blocks") {
			x, y, z := place.Draw(t, "x"), rapid.Int32Range(-1, 2).Draw(t, "y"), place.Draw(t, "z")
			boxes = append(boxes, built{block, [6]int32{x, y, z, x, y, z}})
		}
		s := newSite(terrain.BlockPos{}, boxes...)
		var quick Mover
		body := s.body
		for range 10 {
			way := rapid.Int8()
			buttons := protocol.Buttons(max(rapid.IntRange(-40, 31).Draw(t, "buttons"), 0))
			controls := protocol.Controls{X: way.Draw(t, "east"), Z: way.Draw(t, "south"), Buttons: buttons}
			s.run(90, controls)
			for range 90 {
				quick.StepOn(s, &body, PlayerSize, controls, 1)
			}
			if body != s.body {
				t.Fatalf("it came to %+v, and not to %+v", body, s.body)
			}
		}
	})
}

func TestWaitingKeepsAFallsSpeedAndNeedsNoGround(t *testing.T) {
	body := protocol.Body{Pos: protocol.Vec{1, 2, 3}, Velocity: protocol.Vec{400, -500, 600}}
	new(Mover).Step(nil, &body, PlayerSize, protocol.Controls{X: 127, Buttons: protocol.Wait}, 1)
	want := protocol.Body{Pos: protocol.Vec{1, 2, 3}, Velocity: protocol.Vec{1: -500}, Stance: protocol.Held}
	if body != want {
		t.Errorf("it is %+v", body)
	}
}

func TestBorderStopsEveryWayOfMovingAndLetsABodyBackIn(t *testing.T) {
	border := protocol.Border{X: 2, Z: -1, Radius: 3}
	rapid.Check(t, func(t *rapid.T) {
		plain, quick := newSite(terrain.BlockPos{}, floor), newSite(terrain.BlockPos{}, floor)
		plain.mover.Border, quick.mover.Border = border, border
		for range 4 {
			controls := protocol.Controls{
				X: rapid.Int8().Draw(t, "x"), Z: rapid.Int8().Draw(t, "z"),
				Buttons: protocol.Buttons(rapid.IntRange(0, int(protocol.Wait)-1).Draw(t, "buttons")),
			}
			for range 150 {
				plain.mover.Step(plain, &plain.body, PlayerSize, controls, 1)
				quick.mover.StepOn(quick, &quick.body, PlayerSize, controls, 1)
				if border.Excludes(plain.body.Pos.Block()) || quick.body != plain.body {
					t.Fatalf("the body is at %v, and with StepOn at %v", plain.body, quick.body)
				}
			}
		}
	})
	s := newSite(terrain.BlockPos{X: 9}, floor)
	s.mover.Border = border
	for _, want := range []struct {
		way float64
		x   protocol.Length
	}{{1, s.body.Pos[0]}, {-1, -protocol.Metre + PlayerSize.HalfWidth}} {
		for range 1000 {
			s.mover.Step(s, &s.body, PlayerSize, protocol.Toward(want.way, 0, 0), 1)
		}
		if s.body.Pos[0] != want.x {
			t.Errorf("going %g, it ends at %v", want.way, s.body.Pos.Metres())
		}
	}
}
