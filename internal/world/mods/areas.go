package mods

import (
	"terrace.example/terrace/internal/world/lua"
	"terrace.example/terrace/internal/world/manual"
	"terrace.example/terrace/terrain"
)

// areaCost is for each area that a question touches.
const areaCost = 30

func areaFunctions() []function {
	return []function{
		{
			name: "areas_at", takes: aPlace, gives: "Area[]", run: (*mod).areasAt,
			does: "Gives the claims and protected areas that hold a place. The first is the one that decides there.",
		},
		{
			name: "may_build", takes: "player: string, " + aPlace + ", x2?: number, y2?: number, z2?: number",
			gives: "boolean, string?", run: (*mod).mayBuild,
			does: "Says whether areas and the border let a player build at a place or in all of a box, and if not, " +
				"why. One who is online also needs the `build` privilege. It does not ask `before` functions.",
		},
	}
}

var areaRecord = &manual.Record{Name: "Area", Fields: []manual.Field{
	{Name: "name", Type: "string", Required: true, Means: "as the `area` commands take it"},
	{Name: "owner", Type: "string", Required: true, Means: "a player's name"},
	{Name: "claim", Type: "boolean", Required: true, Means: "whether its owner claimed it"},
	{Name: "box", Type: "integer[]", Required: true, Means: "x, y and z of its lowest corner, and then of its highest"},
}}

// Area is a claim or a protected area.
type Area struct {
	Name, Owner string
	Claim       bool
	Box         terrain.Box
}

// payForAreas charges for a search of a box. Each area that it touches may be compared with each other.
func (m *mod) payForAreas(box terrain.Box) {
	m.needWorld()
	m.influence++
	scanned, touching := m.set.world.AreaWork(box)
	m.box.Charge(lookupCost + scanned/4 + touching*(areaCost+touching/4))
}

func (m *mod) areasAt(a lua.Args) int {
	at := m.place(a, 1).Block()
	m.payForAreas(terrain.BoxOf(at, at))
	var list []lua.Value
	for _, area := range m.set.world.AreasAt(at) {
		low, high := area.Box.Min, area.Box.Max
		corners := m.box.List(lua.Number(low.X), lua.Number(low.Y), lua.Number(low.Z),
			lua.Number(high.X), lua.Number(high.Y), lua.Number(high.Z))
		list = append(list, m.box.Record(
			lua.Field{Name: "name", Value: lua.String(area.Name)},
			lua.Field{Name: "owner", Value: lua.String(area.Owner)},
			lua.Field{Name: "claim", Value: lua.Bool(area.Claim)},
			lua.Field{Name: "box", Value: corners},
		))
	}
	return a.Return(m.box.List(list...))
}

func (m *mod) mayBuild(a lua.Args) int {
	player, at := m.accountOf(a), m.place(a, 2).Block()
	box := terrain.BoxOf(at, at)
	if a.Get(5) != lua.Nil {
		box = m.boxAt(a, 2)
	}
	m.payForAreas(box)
	if reason := m.set.world.Forbids(player, box); reason != "" {
		return a.Return(lua.Bool(false), m.box.Text(reason))
	}
	return a.Return(lua.Bool(true))
}
