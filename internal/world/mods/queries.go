package mods

import (
	"fmt"
	"slices"
	"strings"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/world/lua"
	"terrace.example/terrace/internal/world/manual"
	"terrace.example/terrace/internal/world/poses"
	"terrace.example/terrace/terrain"
)

func queryFunctions() []function {
	return []function{
		{
			name: "set_state", takes: aPlace + ", state: string", gives: "boolean", run: (*mod).setState,
			does: "Changes some of a block's state, such as `\"on\"` or `\"east,open\"`, and keeps the rest. Both " +
				"halves of a door change. Gives `false` if the block has no such state, or is not loaded.",
		},
		{
			name: "has_state", takes: aPlace + ", state: string", gives: "boolean", run: (*mod).hasState,
			does: "Gives whether those words are true of the block, even if `get_state` leaves them out as usual.",
		},
		{
			name: "in_group", takes: "name: string?, group: string", gives: "boolean", run: (*mod).inGroup,
			does: "Gives whether a block or an item is in a group.",
		},
		{
			name: "group", takes: "group: string", gives: "string[]", run: (*mod).groupMembers,
			does: "Gives the names of a group's members. While mods load, those are the ones so far.",
		},
		{
			name: "describe", takes: "name: string?", gives: "Description?", run: (*mod).describeThing,
			does: "Gives the facts of an item, or of a block in some state, or `nil` if there is none of that name.",
		},
	}
}

var descriptionRecord = &manual.Record{Name: "Description", Fields: []manual.Field{
	{Name: "name", Type: "string", Required: true, Means: "Its name, with no state."},
	{Name: "block", Type: "boolean", Required: true, Means: "Whether it is a block."},
	{Name: "groups", Type: "string[]", Required: true, Means: "Those that it is in, in order."},
	{Name: "colour", Type: "string", Required: true, Means: "Such as `\"#c04030\"`."},
	{Name: "stack", Type: "integer", Required: true, Means: "How many fit in a slot."},
	{Name: "fuel", Type: "integer", Required: true, Means: "How many things a furnace makes with it, or 0."},
	{Name: "material", Type: "string", Means: "A block's, which may also be `water`."},
	{Name: "light", Type: "integer", Means: "How much a block gives off."},
	{Name: "solid", Type: "boolean", Means: "Whether a block stops a body."},
	{Name: "replaceable", Type: "boolean", Means: "Whether placing a block may take this one's place."},
	{Name: "facing", Type: manual.OneOf("north", "east", "south", "west"), Means: "A block's, if it has one."},
	{Name: "state", Type: "string", Means: "Which of its own `states` a mod's block is in."},
	{Name: "food", Type: "integer", Means: "How much hunger an item stills."},
	{Name: "tool", Type: "string", Means: "The kind of tool that an item is, if any."},
	{Name: "tier", Type: "string", Means: "An item's, if it has one."},
	{Name: "uses", Type: "integer", Means: "How long an item lasts, or 0 for ever."},
	{Name: "worn", Type: "string", Means: "Where an item is worn, if anywhere."},
	{Name: "armour", Type: "integer", Means: "The percentage of a blow that an item takes away."},
}}

func (m *mod) setState(a lua.Args) int {
	at, state := m.place(a, 1).Block(), strings.ToLower(m.name(a, 4))
	old, known := m.blockAt(at)
	m.chargeStates(old)
	if _, ok := old.With(state); !known || !ok {
		return a.Return(lua.Bool(false))
	}
	for _, part := range poses.Parts(at, old) {
		m.chargeStates(old)
		if !part.At.InWorld() {
			continue
		}
		there, known := m.blockAt(part.At)
		if changed, _ := there.With(state); known && poses.Alike(there, old) && changed != there {
			m.putBlock(part.At, changed)
		}
	}
	return a.Return(lua.Bool(true))
}

func (m *mod) hasState(a lua.Args) int {
	b, known := m.blockAt(m.place(a, 1).Block())
	m.chargeStates(b)
	return a.Return(lua.Bool(known && slices.Contains(b.Fitting(strings.ToLower(m.name(a, 4))), b)))
}

// itemMeant returns the item that an argument names, apart from any state. Nil and an unknown name are no mistake.
func (m *mod) itemMeant(a lua.Args, i int) (item game.Item, state string, found bool) {
	m.box.Charge(lookupCost)
	if a.Get(i) == lua.Nil {
		return item, "", false
	}
	name, state := splitState(strings.ToLower(m.name(a, i)))
	if name == terrain.Air.String() {
		return game.Item{Name: name}, state, true
	}
	item, found = m.catalogue().FindItem(name)
	return item, state, found
}

// groupName reads an argument, which may have the prefix that a group has among other names.
func (m *mod) groupName(a lua.Args, i int) string {
	return strings.TrimPrefix(m.name(a, i), game.GroupPrefix)
}

func (m *mod) inGroup(a lua.Args) int {
	item, _, _ := m.itemMeant(a, 1)
	return a.Return(lua.Bool(slices.Contains(item.Groups, m.groupName(a, 2))))
}

func (m *mod) groupMembers(a lua.Args) int {
	const memberCost = 6
	catalogue := m.catalogue()
	members := catalogue.Group(m.groupName(a, 1))
	m.box.Charge(lookupCost + memberCost*len(members))
	names := make([]string, len(members))
	for i, id := range members {
		names[i] = catalogue.ShortName(id)
	}
	return a.Return(m.textList(names))
}

func (m *mod) describeThing(a lua.Args) int {
	const describingCost = 80
	item, state, found := m.itemMeant(a, 1)
	isBlock := item.Block != terrain.Air || item.Name == terrain.Air.String()
	b, colour := item.Block, item.Colour
	if found && state != "" {
		m.chargeStates(b)
		b, found = m.catalogue().FindBlock(item.Name + ":" + state)
		colour = b.Info().Colour
	}
	if !found {
		return a.Return(lua.Nil)
	}
	m.box.Charge(describingCost)
	d := description{
		{Name: "block", Value: lua.Bool(isBlock)},
		{Name: "groups", Value: m.textList(item.Groups)},
	}
	d.text("name", m.catalogue().ShortName(item.Name))
	d.text("colour", fmt.Sprintf("#%02x%02x%02x", colour.R, colour.G, colour.B))
	d.number("stack", item.StackLimit())
	d.number("fuel", int(item.Fuel))
	if isBlock {
		d.addBlock(b)
	} else {
		d.addItem(&item)
	}
	return a.Return(m.box.Record(d...))
}

// description is the fields of a Description.
type description []lua.Field

func (d *description) add(name string, value lua.Value) {
	*d = append(*d, lua.Field{Name: name, Value: value})
}

func (d *description) number(name string, n int) { d.add(name, lua.Number(n)) }

// text leaves out a field that is empty.
func (d *description) text(name, text string) {
	if text != "" {
		d.add(name, lua.String(text))
	}
}

func (d *description) addBlock(b terrain.Block) {
	info := b.Info()
	d.text("material", append(slices.Clip(materialNames), "water")[info.Material])
	d.number("light", int(info.Light))
	d.add("solid", lua.Bool(b.Solid()))
	d.add("replaceable", lua.Bool(b.Has(terrain.Replaceable)))
	d.text("facing", info.Facing.String())
	d.text("state", info.Variant)
}

func (d *description) addItem(item *game.Item) {
	d.number("food", int(item.Food))
	d.number("uses", item.Uses())
	d.number("armour", int(item.Armour))
	if kind := slices.Index(toolKinds, item.Tool); kind > 0 {
		d.text("tool", toolNames[kind])
	} else if kind < 0 {
		d.text("tool", "other")
	}
	if item.Tier != game.Hand {
		d.text("tier", tierNames[item.Tier])
	}
	if item.Worn != 0 {
		d.text("worn", wornNames[item.Worn-game.HeadSlot])
	}
}
