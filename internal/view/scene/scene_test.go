package scene

import (
	"slices"
	"testing"

	"terrace.example/terrace/internal/view/mesh"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

// rig stands in for a client: it tells a builder of flat ground, on a manual clock.
type rig struct {
	*Builder
	t      *testing.T
	clock  *runtime.ManualClock
	ground terrain.Generator
	loader terrain.SurroundingsLoader
	// waiting is the wanted cells that have not arrived, and cells is those that have.
	waiting []terrain.CellPos
	cells   map[terrain.CellPos]*terrain.Cell
}

// newRig returns a builder that wants the cells around the origin, and has none of them.
func newRig(t *testing.T) *rig {
	ground, err := terrain.NewGenerator(terrain.Recipe{Generator: "flat"})
	if err != nil {
		t.Fatal(err)
	}
	r := &rig{t: t, clock: new(runtime.ManualClock), ground: ground, cells: map[terrain.CellPos]*terrain.Cell{}}
	rt := runtime.New(runtime.Config{Clock: r.clock})
	t.Cleanup(func() {
		if err := rt.Close(); err != nil {
			t.Error(err)
		}
	})
	r.Builder = NewBuilder(rt)
	r.Start(rt.NewLane())
	r.loader.View = terrain.View{Metres: 256, Detail: terrain.MinDetail}
	r.moveTo(terrain.BlockPos{})
	return r
}

func loadedRig(t *testing.T) *rig {
	r := newRig(t)
	r.deliver(anyCell)
	r.run()
	return r
}

func anyCell(terrain.CellPos) bool { return true }

func (r *rig) moveTo(viewer terrain.BlockPos) {
	for event := range r.loader.Update(viewer) {
		r.Wanted(event)
		if event.Kind == terrain.Load {
			r.waiting = append(r.waiting, event.Cell)
		} else {
			r.waiting = slices.DeleteFunc(r.waiting, func(pos terrain.CellPos) bool { return pos == event.Cell })
			delete(r.cells, event.Cell)
		}
	}
	r.Moved(viewer, r.loader.View, r.loader.Clipmap())
}

// deliver lets some of the waiting cells arrive.
func (r *rig) deliver(chosen func(terrain.CellPos) bool) {
	for _, pos := range r.waiting {
		if chosen(pos) {
			cell := new(terrain.Cell)
			r.ground.Generate(cell, pos)
			r.arrive(pos, cell)
		}
	}
	r.waiting = slices.DeleteFunc(r.waiting, chosen)
}

func (r *rig) arrive(pos terrain.CellPos, cell *terrain.Cell) {
	sky := new(terrain.Skylight)
	if pos.Y >= -1 { // the cell above it is all air
		*sky = terrain.OpenSky
	}
	r.cells[pos] = cell
	r.Arrived(pos, cell, sky, false)
}

// set edits one block.
func (r *rig) set(at terrain.BlockPos, block terrain.Block) {
	pos := at.Cell(0)
	cell := r.cells[pos].Clone()
	x, y, z := at.Local(0)
	cell.Set(x, y, z, block)
	r.cells[pos] = cell
	r.Edited(pos, cell)
}

// run does all the builder's work, and returns the scene that it ends with.
func (r *rig) run() *Scene {
	r.rt.RunAll()
	r.clock.Advance(sceneEvery)
	r.rt.RunAll()
	return r.Latest()
}

func (r *rig) meshesMade() int {
	for _, task := range r.rt.Stats().Tasks {
		if task.Name == "mesh a cell" {
			return int(task.Done)
		}
	}
	return 0
}

func (s *Scene) meshAt(pos terrain.CellPos) *mesh.Mesh {
	for _, cell := range s.Cells {
		if cell.Pos == pos {
			return cell.Mesh
		}
	}
	return nil
}

// covering returns the cells of a scene that have a block in them.
func (s *Scene) covering(at terrain.BlockPos) (found []terrain.CellPos) {
	for _, cell := range s.Cells {
		if at.Cell(cell.Pos.LOD) == cell.Pos {
			found = append(found, cell.Pos)
		}
	}
	return found
}

// wantGround checks that the ground within 150 m of a place is drawn exactly once.
func (r *rig) wantGround(s *Scene, around terrain.BlockPos) {
	r.t.Helper()
	for x := int32(-150); x <= 150; x += 25 {
		for z := int32(-150); z <= 150; z += 25 {
			at := terrain.BlockPos{X: around.X + x, Y: -1, Z: around.Z + z}
			if found := s.covering(at); len(found) != 1 {
				r.t.Fatalf("the ground at %v is drawn by %v", at, found)
			}
		}
	}
}

func named(t *testing.T, name string) terrain.Block {
	block, ok := terrain.BlockNamed(name)
	if !ok {
		t.Fatalf("there is no block %q", name)
	}
	return block
}

var underfoot = terrain.BlockPos{X: 5, Y: -1, Z: 5}

func TestSceneIsCompleteOnlyWhenEveryWantedCellIsMeshed(t *testing.T) {
	r := newRig(t)
	if r.Latest() != nil {
		t.Error("there is a scene before any work")
	}
	last := r.waiting[len(r.waiting)-1]
	r.deliver(func(pos terrain.CellPos) bool { return pos != last })
	if r.run().Complete {
		t.Error("it is complete with a cell still to come")
	}
	r.deliver(anyCell)
	s := r.run()
	if !s.Complete || s.View != r.loader.View {
		t.Errorf("complete is %v, for a view of %v", s.Complete, s.View)
	}
	r.wantGround(s, terrain.BlockPos{})
}

func TestFineCellsReplaceCoarseOnesWithNoGapOrOverlap(t *testing.T) {
	r := newRig(t)
	coarsest := r.loader.View.Coarsest()
	for level := int(coarsest); level >= 0; level-- {
		r.deliver(func(pos terrain.CellPos) bool { return int(pos.LOD) == level && pos.X < 0 })
		if s := r.run(); level < int(coarsest) {
			r.wantGround(s, terrain.BlockPos{})
		}
		r.deliver(func(pos terrain.CellPos) bool { return int(pos.LOD) == level })
		s := r.run()
		r.wantGround(s, terrain.BlockPos{})
		if got := s.covering(underfoot)[0].LOD; int(got) != level {
			t.Errorf("the ground underfoot is at level %d once level %d has come", got, level)
		}
	}
}

func TestCellWaitsForItsNeighboursAndIsMeshedOnce(t *testing.T) {
	atOnce, oneByOne := loadedRig(t), newRig(t)
	for len(oneByOne.waiting) > 0 {
		next := oneByOne.waiting[0]
		oneByOne.deliver(func(pos terrain.CellPos) bool { return pos == next })
		oneByOne.rt.RunAll()
	}
	if got, want := oneByOne.meshesMade(), atOnce.meshesMade(); got != want || want == 0 || want > len(atOnce.cells) {
		t.Errorf("%d cells took %d meshes one by one, and %d at once", len(atOnce.cells), got, want)
	}
}

func TestCapsCloseTheSidesWhereTheLevelChanges(t *testing.T) {
	s, capped := loadedRig(t).Latest(), 0
	for _, cell := range s.Cells {
		if cell.Pos != (terrain.BlockPos{X: cell.Pos.X * terrain.CellSize, Y: -1}).Cell(0) {
			continue
		}
		edge := s.meshAt(cell.Pos.Offset(1, 0, 0)) == nil
		if has := cell.Caps>>mesh.East&1 != 0; has != edge {
			t.Errorf("%v has caps %06b", cell.Pos, cell.Caps)
		}
		if edge {
			capped++
		}
	}
	if capped != 1 {
		t.Errorf("%d cells end the row of level 0", capped)
	}
}

func TestEditReplacesNearbyMeshesAndLeavesTheOldSceneAlone(t *testing.T) {
	r := loadedRig(t)
	before, pos := r.Latest(), underfoot.Cell(0)
	quads := slices.Clone(before.meshAt(pos).Quads)
	r.set(underfoot, terrain.Air)
	after := r.run()
	if len(after.meshAt(pos).Quads) <= len(quads) || !slices.Equal(before.meshAt(pos).Quads, quads) {
		t.Error("the hole is not in the new scene alone")
	}
	for _, cell := range before.Cells {
		if near := cell.Pos.LOD == 0 && cell.Pos.Within(1, pos); !near && after.meshAt(cell.Pos) != cell.Mesh {
			t.Errorf("%v was meshed again", cell.Pos)
		}
	}
}

// If one side of a border changed before the other, the player would see through the ground for a frame.
func TestCellsAroundAnEditChangeInOneScene(t *testing.T) {
	r, corner := loadedRig(t), terrain.BlockPos{Y: -1}
	before, seen := r.Latest(), map[*Scene]bool{}
	r.set(corner, terrain.Air)
	for r.rt.RunOne() {
		r.clock.Advance(mendWait / 50) // so that several scenes fall due, and all is meshed within mendWait
		seen[r.Latest()] = true
	}
	after := r.run()
	if beside := corner.Offset(-1, 0, 0).Cell(0); after.meshAt(beside) == before.meshAt(beside) {
		t.Error("the cell beside the edit was not meshed again")
	}
	for s := range seen {
		if !slices.Equal(s.Cells, before.Cells) && !slices.Equal(s.Cells, after.Cells) {
			t.Fatal("a scene has only some of the new meshes")
		}
	}
}

func TestEditDuringMeshingIsNotLost(t *testing.T) {
	hurried, patient := loadedRig(t), loadedRig(t)
	for _, at := range []terrain.BlockPos{underfoot, underfoot.Offset(3, 0, 0)} {
		hurried.set(at, terrain.Air)
		patient.set(at, terrain.Air)
		patient.run()
	}
	pos := underfoot.Cell(0)
	if !slices.Equal(hurried.run().meshAt(pos).Quads, patient.Latest().meshAt(pos).Quads) {
		t.Error("the mesh lacks the second edit")
	}
}

func TestEditsAreToldUpToABoundAndWholeCellsAreNot(t *testing.T) {
	r, brick := loadedRig(t), named(t, "brick")
	r.arrive(underfoot.Cell(0), terrain.NewCell(brick))
	r.set(underfoot, terrain.Air)
	if got, want := <-r.Edits(), (Edit{underfoot, brick, terrain.Air}); got != want || len(r.Edits()) != 0 {
		t.Errorf("got %v and %d more, want only %v", got, len(r.Edits()), want)
	}
	for i := range int32(2 * maxEdits) {
		r.set(terrain.BlockPos{X: i % 8, Y: 3, Z: i / 8}, brick)
	}
	if len(r.Edits()) != maxEdits {
		t.Errorf("%d edits are waiting", len(r.Edits()))
	}
}

func TestCellsLeftBehindAreDroppedEvenWhileBeingMeshed(t *testing.T) {
	r, far := loadedRig(t), terrain.BlockPos{X: 5000}
	r.set(underfoot, terrain.Air)
	r.moveTo(far)
	if s := r.run(); len(s.Cells) != 0 || s.Complete {
		t.Errorf("%d cells are drawn before any has come; complete is %v", len(s.Cells), s.Complete)
	}
	r.deliver(anyCell)
	s := r.run()
	r.wantGround(s, far)
	if !s.Complete || len(r.plots) != len(r.cells) || r.mending != 0 {
		t.Errorf("complete is %v, with %d plots for %d cells, and %d mending",
			s.Complete, len(r.plots), len(r.cells), r.mending)
	}
}

func TestDarkCaveIsMeshedOnlyWhileThePlayerIsOutOfTheDaylight(t *testing.T) {
	r, cave := loadedRig(t), terrain.BlockPos{X: 5, Y: -20, Z: 5}
	hollow := r.cells[cave.Cell(0)].Clone()
	x, y, z := cave.Local(0)
	hollow.Set(x, y, z, terrain.Air)
	r.arrive(cave.Cell(0), hollow)
	ceilings := func() int32 { return r.run().meshAt(cave.Cell(0)).Count(mesh.GroupFaces + int(mesh.Down)) }
	for _, step := range []struct {
		feet terrain.BlockPos
		want int32
	}{{terrain.BlockPos{}, 0}, {cave.Offset(0, -1, 0), 1}, {terrain.BlockPos{}, 0}} {
		r.moveTo(step.feet)
		r.deliver(anyCell)
		if got := ceilings(); got != step.want {
			t.Errorf("from %v the cave has %d ceilings", step.feet, got)
		}
	}
}

func TestLightIsFoundInTheScene(t *testing.T) {
	r, cave := loadedRig(t), terrain.BlockPos{X: 5, Y: -20, Z: 5}
	r.set(cave, terrain.Air)
	r.set(terrain.BlockPos{X: 30}, named(t, "lamp"))
	s := r.run()
	for at, want := range map[terrain.BlockPos][2]uint8{
		cave:      {0, 0},
		{X: 33}:   {terrain.MaxLight, terrain.MaxLight - 3},
		{X: 9000}: {terrain.MaxLight, 0},
	} {
		if sky, lamp := s.Light(at); [2]uint8{sky, lamp} != want {
			t.Errorf("%v has sky light %d and lamp light %d, want %v", at, sky, lamp, want)
		}
	}
}

func TestNearEditIsInASceneWithNoTimePassingAndIsMeshedOnce(t *testing.T) {
	r := loadedRig(t)
	for _, at := range []terrain.BlockPos{underfoot, underfoot.Offset(1, 0, 0)} {
		before, made := r.Latest().meshAt(at.Cell(0)), r.meshesMade()
		r.set(at, terrain.Air)
		r.rt.RunAll()
		if r.Latest().meshAt(at.Cell(0)) == before {
			t.Errorf("the edit at %v waits for a later scene", at)
		}
		r.Arrived(at.Cell(0), r.cells[at.Cell(0)], new(terrain.OpenSky), true)
		r.run()
		// Its light reaches the four columns at that corner, each of which has two cells of ground around it.
		if meshed := r.meshesMade() - made; meshed != 8 {
			t.Errorf("the edit at %v made %d meshes", at, meshed)
		}
	}
}
