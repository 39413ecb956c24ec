package travel

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"strings"
	"testing"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/net/cluster"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/server/internal/host"
	"terrace.example/terrace/terrain"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// emptyWorld returns the network of a running world with nobody in it. The tests play the other world.
func emptyWorld(t *testing.T) *Network {
	dir, rt, log := t.TempDir(), runtime.New(runtime.Config{}), slog.New(slog.DiscardHandler)
	world, err := store.Open(dir, terrain.Recipe{Generator: "flat"})
	check(t, err)
	ctx, stop := context.WithCancel(t.Context())
	h, err := host.Open(ctx, host.Config{Runtime: rt, Store: world, Log: log, Dir: dir})
	check(t, err)
	t.Cleanup(func() {
		stop()
		h.Halt()
		check(t, errors.Join(h.Close(), world.Close(), rt.Close()))
	})
	n, err := Connect("", log)
	check(t, err)
	n.Join(ctx, Home{Host: h, Store: world})
	return n
}

func parcel(id string, stacks int) cluster.Question {
	things, _ := json.Marshal(make([]game.Stack, stacks))
	return cluster.Question{Kind: cluster.Deliver, ID: id, Name: "Ada", Things: things}
}

func expectParcels(t *testing.T, n *Network, want int) []store.Datum {
	t.Helper()
	waiting, err := n.home.Store.Data(parcelsOf("ADA"))
	if err != nil || len(waiting) != want {
		t.Fatalf("%d parcels wait, want %d: %v", len(waiting), want, err)
	}
	return waiting
}

func TestParcelThatIsOfferedAgainAfterItWasHandedOutIsNotKeptTwice(t *testing.T) {
	n := emptyWorld(t)
	check(t, n.answer(parcel("one", 1)))
	check(t, n.save(sim.Datum{Key: expectParcels(t, n, 1)[0].Key}))
	check(t, n.answer(parcel("one", 1)))
	expectParcels(t, n, 0)
	check(t, n.answer(parcel("two", 1)))
	expectParcels(t, n, 1)
}

func TestParcelHoldsAFullInventoryWithAnOutfitAndABoat(t *testing.T) {
	n := emptyWorld(t)
	check(t, n.answer(parcel("all", game.InventorySlots+game.OutfitSlots+1)))
	expectParcels(t, n, 1)
}

func TestQuestionThatMakesNoSenseIsRefusedAndSavesNothing(t *testing.T) {
	n := emptyWorld(t)
	for _, c := range []struct {
		question cluster.Question
		want     string
	}{
		{parcel("large", sim.MaxPossessions+1), "no inventory"},
		{parcel(strings.Repeat("x", maxID+1), 1), "no inventory"},
		{cluster.Question{Kind: cluster.Deliver, Name: "Ada", Things: []byte("{")}, "no inventory"},
		{cluster.Question{Kind: cluster.Deliver, Name: "a/b"}, "cannot be a name"},
		{cluster.Question{Kind: cluster.Admit, Name: "Ada"}, "upgrade"},
		{cluster.Question{Kind: "dance", Name: "Ada"}, "upgrade"},
	} {
		if err := n.answer(c.question); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.80v got %v, want %q", c.question, err, c.want)
		}
	}
	expectParcels(t, n, 0)
}

func TestReceiptIsDeletedAndALateOfferIsStillIgnored(t *testing.T) {
	n := emptyWorld(t)
	check(t, n.answer(parcel("one", 1)))
	check(t, n.save(sim.Datum{Key: expectParcels(t, n, 1)[0].Key}))
	check(t, n.answer(cluster.Question{Kind: cluster.Forget, ID: "one", Name: "Ada"}))
	check(t, n.answer(parcel("one", 1)))
	if left, err := n.home.Store.Data("travel/"); err != nil || len(left) > 0 {
		t.Errorf("%q is left: %v", left, err)
	}
}

func TestParcelGoesOnlyToTheWorldThatItWasPackedFor(t *testing.T) {
	x := cluster.World{Name: "Twin", Key: []byte{1}, Node: "x"}
	y := cluster.World{Name: "twin", Key: []byte{2}, Node: "y"}
	copyOfX := cluster.World{Name: "Twin", Key: []byte{1}, Node: "z"}
	for _, c := range []struct {
		label   string
		running []cluster.World
		want    string
	}{
		{"id/ada/twin/02", []cluster.World{x, y}, "y"},
		{"id/ada/twin/02", []cluster.World{x}, ""},
		{"id/ada/twin/01", []cluster.World{x, copyOfX}, ""},
		{"id/ada/twin", []cluster.World{x}, "x"}, // as format 1 saved it
		{"id/ada/twin", []cluster.World{x, y}, ""},
	} {
		if got, _ := parseLabel(c.label).find(c.running); got.Node != c.want {
			t.Errorf("%s goes to %q of %v", c.label, got.Node, c.running)
		}
	}
}
