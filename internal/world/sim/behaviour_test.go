package sim

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"terrace.example/terrace/internal/world/schedule"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// sandDoing returns a disk for a world in which sand has another behaviour.
func sandDoing(behaviour Behaviour) *disk {
	content := BuiltIn
	content.Behaviours = maps.Clone(content.Behaviours)
	content.Behaviours["falling"] = &behaviour
	return newDisk(content)
}

// tally adds one to the length of a block's data.
func tally(tx *Tx, at terrain.BlockPos) { tx.SetData(at, append(slices.Clone(tx.Data(at)), '|')) }

func TestLongDelayGoesOnFromWhereARestartFoundItWithTheBlocksData(t *testing.T) {
	const delay = 10 * saveTicks
	r := open(t, Config{}, sandDoing(Behaviour{
		Data: "tally",
		Placed: func(tx *Tx, at terrain.BlockPos) {
			tx.SetData(at, []byte("placed"))
			tx.Schedule(at, delay)
		},
		Tick: tally,
	}))
	r.join(at(0, 0, 0))
	r.set(1, 0, 0, "sand")
	r.ticks(delay - saveTicks)
	r = r.restart(at(0, 0, 0))
	r.ticks(saveTicks - 5)
	if got := string(r.disk.data["tally/1,0,0"]); got != "placed" {
		t.Fatalf("before the tick is due, the data is %q", got)
	}
	r.ticks(2 * saveTicks) // a crash may lose that much of the world's age
	if got := string(r.disk.data["tally/1,0,0"]); got != "placed|" {
		t.Errorf("after it, the data is %q", got)
	}
}

func TestReplacingABlockCancelsItsTick(t *testing.T) {
	ticked := 0
	r := open(t, Config{}, sandDoing(Behaviour{
		Placed: func(tx *Tx, at terrain.BlockPos) { tx.Schedule(at, 10) },
		Tick:   func(*Tx, terrain.BlockPos) { ticked++ },
	}))
	r.join(at(0, 0, 0))
	r.set(1, 0, 0, "sand")
	r.ticks(6)
	r.set(1, 0, 0, "gravel")
	r.ticks(6)
	early := ticked
	r.ticks(20)
	if early != 0 || ticked != 1 {
		t.Errorf("it ticked %d times at the old time, and %d in all", early, ticked)
	}
}

func TestRandomTicksComeAboutOnceAMinuteAndOnlyNearPlayers(t *testing.T) {
	const blocks, minutes = 100, 5
	from := sandDoing(Behaviour{Data: "tally", RandomTick: tally})
	sand, _ := terrain.BlockNamed("sand")
	for i := range int32(blocks / 2) {
		from.blocks[at(i%10, 5, i/10)] = sand
	}
	r := open(t, Config{}, from)
	p := r.join(at(0, 0, 0))
	for i := range int32(blocks / 2) {
		r.set(-1-i%10, 5, i/10, "sand")
	}
	total := func() (n int) {
		for _, value := range from.data {
			n += len(value)
		}
		return n
	}
	r.ticks(minutes * 60 * protocol.TicksPerSecond)
	r.save(len(r.unsaved))
	// Each block's first tick only reads its data.
	near, want := total(), blocks*(minutes-1)
	if near < want*8/10 || near > want*12/10 {
		t.Errorf("there were %d; want about %d", near, want)
	}
	r.do(Hold{at(0, 5, 0).Cell(0)})
	r.do(Remove{p.ID})
	r.ticks(600)
	if total() != near || len(r.randomCells) != 0 {
		t.Errorf("with nobody near there were %d more, in %d cells", total()-near, len(r.randomCells))
	}
}

func TestEndlessReactionIsCutShort(t *testing.T) {
	sand, _ := terrain.BlockNamed("sand")
	gravel, _ := terrain.BlockNamed("gravel")
	r := open(t, Config{}, sandDoing(Behaviour{NeighbourChanged: func(tx *Tx, at terrain.BlockPos) {
		tx.Set(at, sand+gravel-tx.Block(at))
	}}))
	r.join(at(0, 0, 0))
	r.set(1, 0, 0, "sand")
	if changes := len(r.unsaved[0].Changes); changes != maxReactions+2 {
		t.Errorf("one edit made %d changes", changes)
	}
}

func TestFullScheduleForgetsTheOldestTickThatNobodyCameBackTo(t *testing.T) {
	r := newRig(t, Config{})
	r.join(at(0, 0, 0))
	for i := range int32(maxScheduled) {
		r.schedule.Add(&scheduledTick{At: at(1000+i%512, 5, i/512), Due: protocol.Tick(min(i, 1))})
	}
	r.ticks(maxScheduled / maxTicksAtOnce)
	r.set(1, 3, 0, "sand")
	r.ticks(20)
	r.has(1, 0, 0, "sand")
	if r.schedule.Find(at(1000, 5, 0)) != nil || r.schedule.Len() != maxScheduled-1 {
		t.Errorf("%d ticks are left, or the oldest is", r.schedule.Len())
	}
}

func TestRowThatItsBehavioursContradictIsCaughtAtTheStart(t *testing.T) {
	usable := sandDoing(Behaviour{Use: func(*Tx, terrain.BlockPos) error { return nil }}).content
	for want, content := range map[string]Content{"which no file defines": {}, "needs the Usable trait": usable} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("got %q; want %q", got, want)
				}
			}()
			New(Config{}, content)
		}()
	}
}

func FuzzSavedTicks(f *testing.F) {
	f.Add("-8,0,16", []byte{9, 200, 1, 7, 3, 'a', 'd', 'a', 0, 3, 7, 0})
	f.Add("0,0,0", []byte{0x80, 4, 9, 7, 1, 'm', 0, 9, 7, 0})
	f.Fuzz(func(t *testing.T, page string, value []byte) {
		first, second := &World{schedule: schedule.New[cause]()}, &World{schedule: schedule.New[cause]()}
		first.resumeTicks(Datum{ticksPrefix + page, value})
		origin, _ := PlaceOfKey(ticksPrefix + page)
		second.resumeTicks(Datum{ticksPrefix + page, first.encodeTicks(origin)})
		for _, tick := range first.schedule.Page(origin) {
			again := second.schedule.Rival(tick)
			if again == nil || again.Due != tick.Due || again.Cause != tick.Cause || again.Timer != tick.Timer {
				t.Fatalf("%+v came back as %+v", tick, again)
			}
		}
	})
}
