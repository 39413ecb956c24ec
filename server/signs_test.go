package server_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"terrace.example/terrace/client"
	"terrace.example/terrace/internal/world/contents"
	"terrace.example/terrace/internal/world/replay"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/server"
	"terrace.example/terrace/terrain"
)

func writeSign(c *client.Client, sign terrain.BlockPos, back bool, text string) error {
	return wait(func(done func(error)) { c.WriteSign(sign, back, text, done) })
}

func readSign(c *client.Client, sign terrain.BlockPos) (found protocol.Sign, err error) {
	err = wait(func(done func(error)) {
		c.ReadSign(sign, func(sign protocol.Sign, err error) {
			found = sign
			done(err)
		})
	})
	return found, err
}

func (r *rig) reads(c *client.Client, want protocol.Sign) {
	r.Helper()
	if got, err := readSign(c, want.At); err != nil || got != want {
		r.Errorf("the sign says %+v (%v), want %+v", got, err, want)
	}
}

// looksAround returns the signs that a window would show after some seconds.
func (r *rig) looksAround(c *client.Client, seconds int) []protocol.Sign {
	for range 20 * seconds {
		c.NearSigns()
		r.pass(50 * time.Millisecond)
	}
	return c.NearSigns()
}

func (r *rig) showsSigns(c *client.Client, want ...protocol.Sign) {
	r.Helper()
	if got := r.looksAround(c, 1); !slices.Equal(got, want) {
		r.Errorf("the signs that show are %+v, want %+v", got, want)
	}
}

func TestSignKeepsBothSidesInAnyScriptAcrossARestartAndReplays(t *testing.T) {
	simulate(t, recorded(t, server.Config{}), func(r *rig) {
		ada, sign := r.join(client.Config{Name: "ada"}), protocol.Sign{At: at(2, 0, 0), Front: "面包店\n\nمخبز"}
		r.check(edit(ada, sign.At, "sign"))
		r.check(writeSign(ada, sign.At, false, sign.Front))
		r.run("setblock 2 0 0 sign:east")
		r.reads(ada, sign)
		wrote := func(e replay.Event) bool { return e.Type == "wrote" && strings.Contains(e.Text, "面包店") }
		if events := r.replay(); !slices.ContainsFunc(events, wrote) {
			t.Errorf("the replay has %v", events)
		}
	})
	simulate(t, server.Config{}, func(r *rig) {
		r.run("setblock 2 0 0 sign")
		r.check(writeSign(r.join(client.Config{Name: "ada"}), at(2, 0, 0), false, "Bakery"))
		r.restart()
		bob := r.join(client.Config{Name: "bob"})
		r.check(writeSign(bob, at(2, 0, 0), true, "Shut\x1b[2J\u202e"))
		r.reads(bob, protocol.Sign{At: at(2, 0, 0), Front: "Bakery", Back: "Shut [2J"})
	})
}

func TestWritingIsRefusedWithItsReason(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		ada, sign := r.join(client.Config{Name: "ada"}), at(2, 0, 0)
		r.run("setblock 2 0 0 sign", "setblock 20 0 0 sign", "setblock 0 0 2 chest")
		r.check(writeSign(ada, sign, false, "mine"))
		r.refused(writeSign(ada, at(20, 0, 0), false, "far"), "out of reach")
		r.refused(writeSign(ada, at(0, 0, 2), false, "text"), "no sign there")
		r.refused(writeSign(ada, sign, false, "1\n2\n3\n4\n5"), "holds 4 lines")
		r.refused(writeSign(ada, sign, false, strings.Repeat("é", contents.SignLineRunes+1)), "holds 48 characters")
		r.run("protect bob 2 0 0 2 0 0")
		r.refused(writeSign(ada, sign, false, "still mine"), "protected")
		r.run("unprotect 2 0 0 2 0 0", "mute ada")
		r.refused(writeSign(ada, sign, false, "rude"), "muted")
		r.reads(ada, protocol.Sign{At: sign, Front: "mine"})
		r.check(writeSign(ada, sign, false, ""))
		r.reads(ada, protocol.Sign{At: sign})
	})
}

func TestOthersSeeASignChangeAndARollbackBringsItsTextBack(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		ada, bob := r.join(client.Config{Name: "ada"}), r.join(client.Config{Name: "bob"})
		sign := protocol.Sign{At: at(2, 0, 0), Front: "Welcome"}
		r.check(edit(ada, sign.At, "sign"))
		r.showsSigns(bob)
		r.check(writeSign(ada, sign.At, false, sign.Front))
		r.showsSigns(bob, sign)
		r.showsSigns(ada, sign)

		r.check(writeSign(bob, sign.At, false, "Go away"))
		r.showsSigns(ada, protocol.Sign{At: sign.At, Front: "Go away"})
		r.contains(r.run("audit bob"), `"what":"wrote","at":[2,0,0]`)
		r.contains(r.run("who 2 0 0 2 0 0"), "bob wrote 1 sign")
		r.run("rollback bob 1h")
		r.showsSigns(ada, sign)

		r.check(edit(bob, sign.At, "air"))
		r.showsSigns(ada)
		r.check(wait(bob.Undo))
		r.showsSigns(ada, sign)

		r.run("fill 2 0 0 2 0 0 air", "setblock 2 0 0 sign")
		r.showsSigns(ada)
	})
}

func TestWallOfSignsShowsItsNearestAndStaysWithinTheRate(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		ada := r.filler()
		r.check(paste(ada, r.oneBlock("sign", contents.EncodeSign(contents.Sign{Front: "x"})), at(3, 0, 0), false))
		for doubled := 1; doubled < 32; doubled *= 2 {
			r.run(fmt.Sprintf("clone 3 0 0 3 %d %d 3 %d 0", doubled-1, doubled-1, doubled))
			r.run(fmt.Sprintf("clone 3 0 0 3 %d %d 3 0 %d", 2*doubled-1, doubled-1, doubled))
		}
		shown := r.looksAround(ada, 4)
		if len(shown) != 256 || shown[0].At != at(3, 0, 0) {
			t.Errorf("%d signs show, from %v", len(shown), shown[:min(len(shown), 1)])
		}
		var err error
		for tries := 0; err == nil && tries < 5000; tries++ {
			_, err = readSign(ada, at(3, 0, 0))
		}
		r.refused(err, "reading signs too fast")
	})
}

func TestUndoOfAFillBringsBackTheTextOfASignThatFellWithItsWall(t *testing.T) {
	simulate(t, recorded(t, server.Config{}), func(r *rig) {
		ada, sign := r.filler(), protocol.Sign{At: at(2, 0, 1), Front: "Bakery"}
		r.run("setblock 2 0 0 brick", "setblock 2 0 1 sign:wall,south")
		r.check(writeSign(ada, sign.At, false, sign.Front))
		r.says(ada, "/fill 2 0 0 2 0 0 air")
		for range 2 {
			r.pass(time.Second)
			r.expect("getblock 2 0 1", "air")
			r.reads(ada, protocol.Sign{At: sign.At})
			r.check(wait(ada.Undo))
			r.expect("getstate 2 0 1", "sign:wall,south")
			r.reads(ada, sign)
			r.check(wait(ada.Redo))
		}
		r.replay()
	})
}
