package mods

// declaredCreatures is the kinds that mods have added.
type declaredCreatures struct{}

// creatureState is what they keep between calls.
type creatureState struct{}

// CreatureWorld is what they need of the simulation.
type CreatureWorld interface{}

// CreatureOrder adds, changes or removes a creature.
type CreatureOrder struct{}

func creatureAPI() subject { return subject{title: "Creatures"} }
