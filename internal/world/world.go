// Package world joins the engine to the built-in content.
//
//	w := world.New(sim.Config{Mode: game.Survival})
//	events := w.Apply(sim.Join{Name: "ada"})
package world

import (
	"terrace.example/terrace/internal/world/blocks"
	"terrace.example/terrace/internal/world/creatures"
	"terrace.example/terrace/internal/world/guide"
	"terrace.example/terrace/internal/world/items"
	"terrace.example/terrace/internal/world/sim"
)

// Content returns the built-in behaviours, creatures and guide.
func Content() sim.Content {
	return sim.Content{
		Behaviours: blocks.Behaviours(), Items: items.Behaviours(), Species: creatures.Table, Guide: guide.Lessons,
		Aims: creatures.Aims, Turf: creatures.Turf,
	}
}

// New returns an empty world with the built-in content, and with its mods loaded.
func New(config sim.Config) *sim.World { return sim.New(config, Content()) }
