package game

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"terrace.example/terrace/terrain"
)

// AddedBlock is a block that a mod adds. It is an item too.
type AddedBlock struct {
	// A Colour of zero is the mean of the top's texture.
	terrain.Definition
	Digging
	// Textures are PNGs for the top, the walls and the bottom. One that is missing is the same as the
	// first that is not; with none, the block is drawn in its colour.
	Textures [3][]byte

	// Form, Facing and Traits are as in a [terrain.Design]. A Form takes the place of the Shape.
	Form   string
	Facing bool
	Traits terrain.Traits
	// States, if there are any, take the place of the Light, the Colour and the Textures.
	States []AddedState
	// Icon, Groups and Fuel are its item's Texture, Groups and Fuel. With no Fuel, it burns as its material does.
	Icon   []byte
	Groups []string
	Fuel   uint8
}

// AddedState is how an [AddedBlock] looks in one variant, and what it gives.
type AddedState struct {
	// A Colour of zero is the mean of the first texture.
	terrain.Variant
	// Textures are as those of the block, and then a PNG for its front.
	Textures [4][]byte
	// Drops, unless it is nil, takes the place of what the block Gives.
	Drops []Drop
}

// Texture returns the PNG for one of the three sides, or nil.
func (b *AddedBlock) Texture(side int) []byte {
	for _, png := range append([][]byte{b.Textures[side]}, b.Textures[:]...) {
		if len(png) > 0 {
			return png
		}
	}
	return nil
}

// states returns a copy of the block's states, of which there is at least one.
func (b *AddedBlock) states() []AddedState {
	if len(b.States) > 0 {
		return slices.Clone(b.States)
	}
	only := AddedState{Variant: terrain.Variant{Light: b.Light, Colour: b.Colour}}
	copy(only.Textures[:], b.Textures[:])
	return []AddedState{only}
}

func (b *AddedBlock) design() terrain.Design {
	d := b.Design()
	if b.Form != "" {
		d.Form = b.Form
	}
	d.Facing, d.Traits, d.Variants = b.Facing, b.Traits, nil
	for _, state := range b.states() {
		d.Variants = append(d.Variants, state.Variant)
	}
	return d
}

// check returns how many rows of the block table it takes, or what is wrong with all but its name and its textures.
func (b *AddedBlock) check() (rows int, err error) {
	switch {
	case b.Needs > Star:
		return 0, errors.New("a block needs a tool of wood, stone, iron, diamond or star, or none")
	case len(strings.TrimPrefix(b.Gives, terrain.OwnPrefix)) > MaxItemName:
		return 0, b.givesNoItem(b.Gives)
	case b.Form == "":
		if err := b.Check(); err != nil {
			return 0, err
		}
	}
	for _, state := range b.States {
		if err := checkDrops(state.Drops); err != nil {
			return 0, err
		}
	}
	d := b.design()
	return d.Check()
}

func (b *AddedBlock) givesNoItem(name string) error {
	return fmt.Errorf("the block %s gives %.40q, which is no item", b.Name, name)
}

// setStates also has the fields that the states take the place of describe the first, for those who read only them.
func (b *AddedBlock) setStates(states []AddedState) {
	b.Light, b.Colour, b.Textures = states[0].Light, states[0].Colour, [3][]byte(states[0].Textures[:])
	if len(b.States) > 0 {
		b.States = states
	}
	if b.Form == "" {
		return
	}
	b.Shape = terrain.ShapeCube
	for _, shape := range []terrain.Shape{terrain.ShapePane, terrain.ShapePlant, terrain.ShapeSlab} {
		if (terrain.Definition{Shape: shape}).Design().Form == b.Form {
			b.Shape = shape
		}
	}
}

func (b *AddedBlock) textureBytes() int {
	size := len(b.Icon)
	for _, state := range b.states() {
		for _, png := range state.Textures {
			size += len(png)
		}
	}
	return size
}
