package gauntlet_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"terrace.example/terrace/internal/bots/pathfind"
	"terrace.example/terrace/internal/land/gauntlet"
	"terrace.example/terrace/internal/testkit/golden"
	"terrace.example/terrace/internal/world"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// scripts has one for each room. Places are counted from the room's origin.
//
//	join NAME [X Y Z]               at the room's start, unless a place is given
//	hold NAME DX DZ [jump|sneak]    until the next hold
//	wait TICKS                      and then print everyone
//	edit NAME X Y Z BLOCK
//	withhold X Y Z, supply          keep a block's cell from arriving, and let it
//	route NAME X Y Z                walk there by A*
var scripts = map[string]string{
	"hub": "join a; wait 2; hold a 1 0; wait 20; hold a 1 1; wait 20; hold a 0 0 jump; wait 6; hold a 0 0; wait 20",
	"steps": "join a; hold a 1 0; wait 20; wait 30; hold a 1 0 jump; wait 60; " +
		"hold a 0 0; wait 20; hold a 0 1 sneak; wait 60",
	"shaft": "join a 0 0 4; wait 10; wait 10; wait 30; join b; route b 8 -9 0",
	"water": "join a; hold a -1 0; wait 30; hold a 0 0; wait 100; " +
		"hold a 0 0 jump; wait 60; hold a -1 0 jump; wait 60; hold a 0 0; wait 20",
	"border": "join a; hold a -1 -1; wait 30; hold a 0 0; wait 10; " +
		"edit a -1 -1 1 brick; edit a 1 -1 -1 glass; edit a -1 -2 -1 air; edit a 0 0 -2 lamp; route a -6 0 -6",
	"ledge": "withhold 0 -1 0; join a; hold a 1 0; wait 30; hold a 1 0 jump; wait 40; hold a 0 0; supply; wait 30",
	"contest": "join a 2 0 0; join b -2 0 0; wait 1; " +
		"edit a 0 1 0 air; edit b 0 1 0 air; edit b 0 1 0 brick; edit a 0 1 0 glass; edit a -2 0 0 glass",
	"crowd": "join a; join b 3 0 4; join c 2 0 4; join d 1 0 4; join e 3 0 2; " +
		"hold a 1 0; hold b 1 0; hold c 1 0; hold d 1 0; hold e 1 0; wait 20; wait 60",
	"maze": "join a; route a 13 0 1; route a 8 0 7; route a 7 0 8",
}

type walker struct {
	*sim.Entity
	controls protocol.Controls
}

type walk struct {
	room     gauntlet.Room
	world    *sim.World
	gen      terrain.Generator
	cells    map[terrain.CellPos]*terrain.Cell
	walkers  []*walker
	withheld []terrain.CellPos
	out      strings.Builder
}

func (w *walk) print(format string, args ...any) { fmt.Fprintf(&w.out, format+"\n", args...) }

func (w *walk) cell(pos terrain.CellPos) *terrain.Cell {
	if w.cells[pos] == nil {
		w.cells[pos] = new(terrain.Cell)
		w.gen.Generate(w.cells[pos], pos)
	}
	return w.cells[pos]
}

func (w *walk) apply(command sim.Command) {
	for _, e := range slices.Clone(w.world.Apply(command)) {
		switch {
		case e.Kind == sim.Wanted && !slices.Contains(w.withheld, e.Cell):
			w.apply(sim.Arrive{Cell: e.Cell, Blocks: w.cell(e.Cell).Pack()})
		case e.Kind == sim.Added:
			w.walkers = append(w.walkers, &walker{Entity: e.Entity})
		case e.Kind == sim.Refused:
			w.print("    refused: %s", e.Reason)
		case e.Kind == sim.Changed:
			_ = e.Change.Apply(w.cell(e.Change.At.Cell(0)))
			w.print("    %v becomes %v at %v in the world", e.Change.Before, e.Change.After, e.Change.At)
		}
	}
}

func (w *walk) tick() {
	for _, p := range w.walkers {
		w.apply(&sim.Steer{ID: p.ID, Input: &protocol.Input{
			Epoch: p.Player.Epoch, Step: p.Player.Step + protocol.StepsPerTick,
			Runs: []protocol.Run{{Steps: protocol.StepsPerTick, Controls: p.controls}},
		}})
	}
	w.apply(sim.Refill{Steps: protocol.StepsPerTick})
	w.apply(sim.Slice{})
}

func (w *walk) show() {
	for _, p := range w.walkers {
		pos, stance := p.Body.Pos.Metres(), ""
		for bit, name := range []string{"on ground", "flying", "sneaking", "swimming", "held", "climbing"} {
			if p.Body.Stance>>bit&1 != 0 {
				stance += ", " + name
			}
		}
		o := w.room.Origin
		w.print("    %s is at %.2f %.2f %.2f%s",
			p.Name, pos[0]-float64(o[0]), pos[1]-float64(o[1]), pos[2]-float64(o[2]), stance)
	}
}

func number(word string) int32 {
	n, _ := strconv.Atoi(word)
	return int32(n)
}

func (w *walk) place(p gauntlet.Place) terrain.BlockPos {
	p = w.room.World(p)
	return terrain.BlockPos{X: p[0], Y: p[1], Z: p[2]}
}

func (w *walk) at(words []string) terrain.BlockPos {
	return w.place(gauntlet.Place{number(words[0]), number(words[1]), number(words[2])})
}

func (w *walk) route(p *walker, to terrain.BlockPos) {
	blocks := func(at terrain.BlockPos) (terrain.Block, bool) { return w.cell(at.Cell(0)).At(at.Local(0)), true }
	w.tick()
	way, err := pathfind.Find(blocks, p.Body.Pos, pathfind.Goal{At: to}, func() bool { return true })
	if err != nil {
		w.print("    %v", err)
		return
	}
	for ticks := 0; !way.Ended(&p.Body) && ticks < 2000; ticks++ {
		p.controls = way.Controls(&p.Body)
		w.tick()
	}
	p.controls = protocol.Controls{}
	// Steering uses floating point, whose last digits differ between processors.
	w.print("    %s went by %d places to %v in the world", p.Name, len(way.Places()), p.Body.Pos.Block())
}

func (w *walk) step(verb string, words []string) {
	var p *walker
	for _, other := range w.walkers {
		if len(words) > 0 && other.Name == words[0] {
			p = other
		}
	}
	switch verb {
	case "join":
		at := w.place(w.room.Start)
		if len(words) > 1 {
			at = w.at(words[1:])
		}
		body := protocol.Body{Pos: protocol.Standing(at)}
		w.apply(sim.Join{Name: words[0], Privileges: protocol.MayBuild, Body: body})
	case "hold":
		buttons := map[string]protocol.Buttons{"jump": protocol.Jump, "sneak": protocol.Sneak}[words[len(words)-1]]
		p.controls = protocol.Toward(float64(number(words[1])), float64(number(words[2])), buttons)
	case "wait":
		for range number(words[0]) {
			w.tick()
		}
		w.show()
	case "edit":
		w.apply(sim.Edit{By: p.ID, Edit: protocol.Edit{At: w.at(words[1:]), Block: words[4]}})
	case "withhold":
		w.withheld = append(w.withheld, w.at(words).Cell(0))
	case "supply":
		for _, pos := range w.withheld {
			w.apply(sim.Arrive{Cell: pos, Blocks: w.cell(pos).Pack()})
		}
	case "route":
		w.route(p, w.at(words[1:]))
	}
}

func TestWalks(t *testing.T) {
	gen, err := terrain.NewGenerator(terrain.Recipe{Generator: "gauntlet"})
	if err != nil {
		t.Fatal(err)
	}
	for id, room := range gauntlet.Rooms {
		t.Run(room.Name, func(t *testing.T) {
			w := &walk{room: room, world: world.New(sim.Config{}), gen: gen, cells: map[terrain.CellPos]*terrain.Cell{}}
			w.print("room %d, at %v: %s\n", id, room.Origin, room.Holds)
			if scripts[room.Name] == "" {
				t.Fatal("the room has no script")
			}
			for line := range strings.SplitSeq(scripts[room.Name], "; ") {
				w.print("%s", line)
				words := strings.Fields(line)
				w.step(words[0], words[1:])
			}
			golden.Check(t, filepath.Join("testdata", fmt.Sprintf("%d-%s.txt", id, room.Name)), w.out.String())
		})
	}
}

func TestDocsListTheRooms(t *testing.T) {
	text := "| id | room | start | goal | what is in it |\n|---|---|---|---|---|\n"
	for id, room := range gauntlet.Rooms {
		w := walk{room: room}
		text += fmt.Sprintf("| %d | %s | %v | %v | %s |\n",
			id, room.Name, w.place(room.Start), w.place(room.Goal), room.Holds)
	}
	golden.CheckSection(t, "../../../docs/testing.md", text)
}
