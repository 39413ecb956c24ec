package protocol

import (
	"errors"
	"fmt"
	"image/color"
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

// samples has every kind of message, with every field set.
func samples() []Message {
	body, look, at := Body{Vec{-1 << 45, 2, 3}, Vec{4, -5, 6}, Flying}, Look{-300, 9}, terrain.BlockPos{X: -terrain.Edge, Y: 1, Z: 2}
	cell, clock := terrain.CellPos{X: -3, Y: 1, Z: 9, LOD: 8}, Clock{1, 2, 3, 4, true}
	png, grey := []byte{1}, color.RGBA{1, 2, 3, 255}
	additions := game.Additions{
		Blocks:  []game.AddedBlock{{Definition: terrain.Definition{Name: "a", Shape: 1, Material: 2, Light: 3, Colour: grey}, Digging: game.Digging{Ticks: 1, Needs: 2, Gives: "b"}, Textures: [3][]byte{png, png, png}}},
		Items:   []game.Item{{Name: "b", Tool: 1, Tier: 2, Food: 3, Colour: grey, Texture: png}},
		Recipes: []game.Recipe{{Makes: game.Amount{Item: "a", Count: 1}, From: []game.Amount{{Item: "b", Count: 2}}, Station: "c"}},
	}
	spare, _ := terrain.Unknown("gone")
	stack := game.Stack{Item: "a", Count: 1, Wear: 2}
	return []Message{
		&Hello{"ада", true, body.Pos}, &Welcome{1, math.MaxUint64, 3, 4, clock, 1, MayFly, body, look, "hi", additions}, &Attach{7}, &Goodbye{"why", true},
		&Input{1, 2, []Run{{3, Controls{-128, 127, Fly}}}, 4, look, true, 5}, &State{1, math.MaxUint32, body, true}, &Snapshot{65535, 2, 3, 4, []byte{5}},
		&Edit{1, at, "brick"}, &Say{1, "text"}, &Answer{1, "no"}, &Chat{"a", "b"}, &BlockChanged{1, at, 2}, &clock,
		&Want{[]terrain.CellPos{cell}, []terrain.CellPos{cell, {}}},
		&CellData{cell, 1, terrain.Skylight{3: 5}, true, terrain.Packed{Palette: []terrain.Block{2, spare}, Body: []byte{1}}},
		&Rights{MayAdmin, []string{"list"}}, &Roster{[]string{"a"}, []string{"b"}}, &Whereabouts{true, []string{"a:1"}, []byte{1}},
		&Act{1, Sphere, at, 2, 3, 4, 5, "a"}, &Belongings{game.Inventory{35: stack}, true, at, game.Chest{1: stack}}, &Vitals{1, 2, 3, true, "drowned"},
	}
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
	for want, frame := range map[string][]byte{
		"unknown kind":      {200},
		"bad text in Say":   Encode(nil, &Say{Text: "\xff"}),
		"bad name in Hello": Encode(nil, &Hello{Name: strings.Repeat("x", MaxText+1)}),
		"bad cell in Want":  Encode(nil, &Want{Add: []terrain.CellPos{{X: math.MaxInt32}}}),
		"bad block":         append(Encode(nil, &BlockChanged{})[:5], 0xff, 0x7f),
		"bad length":        append(Encode(nil, &Attach{}), 0),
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
		if got := SampleOf(&Body{Pos: Vec{at, at, at}}, Look{}).Pos(Vec{near, near, near}); max(got[1]-at, at-got[1]) > Metre/64 {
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
