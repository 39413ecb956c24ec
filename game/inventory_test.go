package game

import (
	"maps"
	"testing"

	"pgregory.net/rapid"
)

func stack(item string, count uint8) Stack { return Stack{Item: item, Count: count} }

func TestAddTopsUpBeforeItTakesAnEmptySlot(t *testing.T) {
	slots := [4]Stack{1: stack("dirt", 3), 2: stack("log", 60)}
	left := BuiltIn().Add(slots[:], stack("log", 10))
	if want := [4]Stack{stack("log", 6), stack("dirt", 3), stack("log", 64)}; slots != want || left != (Stack{}) {
		t.Errorf("got %v, with %v left", slots, left)
	}
}

func TestAddReturnsWhatDoesNotFit(t *testing.T) {
	slots := [2]Stack{stack("dirt", 1), stack("log", 60)}
	if left := BuiltIn().Add(slots[:], stack("log", 10)); left != stack("log", 6) {
		t.Errorf("%v is left, and the slots hold %v", left, slots)
	}
}

func TestToolsDoNotStackAndKeepTheirWear(t *testing.T) {
	slots := [3]Stack{stack("iron_axe", 1)}
	worn := Stack{Item: "iron_axe", Count: 1, Wear: 9}
	BuiltIn().Add(slots[:], stack("iron_axe", 1))
	BuiltIn().Add(slots[:], worn)
	if want := [3]Stack{stack("iron_axe", 1), stack("iron_axe", 1), worn}; slots != want {
		t.Errorf("got %v", slots)
	}
}

func TestItemsOfARemovedModStillStack(t *testing.T) {
	into, from := stack("ruby", 60), stack("ruby", 10)
	BuiltIn().Merge(&into, &from)
	if into != stack("ruby", 64) || from != stack("ruby", 6) {
		t.Errorf("got %v and %v", into, from)
	}
}

func TestTakeTakesFromTheEndOrNotAtAll(t *testing.T) {
	slots := [3]Stack{stack("log", 5), stack("dirt", 1), stack("log", 2)}
	before := slots
	if taken := Take(slots[:], "log", 8); taken || slots != before {
		t.Errorf("taking too many left %v", slots)
	}
	if taken := Take(slots[:], "log", 3); !taken || slots != [3]Stack{stack("log", 4), stack("dirt", 1)} {
		t.Errorf("taking three left %v", slots)
	}
}

func TestMovingStacksNeitherMakesNorLosesItems(t *testing.T) {
	items := []string{"log", "dirt", "iron_axe"}
	rapid.Check(t, func(t *rapid.T) {
		var slots [5]Stack
		c, want, got := BuiltIn(), map[string]int{}, map[string]int{}
		anySlot := rapid.IntRange(0, len(slots)-1)
		for range 20 {
			more := stack(rapid.SampledFrom(items).Draw(t, "item"), rapid.Uint8Range(1, MaxStack).Draw(t, "count"))
			want[more.Item] += int(more.Count - c.Add(slots[:], more).Count)

			from, to := &slots[anySlot.Draw(t, "from")], &slots[anySlot.Draw(t, "to")]
			moving := from.Split(rapid.IntRange(0, 300).Draw(t, "moved"))
			c.Merge(to, &moving)
			c.Merge(from, &moving)
		}
		for item := range want {
			got[item] = Count(slots[:], item)
		}
		if !maps.Equal(got, want) {
			t.Fatalf("the slots hold %v, want %v", got, want)
		}
		for _, s := range slots {
			if item, _ := c.Item(s.Item); int(s.Count) > item.StackLimit() || s.Count == 0 && s != (Stack{}) {
				t.Fatalf("a slot holds %+v", s)
			}
		}
	})
}
