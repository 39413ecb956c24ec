package mods

import (
	"errors"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/internal/world/lua"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// Set is a world's mods. One goroutine at a time may use it.
type Set struct {
	world    World
	mods     []*mod
	subjects []subject

	declarations
	players roster
	reports []Report

	// What the subjects keep between calls.
	hooks     hookState
	creatures creatureState
	forms     formState
	display   displayState
	regions   regionState

	tick protocol.Tick
	// date is in seconds since 1970.
	date int64
	// What is left of each allowance.
	turnsLeft, vetoLeft, inquiryLeft, blowsLeft, hazardsLeft int
	lastTurn                                                 int
	// asking is set while a veto runs, and chat while that is about a line of chat.
	asking bool
	chat   *rewording
	// closing is set once the mods are ending, for a stop or a reload, and shutDown once they have been told so.
	closing, shutDown bool
	// retired is set once the mods have had their last events before a reload. Only the jobs marked last are called.
	retired bool
}

// declarations is what the mods have added to the game. Loading only appends to its slices, so restoring a copy takes
// back all that a failed mod added.
type declarations struct {
	additions game.Additions
	catalogue *game.Catalogue // nil when there are additions that it lacks
	commands  []Command

	addedHooks      declaredHooks
	addedCreatures  declaredCreatures
	addedLand       declaredLand
	addedSounds     []addedSound // in the order of the mods
	addedPrivileges declaredPrivileges
}

// mod is one mod, running or stopped.
type mod struct {
	set    *Set
	index  int
	source Source
	box    *lua.Sandbox // nil once it has stopped
	fault  string
	// loading is set until all the mods have loaded, as there is no world to ask before that. declaring is set only
	// while this one's init.lua runs.
	loading, declaring bool
	// kept is the functions that it has declared.
	kept []lua.Value

	vetoes, listeners [kindCount][]*lua.Function
	guarded           Kinds                    // those that it has vetoes for, or had
	handlers          map[string]*lua.Function // by the command's name
	exports           []export
	timers            timers
	data              data

	jobs  []job   // calls that wait for a turn
	loads []*load // calls that wait for cells
	// newLoads is how many of the loads the call under way has started.
	newLoads int
	effects  *Effects // what the call under way has done
	*circle

	used, usedBefore int // instructions in all, and when it was last judged for slowness
	// influence counts the calls that players have caused, and the looks at what players can change.
	influence int

	accounts [workKinds]account
	// restsUntil is when it is within all its rates again. If it has had to rest of late, heldBy is why.
	restsUntil protocol.Tick
	heldBy     *rate
	// changed is the cells that it has paid to have folded in this second.
	changed map[terrain.CellPos]bool

	complaints account
	// These count the failures and the printed lines that were left out of the log.
	unreported, unprinted int
}

// Start runs each mod's init.lua. One that fails adds nothing and is stopped, and the rest go on. Nothing is
// done to the world before the first [Set.Turn].
func Start(sources []Source, world World) *Set { return StartAt(0, sources, world, func() {}) }

// StartAt is [Start] in a world that has run until some tick. It calls pause before each mod, as loading is slow.
func StartAt(tick protocol.Tick, sources []Source, world World, pause func()) *Set {
	s := &Set{
		tick: tick, world: world, subjects: subjects(), declarations: declarations{catalogue: game.BuiltIn()},
	}
	s.renewAllowances()
	for i, source := range sources {
		pause()
		m := &mod{
			set: s, circle: new(circle), index: i, source: source, data: newData(source.Data), loading: true,
			handlers: map[string]*lua.Function{}, changed: map[terrain.CellPos]bool{},
		}
		s.mods = append(s.mods, m)
		before := s.declarations
		if err := m.load(); err != nil {
			s.declarations = before
			m.guarded |= source.Guards | meantToGuard(source.scripts())
			m.stop(err)
		}
	}
	for _, m := range s.mods {
		m.loading = false
	}
	for _, subject := range s.subjects {
		if subject.loaded != nil {
			subject.loaded(s)
		}
	}
	return s
}

func (m *mod) load() error {
	if m.source.Fault != "" {
		return errors.New(m.source.Fault)
	}
	if err := m.joinDependencies(); err != nil {
		return err
	}
	m.box = lua.New(lua.Config{
		Folder: m.source.folder(), Files: m.source.Files, Seed: m.source.Seed,
		Memory: maxMemory, Print: m.print, Held: m.held,
	})
	m.box.Define(Library, m.api())
	m.declaring = true
	m.begin(job{})
	if err := m.box.Require("init", loadBudget); err != nil {
		return err
	}
	if _, err := m.set.build(); err != nil {
		return errors.New(m.source.folder() + "/init.lua: " + err.Error())
	}
	m.queueEffects()
	m.declaring = false
	return nil
}

func (m *mod) report(kind ReportKind, text string, ticket uint64) {
	m.set.reports = append(m.set.reports, Report{Kind: kind, Mod: m.index, Text: names.Printable(text), Ticket: ticket})
}

// Catalogue returns the world's blocks, items and recipes, with those of the mods.
func (s *Set) Catalogue() *game.Catalogue { return s.catalogue }

// Reports returns the news since it was last called.
func (s *Set) Reports() []Report {
	reports := s.reports
	s.reports = nil
	return reports
}

// Status is how a mod is doing.
type Status struct {
	Name string
	// Version and Description are from its manifest, and may be empty.
	Version, Description string
	// Fault is why it has stopped, if it has.
	Fault string
	// Instructions counts those that it has used since it loaded.
	Instructions int
}

// Statuses returns that of each mod, in order.
func (s *Set) Statuses() []Status {
	var all []Status
	for _, m := range s.mods {
		about := &m.source.Manifest
		all = append(all, Status{m.source.Name, string(about.Version), about.Description, m.fault, m.used})
	}
	return all
}
