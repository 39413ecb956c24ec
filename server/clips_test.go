package server_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"terrace.example/terrace/client"
	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/net/transport"
	"terrace.example/terrace/internal/world/clip"
	"terrace.example/terrace/internal/world/contents"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/server"
	"terrace.example/terrace/terrain"
)

func copyBox(c *client.Client, from, to terrain.BlockPos) (copied []byte, err error) {
	err = wait(func(done func(error)) {
		c.Copy(terrain.Box{Min: from, Max: to}, func(got []byte, err error) {
			copied = got
			done(err)
		})
	})
	return copied, err
}

func (r *rig) copies(c *client.Client, from, to terrain.BlockPos) []byte {
	r.Helper()
	copied, err := copyBox(c, from, to)
	r.check(err)
	return copied
}

func paste(c *client.Client, copied []byte, corner terrain.BlockPos, air bool) error {
	return wait(func(done func(error)) { c.Paste(copied, corner, air, done) })
}

// oneBlock returns a clip of a block that holds a value.
func (r *rig) oneBlock(name string, value []byte) []byte {
	block, err := game.BuiltIn().BlockNamed(name)
	r.check(err)
	c, _ := clip.New(clip.Size{X: 1, Y: 1, Z: 1})
	c.Set(terrain.BlockPos{}, block)
	c.Data[terrain.BlockPos{}] = value
	return c.Encode()
}

// noise returns a clip that packs badly, and so travels in many pieces.
func noise(edge int32) *clip.Clip {
	c, _ := clip.New(clip.Size{X: edge, Y: edge, Z: edge})
	luck := rand.New(rand.NewPCG(1, 2))
	for place := range c.Size().Places() {
		c.Set(place, terrain.Paint(uint8(luck.IntN(terrain.Paints))))
	}
	return c
}

func TestPasteIsItsPlayersInTheHistoryAndOutlastsARestart(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		ada := r.filler()
		r.run("setblock 2 0 0 chest", "setblock 2 0 2 stairs:east", "setblock -2 0 1 glass")
		r.putIn(ada, at(2, 0, 0), "coal")
		r.check(paste(ada, r.copies(ada, at(2, 0, 0), at(2, 0, 2)), at(-2, 0, 0), false))
		r.restart()
		ada = r.join(client.Config{Name: "ada"})
		r.stores(ada, at(-2, 0, 0), "coal")
		r.has(at(-2, 0, 1), "glass")
		r.has(at(-2, 0, 2), "stairs:east")
		if who := r.run("who -2 0 2"); !strings.HasPrefix(who, "ada changed air to stairs:east") {
			t.Errorf("who says %q", who)
		}
		if audit := r.run("audit ada"); !strings.Contains(audit, `"what":"changed"`) {
			t.Errorf("the audit is %s", audit)
		}
		r.expect("rollback ada 1h", "2")
		r.run("setblock -2 0 0 chest")
		r.stores(ada, at(-2, 0, 0), "")
	})
}

func TestPasteReplacesWhatAChestHeldAndUndoBringsThatBack(t *testing.T) {
	simulate(t, recorded(t, server.Config{}), func(r *rig) {
		ada := r.filler()
		r.run("fill 2 0 0 2 0 1 chest", "fill -2 0 0 -2 0 2 chest")
		r.putIn(ada, at(2, 0, 0), "coal")
		r.putIn(ada, at(-2, 0, 0), "stick")
		r.putIn(ada, at(-2, 0, 1), "apple")
		r.putIn(ada, at(-2, 0, 2), "bread")
		r.check(paste(ada, r.copies(ada, at(2, 0, 0), at(2, 0, 2)), at(-2, 0, 0), true))
		r.stores(ada, at(-2, 0, 0), "coal")
		r.stores(ada, at(-2, 0, 1), "")
		r.has(at(-2, 0, 2), "air")
		r.check(wait(ada.Undo))
		for z, want := range []string{"stick", "apple", "bread"} {
			r.stores(ada, at(-2, 0, int32(z)), want)
		}
		r.replay()
	})
}

func TestCloneTurnsAndMirrorsPlacesAndPoses(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		r.run("fill 0 0 5 0 0 5 stairs:east", "fill 2 0 5 2 0 5 brick", "fill 21 0 5 21 0 5 glass")
		r.expect("clone 0 0 5 2 0 5 10 0 5 90", "2")
		r.has(at(10, 0, 5), "stairs:south")
		r.has(at(10, 0, 7), "brick")
		r.expect("clone 0 0 5 2 0 5 20 0 5 mirror air", "3")
		r.has(at(20, 0, 5), "brick")
		r.has(at(22, 0, 5), "stairs:west")
		r.fails("clone 0 0 5 2 0 5 20 0 5 45", `"45" is not`)
		r.fails("clone 0 0 5 2 0 5 999999999 0 5", "outside the world")
	})
}

func TestChestsAreCopiedEmptyFromOthersLandAndPastedEmptyInSurvival(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		ada, bob := r.filler(), r.join(client.Config{Name: "bob"})
		r.run("fill 2 0 0 2 0 1 chest")
		r.putIn(bob, at(2, 0, 0), "coal")
		r.putIn(bob, at(2, 0, 1), "apple")
		r.run("protect bob 2 0 0 2 0 0")
		copied := r.copies(ada, at(2, 0, 0), at(2, 0, 1))
		r.check(paste(ada, copied, at(-2, 0, 0), false))
		r.stores(ada, at(-2, 0, 0), "")
		r.stores(ada, at(-2, 0, 1), "apple")
		r.run("mode ada survival")
		r.check(paste(ada, copied, at(-3, 0, 0), false))
		r.stores(ada, at(-3, 0, 1), "")
	})
}

func TestServerVetsWhatAClipHolds(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		ada := r.filler()
		forged := contents.EncodeChest(game.Chest{{Item: "coal", Count: 255}, {Item: "no_such_thing", Count: 1}})
		r.check(paste(ada, r.oneBlock("chest", forged), at(2, 0, 0), false))
		r.stores(ada, at(2, 0, 0), "64 coal")
		r.refused(paste(ada, r.oneBlock("chest", []byte("{")), at(3, 0, 0), false), "is damaged")
		r.check(paste(ada, r.oneBlock("brick", forged), at(3, 0, 0), false))
		whole := noise(8).Encode()
		r.refused(paste(ada, whole[:len(whole)/2], at(9, 0, 0), false), "damaged")
		r.has(at(9, 0, 0), "air")
	})
}

func TestCopyAndPasteAreRefusedWithTheReason(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		ada, guest := r.filler(), r.join(client.Config{Name: "guest"})
		r.run("protect bob 20 0 0 30 9 9")
		small := noise(4).Encode()
		r.refused(paste(guest, small, at(5, 0, 0), false), "the fill privilege")
		r.refused(paste(ada, small, at(18, 0, 0), false), "only bob may edit it")
		r.refused(paste(ada, small, at(terrain.Edge, 0, 0), false), "outside the world")
		r.refused(paste(ada, make([]byte, protocol.MaxClip+1), at(5, 0, 0), false), "limit of 8 MiB")
		r.refused(paste(ada, []byte{0x81, 2, 0x81, 2, 0x81, 2}, at(40, 0, 0), false), "256³")
		for want, corners := range map[string][2]terrain.BlockPos{
			"256³": {at(0, 0, 0), at(256, 256, 256)}, "cells of 32³": {at(0, 0, 0), at(2_000_000, 0, 0)},
			"lowest corner": {at(1, 0, 0), at(0, 0, 0)},
		} {
			_, err := copyBox(ada, corners[0], corners[1])
			r.refused(err, want)
		}
		_, err := copyBox(guest, at(0, 0, 0), at(1, 1, 1))
		r.refused(err, "the fill privilege")

		r.disk.full.Store(true)
		r.refused(paste(ada, small, at(5, 0, 0), false), "the disk is full")
		r.disk.full.Store(false)
		r.has(at(5, 0, 0), "air")
		r.refused(wait(ada.Undo), "nothing to undo")
	})
}

func TestLargeClipTravelsBothWaysWhileItsPlayerGoesOnEditing(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		r.run("grant ada fill")
		ada := r.join(client.Config{Name: "ada", Lag: 50 * time.Millisecond})
		large := noise(80).Encode()
		pasted := make(chan error, 1)
		ada.Paste(large, at(100, 0, 0), true, func(err error) { pasted <- err })
		r.pass(200 * time.Millisecond)
		if waited := took(func() { r.check(edit(ada, at(2, 0, 0), "brick")) }); waited > 200*time.Millisecond {
			t.Errorf("an edit waited %v", waited)
		}
		if len(pasted) > 0 {
			t.Fatalf("%d bytes had already arrived", len(large))
		}
		r.check(<-pasted)
		if back := r.copies(ada, at(100, 0, 0), at(179, 79, 79)); string(back) != string(large) {
			t.Error("the copy differs from what was pasted")
		}
	})
}

// announcePaste joins a player by hand, who asks to paste and is told to send the clip. It returns their two streams.
func (r *rig) announcePaste(name string) (control, cells *transport.Stream) {
	r.run("grant " + name + " fill")
	control = r.raw(name, &protocol.Hello{Name: name})
	ticket := next[*protocol.Welcome](r, control).Ticket
	control.Send(protocol.Encode(nil, &protocol.Paste{ID: 1, Box: terrain.BoxOf(at(5, 0, 0), at(6, 1, 1))}))
	r.pass(0) // so the terrain stream comes second
	cells = r.raw(name, &protocol.Attach{Ticket: ticket})
	next[*protocol.Receipt](r, cells)
	return control, cells
}

func TestClipsOnTheirWayAreBoundedInSizeNumberAndTime(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		ada, small := r.filler(), noise(4).Encode()
		for want, piece := range map[string]*protocol.Piece{
			"limit of 8 MiB": {ID: 1, Total: protocol.MaxClip + 1, Bytes: []byte{1}},
			"do not add up":  {ID: 1, Total: 1, Bytes: []byte{1, 2}},
			"not the size":   {ID: 1, Total: uint32(len(small)), Bytes: small},
		} {
			control, cells := r.announcePaste(want[:2] + "-sender")
			cells.Send(protocol.Encode(nil, piece))
			if got := next[*protocol.Answer](r, control).Refusal; !strings.Contains(got, want) {
				t.Errorf("got %q, want %q", got, want)
			}
		}
		var silent *transport.Stream
		for i := range 8 {
			silent, _ = r.announcePaste(fmt.Sprint("silent", i))
		}
		r.refused(paste(ada, small, at(9, 0, 0), false), "busy with other players' copies")
		r.run("kick silent0")
		r.pass(0)
		r.check(paste(ada, small, at(9, 0, 0), false))
		if got := next[*protocol.Answer](r, silent).Refusal; !strings.Contains(got, "took too long") {
			t.Errorf("a paste that never came was answered with %q", got)
		}
	})
}

func TestNothingInAPasteFallsOrFlowsUntilABlockBesideItChanges(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		ada := r.filler()
		r.check(paste(ada, r.oneBlock("sand", []byte("{}")), at(3, 3, 0), false))
		r.check(paste(ada, r.oneBlock("water", []byte("{}")), at(-3, 3, 0), false))
		r.pass(10 * time.Second)
		r.has(at(3, 3, 0), "sand")
		r.has(at(-3, 2, 0), "air")
		r.run("setblock 3 4 0 brick")
		r.pass(10 * time.Second)
		r.has(at(3, 0, 0), "sand")
	})
}

func TestPlayersPastesWaitTheirTurnAndLandInOrder(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		ada := r.filler()
		answers := make(chan error, 2)
		for _, copied := range [][]byte{noise(48).Encode(), r.oneBlock("brick", []byte("{}"))} {
			ada.Paste(copied, at(100, 0, 0), true, func(err error) { answers <- err })
		}
		r.check(<-answers)
		r.check(<-answers)
		r.has(at(100, 0, 0), "brick")
	})
}

func TestAdminInSurvivalPastesWhatAChestHolds(t *testing.T) {
	simulate(t, server.Config{Mode: game.Survival}, func(r *rig) {
		r.run("grant ada admin")
		ada := r.filler()
		coal := contents.EncodeChest(game.Chest{{Item: "coal", Count: 1}})
		r.check(paste(ada, r.oneBlock("chest", coal), at(2, 0, 0), false))
		r.stores(ada, at(2, 0, 0), "coal")
	})
}

func TestPastedSignKeepsItsTextUnlessItsPlayerIsMutedAndUndoBringsTheOldTextBack(t *testing.T) {
	simulate(t, recorded(t, server.Config{}), func(r *rig) {
		ada := r.filler()
		from := protocol.Sign{At: at(2, 0, 0), Front: "面包店"}
		old := protocol.Sign{At: at(-2, 0, 0), Front: "To let"}
		for _, sign := range []protocol.Sign{from, old} {
			r.check(edit(ada, sign.At, "sign"))
			r.check(writeSign(ada, sign.At, false, sign.Front))
		}
		copied := r.copies(ada, from.At, from.At)
		r.check(paste(ada, copied, old.At, false))
		r.reads(ada, protocol.Sign{At: old.At, Front: from.Front})
		r.check(wait(ada.Undo))
		r.reads(ada, old)

		r.run("mute ada")
		r.check(paste(ada, copied, at(0, 0, 2), false))
		r.reads(ada, protocol.Sign{At: at(0, 0, 2)})
		r.replay()
	})
}
