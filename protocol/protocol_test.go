package protocol

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"terrace.example/terrace/game"
	"terrace.example/terrace/terrain"
)

func Example() {
	frame := Encode(nil, &Edit{ID: 1, At: terrain.BlockPos{X: 4, Y: -1, Z: 2}, Block: "brick"})
	message, err := Decode(frame)
	fmt.Println(len(frame), message, err)
	// Output: 11 &{1 4,-1,2 brick} <nil>
}

func TestEveryMessageSurvivesTheWire(t *testing.T) {
	for i, want := range samples() {
		frame := Encode(nil, want)
		if got, err := Decode(frame); err != nil || !reflect.DeepEqual(got, want) || int(frame[0]) != i+1 {
			t.Errorf("%#v came back as %#v, kind %d: %v", want, got, frame[0], err)
		}
	}
	if len(samples()) != len(messages) {
		t.Error("a message has no sample")
	}
}

func TestBadFramesAreNamed(t *testing.T) {
	infinity := float32(math.Inf(1))
	for want, frame := range map[string][]byte{
		"unknown kind":      {200},
		"bad text in Say":   Encode(nil, &Say{Text: "\xff"}),
		"bad name in Hello": Encode(nil, &Hello{Name: strings.Repeat("x", MaxText+1)}),
		"bad cell in Want":  Encode(nil, &Want{Add: []terrain.CellPos{{X: math.MaxInt32}}}),
		"bad block":         Encode(nil, &BlockChanged{Block: terrain.MaxBlocks}),
		"no kind":           {0},
		"bad entities":      Encode(nil, &Snapshot{Entities: []byte{1, 2}})[:9],
		"bad texel":         Encode(nil, &Tables{Creatures: []game.Creature{{Model: game.Model{Texel: infinity}}}}),
		"bad rate":          Encode(nil, &Clock{}),
		"bad ticket":        Encode(nil, &Attach{})[:4],
	} {
		if _, err := Decode(frame); !errors.Is(err, ErrMalformed) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, m := range samples() {
		f.Add(Encode(nil, m))
	}
	f.Fuzz(func(t *testing.T, frame []byte) {
		if m, err := Decode(frame); err == nil {
			if again, err := Decode(Encode(nil, m)); err != nil || !reflect.DeepEqual(m, again) {
				t.Fatalf("%#v became %#v: %v", m, again, err)
			}
		}
	})
}

func TestSampleIsWithinHalfAQuantumAnywhere(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		at := Length(rapid.Int64Range(int64(-terrain.Edge*Metre), int64(terrain.Edge*Metre)).Draw(t, "at"))
		near := at + Length(rapid.Int64Range(int64(-500*Metre), int64(500*Metre)).Draw(t, "offset"))
		got := SampleOf(&Body{Pos: Vec{at, at, at}}, Look{}).Pos(Vec{near, near, near})
		if max(got[1]-at, at-got[1]) > Metre/64 {
			t.Fatalf("%d came back as %d", at, got[1])
		}
	})
}

func TestNamesAndText(t *testing.T) {
	for _, bad := range []string{"", "two words", "a\nb", "<b>", "\x1b[2J", strings.Repeat("x", MaxName+1)} {
		if _, err := CheckName(bad); err == nil {
			t.Errorf("%q passed as a name", bad)
		}
	}
	if name, err := CheckName("Zoe\u0308"); err != nil || Account(name) != Account("ZOË") {
		t.Errorf("two spellings are two accounts: %q, %v", name, err)
	}
	if got := Printable("a\n\x1b[2J\u202eb"); got != "a  [2J b" {
		t.Errorf("Printable gave %q", got)
	}
}

func TestEveryItemOfACatalogueCanBeShownBesideTheFlags(t *testing.T) {
	const flags = Swinging | Hurt | Dead | It
	last := Sample{}.With(Showing(game.MaxItems) | flags).Appearance()
	guise, item := (Paged(game.MaxItems) | Gliding).Unpaged(last)
	if item != game.MaxItems || guise != Gliding || last&flags != flags {
		t.Errorf("the last item came back as %d, in %b", last.Item(), last)
	}
	if beyond := Showing(game.MaxItems + 2); beyond != 0 {
		t.Errorf("a number past the limit shows as item %d", beyond.Item())
	}
}

func TestEveryKindHasAString(t *testing.T) {
	if got := fmt.Sprint(Player, Drop, EntityKind(299)); got != "player drop kind 299" {
		t.Errorf("got %q", got)
	}
}
