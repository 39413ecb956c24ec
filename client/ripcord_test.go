package client

import (
	"testing"

	"terrace.example/terrace/game"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// atALedge returns a client that wears a glider, and stands 2 m short of a drop of some blocks to the east.
func atALedge(drop int) *Client {
	c := &Client{cells: cells{held: map[terrain.CellPos]*held{}}}
	stone, _ := terrain.BlockNamed("stone")
	for pos := range terrain.SurroundingsIter(terrain.CellPos{}, 1) {
		var solid terrain.Mask
		cell := new(terrain.Cell)
		for x, top := range map[[2]int32]int32{{-32, 1}: 20, {2, 63}: int32(20 - drop)} {
			low, high := terrain.BlockPos{X: x[0], Y: -32}, terrain.BlockPos{X: x[1], Y: top - 1, Z: 31}
			terrain.BoxOf(low, high).Mask(&solid, pos)
			cell.Fill(&solid, stone)
		}
		c.cells.put(&protocol.CellData{Pos: pos}, cell)
	}
	c.play.vitals = unharmed
	c.play.belongings.Outfit[game.BackSlot-game.HeadSlot] = game.Stack{Item: "glider", Count: 1}
	c.self.look.Yaw = protocol.AngleOf(90)
	start := protocol.Standing(terrain.BlockPos{Y: 20, Z: 9})
	c.self.adopt(&protocol.State{Body: protocol.Body{Pos: start, Stance: protocol.OnGround}})
	return c
}

func TestGliderOpensForAFallAndNotForAHop(t *testing.T) {
	holding := func(int) bool { return true }
	tapping := func(step int) bool { return step%16 < 8 }
	for name, c := range map[string]struct {
		drop  int
		jump  func(step int) bool
		opens bool
	}{
		"holding Jump on the level":      {0, holding, false},
		"holding it down a bank":         {4, holding, false},
		"tapping it on the level":        {0, tapping, false},
		"tapping it down a step":         {1, tapping, false},
		"falling without it":             {30, func(int) bool { return false }, false},
		"holding it off a cliff":         {30, holding, true},
		"tapping it off a cliff":         {30, tapping, true},
		"one tap in the fall":            {30, func(step int) bool { return step == 150 }, true},
		"a second tap that comes early":  {30, func(step int) bool { return step == 40 || step == 50 }, true},
		"one tap before the edge, alone": {30, func(step int) bool { return step == 40 }, false},
	} {
		player, opened := atALedge(c.drop), false
		for step := range 240 {
			player.self.controls = protocol.Toward(1, 0, protocol.Sprint)
			if c.jump(step) {
				player.self.controls.Buttons |= protocol.Jump
			}
			player.self.predict(&player.cells, player.nextControls())
			opened = opened || player.self.body.Ride == protocol.OnGlider
		}
		if opened != c.opens {
			t.Errorf("%s: opened %v, and ended as %+v", name, opened, player.self.body)
		}
	}
}

func TestOnlyAPressOfSneakClosesAGlider(t *testing.T) {
	var r ripcord
	body := protocol.Body{Velocity: protocol.Vec{0, -1, 0}}
	r.follow(&body, protocol.Sneak|protocol.Jump)
	body.Ride = protocol.OnGlider
	for i, keys := range []protocol.Buttons{protocol.Sneak, 0, protocol.Jump, protocol.Sneak} {
		if open := r.follow(&body, keys); open != (i < 3) {
			t.Errorf("at step %d it is open: %v", i, open)
		}
	}
}

func TestSneakThatLeavesABoatDoesNotGoOnToDive(t *testing.T) {
	c := atALedge(0)
	for i, step := range []struct {
		ride       protocol.Ride
		keys, want protocol.Buttons
	}{
		{protocol.InBoat, protocol.Sneak, protocol.Sneak},
		{protocol.OnFoot, protocol.Sneak, 0},
		{protocol.OnFoot, 0, 0},
		{protocol.OnFoot, protocol.Sneak, protocol.Sneak},
	} {
		c.self.body.Ride, c.self.controls.Buttons = step.ride, step.keys
		if got := c.nextControls().Buttons; got != step.want {
			t.Errorf("step %d has the keys %v; want %v", i, got, step.want)
		}
	}
}
