package client

import (
	"testing"

	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

func TestStepsIntoACellThatTheServerLacksAreWaitsUntilItHasIt(t *testing.T) {
	world := &cells{held: map[terrain.CellPos]*held{}}
	for pos := range terrain.SurroundingsIter(terrain.CellPos{}, 1) {
		world.put(&protocol.CellData{Pos: pos}, new(terrain.Cell))
	}
	start := protocol.Body{Pos: protocol.Standing(terrain.BlockPos{X: 30, Y: 9, Z: 9})}
	var s self
	s.adopt(&protocol.State{Body: start, Missing: protocol.Neighbour(terrain.CellPos{}, terrain.CellPos{X: 1})})
	fly := func(x float64) (metres float64, waits bool) {
		for range 100 {
			s.predict(world, protocol.Toward(x, 0, protocol.Fly))
		}
		return s.body.Pos[0].Metres(), s.steps[len(s.steps)-1].controls.Buttons&protocol.Wait != 0
	}
	if x, waits := fly(1); x > 32 || !waits {
		t.Errorf("it got to %g; waiting: %v", x, waits)
	}
	if x, waits := fly(-0.2); x > 31 || waits {
		t.Errorf("turning back, it got to %g; waiting: %v", x, waits)
	}
	s.missing = missing{}
	if x, waits := fly(1); x < 33 || waits {
		t.Errorf("with the cell there, it got to %g; waiting: %v", x, waits)
	}
}

func TestCellThatLacksAForgottenEditIsIncomplete(t *testing.T) {
	w := cells{held: map[terrain.CellPos]*held{}}
	w.change(&protocol.BlockChanged{Revision: 5, Block: terrain.Paint(0)})
	for range maxRecent {
		w.change(&protocol.BlockChanged{Revision: 6, At: terrain.BlockPos{X: 99}})
	}
	complete := func(revision protocol.Revision) bool {
		return w.put(&protocol.CellData{Revision: revision}, new(terrain.Cell))
	}
	if with, without, again := complete(5), complete(4), complete(4); !with || without || !again {
		t.Errorf("it is complete with the edit: %v, without: %v, and when asked for again: %v", with, without, again)
	}
}
