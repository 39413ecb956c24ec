package mods

import (
	"fmt"
	"testing"

	"terrace.example/terrace/protocol"
)

// reload puts the mod's script in its own place, with the data that it has saved, while some players stay.
func (r *rig) reload(residents []Resident) {
	r.Drain()
	r.work()
	r.Retire()
	r.work()
	r.Halt()
	source := r.mods[0].source
	source.Data = nil
	for _, datum := range r.mods[0].data.sorted {
		source.Data = append(source.Data, *datum)
	}
	next := StartAt(r.tick, []Source{source}, r, func() {})
	next.TakeOver(r.Set, residents)
	r.Set = next
	r.pass(second)
}

func TestWhatLeaveSavesAtAReloadIsPutRightByJoin(t *testing.T) {
	r := start(t, `local function count(by) terrace.set("online", (terrace.get("online") or 0) + by) end
		terrace.on("join", function() count(1) end)
		terrace.on("leave", function() count(-1) end)
		terrace.add_command{name = "online", run = function() return terrace.get("online") end}`)
	r.reload([]Resident{{1, "ada"}})
	r.has(r.command("", "online"), "1")
}

func TestAnnouncementsOfJoinsAtAReloadAreNeitherSentNorPaidFor(t *testing.T) {
	r := start(t, `terrace.on("join", function(player) terrace.announce(player .. " has come") end)
		terrace.add_command{name = "ping", run = function() return "pong" end}`)
	var residents []Resident
	for id := range protocol.EntityID(300) {
		residents = append(residents, Resident{id + 1, fmt.Sprint("p", id)})
	}
	r.done = nil
	r.reload(residents)
	if len(r.done) > 0 {
		t.Errorf("%d calls had effects", len(r.done))
	}
	r.has(r.command("", "ping"), "pong")
}

func TestALoadThatShutdownStartsMayStartAnother(t *testing.T) {
	r := start(t, `local function loaded(f) return function() terrace.load(0, 0, 0, 0, 0, 0, f) end end
		terrace.on("shutdown", loaded(loaded(function() terrace.set("ended", "yes") end)))
		terrace.add_command{name = "ended", run = function() return terrace.get("ended") end}`)
	r.reload(nil)
	r.has(r.command("", "ended"), "yes")
}
