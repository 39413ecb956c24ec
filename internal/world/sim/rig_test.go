package sim

import (
	"maps"
	"slices"
	"strings"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/world/areas"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// BuiltIn is set by content_test.go, as the packages that define it import this one.
var BuiltIn Content

var water, _ = terrain.BlockNamed("water")

// rig is a flat world whose cells arrive some ticks after they are wanted, with a disk in memory.
type rig struct {
	*World
	t      fataler
	gen    terrain.Generator
	delay  protocol.Tick
	wanted []Event // Revision holds the tick of asking
	log    []Event

	disk    *disk
	unsaved []*Record
	// later is what the server would apply when it got round to it.
	later []Command
	// slow keeps ticks from saving and supplying.
	slow bool
	// turf, if set, takes the place of the grass.
	turf terrain.Block
}

type fataler interface {
	Fatalf(format string, args ...any)
	Helper()
}

type disk struct {
	blocks   map[terrain.BlockPos]terrain.Block
	data     map[string][]byte
	revision protocol.Revision
	content  Content
}

func newRig(t fataler, config Config) *rig {
	return open(t, config, newDisk(BuiltIn))
}

func newDisk(content Content) *disk {
	return &disk{content: content, blocks: map[terrain.BlockPos]terrain.Block{}, data: map[string][]byte{}}
}

func open(t fataler, config Config, from *disk) *rig {
	gen, _ := terrain.NewGenerator(terrain.Recipe{Generator: "flat"})
	r := &rig{World: New(config, from.content), t: t, gen: gen, disk: from}
	resume := Resume{Revision: from.revision, DayTick: protocol.DayTicks / 2}
	for _, key := range slices.Sorted(maps.Keys(from.data)) {
		if slices.ContainsFunc(ResumedPrefixes, func(prefix string) bool { return strings.HasPrefix(key, prefix) }) {
			resume.Data = append(resume.Data, Datum{key, from.data[key]})
		}
	}
	r.do(resume)
	return r
}

func (r *rig) do(c Command) []Event {
	events := slices.Clone(r.Apply(c))
	for _, e := range events {
		e.Revision = protocol.Revision(r.tick)
		switch e.Kind {
		case Wanted:
			r.wanted = append(r.wanted, e)
		case Recorded:
			r.unsaved = append(r.unsaved, e.Record)
		case DataNeeded:
			e.Supply.Value = r.disk.data[e.Supply.Key]
			r.later = append(r.later, *e.Supply)
		case ModDue:
			r.later = append(r.later, ModTurn{e.Due.Mod})
		default:
		}
	}
	r.log = append(r.log, events...)
	return events
}

// save writes the oldest records.
func (r *rig) save(records int) {
	for _, record := range r.unsaved[:records] {
		for _, c := range record.Changes {
			r.disk.blocks[c.At] = c.After
		}
		for _, d := range record.Data {
			r.disk.data[d.Key] = d.Value
			if d.Value == nil {
				delete(r.disk.data, d.Key)
			}
		}
		r.disk.revision = record.Revision
	}
	r.unsaved = r.unsaved[records:]
	r.do(Saved{r.disk.revision})
}

func (r *rig) failToSave() {
	r.unsaved = nil
	r.do(NotSaved{"the disk is full"})
}

// restart opens the world again from what is on its disk, with a player at a place.
func (r *rig) restart(player terrain.BlockPos) *rig {
	again := open(r.t, r.config, r.disk)
	again.join(player)
	return again
}

func (r *rig) catchUp() {
	for len(r.later) > 0 {
		next := r.later[0]
		r.later = r.later[1:]
		r.do(next)
	}
}

// deliver brings the cells that have been wanted for long enough.
func (r *rig) deliver() {
	for ; len(r.wanted) > 0 && protocol.Tick(r.wanted[0].Revision)+r.delay <= r.tick; r.wanted = r.wanted[1:] {
		cell, pos := new(terrain.Cell), r.wanted[0].Cell
		r.gen.Generate(cell, pos)
		if r.turf != terrain.Air {
			var grass terrain.Mask
			cell.Select(&grass, func(b terrain.Block) bool { return b.Info().Material == terrain.MaterialSoil })
			cell.Fill(&grass, r.turf)
		}
		wild := cell.Pack()
		for at, block := range r.disk.blocks {
			if x, y, z := at.Local(0); at.Cell(0) == pos {
				cell.Set(x, y, z, block)
			}
		}
		r.do(Arrive{Cell: pos, Blocks: cell.Pack(), Wild: wild})
	}
}

func (r *rig) ticks(n int) {
	r.do(Refill{n * protocol.StepsPerTick})
	for end := r.tick + protocol.Tick(n); r.tick < end; r.do(Slice{}) {
		r.deliver()
		if !r.slow {
			r.catchUp()
			r.save(len(r.unsaved))
		}
	}
}

func at(x, y, z int32) terrain.BlockPos { return terrain.BlockPos{X: x, Y: y, Z: z} }

func (r *rig) join(at terrain.BlockPos) *Entity { return r.joinAs("p", at) }

func (r *rig) joinAs(name string, at terrain.BlockPos) *Entity {
	e := r.admit(name, protocol.Standing(at))
	r.ticks(int(r.delay) + 1)
	return e
}

// admit has a player join, and lets no time pass.
func (r *rig) admit(name string, pos protocol.Vec) *Entity {
	return r.do(Join{
		Name:       name,
		Privileges: protocol.MayBuild | protocol.MayFly,
		Body:       protocol.Body{Pos: pos},
		Kit:        r.disk.data[KitKey(name)],
		Journal:    r.disk.data[JournalKey(name)],
	})[0].Entity
}

func (r *rig) walk(e *Entity, steps uint8, controls protocol.Controls) {
	r.do(&Steer{e.ID, &protocol.Input{
		Epoch: e.Player.Epoch,
		Step:  e.Player.Step + protocol.Step(steps),
		Runs:  []protocol.Run{{Steps: steps, Controls: controls}},
	}})
}

func (r *rig) count(kind EventKind) (n int) {
	for _, e := range r.log {
		if e.Kind == kind {
			n++
		}
	}
	return n
}

// refusal applies a command and what it waits for, and returns the first reason that it was refused for.
func (r *rig) refusal(c Command) string {
	from := len(r.log)
	r.do(c)
	r.catchUp()
	for _, e := range r.log[from:] {
		if e.Kind == Refused {
			return e.Reason
		}
	}
	return ""
}

func (r *rig) edit(by *Entity, x, y, z int32, block string) string {
	return r.refusal(Edit{By: by.ID, Edit: protocol.Edit{At: at(x, y, z), Block: block}})
}

func (r *rig) deed(by *Entity, act protocol.Act) string { return r.refusal(Act{by.ID, act}) }

// set is the console's edit.
func (r *rig) set(x, y, z int32, block string) {
	r.t.Helper()
	r.want(r.refusal(Edit{Edit: protocol.Edit{At: at(x, y, z), Block: block}}), "")
}

// want fails unless a refusal has some words, or with none, unless there was no refusal.
func (r *rig) want(refusal, words string) {
	r.t.Helper()
	if !strings.Contains(refusal, words) || words == "" && refusal != "" {
		r.t.Fatalf("the refusal is %q; want %q", refusal, words)
	}
}

func (r *rig) has(x, y, z int32, want string) {
	r.t.Helper()
	if block, _ := r.block(at(x, y, z)); block.String() != want {
		r.t.Fatalf("%v is %v; want %s", at(x, y, z), block, want)
	}
}

func carried(e *Entity, item string) int { return game.Count(e.Player.kit.Inventory[:], item) }

func (r *rig) hold(e *Entity, item string) {
	slot := slices.IndexFunc(e.Player.kit.Inventory[:], func(s game.Stack) bool { return s.Item == item })
	if slot != int(e.Player.held) {
		act := protocol.Act{Deed: protocol.MoveStack, From: game.Slot(slot), To: e.Player.held, Number: game.MaxStack}
		r.want(r.deed(e, act), "")
	}
}

func protect(owner string, box terrain.Box) Command {
	return AddArea{areas.Area{Owner: owner, Box: box}}
}
