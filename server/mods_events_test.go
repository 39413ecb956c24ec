package server_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"terrace.example/terrace/client"
	"terrace.example/terrace/game"
	"terrace.example/terrace/protocol"
)

func TestAModsPrivilegeIsGrantedOfflineAndKeptWhileTheModIsAway(t *testing.T) {
	config := modded(t, map[string]string{"jail": `
		terrace.add_privilege{name = "jailer", help = "lock players up"}
		terrace.add_command{name = "jail", privilege = "jailer", run = function() return "done" end}
		terrace.add_command{name = "has", arguments = "NAME", run = function(_, name)
			return tostring(terrace.has_privilege(name, "jailer"))
		end}`})
	simulate(t, config, func(r *rig) {
		r.run("grant ada Jailer", "grant root admin")
		r.fails("grant ada jailor", "moderate admin jailer")
		ada, eve := r.join(client.Config{Name: "ada"}), r.join(client.Config{Name: "eve"})
		r.check(say(ada, "/jail"))
		r.check(say(r.join(client.Config{Name: "root"}), "/jail"))
		r.refused(say(eve, "/jail"), "you do not have the jailer privilege")
		r.expect("jail", "done")
		r.expect("has eve", "false")
		offered := slices.Contains(eve.Commands(), "jail")
		r.run("grant eve jailer")
		r.pass(time.Second)
		if offered || !slices.Contains(eve.Commands(), "jail") {
			t.Errorf("the command was offered before the grant (%v), or is not after it", offered)
		}
		r.expect("has eve", "true")
		r.run("revoke eve jailer")
		r.refused(say(eve, "/jail"), "jailer privilege")
		r.replay()

		mod := filepath.Join(config.World, "mods", "jail")
		r.check(os.Rename(mod, config.World+"/jail"))
		r.restart()
		r.run("revoke ada fly")
		r.expect("privileges ada", "build")
		r.check(os.Rename(config.World+"/jail", mod))
		r.restart()
		r.expect("privileges ada", "build jailer")
	})
}

func TestARankHoldsAModsPrivilege(t *testing.T) {
	config := modded(t, map[string]string{"m": `terrace.add_privilege{name = "referee"}
		terrace.add_command{name = "may", arguments = "NAME", run = function(_, name)
			return tostring(terrace.has_privilege(name, "referee"))
		end}`})
	config.Ranks = map[string]protocol.Rank{"judge": {ModPrivileges: "absent referee"}}
	simulate(t, config, func(r *rig) {
		r.join(client.Config{Name: "a"})
		r.run("rank a judge")
		r.expect("may a", "true")
		r.expect("privileges a", "build fly referee")
		r.expect("ranks", "judge: absent referee")
		r.fails("revoke a referee", "a has that privilege by their rank")
		r.run("rank a none")
		r.expect("may a", "false")
		r.replay()
	})
}

func TestAPlayerCannotClaimLandThatAModHasSealed(t *testing.T) {
	config := modded(t, map[string]string{"plots": `terrace.add_box(20, 0, 0, 30, 5, 5, {sealed = true})
		terrace.add_box(0, 0, 0, 9, 5, 5, {})`})
	config.ClaimBudget = 1000
	simulate(t, config, func(r *rig) {
		a := r.join(client.Config{Name: "a"})
		r.refused(say(a, "/claim 18 0 21 3"), "land which the mod plots protects")
		r.check(say(a, "/claim 0 0 19 3"))
	})
}

func TestModsKnowTheDateAndReplaysStillMatch(t *testing.T) {
	simulate(t, modded(t, map[string]string{"clock": `
		terrace.after(0, function() terrace.set("started", terrace.now()) end)
		terrace.add_command{name = "now", run = function()
			terrace.set_block(terrace.date().sec, 5, 0, "brick")
			local d = terrace.date(1709210096)
			return table.concat({terrace.get("started"), terrace.now(), math.floor(terrace.time_of_day()),
				d.year, d.month, d.day, d.hour, d.min, d.sec, d.wday, d.yday}, " ")
		end}`}), func(r *rig) {
		started := time.Now().Unix()
		r.pass(3500 * time.Millisecond)
		r.run("time 18:30")
		r.expect("now", fmt.Sprint(started, started+3, " 18 2024 2 29 12 34 56 5 60"))
		r.replay()
	})
}

// bulkJobs has a command for each of some fills and copies. /results gives what has come of them.
const bulkJobs = `
	local results = {}
	local function done(count, refusal) results[#results + 1] = count or refusal end
	local function add(name, run) terrace.add_command{name = name, arguments = "[WORD]", run = run} end
	add("results", function() local all = table.concat(results, "; ") results = {} return all end)
	add("arena", function()
		terrace.set_block(1000, 5, 0, "glass")
		terrace.set_block(1001, 5, 0, "glass")
		terrace.fill(1000, 5, 0, 1099, 6, 49, "brick", {done = done})
		terrace.set_block(1001, 5, 0, "log")
		terrace.copy(1000, 5, 0, 1002, 5, 0, 2000, 5, 0, {turn = 90, done = done})
		terrace.after(0, function() terrace.set_block(1050, 5, 40, "planks") end)
	end)
	add("wall", function(_, x) terrace.fill(x, 5, 0, x + 1, 6, 0, "brick", {player = "EVE", done = done}) end)
	add("huge", function() terrace.fill(50, 5, 0, 69, 24, 19, "brick", {player = "eve", done = done}) end)
	add("steal", function() terrace.copy(0, 0, 3, 0, 0, 3, 0, 0, 5, {player = "eve", done = done}) end)
	add("undone", function() terrace.fill(0, 9, 0, 1, 9, 0, "brick", {done = done}) error("oops") end)
	add("flood", function() for i = 1, 17 do terrace.fill(0, 9, 0, 1, 9, 0, "brick") end end)
	add("ask", function(_, x)
		local area = terrace.areas_at(x, 5, 0)[1]
		return table.concat({area and area.owner or "nobody", tostring((terrace.may_build("eve", x, 5, 0))),
			tostring((terrace.may_build("eve", x, 5, 0, 0, 5, 0)))}, " ")
	end)`

func TestModsFillAndCopyInOrderWithWhatElseTheyDo(t *testing.T) {
	simulate(t, modded(t, map[string]string{"builder": bulkJobs}), func(r *rig) {
		r.fails("undone", "oops")
		r.fails("flood", "16 fills and copies are waiting already")
		r.run("arena")
		r.pass(time.Second)
		r.expect("results", "9999; 3")
		r.replay()
		r.restart()
		for place, want := range map[string]string{
			"1000 5 0": "brick", "1001 5 0": "log", "1099 6 49": "brick", "1050 5 40": "planks", "2000 5 1": "log",
			"0 9 0": "air",
		} {
			r.expect("getblock "+place, want)
		}
		r.run("rollback mod:builder 1h")
		r.expect("getblock 1099 6 49", "air")
	})
}

func TestAModsFillInAPlayersNameIsTheirsAndHeedsProtection(t *testing.T) {
	simulate(t, modded(t, map[string]string{
		"builder": bulkJobs,
		"modern": `terrace.before("fill", function(_, x) return x ~= 20, "no fills" end)
			terrace.before("place", function() return false, "asked about a block" end)`,
		"older": `terrace.before("place", function(_, x) return x ~= 31, "no blocks" end)`,
	}), func(r *rig) {
		eve := r.join(client.Config{Name: "eve"})
		r.run("protect ada 10 0 0 12 9 0", "setblock 0 0 3 chest", "give eve stick")
		r.expect("ask 11", "ada false false")
		r.expect("ask 14", "nobody true false")
		r.check(wait(func(done func(error)) { eve.Operate(at(0, 0, 3), done) }))
		r.check(wait(func(done func(error)) { eve.Move(0, game.FirstChestSlot, 1, done) }))
		r.run("wall 9", "wall 20", "wall 30", "huge", "wall 400", "steal")
		r.pass(2 * time.Second)
		r.expect("results", "that place is protected: only ada may edit it; no fills; no blocks; "+
			"that is more than the server's mods can check; try something smaller; 4; 1")
		r.check(wait(func(done func(error)) { eve.Operate(at(0, 0, 5), done) }))
		r.refused(wait(func(done func(error)) { eve.Move(game.FirstChestSlot, 0, 1, done) }), "nothing in that slot")
		r.expect("getblock 400 5 0", "brick")
		r.run("rollback eve 1h")
		r.expect("getblock 400 5 0", "air")
		r.replay()
	})
}
