package schedule

import (
	"slices"
	"testing"

	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

func plain(x int32, due protocol.Tick) *Tick[string] {
	return &Tick[string]{At: terrain.BlockPos{X: x}, Due: due}
}

func timer(x int32, due protocol.Tick) *Tick[string] {
	t := plain(x, due)
	t.Timer = Timer{Period: 1, Mod: "m"}
	return t
}

func drain(s *Schedule[string]) (ticks []*Tick[string]) {
	for t := s.Next(); t != nil; t = s.Next() {
		ticks = append(ticks, t)
		s.Remove(t)
	}
	return ticks
}

func TestTicksComeByAgeThenPlaceThenKind(t *testing.T) {
	s, want := New[string](), []*Tick[string]{plain(9, 1), plain(1, 2), timer(1, 2), plain(2, 2)}
	for _, tick := range slices.Backward(want) {
		s.Add(tick)
	}
	if at := want[1].At; s.Find(at) != want[1] || s.FindTimer(at) != want[2] || s.Len() != 3 || s.Timers("m") != 1 {
		t.Error("a place's tick and its timer are not kept apart")
	}
	if !slices.Equal(drain(&s), want) {
		t.Error("the order differs")
	}
}

func TestReleasedTimersWakeAFewAtATime(t *testing.T) {
	s, cell, tick := New[string](), terrain.CellPos{}, plain(0, 1)
	all := []*Tick[string]{tick, timer(0, 1), timer(1, 1), timer(2, 1), timer(3, 1)}
	for _, each := range all {
		s.Add(each)
		s.Stall(each, cell)
	}
	s.Release(cell)
	if !slices.Equal(drain(&s), all[:1]) {
		t.Fatal("more or less than the plain tick is ready")
	}
	s.Remove(all[1])
	s.Stall(all[2], cell) // for the next release
	for _, want := range []int{1, 1, 0} {
		s.Wake(1)
		if woken := len(drain(&s)); woken != want {
			t.Fatalf("%d have woken; want %d", woken, want)
		}
	}
	s.Release(cell)
	s.Wake(9)
	if !slices.Equal(drain(&s), all[2:3]) || s.Timers("m") != 0 || len(s.pages)+len(s.stalls)+len(s.waking) > 0 {
		t.Errorf("what is left is %+v", s)
	}
}
