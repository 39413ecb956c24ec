package pathfind

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"terrace.example/terrace/internal/world/move"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// world is generated ground that a test may change, and that a body can move over.
type world struct {
	gen   terrain.Generator
	cells map[terrain.CellPos]*move.Ground
	// known, if set, is all that a search can see.
	known *terrain.Box
}

func newWorld(t testing.TB, generator string) *world {
	gen, err := terrain.NewGenerator(terrain.Recipe{Generator: generator, Seed: "42"})
	if err != nil {
		t.Fatal(err)
	}
	return &world{gen: gen, cells: map[terrain.CellPos]*move.Ground{}}
}

func (w *world) Ground(pos terrain.CellPos) *move.Ground {
	if w.cells[pos] == nil {
		cell := new(terrain.Cell)
		w.gen.Generate(cell, pos)
		w.cells[pos] = move.NewGround(cell)
	}
	return w.cells[pos]
}

func (w *world) block(p terrain.BlockPos) (terrain.Block, bool) {
	return w.Ground(p.Cell(0)).Cell().At(p.Local(0)), w.known == nil || w.known.Contains(p)
}

func at(x, y, z int32) terrain.BlockPos { return terrain.BlockPos{X: x, Y: y, Z: z} }

// fill takes lines of "X1 Y1 Z1 X2 Y2 Z2 BLOCK", with semicolons between.
func (w *world) fill(lines string) {
	for line := range strings.SplitSeq(lines, ";") {
		var low, high terrain.BlockPos
		var name string
		_, err := fmt.Sscan(line, &low.X, &low.Y, &low.Z, &high.X, &high.Y, &high.Z, &name)
		block, ok := terrain.BlockNamed(name)
		if err != nil || !ok {
			panic(line)
		}
		for p := low; p.X <= high.X; p.X++ {
			for p.Y = low.Y; p.Y <= high.Y; p.Y++ {
				for p.Z = low.Z; p.Z <= high.Z; p.Z++ {
					w.Ground(p.Cell(0)).Set(p, block)
				}
			}
		}
	}
}

func always() bool { return true }

// follow moves a body along a walk, with a number of steps between turns of the controls.
func (w *world) follow(walk *Walk, body *protocol.Body, steps func() int) error {
	var mover move.Mover
	left, idle := walk.Left(), 0
	for !walk.Ended(body) {
		controls := walk.Controls(body)
		for range steps() {
			mover.Step(w, body, move.PlayerSize, controls, 1)
			idle++
		}
		if walk.Left() < left {
			left, idle = walk.Left(), 0
		}
		if walk.Strayed(body) || idle > 3*protocol.StepsPerSecond {
			from, to := walk.stops[max(walk.next-1, 0)].feet, walk.stops[walk.next].feet
			return fmt.Errorf("the body is at %v, between %v and %v", body.Pos.Metres(), from.Metres(), to.Metres())
		}
	}
	return nil
}

// corridor is one block wide and too high to leave, along X from 0 to 9.
const corridor = "-1 -12 -1 10 12 1 stone; 0 0 0 9 12 0 air; "

func TestRoutesTakeWhatABodyCanAndNoMore(t *testing.T) {
	for _, c := range []struct {
		name, blocks string
		goal         terrain.BlockPos
		refusal      string
	}{
		{"slab", corridor + "4 0 0 4 0 0 slab; 0 3 0 9 3 0 stone", at(9, 0, 0), ""},
		{"onto a slab", corridor + "4 0 0 4 0 0 slab", at(4, 0, 0), ""},
		{"above a slab", corridor + "4 0 0 4 0 0 slab", at(4, 1, 0), ""},
		{"jump", corridor + "4 0 0 9 0 0 stone", at(9, 1, 0), ""},
		{"jump with no headroom", corridor + "4 0 0 9 0 0 stone; 3 2 0 3 2 0 stone", at(9, 1, 0), "no way"},
		{"a block and a slab", corridor + "4 0 0 4 0 0 stone; 4 1 0 4 1 0 slab", at(9, 0, 0), "no way"},
		{"two blocks", corridor + "4 0 0 4 1 0 stone", at(9, 0, 0), "no way"},
		{"low door", corridor + "4 1 0 4 12 0 stone", at(9, 0, 0), "no way"},
		{"safe drop", corridor + "4 -3 0 9 -1 0 air", at(9, -3, 0), ""},
		{"harmful drop", corridor + "4 -4 0 9 -1 0 air", at(9, -4, 0), "no way"},
		{"dive", corridor + "4 -9 0 9 -1 0 air; 4 -11 0 6 -10 0 water", at(9, -9, 0), ""},
		{"ladder", corridor + "4 0 0 9 3 0 stone; 3 0 0 3 3 0 ladder", at(9, 4, 0), ""},
		{"gap of one", corridor + "4 -9 0 4 -1 0 air; 6 -9 0 6 -1 0 air", at(9, 0, 0), ""},
		{"gap of two", corridor + "4 -9 0 5 -1 0 air", at(9, 0, 0), "no way"},
		{"pool", corridor + "2 -4 0 7 -1 0 water", at(9, 0, 0), ""},
		{"sump", corridor + "2 -4 0 7 -1 0 water; 4 -2 0 5 12 0 stone", at(9, 0, 0), ""},
		{"bed of a pool", corridor + "2 -4 0 7 -1 0 water", at(5, -4, 0), ""},
		{"fence", corridor + "4 0 0 4 0 0 fence:to_north,to_south", at(9, 0, 0), "no way"},
		{"wall", corridor + "4 0 0 4 0 0 wall:to_north,to_south", at(9, 0, 0), "no way"},
		{"shut gate", corridor + "4 0 0 4 0 0 gate:east", at(9, 0, 0), "no way"},
		{"open gate", corridor + "4 0 0 4 0 0 gate:east,open; 4 2 0 4 2 0 stone", at(9, 0, 0), ""},
		{"fence under a beam", corridor + "4 -1 0 4 -1 0 fence; 4 2 0 4 12 0 stone", at(9, 0, 0), "no way"},
		{"pane", corridor + "4 0 0 4 1 0 pane:to_north,to_south", at(9, 0, 0), "no way"},
		{"shut door", corridor + "4 0 0 4 1 0 door:east", at(9, 0, 0), "no way"},
		{"open doors", corridor + "4 0 0 4 1 0 door:east,open; 6 0 0 6 1 0 door:west,open,right", at(9, 0, 0), ""},
		{"open trapdoor", corridor + "4 0 0 4 1 0 trapdoor:north,open", at(9, 0, 0), ""},
		{"shut trapdoor", corridor + "3 -9 0 6 -1 0 air; 3 -1 0 6 -1 0 trapdoor:upper", at(9, 0, 0), ""},
		{
			"thin things under a low roof", corridor + "0 2 0 9 2 0 stone; 1 0 0 2 0 0 red_carpet; " +
				"3 0 0 3 0 0 plate; 4 0 0 5 0 0 rail; 6 0 0 6 0 0 snow_layer:2; 9 0 0 9 0 0 red_carpet",
			at(9, 0, 0), "",
		},
		{"drifts", corridor + "3 0 0 3 0 0 snow_layer:4; 4 0 0 5 0 0 snow_layer:7", at(9, 0, 0), ""},
		{
			"stairs", corridor + "3 0 0 3 0 0 stairs:east; 4 0 0 9 0 0 stairs:upper; " +
				"4 1 0 4 1 0 stairs:east,outer_left; 5 1 0 9 1 0 stone; 5 2 0 9 2 0 stairs:west,inner_right",
			at(9, 3, 0), "",
		},
		{"vine", corridor + "4 0 0 9 3 0 stone; 3 0 0 3 3 0 vine:to_east", at(9, 4, 0), ""},
		{"lava", corridor + "3 -1 0 5 -1 0 lava", at(9, 0, 0), "no way"},
		{"film of lava", corridor + "4 0 0 4 0 0 lava:1", at(9, 0, 0), "no way"},
		{"dive into lava", corridor + "4 -9 0 9 -1 0 air; 4 -11 0 6 -10 0 lava", at(9, -9, 0), "no way"},
		{"out of lava", corridor + "0 0 0 2 0 0 lava:1", at(9, 0, 0), ""},
		{"corners", "-1 0 -1 2 4 2 stone; 0 0 0 0 4 0 air; 1 0 1 1 4 1 air", at(1, 0, 1), "no way"},
		{
			"corners of pits", "-3 -9 -3 4 -1 4 air; 0 -9 0 0 -1 0 stone; 1 -9 1 1 -1 1 stone",
			at(1, 0, 1), "no way",
		},
		{"in a wall", corridor + "4 1 0 4 1 0 stone", at(4, 0, 0), "no room"},
		{"in the air", corridor + "4 0 0 4 0 0 air", at(4, 2, 0), "nothing to stand on"},
		{"sealed in the open", "4 0 4 6 3 6 glass; 5 0 5 5 1 5 air", at(5, 0, 5), fmt.Sprint(maxPlaces)},
	} {
		t.Run(c.name, func(t *testing.T) {
			w := newWorld(t, "flat")
			w.fill(c.blocks)
			for steps := 1; steps <= protocol.StepsPerTick; steps++ {
				body := protocol.Body{Pos: protocol.Standing(at(0, 0, 0))}
				walk, err := Find(w.block, body.Pos, Goal{At: c.goal}, always)
				if c.refusal != "" {
					if err == nil || !strings.Contains(err.Error(), c.refusal) {
						t.Errorf("got %v, want %q", err, c.refusal)
					}
					return
				}
				if err == nil {
					err = w.follow(walk, &body, func() int { return steps })
				}
				if err != nil || (Goal{At: c.goal}).Distance(body.Pos) > 0.2 {
					t.Errorf("steered every %d steps, it ends at %v: %v", steps, body.Pos.Metres(), err)
				}
			}
		})
	}
}

func TestEveryRouteOverRoughGroundCanBeWalked(t *testing.T) {
	hills, found := newWorld(t, "hills"), 0
	for seed := range uint64(120) {
		random := rand.New(rand.NewPCG(seed, 0))
		w, from, goal := hills, at(0, 0, 0), Goal{AnyHeight: true}
		if seed%3 == 0 {
			from, _ = w.gen.Spawn()
			goal.At = at(from.X+random.Int32N(81)-40, 0, from.Z+random.Int32N(81)-40)
		} else {
			w, goal.At = newWorld(t, "flat"), at(-15, 0, -15)
			w.fill("-16 -8 -16 1 8 1 stone; -15 0 -15 0 8 0 air")
			for range 150 {
				x, y, z := -1-random.IntN(15), random.IntN(3), -random.IntN(16)
				kinds := []string{
					"%d 0 %[3]d %[1]d %d %d stone",
					"%d %d %d %[1]d %d %d slab",
					"%d -6 %[3]d %[1]d -1 %[3]d air",
					"%d -2 %[3]d %[1]d -1 %[3]d water",
				}
				w.fill(fmt.Sprintf(kinds[random.IntN(len(kinds))], x, y, z))
			}
		}
		body := protocol.Body{Pos: protocol.Standing(from)}
		walk, err := Find(w.block, body.Pos, goal, always)
		if err != nil {
			continue
		}
		found++
		if err := w.follow(walk, &body, func() int { return 1 + random.IntN(protocol.StepsPerTick) }); err != nil {
			t.Errorf("seed %d: %v", seed, err)
		}
	}
	if found < 60 {
		t.Errorf("only %d routes were found", found)
	}
}

func TestEveryRouteAmongShapesCanBeWalked(t *testing.T) {
	shapes := []string{
		"fence", "fence:to_east,to_west", "fence:to_north,to_south", "wall", "wall:to_north,to_east", "gate",
		"gate:open", "pane:to_east,to_west", "red_carpet", "snow_layer:3", "snow_layer:7", "stairs", "stairs:east",
		"stairs:west,upper", "trapdoor", "trapdoor:open", "lantern", "pot", "red_bed", "slab", "stone", "stone",
	}
	found := 0
	for seed := range uint64(200) {
		random, w := rand.New(rand.NewPCG(seed, 1)), newWorld(t, "flat")
		w.fill("-16 -8 -16 1 8 1 stone; -15 0 -15 0 8 0 air")
		for range 220 {
			x, y, z := -1-random.IntN(14), random.IntN(5)/4, -random.IntN(16)
			w.fill(fmt.Sprintf("%d %d %d %[1]d %d %d %s", x, y, z, shapes[random.IntN(len(shapes))]))
		}
		body := protocol.Body{Pos: protocol.Standing(at(0, 0, 0))}
		walk, err := Find(w.block, body.Pos, Goal{At: at(-15, 0, -15), AnyHeight: true}, always)
		if err != nil {
			continue
		}
		found++
		if err := w.follow(walk, &body, func() int { return 1 + random.IntN(protocol.StepsPerTick) }); err != nil {
			t.Errorf("seed %d: %v", seed, err)
		}
	}
	if found < 150 {
		t.Errorf("only %d routes were found", found)
	}
}

func TestWalkNoticesAChangeAhead(t *testing.T) {
	for change, holds := range map[string]bool{
		"5 0 0 5 1 0 stone": false,
		"5 -9 0 6 -1 0 air": false,
		"5 0 0 5 0 0 tuft":  true,
		"5 0 2 5 3 2 stone": true,
	} {
		w := newWorld(t, "flat")
		walk, err := Find(w.block, protocol.Standing(at(0, 0, 0)), Goal{At: at(9, 0, 0)}, always)
		w.fill(change)
		if err != nil || walk.Holds(w.block) != holds {
			t.Errorf("after %s it should hold: %v (%v)", change, holds, err)
		}
	}
}

func TestSearchStopsAtTheEdgeOfWhatIsKnown(t *testing.T) {
	w, feet := newWorld(t, "flat"), protocol.Standing(at(0, 0, 0))
	w.known = &terrain.Box{Min: at(-20, -20, -20), Max: at(20, 20, 20)}
	walk, err := Find(w.block, feet, Goal{At: at(200, 0, 0)}, always)
	if err != nil || !walk.Partial || walk.stops[walk.Left()-1].feet.Block().X < 18 {
		t.Errorf("toward a far goal: %+v, %v", walk, err)
	}
	var none *NoWay
	if _, err := Find(w.block, feet, Goal{At: at(0, 500, 0)}, always); !errors.As(err, &none) || !none.Unseen {
		t.Errorf("toward the sky: %v", err)
	}
	never := func() bool { return false }
	if _, err := Find(w.block, feet, Goal{At: at(9, 0, 0)}, never); !errors.Is(err, errAbandoned) {
		t.Errorf("unwanted: %v", err)
	}
}

func TestRouteGivesLavaAWideBerth(t *testing.T) {
	w := newWorld(t, "flat")
	w.fill("4 -1 -2 6 -1 2 lava")
	walk, err := Find(w.block, protocol.Standing(at(0, 0, 0)), Goal{At: at(10, 0, 0)}, always)
	if err != nil {
		t.Fatal(err)
	}
	for _, feet := range walk.Places() {
		if p := feet.Block(); p.X >= 4 && p.X <= 6 && max(p.Z, -p.Z) <= 3 {
			t.Errorf("it goes by way of %v", p)
		}
	}
}

func TestRouteOverAFenceIsHalfABlockAboveIt(t *testing.T) {
	for blocks, height := range map[string]protocol.Length{
		"3 0 0 3 0 0 slab; 4 0 0 4 0 0 fence":                  3 * metre / 2,
		"2 0 0 2 0 0 stone; 3 0 0 6 0 0 fence:to_east,to_west": 3 * metre / 2,
		"4 -1 0 4 -1 0 fence; 4 0 0 4 0 0 red_carpet":          metre / 2,
	} {
		w := newWorld(t, "flat")
		w.fill(corridor + blocks)
		walk, err := Find(w.block, protocol.Standing(at(0, 0, 0)), Goal{At: at(9, 0, 0)}, always)
		if err != nil {
			t.Fatalf("%s: %v", blocks, err)
		}
		if want := raised(protocol.Standing(at(4, 0, 0)), height); !slices.Contains(walk.Places(), want) {
			t.Errorf("%s: the route misses %v", blocks, want.Metres())
		}
	}
}
