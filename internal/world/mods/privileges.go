package mods

import (
	"fmt"
	"slices"
	"strings"

	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/internal/world/lua"
	"terrace.example/terrace/internal/world/manual"
	"terrace.example/terrace/protocol"
)

const (
	// maxPrivileges is how many one mod may add.
	maxPrivileges = 16
	// maxAbout is the most bytes of a command's arguments, or of the help for a command or a privilege.
	maxAbout = 200
)

var privilegeRecord = &manual.Record{Name: "Privilege", Fields: []manual.Field{
	{Name: "name", Type: "string", Required: true, Means: "what `grant` and `revoke` take"},
	{Name: "help", Type: "string", Means: "what it allows, which `help grant` shows"},
}}

// Privilege is one that a mod adds.
type Privilege struct {
	Mod        int
	Name, Help string
}

// declaredPrivileges is the privileges that mods have added.
type declaredPrivileges []Privilege

func (d declaredPrivileges) has(name string) bool {
	return slices.ContainsFunc(d, func(p Privilege) bool { return p.Name == name })
}

// Privileges returns those of all the mods that loaded. They never change.
func (s *Set) Privileges() []Privilege { return s.addedPrivileges }

// PrivilegeList is the names of some privileges that mods have added, in order and with spaces between.
type PrivilegeList string

// Has reports whether a name is in the list.
func (l PrivilegeList) Has(name string) bool {
	for listed := range strings.FieldsSeq(string(l)) {
		if listed == name {
			return true
		}
	}
	return false
}

// With returns the list with a name in it, or with it left out.
func (l PrivilegeList) With(name string, listed bool) PrivilegeList {
	all := slices.DeleteFunc(strings.Fields(string(l)), func(other string) bool { return other == name })
	if listed {
		all = append(all, name)
	}
	slices.Sort(all)
	return PrivilegeList(strings.Join(all, " "))
}

func (m *mod) addPrivilege(a lua.Args) {
	f := m.fields(a.Table(1), privilegeRecord)
	p := Privilege{Mod: m.index, Name: f.text("name"), Help: f.text("help")}
	added := m.set.addedPrivileges
	// A mod's own are at the end of the list, as mods load one after another.
	isFull := len(added) >= maxPrivileges && added[len(added)-maxPrivileges].Mod == m.index
	_, unknown := protocol.PrivilegeNamed(p.Name)
	switch {
	case !commandName.MatchString(p.Name):
		m.box.Fail("%.40q cannot be a privilege's name; %s", p.Name, commandNameRule)
	case unknown == nil || added.has(p.Name):
		m.box.Fail("there is a privilege called %s already", p.Name)
	case isFull:
		m.box.Fail("a mod may add at most %d privileges", maxPrivileges)
	case len(p.Help) > maxAbout:
		m.box.Fail("a privilege's help is at most %d bytes", maxAbout)
	}
	p.Help = names.Printable(p.Help)
	m.set.addedPrivileges = append(m.set.addedPrivileges, p)
}

// privilegeNamed returns one of the server's privileges, or else the name of one that a mod has added.
func (m *mod) privilegeNamed(typed string) (builtIn protocol.Privileges, added string) {
	m.box.Charge(len(m.set.addedPrivileges) / 8)
	if name := strings.ToLower(typed); m.set.addedPrivileges.has(name) {
		return 0, name
	}
	builtIn, err := protocol.PrivilegeNamed(typed)
	if err != nil {
		m.check(fmt.Errorf("%w, or add it first with add_privilege", err))
	}
	return builtIn, ""
}

// holds reports whether a player who is online has a privilege that a mod has added. An admin has all.
func (s *Set) holds(id protocol.EntityID, added string) bool {
	_, has := s.world.Player(id)
	return has.Has(protocol.MayAdmin) || s.world.ModPrivileges(id).Has(added)
}

func (m *mod) hasPrivilege(a lua.Args) int {
	builtIn, added := m.privilegeNamed(m.name(a, 2))
	id := m.player(a)
	switch {
	case id == 0:
		return a.Return(lua.Bool(a.Get(1) == lua.Nil))
	case added != "":
		m.box.Charge(len(m.set.world.ModPrivileges(id)) / 8)
		return a.Return(lua.Bool(m.set.holds(id, added)))
	}
	_, has := m.set.world.Player(id)
	return a.Return(lua.Bool(has.Has(builtIn)))
}

// mayRun reports whether a player has the mods' privilege that a command needs, if it needs one. The console has.
func (s *Set) mayRun(player string, c *Command) bool {
	if c.NeedsAdded == "" || player == "" {
		return true
	}
	id := s.players.byAccount[names.Account(player)]
	return id != 0 && s.holds(id, c.NeedsAdded)
}
