package server_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"terrace.example/terrace/client"
	"terrace.example/terrace/game"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/server"
)

func TestClaimIsKeptWithinItsBudgetAndSharedByTrust(t *testing.T) {
	simulate(t, recorded(t, server.Config{ClaimBudget: 100}), func(r *rig) {
		a, b := r.chatter(client.Config{Name: "a"}), r.chatter(client.Config{Name: "b"})
		a.cannot("/claim -1000000000 -1000000000 1000000000 1000000000", "you have 100 left")
		a.does("/trust b", "/claim 9 9 1 1")
		a.cannot("/claim 20 0 24 3", "that is 20 m², and you have 19 left")
		b.cannot("/claim 9 9 12 12", "overlaps a-1")
		b.cannot("/unclaim a-1", "not a claim of yours")
		b.cannot("/area doors a-1 open", "only they or a moderator")
		r.check(edit(b.Client, at(2, 0, 2), "brick"))
		r.replay()
		r.restart()
		a, b = r.chatter(client.Config{Name: "a"}), r.chatter(client.Config{Name: "b"})
		r.check(edit(b.Client, at(2, 1, 2), "brick"))
		a.does("/area trust a-1 b", "/untrust B")
		r.refused(edit(b.Client, at(2, 1, 2), "air"), "only a may edit it")
		b.cannot("/area info a-1", "not yours")
		r.run("grant b fill")
		b.cannot("/setblock 5 999999 5 lamp", "protected")
		a.does("/unclaim a-1", "/claim 20 0 29 9")
		r.check(edit(b.Client, at(2, 1, 2), "air"))
		r.run("revoke b build")
		b.cannot("/claim 50 50 51 51", "the build privilege")
	})
}

func TestClaimsAreLimitedInNumberAndUndoneIfTheyCannotBeSaved(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		a := r.chatter(client.Config{Name: "a"})
		r.disk.full.Store(true)
		a.cannot("/claim 0 0 9 9", "the disk is full")
		a.cannot("/sethome", "the disk is full")
		r.fails("border 5", "the disk is full")
		r.disk.full.Store(false)
		a.cannot("/home", "no home")
		r.expect("areas", "")
		r.expect("border", "0")
		for x := range 16 {
			a.does(fmt.Sprintf("/claim %d 0 %[1]d 0", x))
		}
		a.cannot("/claim 99 0 99 0", "may have 16 claims")
	})
}

func TestPlotDecidesInsideAHubAndIsRemovedAlone(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		boss, b := r.chatter(client.Config{Name: "boss"}), r.chatter(client.Config{Name: "b"})
		plot, hub := at(2, 0, 2), at(-2, 0, -2)
		r.expect("area add plot b 1 -5 1 3 5 3", "")
		r.expect("area add hub boss -50 -50 -50 50 50 50", "")
		r.fails("area add HUB b 0 0 0 1 1 1", "already")
		r.check(errors.Join(edit(b.Client, plot, "brick"), edit(boss.Client, hub, "brick")))
		r.refused(edit(b.Client, hub, "air"), "only boss")
		r.refused(edit(boss.Client, plot, "air"), "only b ")
		boss.cannot("/override", "the admin privilege")
		r.run("grant boss admin")
		boss.does("/override")
		r.check(edit(boss.Client, plot, "air"))
		r.run("revoke boss admin")
		r.refused(edit(boss.Client, plot, "brick"), "only b ")

		b.does("/borders")
		shown := b.Areas()
		if len(shown) != 2 || shown[0].Name != "hub" || shown[0].Yours || !shown[1].Yours {
			t.Errorf("b is shown %+v", shown)
		}
		r.run("area remove plot")
		r.restart()
		b = r.chatter(client.Config{Name: "b"})
		r.refused(edit(b.Client, plot, "brick"), "only boss")
		r.run("area trust hub b")
		r.check(edit(b.Client, plot, "brick"))
	})
}

func TestProtectAndUnprotectSayWhatTheyTakeFromOthers(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		r.expect("protect boss -50 -50 -50 50 50 50", "")
		r.contains(r.run("protect b 1 -5 1 3 5 3"), "boss-1 (boss's)", "locked out", "area remove b-1")
		r.expect("areas", "boss -50,-50,-50 to 50,50,50; b 1,-5,1 to 3,5,3")
		r.expect("unprotect 2 2 2 2 2 2", "removed 2 areas: boss-1 (boss's), b-1 (b's)")
		r.fails("unprotect 2 2 2 2 2 2", "nothing is protected there")
		r.run("protect b 1 -5 1 3 5 3")
		r.expect("unprotect 2 2 2 2 2 2", "")
	})
}

func TestOpenDoorsLetEveryoneThroughButKeepChestsShut(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		r.run("setblock 2 0 0 door", "setblock 0 0 2 chest", "area add hub boss -9 -9 -9 9 9 9", "revoke a build")
		a, b := r.join(client.Config{Name: "a"}), r.join(client.Config{Name: "b"})
		r.refused(operate(b, at(2, 0, 0)), "protected")
		r.run("area doors hub open")
		r.check(errors.Join(operate(a, at(2, 1, 0)), operate(b, at(2, 0, 0))))
		r.refused(operate(b, at(0, 0, 2)), "protected")
		r.refused(edit(b, at(2, 0, 0), "air"), "protected")
		r.run("area doors hub closed")
		r.refused(operate(b, at(2, 0, 0)), "protected")
	})
}

func TestBorderHoldsWalkersTeleportsEditsAndThoseWhoWereBeyondIt(t *testing.T) {
	simulate(t, recorded(t, server.Config{}), func(r *rig) {
		a, away := r.chatter(client.Config{Name: "a"}), r.join(client.Config{Name: "away"})
		r.run("tp a 500 0 0", "tp away 500 0 0")
		a.does("/sethome")
		away.Close()
		r.run("setspawn 100.5 0 0.5", "border 10")
		r.expect("where a", "100.5 0 0.5")
		r.join(client.Config{Name: "away"})
		r.expect("where away", "100.5 0 0.5")
		a.cannot("/home", "beyond the world's border")
		a.cannot("/claim 105 0 111 1", "beyond the world's border")
		r.fails("tp a 111 0 0", "beyond the world's border")
		r.fails("border -1", "from 1 to")
		a.Steer(protocol.Toward(1, 0, protocol.Sprint), nil)
		r.pass(5 * time.Second)
		r.expect("where a", "110.7 0 0.5")
		r.refused(edit(a.Client, at(111, -1, 0), "air"), "beyond the world's border")
		r.run("border 0")
		r.pass(time.Second)
		if x := a.Self().Confirmed.Pos.Metres()[0]; x < 113 || a.Stats().Mismatches > 1 {
			t.Errorf("with no border it is at %g, after %d mismatches", x, a.Stats().Mismatches)
		}
		r.replay()
	})
}

func TestOnePlayersModeIsTheirsAlone(t *testing.T) {
	simulate(t, recorded(t, server.Config{Mode: game.Survival}), func(r *rig) {
		a, b := r.join(client.Config{Name: "a"}), r.join(client.Config{Name: "b"})
		r.expect("mode a creative", "")
		r.fails("mode a spectator", "choose creative or survival")
		r.check(edit(a, at(2, 0, 0), "brick"))
		r.refused(edit(b, at(3, 0, 0), "brick"), "you have no brick")
		r.run("tp a 0 12 0", "tp b 0 12 0")
		r.pass(3 * time.Second)
		if a.Game().Mode != game.Creative || a.Game().Health != game.MaxHealth || b.Game().Health >= game.MaxHealth {
			t.Errorf("a has %+v, and b %+v", a.Game().Vitals, b.Game().Vitals)
		}
		r.replay()
		r.restart()
		a = r.join(client.Config{Name: "a"})
		r.expect("privileges a", "build fly")
		r.run("tp a 0 60 0", "mode a default")
		r.pass(5 * time.Second)
		if g := a.Game(); g.Mode != game.Survival || g.Health != game.MaxHealth || a.Privileges().Has(protocol.MayFly) {
			t.Errorf("back in survival, in the air, a ends with %v, %+v, %v", g.Mode, g.Vitals, a.Privileges())
		}
	})
}

func TestPlayersHurtOneAnotherOnlyWithPvPAndOutsideAreas(t *testing.T) {
	config := recorded(t, server.Config{Mode: game.Survival})
	config.Reload = func() (server.Config, string, error) { return server.Config{PvP: true}, "", nil }
	simulate(t, config, func(r *rig) {
		a, b := r.join(client.Config{Name: "a"}), r.chatter(client.Config{Name: "b"})
		r.run("tp b 2 0 0")
		hurts := func(want bool) {
			t.Helper()
			r.pass(time.Second)
			r.check(wait(func(done func(error)) { a.Strike(b.Self().ID, done) }))
			r.pass(0)
			if health := b.Game().Health; health < game.MaxHealth != want {
				t.Errorf("b's health is %d", health)
			}
		}
		hurts(false)
		r.run("reload", "protect c 2 0 0 2 0 0")
		hurts(false)
		r.run("area remove c-1")
		hurts(true)
		b.cannot("/spawn", "in a fight")
		r.pass(10 * time.Second)
		b.does("/spawn")
		r.replay()
	})
}

func TestDifficultySetsWhatAProwlersBiteTakes(t *testing.T) {
	bites := map[game.Difficulty]uint8{game.Peaceful: 0, game.Easy: 2, game.Normal: 3, game.Hard: 5}
	for difficulty, want := range bites {
		simulate(t, server.Config{Mode: game.Survival, Difficulty: difficulty}, func(r *rig) {
			a := r.join(client.Config{Name: "a"})
			r.run("summon prowler 3 0 0")
			for waited := 0; waited < 100 && a.Game().Health == game.MaxHealth; waited++ {
				r.pass(100 * time.Millisecond)
			}
			if lost := game.MaxHealth - a.Game().Health; lost != want {
				t.Errorf("on %v the first bite took %d; want %d", difficulty, lost, want)
			}
		})
	}
}
