package mods

import (
	"terrace.example/terrace/internal/world/lua"
	"terrace.example/terrace/internal/world/manual"
	"terrace.example/terrace/protocol"
)

// Library is the name of the table that holds the API.
const Library = "terrace"

// subjects returns the whole API, in the order of the reference. Its names are kept for good.
func subjects() []subject {
	return []subject{
		additionAPI(), hookAPI(), creatureAPI(), generationAPI(), commandAPI(), eventAPI(),
		blockAPI(), regionAPI(), playerAPI(), formAPI(), displayAPI(), dataAPI(), timerAPI(), dateAPI(), neighbourAPI(),
	}
}

// subject is one part of the API. The reference and the annotations are written from it.
type subject struct {
	title string
	// text is the paragraphs that come before the reference's tables.
	text      string
	functions []function
	records   []*manual.Record
	events    []manual.Event

	// The rest are for a subject that keeps something between calls, and are optional.

	// loaded runs once all mods have loaded.
	loaded func(*Set)
	// ticked runs at the start of each tick.
	ticked func(*Set)
	// left runs when a player has left.
	left func(*Set, protocol.EntityID)
	// stopped runs when a mod stops, after its call under way has been undone.
	stopped func(*mod)
	// held returns the values that it keeps for a mod, which count as that mod's memory.
	held func(*mod) []lua.Value
}

// function is a [manual.Function] with its code. It has either run or, if it works only while a mod loads, declare.
type function struct {
	name, takes, gives, does string

	run     func(*mod, lua.Args) int
	declare func(*mod, lua.Args)
}

// Manual describes the API.
func Manual() []manual.Section {
	var sections []manual.Section
	for _, s := range subjects() {
		section := manual.Section{Title: s.title, Text: s.text, Records: s.records, Events: s.events}
		for _, f := range s.functions {
			described := manual.Function{Name: f.name, Takes: f.takes, Gives: f.gives, Does: f.does}
			described.AtLoad = f.declare != nil
			section.Functions = append(section.Functions, described)
		}
		sections = append(sections, section)
	}
	return sections
}

// api returns the functions as one mod has them.
func (m *mod) api() []lua.Builtin {
	var builtins []lua.Builtin
	for _, s := range m.set.subjects {
		for _, f := range s.functions {
			builtins = append(builtins, lua.Builtin{Name: f.name, Run: m.bind(f)})
		}
	}
	return builtins
}

func (m *mod) bind(f function) func(lua.Args) int {
	if f.run != nil {
		return func(a lua.Args) int { return f.run(m, a) }
	}
	return func(a lua.Args) int {
		if !m.declaring {
			m.box.Fail("this works only while the mod loads; move it to the top level of the file")
		}
		f.declare(m, a)
		return 0
	}
}

// needWorld throws an error while the mod loads, as there is no world to ask then.
func (m *mod) needWorld() {
	if m.loading {
		m.box.Fail("this does not work while the mod loads; call it from terrace.after(0, f)")
	}
}

// keep holds a function that the mod has declared for as long as the mod runs, and returns it.
func (m *mod) keep(f *lua.Function) *lua.Function {
	if f != nil {
		m.kept = append(m.kept, f)
	}
	return f
}

// held returns the values that the server keeps for the mod.
func (m *mod) held() []lua.Value {
	values := append([]lua.Value(nil), m.kept...)
	for _, s := range m.set.subjects {
		if s.held != nil {
			values = append(values, s.held(m)...)
		}
	}
	return values
}
