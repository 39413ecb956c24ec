package server_test

import (
	"errors"
	"strings"
	"sync"
	"testing"
	"time"

	"terrace.example/terrace/client"
	"terrace.example/terrace/game"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

func TestWarpWithALongAccentedNameWorks(t *testing.T) {
	simulate(t, modded(t, nil, "homes", "spleef"), func(r *rig) {
		a, name := r.join(client.Config{Name: "a"}), "a"+strings.Repeat("é", 20)
		r.refused(say(a, "/warp "+name), "there is no such warp")
		r.run("grant a moderate")
		r.check(say(a, "/setwarp "+name))
		r.check(say(a, "/warp "+name))
		r.expect("warp", "a"+strings.Repeat("é", 19))
		long := r.join(client.Config{Name: strings.Repeat("ﷺ", 7)}) // whose account takes 231 bytes
		r.refused(say(long, "/home"), "you have no home")
		r.refused(say(long, "/sethome"), "too long")
		r.refused(say(long, "/spleef"), "too long")
		if r.logged("event=mod_") > 0 {
			t.Errorf("the log has:\n%s", &r.log)
		}
	})
}

// claims guards the land from x = 6 on, and from y = 3 up, once it is told to. It looks through twenty other
// claims, and in its data, for each block.
const claims = `
	local plots, on = {}, false
	for i = 1, 20 do plots[i] = {x1 = 100 * i, x2 = 100 * i + 50} end
	local function guard(player, x, y, z, block)
		for _, plot in ipairs(plots) do
			if x >= plot.x1 and x <= plot.x2 then return false end
		end
		local owner = terrace.get("plot/" .. math.floor(x / 16) .. "," .. math.floor(z / 16))
		if owner or on and (x >= 6 or y >= 3) then return false, "claimed: " .. block end
	end
	terrace.before("dig", guard)
	terrace.before("place", guard)
	terrace.add_command{name = "guard", arguments = "WORD", run = function(_, word) on = word == "on" end}`

func sphere(c *client.Client, centre terrain.BlockPos, radius int, block string) error {
	return wait(func(done func(error)) { c.Sphere(centre, radius, block, done) })
}

func TestVetoIsAskedAboutEveryBlockOfATool(t *testing.T) {
	simulate(t, modded(t, map[string]string{"claims": claims}), func(r *rig) {
		a := r.join(client.Config{Name: "a"})
		r.run("fill -20 0 1 20 12 20 stone", "guard on")
		r.refused(sphere(a, at(3, -1, 0), 3, "air"), "claimed")
		r.refused(wait(func(done func(error)) { a.GrowTree(at(0, 0, -3), done) }), "claimed")
		r.expect("getblock 3 -1 0", "grass")

		r.run("guard off")
		r.check(sphere(a, at(3, -1, 2), game.MaxSphere, "air"))
		r.pass(time.Second)
		r.run("guard on")
		r.refused(wait(a.Undo), "claimed")
		r.run("guard off")
		r.check(wait(a.Undo))
		r.run("tp a 0.5 20 0.5", "guard on")
		r.pass(time.Second)
		r.refused(wait(a.Redo), "claimed")
		r.expect("getblock 7 1 2", "stone")
		r.replay()
	})
}

func TestVetoIsAskedAboutWhatGoesWithABlock(t *testing.T) {
	simulate(t, modded(t, map[string]string{"claims": claims}), func(r *rig) {
		a := r.join(client.Config{Name: "a"})
		r.run("fill -2 0 2 2 1 2 stone", "setblock -2 2 2 door", "setblock 0 2 2 stone", "setblock 0 3 2 torch")
		r.run("guard on")
		r.refused(edit(a, at(2, 2, 2), "door"), "claimed: door")
		r.refused(edit(a, at(-2, 2, 2), "air"), "claimed: door")
		r.refused(edit(a, at(-2, 1, 2), "air"), "claimed: door")
		r.refused(edit(a, at(0, 2, 2), "air"), "claimed: torch")
		r.expect("getblock 0 2 2", "stone")
		r.check(edit(a, at(0, 1, 2), "air"))
		r.replay()
	})
}

func TestDeedThatTheVetoesCannotCoverIsRefusedAndHoldsNobodyUp(t *testing.T) {
	script := `terrace.before("dig", function() for i = 1, 5000 do end end)`
	simulate(t, modded(t, map[string]string{"slow": script}), func(r *rig) {
		a, b := r.join(client.Config{Name: "a"}), r.join(client.Config{Name: "b"})
		answer := make(chan error, 1)
		a.Sphere(at(3, -1, 0), game.MaxSphere, "air", func(err error) { answer <- err })
		r.pass(200 * time.Millisecond)
		r.check(edit(b, at(3, -1, 0), "air"))
		if len(answer) > 0 {
			t.Error("the dig waited for the sphere")
		}
		r.refused(<-answer, "more than the server's mods can check")
		r.check(sphere(a, at(3, -2, 0), 2, "air"))
		r.replay()
	})
}

func TestDeedsKeepTheirOrderWhileVetoesTakeTheirTime(t *testing.T) {
	script := `local function slow(player, x, y, z, block)
			for i = 1, 5000 do end
			return block ~= "lamp", "not the lamp"
		end
		terrace.before("dig", slow) terrace.before("place", slow)`
	simulate(t, modded(t, map[string]string{"slow": script}), func(r *rig) {
		a, answers := r.join(client.Config{Name: "a"}), make(chan error, 4)
		done := func(err error) { answers <- err }
		a.Sphere(at(4, -1, 0), 3, "air", done)
		a.Undo(done)
		a.Edit(at(4, -1, 0), "air", done)
		a.GrowTree(at(-4, 0, 0), done)
		r.check(errors.Join(<-answers, <-answers, <-answers, <-answers))
		r.expect("getblock 4 -1 0", "air")
		r.expect("getblock 4 -1 1", "grass")
		if trunk := r.run("getblock -4 0 0"); !strings.HasSuffix(trunk, "log") {
			t.Errorf("the trunk is %s", trunk)
		}

		// A block that comes after the mods were asked about its place is asked about too.
		a.Sphere(at(4, -1, 0), 3, "air", done)
		r.pass(60 * time.Millisecond)
		r.run("setblock 4 -3 0 lamp")
		r.refused(<-answers, "not the lamp")

		a.Sphere(at(4, -1, 0), 3, "air", done)
		a.Undo(done)
		r.pass(10 * time.Millisecond)
		r.run("pause")
		r.refused(<-answers, "paused")
		r.refused(<-answers, "paused")
		r.run("resume")
		r.pass(time.Second)
		r.expect("getblock 4 -1 1", "grass")
		r.replay()
	})
}

// transcript is the chat that a client has been sent.
type transcript struct {
	mu    sync.Mutex
	lines strings.Builder
}

func (h *transcript) add(line protocol.Chat) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.lines.WriteString(line.Text + "\n")
}

func (h *transcript) has(text string) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return strings.Contains(h.lines.String(), text)
}

func TestAdminsAreToldOfAStoppedModAndAloneGetPastIt(t *testing.T) {
	script := `terrace.before("join", function() end) terrace.before("dig", function() end)
		terrace.add_command{name = "break", run = function() terrace.every(0, function() error("oops") end) end}`
	simulate(t, modded(t, map[string]string{"guard": script}), func(r *rig) {
		var online, later, player transcript
		r.run("grant online admin", "grant later admin")
		admin := r.join(client.Config{Name: "online", OnChat: online.add})
		a := r.join(client.Config{Name: "a", OnChat: player.add})
		r.run("break")
		r.pass(time.Second)
		r.refused(edit(a, at(2, -1, 0), "air"), "the mod guard has stopped")
		r.check(edit(a, at(2, 0, 0), "brick"))
		r.check(edit(admin, at(2, -1, 0), "air"))
		_, err := r.try(client.Config{Name: "b"})
		r.refused(err, "only an admin may join")
		r.join(client.Config{Name: "later", OnChat: later.add})
		const news = "mods/guard/init.lua:2: oops (a timer failed 10 times in a row); mend it and reload. " +
			"Until then, only admins may: join, dig"
		if !online.has(news) || !later.has(news) || player.has("oops") {
			t.Errorf("they were told %q, %q and %q", &online.lines, &later.lines, &player.lines)
		}
		r.replay()
	})
}

func TestModsCommandThatNeverEndsIsAnswered(t *testing.T) {
	script := `local function visit(x) terrace.load(x, 0, 0, x, 0, 0, function() visit((x + 32) % 4096) end) end
		terrace.add_command{name = "patrol", run = function() visit(0) end}`
	simulate(t, modded(t, map[string]string{"survey": script}), func(r *rig) {
		a := r.join(client.Config{Name: "a"})
		r.fails("patrol", "the mod survey has not answered in time")
		answer := make(chan error)
		a.Say("/patrol", func(err error) { answer <- err })
		r.pass(time.Second)
		r.run("pause")
		r.refused(<-answer, "the mod survey has not answered in time")
		r.replay()
	})
}

func TestModHearsOfThoseWhoAreOnlineAtAStop(t *testing.T) {
	script := `terrace.on("leave", function()
			local left = (terrace.get("left") or 0) + 1
			terrace.set("left", left)
			terrace.set_block(5000, left, 5000, "brick")
		end)
		terrace.add_command{name = "tally", run = function() return terrace.get("left") end}
		terrace.every(0, function() for i = 1, 40 do print(("x"):rep(2000)) end end) -- so that it has to rest
		local function spin() terrace.load(0, 0, 0, 0, 0, 0, spin) end
		spin()`
	for _, last := range []string{"list", "pause"} {
		simulate(t, modded(t, map[string]string{"tally": script}), func(r *rig) {
			r.join(client.Config{Name: "a"})
			r.join(client.Config{Name: "b"})
			r.run(last)
			r.restart()
			r.expect("tally", "2")
			r.expect("surface 5000 5000", "2")
		})
	}
}

func TestModsSummonKeepsItsName(t *testing.T) {
	script := `terrace.add_command{name = "summon", run = function() return "a pet" end}`
	simulate(t, modded(t, map[string]string{"pets": script}), func(r *rig) {
		r.expect("summon", "a pet")
		r.expect("terrace:summon sheep 0 0 0", "1")
	})
}
