package feed

import (
	"log/slog"
	"os"
	"slices"
	"sync"
	"testing"
	"testing/synctest"

	"pgregory.net/rapid"

	"terrace.example/terrace/internal/land/cells"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

func TestMain(m *testing.M) {
	// The shared compressor must be made outside every test's bubble.
	cell := new(terrain.Cell)
	cell.Set(0, 0, 0, 2)
	_ = cell.Pack().Unpack(cell)
	os.Exit(m.Run())
}

// wire is a client's terrain stream, which notes the cells that have been flushed to it.
type wire struct {
	mu           sync.Mutex
	queued, sent []terrain.CellPos
	relit        []terrain.CellPos // those of which only the daylight was queued
	unsent       int
	drained      func()
}

func (w *wire) Queue(frame []byte) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	message, _ := protocol.Decode(frame)
	switch m := message.(type) {
	case *protocol.CellData:
		w.queued = append(w.queued, m.Pos)
	case *protocol.Daylight:
		w.relit = append(w.relit, m.Pos)
	}
	return true
}

func (w *wire) Flush() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.sent = append(w.sent, w.queued...)
	w.queued = nil
}

func (w *wire) Unsent() int      { return w.unsent }
func (w *wire) OnDrain(f func()) { w.drained = f }
func (w *wire) Close()           {}

// bench is a feed of a flat world, whose jobs run only when the test says so.
type bench struct {
	*testing.T
	*Feed
	rt   *runtime.Runtime
	wire wire
}

func onBench(t *testing.T, test func(*bench)) {
	dir := t.TempDir()
	synctest.Test(t, func(t *testing.T) {
		b := &bench{T: t, rt: runtime.New(runtime.Config{Clock: new(runtime.ManualClock)})}
		world, err := store.Open(dir, terrain.Recipe{Generator: "flat"})
		b.check(err)
		gen, err := terrain.NewGenerator(world.Info().Recipe)
		b.check(err)
		cache, err := cells.Open(b.rt, gen, world, slog.New(slog.DiscardHandler))
		b.check(err)
		defer func() {
			cache.Close()
			b.check(b.rt.Close())
			b.check(world.Close())
		}()
		b.Feed = NewSet(cache, terrain.MaxView).New("ada")
		b.Attach(&b.wire)
		test(b)
	})
}

func (b *bench) check(err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

// ask asks for cells on behalf of a player at the origin.
func (b *bench) ask(add ...terrain.CellPos) {
	b.check(b.Want(&protocol.Want{Add: add}))
}

// serve runs every job, and returns the cells that were sent since it was last called.
func (b *bench) serve() []terrain.CellPos {
	for ran := true; ran; {
		synctest.Wait()
		ran = b.rt.RunOne()
	}
	sent := b.wire.sent
	b.wire.sent = nil
	return sent
}

// far returns a row of cells that do not touch the player's.
func far(count int) (row []terrain.CellPos) {
	for i := range int32(count) {
		row = append(row, terrain.CellPos{X: 10 + i, Y: -1})
	}
	return row
}

func TestOnlyAWindowOfCellsIsMadeAtOnceAndEachIsSentOnce(t *testing.T) {
	onBench(t, func(b *bench) {
		b.ask(far(100)...)
		b.ask(far(100)...)
		if queued := b.rt.Stats().Tiers[runtime.Background].Queued; queued != windowCells {
			t.Errorf("%d jobs are queued", queued)
		}
		sent := b.serve()
		slices.SortFunc(sent, func(a, b terrain.CellPos) int { return int(a.X - b.X) })
		if !slices.Equal(sent, far(100)) {
			t.Errorf("%d cells were sent: %v", len(sent), sent)
		}
	})
}

func TestGroundGoesAheadOfSceneryThatWasAskedForFirst(t *testing.T) {
	onBench(t, func(b *bench) {
		underfoot := terrain.CellPos{Y: -1}
		b.ask(far(100)...)
		b.ask(underfoot)
		if i := slices.Index(b.serve(), underfoot); i < 0 || i > windowCells {
			t.Errorf("the ground was cell %d", i)
		}
	})
}

func TestClientThatTakesNothingGetsNoJobsAndCountsAsStalled(t *testing.T) {
	onBench(t, func(b *bench) {
		b.wire.unsent = windowBytes
		b.ask(far(5)...)
		if sent := b.serve(); len(sent) != 0 {
			t.Errorf("with its window full it was sent %v", sent)
		}
		atFirst := b.Stalled()
		b.wire.drained()
		afterAWrite := b.Stalled()
		if afterNone := b.Stalled(); atFirst || afterAWrite || !afterNone {
			t.Errorf("stalled at first: %v, after a write: %v, after none: %v", atFirst, afterAWrite, afterNone)
		}
		b.wire.unsent = 0
		b.wire.drained()
		if sent := b.serve(); len(sent) != 5 {
			t.Errorf("once it reads again it is sent %v", sent)
		}
	})
}

func TestDroppedCellsAreNotSentAndLeaveNothingBehind(t *testing.T) {
	onBench(t, func(b *bench) {
		row := far(protocol.MaxWants)
		for range 50 {
			b.ask(row...)
			b.check(b.Want(&protocol.Want{Drop: row}))
			b.wire.unsent = windowBytes
		}
		if queued := len(b.queues[cells.Scenery]); queued > 5*protocol.MaxWants || len(b.followed) != 0 {
			t.Errorf("%d cells are queued, in %d columns", queued, len(b.followed))
		}
		b.wire.unsent = 0
		b.wire.drained()
		if sent := b.serve(); len(sent) != 0 {
			t.Errorf("it was sent %v", sent)
		}
	})
}

// save gives the cache a change as the store would, and returns the cells that are then sent whole.
func (b *bench) save(revision protocol.Revision, change terrain.Change) []terrain.CellPos {
	b.set.cache.Add([]store.Record{{Revision: store.Revision(revision), Changes: []terrain.Change{change}}})
	b.rt.Submit(runtime.Task{Name: "resend", Run: b.set.ResendChanged})
	return b.serve()
}

var (
	built, under = terrain.CellPos{X: 10}, terrain.CellPos{X: 10, Y: -1}
	brick        = terrain.Change{At: built.Origin(), After: terrain.Paint(1)}
)

func TestSingleEditSendsNoCellAgainButOnlyTheDaylightThatItChanges(t *testing.T) {
	onBench(t, func(b *bench) {
		b.ask(built, under)
		b.serve()
		if told := b.set.AppendTold(nil, built, 1); !slices.Equal(told, []*Feed{b.Feed}) {
			t.Fatalf("%d feeds follow the cell", len(told))
		}
		if sent := b.save(1, brick); len(sent) != 0 || !slices.Contains(b.wire.relit, under) {
			t.Errorf("it was sent %v again, and the daylight of %v", sent, b.wire.relit)
		}
	})
}

func TestCellIsSentAgainIfItWasFollowedBetweenAnEditAndItsSaving(t *testing.T) {
	onBench(t, func(b *bench) {
		b.set.AppendTold(nil, built, 1)
		b.ask(built)
		b.serve()
		if sent := b.save(1, brick); !slices.Equal(sent, []terrain.CellPos{built}) {
			t.Errorf("it was sent %v again", sent)
		}
		if len(b.set.audience.unsaved) != 0 {
			t.Errorf("%v are still taken for unsaved", b.set.audience.unsaved)
		}
	})
}

func TestBulkEditThatTakesBackASingleOneSendsTheCellAgain(t *testing.T) {
	onBench(t, func(b *bench) {
		b.ask(built, under)
		b.serve()
		b.set.AppendTold(nil, built, 1)
		b.save(1, brick)
		empty := terrain.Change{At: built.Origin(), Bulk: &terrain.BulkChange{After: new(terrain.Cell).Pack()}}
		if sent := b.save(2, empty); !slices.Equal(sent, []terrain.CellPos{built}) {
			t.Errorf("it was sent %v again", sent)
		}
	})
}

func TestEditDoesNotVisitAFeedThatFollowsNothingNearIt(t *testing.T) {
	onBench(t, func(b *bench) {
		b.ask(terrain.CellPos{X: 100})
		b.serve()
		b.mu.Lock() // a visit would wait for this for ever
		defer b.mu.Unlock()
		told := b.set.AppendTold(nil, built, 1)
		if sent := b.save(1, brick); len(told)+len(sent) != 0 {
			t.Errorf("%d were told, and %v was sent", len(told), sent)
		}
	})
}

func TestCellsThatAreReadyAreSentWithoutAJob(t *testing.T) {
	onBench(t, func(b *bench) {
		b.ask(far(5)...)
		b.serve()
		b.check(b.Want(&protocol.Want{Drop: far(5), Add: far(5)}))
		if jobs := b.rt.Stats().Tiers[runtime.Background].Queued; jobs != 0 || len(b.wire.sent) != 5 {
			t.Errorf("%d jobs are queued, and %v were sent", jobs, b.wire.sent)
		}
	})
}

func TestLimitOfAViewHoldsEveryClipmapWithinIt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		most := rapid.IntRange(terrain.CellSize, 1200).Draw(t, "limit")
		loader := terrain.SurroundingsLoader{View: terrain.View{
			Metres: most - rapid.IntRange(0, 20).Draw(t, "less"), Detail: 4 * rapid.IntRange(2, 6).Draw(t, "detail"),
		}}
		place := rapid.Int32Range(-100, 100)
		limit, cells := limitOf(most, terrain.MaxDetail), 0
		for event := range loader.Update(terrain.BlockPos{X: place.Draw(t, "x"), Y: place.Draw(t, "y")}) {
			cells++
			if cells > limit.cells || event.Cell.LOD > limit.lod {
				t.Fatalf("cell %d, at level %d, is past %+v", cells, event.Cell.LOD, limit)
			}
		}
	})
}

func TestLevelBeyondTheLargestViewIsRefused(t *testing.T) {
	onBench(t, func(b *bench) {
		b.limit = limitOf(64, terrain.MaxDetail)
		if err := b.Want(&protocol.Want{Add: []terrain.CellPos{{LOD: 1}}}); err == nil {
			t.Error("it was accepted")
		}
	})
}

func TestColumnTallerThanAnyViewIsRefused(t *testing.T) {
	onBench(t, func(b *bench) {
		for y := range int32(maxColumn) {
			b.ask(terrain.CellPos{Y: y})
		}
		if err := b.Want(&protocol.Want{Add: []terrain.CellPos{{Y: -1}}}); err == nil {
			t.Error("one more cell was accepted")
		}
	})
}

func TestFeedTakesOneStreamAndLeavesItsSetWhenClosed(t *testing.T) {
	onBench(t, func(b *bench) {
		b.ask(far(5)...)
		second := b.Attach(new(wire))
		b.Close()
		if sent := b.serve(); second || len(sent) != 0 || len(b.set.audience.districts) != 0 {
			t.Errorf("a second stream was taken: %v; after closing it sent %v, in a set of %d",
				second, sent, len(b.set.audience.districts))
		}
	})
}

func TestCellsInAGlidersWayGoAheadOfSceneryWheneverTheyWereAskedFor(t *testing.T) {
	onBench(t, func(b *bench) {
		early, late := terrain.CellPos{X: 3}, terrain.CellPos{X: 3, Y: 1}
		b.ask(append(far(100), early)...)
		b.Lead(terrain.CellPos{X: 2})
		b.ask(late)
		sent := b.serve()
		first := sent[:windowCells+2]
		if !slices.Contains(first, early) || !slices.Contains(first, late) || len(sent) != 102 {
			t.Errorf("it sent %v", sent)
		}
	})
}
