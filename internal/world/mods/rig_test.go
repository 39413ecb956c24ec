package mods

import (
	"strings"
	"testing"

	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// rig is one mod in an empty world, where a cell arrives as soon as it is held, and ada is online.
type rig struct {
	*testing.T
	*Set
	unused
	held      map[terrain.CellPos]int
	loads     int
	onlookers int
	done      []*Effects
	reports   []Report
	tickets   uint64
}

// unused stands for the parts of a world that these tests do not reach. It is nested so that Set's methods come first.
type unused struct{ World }

func start(t *testing.T, script string) *rig {
	return startAll(t, []Source{{Name: "m", Files: map[string]string{"init.lua": script}}})
}

func startAll(t *testing.T, sources []Source) *rig {
	r := &rig{T: t, held: map[terrain.CellPos]int{}}
	r.Set = Start(sources, r)
	r.Joined(1, "ada")
	r.work()
	return r
}

func (r *rig) Paused() bool                        { return false }
func (r *rig) Release(cell terrain.CellPos)        { r.held[cell]-- }
func (r *rig) Count(protocol.EntityID, string) int { return 0 }
func (r *rig) Admits(*Effects) bool                { return true }

func (r *rig) Player(protocol.EntityID) (protocol.Vec, protocol.Privileges) { return protocol.Vec{}, 0 }

func (r *rig) Block(at terrain.BlockPos) (terrain.Block, bool) {
	return terrain.Air, r.held[at.Cell(0)] > 0
}

func (r *rig) Hold(cell terrain.CellPos) {
	if r.held[cell] == 0 {
		r.loads++
	}
	r.held[cell]++
}

func (r *rig) Onlookers(terrain.CellPos) int { return r.onlookers }

func (r *rig) Do(e *Effects) int {
	r.done = append(r.done, e)
	return len(e.Blocks)
}

// work gives the mod all the turns that it may have in this tick.
func (r *rig) work() {
	for due, ok := r.Next(); ok; due, ok = r.Next() {
		r.Turn(due.Mod)
	}
	r.reports = append(r.reports, r.Reports()...)
}

func (r *rig) pass(ticks int) {
	for range ticks {
		r.Tick()
		r.work()
	}
}

// command returns a command's reply, or why it was refused.
func (r *rig) command(player, name string) string {
	r.tickets++
	r.Obey(r.tickets, player, name, nil)
	r.pass(1)
	for _, report := range r.reports {
		if report.Ticket == r.tickets {
			return report.Text
		}
	}
	return "no answer"
}

func (r *rig) reported(kind ReportKind) (reports []Report) {
	for _, report := range r.reports {
		if report.Kind == kind {
			reports = append(reports, report)
		}
	}
	return reports
}

func (r *rig) has(got, want string) {
	r.Helper()
	if !strings.Contains(got, want) || want == "" && got != "" {
		r.Errorf("got %q, want %q", got, want)
	}
}
