package mods

import (
	"math"
	"slices"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/world/lua"
	"terrace.example/terrace/internal/world/manual"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// The words that some fields choose from. A word's place in its list is its value.
var (
	shapeNames    = terrain.Forms()
	materialNames = []string{"stone", "wood", "soil", "sand", "plant", "glass", "metal", "cloth", "snow"}
	tierNames     = []string{"hand", "wood", "stone", "iron", "diamond", "star"}
)

// stateFields are those of a block that each of its states can have otherwise.
var stateFields = []manual.Field{
	{Name: "texture", Type: "string", Means: "The PNG for its sides, and for any other face that has none."},
	{Name: "top", Type: "string", Means: "The PNG for its top, or for the upper half of a door or a tall plant."},
	{Name: "bottom", Type: "string", Means: "The PNG for its bottom."},
	{Name: "front", Type: "string", Means: "The PNG for the side that it faces."},
	{
		Name: "colour", Type: "string",
		Means: "Such as `\"#c04030\"`: how it looks from afar, or with no texture. The default is its texture's mean.",
	},
	{Name: "light", Type: "integer", Means: "How much it gives off, up to 15."},
	{
		Name: "boxes", Type: "integer[][]",
		Means: "Up to 16 boxes to draw in place of a cube, each `{x1, y1, z1, x2, y2, z2}` in sixteenths, with the " +
			"front at z = 0. The shape `glass` makes them clear, and `leaves` lets them have holes. A `plant` is " +
			"only aimed at by them.",
	},
	{
		Name: "collision", Type: "boolean|integer[][]",
		Means: "`false` lets bodies through. Boxes, up to 24 high, stop them in place of those that are drawn.",
	},
	{
		Name: "drops", Type: "(string|Drop)[]",
		Means: "Up to 8 things that digging it gives, in place of `gives`. `{}` gives nothing.",
	},
}

var (
	blockRecord = &manual.Record{Name: "Block", Fields: slices.Concat([]manual.Field{
		{Name: "name", Type: "string", Required: true, Means: "Its name, and that of its item."},
		{
			Name: "shape", Type: manual.OneOf(shapeNames...),
			Means: "It is placed, joins and works as built-in blocks of that shape do. `slab` is only ever a lower " +
				"half, and `half` is either. The default is `cube`.",
		},
		{
			Name: "facing", Type: "boolean",
			Means: "Whether it turns its front to whoever places it. It is for a shape that has one pose.",
		},
		{
			Name: "states", Type: "(string|State)[]",
			Means: "Up to 32 of its own, such as `{\"off\", {name = \"on\", light = 14}}`. It is placed in the first.",
		},
	}, stateFields, []manual.Field{
		{Name: "icon", Type: "string", Means: "A PNG to show for its item, in place of the block."},
		{
			Name: "material", Type: manual.OneOf(materialNames...),
			Means: "How it sounds, and which tool digs it. A cube of sand falls. The default is `stone`.",
		},
		{Name: "dig_seconds", Type: "number", Means: "By hand, up to 600. The default goes by its material."},
		{Name: "needs", Type: manual.OneOf(tierNames...), Means: "The least tier with which it gives anything."},
		{Name: "gives", Type: "string", Means: "The item that digging it gives. The default is itself."},
		{Name: "climbable", Type: "boolean", Means: "Whether a body inside it can go up and down."},
		{Name: "replaceable", Type: "boolean", Means: "Whether placing a block may take its place, as with a tuft."},
		groupsField, fuelField,
	}, blockHookFields)}

	stateRecord = &manual.Record{Name: "State", Fields: append([]manual.Field{{
		Name: "name", Type: "string", Required: true,
		Means: "A word or a number. For each field that the state leaves out, it has the block's.",
	}}, stateFields...)}

	dropRecord = &manual.Record{Name: "Drop", Fields: []manual.Field{
		{Name: "item", Type: "string", Required: true, Means: "What is given."},
		{Name: "count", Type: "integer|integer[]", Means: "How many, or `{least, most}`, up to 64. The default is 1."},
		{Name: "chance", Type: "number", Means: "How often it is given at all, from 0 to 1. The default is 1."},
	}}
)

func (m *mod) addBlock(a lua.Args) {
	const slowest = 600
	f := m.fields(a.Table(1), blockRecord)
	b := game.AddedBlock{
		Definition: terrain.Definition{
			Name:     f.text("name"),
			Material: terrain.Material(f.choice("material", materialNames)),
		},
		Digging: game.Digging{
			Ticks: uint16(math.Ceil(f.number("dig_seconds", 0, slowest) * protocol.TicksPerSecond)),
			Needs: game.Tier(f.choice("needs", tierNames)),
			Gives: f.text("gives"),
		},
		Form:   shapeNames[f.choice("shape", shapeNames)],
		Facing: f.flag("facing"),
		States: f.states(),
		Icon:   f.picture("icon"),
		Groups: f.texts("groups", maxGivenGroups),
		Fuel:   uint8(f.number("fuel", 0, game.MaxStack)),
	}
	hasFront := func(state game.AddedState) bool { return state.Textures[frontTexture] != nil }
	switch {
	case f.has("gives") && f.has("drops"):
		m.box.Fail("drops takes the place of gives, so leave one out")
	case b.Form == "cube" && !b.Facing && slices.ContainsFunc(b.States, hasFront):
		m.box.Fail("a cube has a front only with facing = true")
	}
	add := func(has bool, trait terrain.Traits) {
		if has {
			b.Traits |= trait
		}
	}
	add(m.addBlockHooks(b.Name, f), terrain.Usable)
	add(f.has("slots"), terrain.Container)
	add(f.flag("climbable"), terrain.Climbable)
	add(f.flag("replaceable"), terrain.Replaceable)
	m.added(m.set.additions.AddBlock(b))
}

// The places in an added state's textures.
const (
	topTexture = iota
	wallTexture
	bottomTexture
	frontTexture
)

// states returns those of a block, or one with no name.
func (f fields) states() (states []game.AddedState) {
	const stateCost = 20
	usual := f.look(game.AddedState{})
	for _, value := range f.list("states", terrain.MaxVariants) {
		f.m.box.Charge(stateCost)
		state := usual
		if table, ok := value.(*lua.Table); ok {
			own := f.m.fields(table, stateRecord)
			state, value = own.look(usual), own.values["name"]
		}
		state.Name, _ = lua.AsString(value)
		if state.Name == "" {
			f.m.box.Fail(`a state is a name, or a table with one, such as {name = "on", light = 14}`)
		}
		states = append(states, state)
	}
	if states == nil {
		states = append(states, usual)
	}
	for i := range states {
		// With a top and no bottom, the bottom takes the sides' texture. Otherwise it would be drawn as the top.
		if t := &states[i].Textures; t[topTexture] != nil && t[bottomTexture] == nil {
			t[bottomTexture] = t[wallTexture]
		}
	}
	return states
}

// look returns a state with whichever of [stateFields] there are.
func (f fields) look(state game.AddedState) game.AddedState {
	for i, field := range [...]string{
		topTexture: "top", wallTexture: "texture", bottomTexture: "bottom", frontTexture: "front",
	} {
		if f.has(field) {
			state.Textures[i] = f.picture(field)
		}
	}
	if f.has("colour") {
		state.Colour = f.colour()
	}
	state.Light = uint8(f.numberOr("light", float64(state.Light), 0, terrain.MaxLight))
	if f.has("boxes") {
		state.Boxes = f.extents("boxes")
	}
	if solid, isFlag := f.values["collision"].(lua.Bool); isFlag {
		state.Collision, state.Passable = nil, !bool(solid)
	} else if f.has("collision") {
		state.Collision = f.extents("collision")
		state.Passable = state.Collision == nil
	}
	if f.has("drops") {
		state.Drops = f.blockDrops()
	}
	return state
}

// extents returns a field that is a list of boxes within a block.
func (f fields) extents(field string) (boxes []terrain.Extent) {
	const form = "%s must be a list of boxes in whole sixteenths, such as {{0, 0, 0, 16, 8, 16}}"
	for _, value := range f.list(field, terrain.MaxBoxes) {
		var corners []uint8
		if table, ok := value.(*lua.Table); ok {
			for _, number := range f.m.list("a box", table, 6) {
				n := f.m.inRange("each edge of a box", number, 0, terrain.MaxCollision)
				if n != math.Trunc(n) {
					f.m.box.Fail(form, field)
				}
				corners = append(corners, uint8(n))
			}
		}
		if len(corners) != 6 {
			f.m.box.Fail(form, field)
		}
		boxes = append(boxes, terrain.Extent{Min: [3]uint8(corners), Max: [3]uint8(corners[3:])})
	}
	return boxes
}

// blockDrops never returns nil, as an empty list means that a block gives nothing.
func (f fields) blockDrops() []game.Drop {
	drops := []game.Drop{}
	for _, value := range f.list("drops", game.MaxDrops) {
		switch value := value.(type) {
		case lua.String:
			drops = append(drops, game.Drop{Item: string(value), Least: 1, Most: 1, Chance: game.Certain})
		case *lua.Table:
			drops = append(drops, f.m.fields(value, dropRecord).blockDrop())
		default:
			f.m.box.Fail(`a drop is an item's name, or a table such as {item = "coal", count = {1, 3}, chance = 0.5}`)
		}
	}
	return drops
}

func (f fields) blockDrop() game.Drop {
	drop := game.Drop{Item: f.text("item"), Chance: uint32(math.Round(f.numberOr("chance", 1, 0, 1) * game.Certain))}
	if _, isRange := f.values["count"].(*lua.Table); !isRange {
		drop.Least = uint8(f.numberOr("count", 1, 0, game.MaxStack))
		drop.Most = drop.Least
		return drop
	}
	ends := f.list("count", 2)
	if len(ends) != 2 {
		f.m.box.Fail("count must be a number, or the least and the most, such as {1, 3}")
	}
	drop.Least = uint8(f.m.inRange("count", ends[0], 0, game.MaxStack))
	drop.Most = uint8(f.m.inRange("count", ends[1], 0, game.MaxStack))
	return drop
}
