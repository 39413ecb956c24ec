package replay

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"testing"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/world"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

func TestCreaturesThatAppearBreedAndHuntReplayAlike(t *testing.T) {
	recipe := terrain.Recipe{Generator: "hills", Seed: "42", Version: 1}
	gen, err := terrain.NewGenerator(recipe)
	if err != nil {
		t.Fatal(err)
	}
	spawn, _ := gen.Spawn()
	config := sim.Config{Mode: game.Survival, Options: sim.Options{MaxMobs: 50}}
	var file bytes.Buffer
	var failure error
	w, writer := world.New(config), Start(Outputs{Replay: &file}, recipe, config, func(err error) { failure = err })
	var apply func(c sim.Command)
	apply = func(c sim.Command) {
		events := slices.Clone(w.Apply(c))
		writer.Add(w, c, events)
		for _, e := range events {
			if e.Kind == sim.Wanted {
				cell := new(terrain.Cell)
				gen.Generate(cell, e.Cell)
				apply(sim.Arrive{Cell: e.Cell, Blocks: cell.Pack()})
			}
		}
	}

	here := protocol.Standing(spawn)
	apply(sim.SetTime{DayTick: protocol.DayTicks * 4 / 5}) // fifteen seconds before dusk
	apply(sim.Join{Name: "ada", Privileges: protocol.MayBuild, Body: protocol.Body{Pos: here}})
	apply(sim.Give{ID: 1, Item: "grain", Count: 3})
	for _, kind := range []string{"cow", "cow"} {
		apply(sim.Summon{Kind: kind, At: here})
		apply(sim.Act{By: 1, Act: protocol.Act{Deed: protocol.Tend, Target: w.NewestID()}})
	}
	apply(sim.Summon{Kind: "prowler", At: protocol.Standing(spawn.Offset(12, 3, 5))})
	for w.Tick() < 30*protocol.TicksPerSecond {
		apply(sim.Slice{})
	}
	writer.End(w)
	if err := errors.Join(writer.Close(context.Background()), failure); err != nil {
		t.Fatal(err)
	}

	bred := slices.ContainsFunc(w.Entities(), func(e *sim.Entity) bool { return w.Guise(e)&protocol.Young != 0 })
	if health := w.Entities()[0].Player.Vitals().Health; !bred || len(w.Entities()) < 12 || health == game.MaxHealth {
		t.Errorf("bred: %v; there are %d entities, and the player has %d health", bred, len(w.Entities()), health)
	}
	if r, _, err := replay(file.Bytes()); err != nil || !r.Verified || !r.Complete {
		t.Errorf("got %+v, %v", r, err)
	}
}
