package mods

import (
	"fmt"
	"slices"
	"strings"

	"terrace.example/terrace/internal/world/lua"
	"terrace.example/terrace/internal/world/manifest"
)

func neighbourAPI() subject {
	return subject{
		title: "Settings and other mods",
		text: "A mod's [manifest](modding.md#the-manifest) lists its settings, and the mods that it depends on.\n\n" +
			"A call to another mod is part of the caller's call: it counts against the caller's budget and " +
			"rates, and what both do is saved together. Arguments and results are copied, so they cannot be " +
			"functions. If the other mod's function fails, the whole call fails, and no `pcall` catches that.",
		functions: []function{
			{
				name: "setting", takes: "name: string", gives: "any", run: (*mod).setting,
				does: "Gives the host's value of one of the mod's settings, or else the manifest's.",
			},
			{
				name: "export", takes: "functions: table<string, function>", declare: (*mod).export,
				does: "Offers functions to the mods that depend on this one.",
			},
			{
				name: "use", takes: "mod: string", gives: "table<string, function>", run: (*mod).use,
				does: "Gives the functions that a dependency exports, or `nil` for an optional one that is absent.",
			},
		},
	}
}

func (m *mod) setting(a lua.Args) int {
	settings := m.source.Manifest.Settings
	m.box.Charge(lookupCost + len(settings))
	i, err := manifest.Find(settings, m.name(a, 1))
	m.check(err)
	switch s := settings[i]; s.Kind {
	case manifest.Flag:
		return a.Return(lua.Bool(s.Flag))
	case manifest.Number:
		return a.Return(lua.Number(s.Number))
	case manifest.Text:
		return a.Return(m.box.Text(s.Text))
	default:
		return a.Return(m.textList(s.Texts))
	}
}

// textList returns some strings as a table.
func (m *mod) textList(texts []string) *lua.Table {
	values := make([]lua.Value, len(texts))
	for i, text := range texts {
		values[i] = m.box.Text(text)
	}
	return m.box.List(values...)
}

// export is a function that a mod offers to others.
type export struct {
	name string
	run  *lua.Function
}

func (m *mod) export(a lua.Args) {
	for key, value := range m.box.Pairs(a.Table(1)) {
		name, named := key.(lua.String)
		run, isFunction := value.(*lua.Function)
		switch {
		case !named || !isFunction:
			m.box.Fail("export takes a table of functions by name, such as {pay = pay}")
		case len(m.exports) == maxExports:
			m.box.Fail("a mod may export at most %d functions", maxExports)
		}
		m.exports = append(m.exports, export{string(name), m.keep(run)})
	}
}

// modNamed returns a mod that has been started, by its name in any letter case, or nil.
func (s *Set) modNamed(name string) *mod {
	i := slices.IndexFunc(s.mods, func(m *mod) bool { return strings.EqualFold(m.source.Name, name) })
	if i < 0 {
		return nil
	}
	return s.mods[i]
}

func (m *mod) use(a lua.Args) int {
	name := m.name(a, 1)
	m.box.Charge(lookupCost + len(m.set.mods))
	if _, listed := m.source.Manifest.Dependency(name); !listed {
		m.box.Fail("to use %.40q, list it in %s, as in depends = [%.40q]", name, manifest.File, name)
	}
	other := m.set.modNamed(name)
	if other == nil || other.box == nil {
		return a.Return(lua.Nil)
	}
	var offered []lua.Field
	for _, e := range other.exports {
		call := func(a lua.Args) int { return a.Return(m.callOther(other, e.run, a.From(1))...) }
		function := m.box.NewFunction(lua.Builtin{Name: e.name, Run: call})
		offered = append(offered, lua.Field{Name: e.name, Value: function})
	}
	return a.Return(m.box.Record(offered...))
}

// callOther runs another mod's function as part of the call under way. Dependencies have no circles, so that mod is
// not running already.
func (m *mod) callOther(other *mod, run *lua.Function, args []lua.Value) []lua.Value {
	m.box.Charge(callCost)
	if other.box == nil {
		m.box.Abort(other.stopped())
	}
	// Players may have changed what the other mod keeps, and this one may be passing on their deed.
	m.influence++
	other.influence++
	results, err := m.relay(other, run, args)
	if err != nil {
		if passedMemory(err) {
			other.stop(err)
		}
		m.box.Abort(fmt.Sprintf("the mod %s failed: %v", other.source.Name, err))
	}
	return results
}

// relay has another mod add to this one's effects for as long as its function runs.
func (m *mod) relay(other *mod, run *lua.Function, args []lua.Value) ([]lua.Value, error) {
	other.join(m.effects)
	defer func() { other.effects = nil }() // copying the values may throw an error
	return m.box.CallOther(other.box, run, args)
}

// joinDependencies checks that the mods which one needs are running, and puts it in one circle with them.
func (m *mod) joinDependencies() error {
	for _, d := range m.source.Manifest.Dependencies {
		other := m.set.modNamed(d.Name)
		if other != nil && other.box != nil {
			m.set.merge(other.circle, m.circle)
		} else if !d.Optional {
			return fmt.Errorf("%s: it needs the mod %s, which did not load", m.source.folder(), d.Name)
		}
	}
	return nil
}

// circle is some mods that depend on one another. A call into one may change the data of another, so the effects of
// all their calls wait in one queue.
type circle struct {
	// queued is what earlier calls have done, and the world has not yet.
	queued []*Effects
}

// merge moves the mods of one circle to another, while they load.
func (s *Set) merge(into, from *circle) {
	if into == from {
		return
	}
	into.queued = append(into.queued, from.queued...)
	for _, m := range s.mods {
		if m.circle == from {
			m.circle = into
		}
	}
}
