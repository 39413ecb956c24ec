package snapshot

import (
	"cmp"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"terrace.example/terrace/internal/net/transport"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// town is entities around one viewer, which is entity 1 and stands at the origin.
type town struct {
	random   *rand.Rand
	tick     protocol.Tick
	lastID   protocol.EntityID
	entities []Entity
	census   Census
	viewer   Viewer
	encoder  Encoder
	truth    map[protocol.Tick]map[protocol.EntityID]protocol.Sample
}

func newTown(seed uint64) *town {
	t := &town{
		random: rand.New(rand.NewPCG(seed, 0)), viewer: Viewer{Self: 1, Radius: 90},
		truth: map[protocol.Tick]map[protocol.EntityID]protocol.Sample{},
	}
	t.add(protocol.Vec{})
	return t
}

func (t *town) add(at protocol.Vec) {
	t.lastID++
	id := t.lastID
	e := Entity{ID: id, Kind: protocol.EntityKind(id % 2), Name: nameOf(id), Body: protocol.Body{Pos: at}}
	t.entities = append(t.entities, e)
}

// nameOf is empty for odd IDs, which are mobs.
func nameOf(id protocol.EntityID) string {
	return strings.Repeat("é", int(id%protocol.MaxName+1)*int(1-id%2))
}

func (t *town) within(reach protocol.Length) protocol.Vec {
	draw := func() protocol.Length { return protocol.Length(t.random.Int64N(int64(2*reach))) - reach }
	return protocol.Vec{draw(), draw() / 8, draw()}
}

// stir moves everyone, turns one in every so many, and replaces one.
func (t *town) stir(square protocol.Length, turn int) {
	for i := range t.entities[1:] {
		e := &t.entities[i+1]
		if t.random.IntN(turn) == 0 {
			e.Body.Velocity, e.Body.Stance = t.within(protocol.Metre/10), protocol.Stance(t.random.IntN(16))
			e.Look = protocol.Look{Yaw: protocol.Angle(t.random.Uint32()), Pitch: protocol.Angle(t.random.Uint32())}
		}
		for axis, v := range e.Body.Velocity {
			e.Body.Pos[axis] = (e.Body.Pos[axis] + v*protocol.StepsPerTick) % square
		}
	}
	gone := 1 + t.random.IntN(len(t.entities)-1)
	t.entities = slices.Delete(t.entities, gone, gone+1)
	t.add(t.within(square))
}

func (t *town) publish() {
	t.tick++
	t.census.Begin(t.tick)
	for _, e := range t.entities {
		t.census.Add(&e)
	}
	t.census.End()
}

func (t *town) snapshot() *protocol.Snapshot { return t.snapshotWith(nil) }

func (t *town) snapshotWith(state *protocol.State) *protocol.Snapshot {
	t.publish()
	t.truth[t.tick] = map[protocol.EntityID]protocol.Sample{}
	for _, e := range t.entities {
		t.truth[t.tick][e.ID] = protocol.SampleOf(&e.Body, e.Look).With(e.Appearance)
	}
	s := &protocol.Snapshot{State: state}
	t.encoder.Encode(&t.census, &t.viewer, s)
	s.Entities = slices.Clone(s.Entities)
	return s
}

// nearest finds the set by sorting everyone.
func (t *town) nearest() (ids []protocol.EntityID) {
	distance := func(e Entity) protocol.Length {
		x, y, z := e.Body.Pos[0]>>8, e.Body.Pos[1]>>8, e.Body.Pos[2]>>8
		return x*x + y*y + z*z
	}
	nearer := func(a, b Entity) int { return cmp.Compare(distance(a), distance(b)) }
	for _, e := range slices.SortedFunc(slices.Values(t.entities[1:]), nearer) {
		if distance(e) <= 90*90*squareMetre && len(ids) < maxEntities {
			ids = append(ids, e.ID)
		}
	}
	return ids
}

func (m *Mirror) entities() []Copy { return m.AppendEntities(nil) }

func idsOf(copies []Copy) (ids []protocol.EntityID) {
	for _, c := range copies {
		ids = append(ids, c.ID)
	}
	return ids
}

func (t *town) acknowledge(m *Mirror) { t.viewer.Ack, t.viewer.Earlier = m.Ack() }

func TestMirrorHoldsTheTruthOverABadNetwork(t *testing.T) {
	for seed := range uint64(16) {
		town, square, turn := newTown(seed), []protocol.Length{40, 150}[seed%2]*protocol.Metre, []int{40, 1}[seed/4%2]
		for range 400 {
			town.add(town.within(square))
		}
		var mirror Mirror
		var flying []*protocol.Snapshot
		nearAt := map[protocol.EntityID]protocol.Tick{}
		for town.tick < 500 {
			town.stir(square, turn)
			town.tick += protocol.Tick(seed / 8 * uint64(town.random.IntN(3))) // as when snapshots are shed
			s := town.snapshot()
			if s.Tick%7 == 0 {
				s = town.snapshotWith(&protocol.State{Body: protocol.Body{Pos: town.within(1 << 45)}})
			}
			if size := len(protocol.Encode(nil, s)) + transport.Overhead; size > transport.MaxDatagram {
				t.Fatalf("seed %d: a datagram of %d bytes", seed, size)
			}
			for _, id := range town.nearest() {
				nearAt[id] = town.tick
			}
			if silent := town.tick > 100 && town.tick <= 180; silent || town.random.IntN(10) == 0 {
				continue
			}
			flying = append(flying, s)
			if len(flying) < 3 {
				continue
			}
			if town.random.IntN(10) == 0 {
				flying[0], flying[1] = flying[1], flying[0]
			}
			s, flying = flying[0], flying[1:]
			if err := mirror.Apply(s); err != nil && !errors.Is(err, errStale) {
				t.Fatalf("seed %d, tick %d: %v", seed, town.tick, err)
			}
			for _, c := range mirror.entities() {
				if c.Sample != town.truth[mirror.TickOf(c)][c.ID] || mirror.Name(c.ID) != nameOf(c.ID) {
					t.Fatalf("seed %d, tick %d: entity %d is wrong", seed, mirror.Tick, c.ID)
				}
				if town.tick > max(nearAt[c.ID], 180)+2*memory {
					t.Fatalf("seed %d, tick %d: entity %d left at %d", seed, mirror.Tick, c.ID, nearAt[c.ID])
				}
			}
			if unheard := town.tick > 200 && town.tick <= 240; !unheard && town.random.IntN(10) >= 3 {
				town.acknowledge(&mirror)
			}
		}
		town.settle(t, &mirror)
	}
}

// settle lets a town stand still on a good network, and fails unless the mirror then has just the nearest.
func (t *town) settle(test *testing.T, mirror *Mirror) {
	test.Helper()
	for range 20 {
		if err := mirror.Apply(t.snapshot()); err != nil {
			test.Fatal(err)
		}
		t.acknowledge(mirror)
	}
	got, want := slices.Sorted(slices.Values(idsOf(mirror.entities()))), slices.Sorted(slices.Values(t.nearest()))
	if !slices.Equal(got, want) {
		test.Errorf("the mirror has %v, and the nearest are %v", got, want)
	}
}

func TestEntersGoNearestFirstAndRatesAreExact(t *testing.T) {
	town := newTown(1)
	for i := range protocol.Length(200) {
		town.add(protocol.Vec{(200 - i) * protocol.Metre / 2})
	}
	var mirror Mirror
	var waiting []Mirror
	updates := map[protocol.EntityID]int{}
	for town.tick < 140 {
		if err := mirror.Apply(town.snapshot()); err != nil {
			t.Fatal(err)
		}
		got := idsOf(mirror.entities())
		if !slices.Equal(got, town.nearest()[:len(got)]) || town.tick > 40 && len(got) != maxEntities {
			t.Fatalf("tick %d has %v", town.tick, got)
		}
		for _, c := range mirror.AppendSince(nil, max(mirror.Tick-1, 40)) {
			updates[c.ID]++
		}
		waiting = append(waiting, mirror)
		if len(waiting) > 3 {
			town.acknowledge(&waiting[0])
			waiting = waiting[1:]
		}
	}
	for _, e := range town.entities[51:] {
		want := 4
		if metres := e.Body.Pos[0].Metres(); metres <= 30 {
			want = 20
		} else if metres <= 60 {
			want = 10
		}
		if updates[e.ID] != 5*want {
			t.Errorf("at %g m, %d updates in five seconds; want %d Hz", e.Body.Pos[0].Metres(), updates[e.ID], want)
		}
	}
}

func TestWhoeverComesLeapsOrGoesIsInTheVeryNextSnapshot(t *testing.T) {
	for start := range protocol.Tick(reviewTicks) {
		town, mirror := newTown(1), new(Mirror)
		town.settle(t, mirror)
		town.tick += start
		for i, change := range []func(){
			func() { town.add(protocol.Vec{80 * protocol.Metre}) },
			func() { town.entities[1].Body.Pos[0] += 1024 * protocol.Metre }, // to the same tile of the grid
			func() { town.entities[1].Body.Pos[0] = 0 },
			func() { town.entities = town.entities[:1] },
		} {
			change()
			err := mirror.Apply(town.snapshot())
			if got := idsOf(mirror.entities()); err != nil || !slices.Equal(got, town.nearest()) {
				t.Errorf("after change %d the mirror has %v: %v", i, got, err)
			}
		}
	}
}

func TestSeatsCloseUpAfterACrowdHasGone(t *testing.T) {
	town, mirror := busyTown()
	last := mirror.entities()[maxEntities-1].ID
	town.entities = slices.DeleteFunc(town.entities, func(e Entity) bool { return e.ID != 1 && e.ID != last })
	town.settle(t, mirror)
	if end := town.viewer.taken.end(); end != 1 {
		t.Errorf("one entity takes %d seats", end)
	}
}

func TestLargestStateFitsItsRoom(t *testing.T) {
	const far, fast = -(terrain.Edge + 3) * protocol.Metre, -protocol.Metre
	body := protocol.Body{Pos: protocol.Vec{far, far, far}, Velocity: protocol.Vec{fast, fast, fast}}
	with := &protocol.Snapshot{State: &protocol.State{Step: math.MaxUint32, Body: body, Missing: 1<<27 - 1}}
	if size := len(protocol.Encode(nil, with)) - len(protocol.Encode(nil, &protocol.Snapshot{})); 8*size > stateBits {
		t.Errorf("a state takes %d bytes", size)
	}
}

// busyTown returns a town in its steady state, with a mirror of it.
func busyTown() (*town, *Mirror) {
	town, mirror := newTown(3), new(Mirror)
	for range 300 {
		town.add(town.within(60 * protocol.Metre))
	}
	for range 20 {
		town.stir(60*protocol.Metre, 20)
		_ = mirror.Apply(town.snapshot())
		town.acknowledge(mirror)
	}
	return town, mirror
}

func (m *Mirror) clone() *Mirror {
	twin := *m
	twin.log, twin.names = slices.Clone(m.log), nil
	return &twin
}

func TestSnapshotsAllocateNothing(t *testing.T) {
	town, _ := busyTown()
	var snapshot protocol.Snapshot
	if allocs := testing.AllocsPerRun(50, func() {
		town.publish()
		town.encoder.Encode(&town.census, &town.viewer, &snapshot)
		town.viewer.Ack = town.tick
	}); allocs != 0 {
		t.Errorf("%g allocations in a tick", allocs)
	}
}

func TestCorruptedPacketsFailCleanly(t *testing.T) {
	town, mirror := busyTown()
	frame, before, refused := protocol.Encode(nil, town.snapshot()), slices.Clone(mirror.entities()), 0
	for range 20_000 {
		damaged := slices.Clone(frame[:1+town.random.IntN(2*len(frame))%len(frame)])
		for range town.random.IntN(4) + 1 {
			damaged[town.random.IntN(len(damaged))] ^= byte(1 + town.random.IntN(255))
		}
		message, _ := protocol.Decode(damaged)
		snapshot, ok := message.(*protocol.Snapshot)
		trial := mirror.clone()
		if ok && trial.Apply(snapshot) == nil {
			continue
		}
		refused++
		if trial.Tick != mirror.Tick || !slices.Equal(trial.entities(), before) {
			t.Fatal("a refused snapshot changed the mirror")
		}
	}
	if refused < 19_000 {
		t.Errorf("only %d were refused", refused)
	}
}

func FuzzMirror(f *testing.F) {
	town, mirror := busyTown()
	next := town.snapshot()
	f.Add(next.Base, next.Entities)
	f.Fuzz(func(t *testing.T, base uint8, entities []byte) {
		trial := mirror.clone()
		err := trial.Apply(&protocol.Snapshot{Tick: next.Tick, Base: base, Entities: entities})
		if err == nil && len(trial.entities()) > maxEntities {
			t.Fatalf("%d entities", len(trial.entities()))
		}
	})
}

func TestEveryKindArrives(t *testing.T) {
	town := newTown(1)
	want := map[protocol.EntityID]protocol.EntityKind{}
	for _, kind := range []protocol.EntityKind{0, 1, 2, 5, 7, 8, 299, 1 << 16, 1 << 31, 1<<32 - 1} {
		town.add(town.within(protocol.Metre))
		town.entities[len(town.entities)-1].Kind = kind
		want[town.lastID] = kind
	}
	var mirror Mirror
	if err := mirror.Apply(town.snapshot()); err != nil || len(mirror.entities()) != len(want) {
		t.Fatalf("got %v: %v", mirror.entities(), err)
	}
	for _, c := range mirror.entities() {
		if c.Kind != want[c.ID] {
			t.Errorf("kind %d arrived as %d", want[c.ID], c.Kind)
		}
	}
}
