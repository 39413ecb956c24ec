package protocol

import (
	"bytes"
	"errors"
	"fmt"
	"image/color"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/testkit/golden"
	"terrace.example/terrace/terrain"
)

// samples has every kind of message, with every field set. Nothing in it depends on the built-in tables.
func samples() []Message {
	body, look := Body{Vec{-1 << 45, 2, 3}, Vec{4, -5, 6}, Flying, OnGlider}, Look{-300, 9}
	at, cell := terrain.BlockPos{X: -terrain.Edge, Y: 1, Z: 2}, terrain.CellPos{X: -3, Y: 1, Z: 9, LOD: 8}
	clock, stack := Clock{1, 2, 3, 4, true}, game.Stack{Item: "a", Count: 1, Wear: 2}
	packed := terrain.Packed{Palette: []terrain.Block{2, 16383}, Body: []byte{1}}
	additions := game.Additions{
		Blocks: []game.AddedBlock{{
			Definition: terrain.Definition{Name: "a", Shape: 1, Material: 2, Light: 3, Colour: sampleColour},
			Digging:    sampleDigging, Textures: sampleTextures,
		}},
		Items:   []game.Item{sampleItem},
		Recipes: []game.Recipe{sampleRecipe},
	}
	return slices.Concat([]Message{
		&Hello{"ада", true, body.Pos, 0x0807060504030201, true, true},
		&Welcome{
			1, math.MaxUint64, 3, 4, clock, 1, MayFly, body, look, "hi", additions, 512, 20, -60, 9, []string{"a"},
		},
		&Attach{7},
		&Goodbye{"why", true},
		&Input{1, 2, []Run{{3, Controls{-128, 127, Fly}}}, 4, look, true, 5, 6},
		&State{1, math.MaxUint32, body, true, 1 << 26, Vec{7, 8, -9}},
		&Snapshot{65535, 2, 3, 4, []byte{5}, &State{1, 2, body, true, 3, Vec{4, 5, 6}}},
		&Edit{1, at, "brick"},
		&Say{1, "text"},
		&Answer{1, "no"},
		&Chat{"a", "b", "c", "d"},
		&BlockChanged{1, at, 2},
		&clock,
		&Want{[]terrain.CellPos{cell}, []terrain.CellPos{cell, {}}},
		&CellData{cell, 1, terrain.Skylight{3: 5}, true, packed, []byte{1, 64}},
		&Rights{MayAdmin, []string{"list"}},
		&Roster{[]string{"a"}, []string{"b"}},
		&Whereabouts{true, []string{"a:1"}, []byte{1}},
		&Act{1, Sphere, at, 2, 3, 4, 5, "a", look},
		&Belongings{
			Inventory: game.Inventory{35: stack}, ChestOpen: true, ChestAt: at, Chest: game.Chest{1: stack},
			Outfit: game.Outfit{5: stack}, FiredAt: 7,
		},
		&Vitals{1, 2, 3, true, "drowned", true, 4},
		sampleTables(),
		&Daylight{cell, terrain.Skylight{3: 5}, true},
		&Terms{game.Survival, Border{-1, 2, 3}},
		&Areas{[]Area{{"hub", "a", terrain.Box{Min: at, Max: at}, true}}},
		&Friends{[]Friend{{"a", body.Pos}}},
		&Ping{7},
		&Copy{1, terrain.Box{Min: at, Max: at}},
		&Paste{1, terrain.Box{Min: at, Max: at}, true},
		&Piece{1, 300, []byte{2, 3}},
		&Receipt{1, 300},
		&WriteSign{1, at, true, "a\nb"},
		&ReadSigns{1, []terrain.BlockPos{at}},
		&Signs{1, []Sign{{at, "a", "b"}}},
		&SignsChanged{cell},
		&Journal{true, at, at, []terrain.BlockPos{at}, []Place{{"home", at}}, []Lesson{{"a", "b", "c", true, true}}},
	}, displaySamples(), formSamples())
}

var (
	sampleColour   = color.RGBA{1, 2, 3, 255}
	sampleTextures = [3][]byte{{1}, {2}, {3}}
	sampleDigging  = game.Digging{Ticks: 1, Needs: 2, Gives: "b"}
	sampleItem     = game.Item{Name: "b", Tool: 1, Tier: 2, Food: 3, Colour: sampleColour, Texture: []byte{4}}
	sampleRecipe   = game.Recipe{
		Makes: game.Amount{Item: "a", Count: 1}, From: []game.Amount{{Item: "b", Count: 2}}, Station: "c",
	}
)

func sampleTables() *Tables {
	type xyz = [3]float32
	info := terrain.BlockInfo{
		Variant: "v", Name: "a", State: "b",
		Pose:  terrain.Pose{Facing: 2, Open: true, Upper: true, Level: 3, Flowing: true},
		Shape: 4, Material: 5, Light: 6, Colour: sampleColour, Unknown: true, Traits: 0x107,
		Collision: []terrain.Extent{{Min: [3]uint8{1, 2, 3}, Max: [3]uint8{4, 5, 6}}},
		Boxes:     []terrain.Extent{{Min: [3]uint8{7, 8, 9}, Max: [3]uint8{10, 11, 12}}},
	}
	placing := sampleItem
	placing.Block = 300
	placing.Groups = []string{"g"}
	model := game.Model{
		Texel: 0.5, Stride: 2, Shadow: 3, Face: "f", Gait: "g", Cry: "c", Biped: true, Glows: true,
		Hips: xyz{1, 2, 3}, Neck: xyz{4, 5, 6}, Shoulder: xyz{7, 8, 9}, Thigh: xyz{10, 11, 12}, Rump: xyz{13, 14, 15},
		Parts: []game.Part{
			{Joint: "j", Min: xyz{-1, -2, -3}, Max: xyz{1, 2, 3}, Paired: true, Coat: "c", Colour: 0x010203, Dye: "d"},
		},
	}
	return &Tables{
		Catalogue: game.Tables{
			Extends: true,
			Blocks: []game.BlockRow{
				{Number: 300, Info: info, Added: true, Textures: sampleTextures, Front: []byte{9}},
			},
			Items:    []game.ItemRow{{Item: placing, Speed: 4, Uses: 500, Added: true}},
			Diggings: []game.DiggingRow{{Block: "a", Tool: 3, Digging: sampleDigging}},
			Recipes:  []game.RecipeRow{{Recipe: sampleRecipe, Added: true}},
		},
		Creatures: []game.Creature{{Name: "e", HalfWidth: 1, Height: 70000, Model: model, Usable: true}},
	}
}

func TestBytesOfEveryMessageStayTheSame(t *testing.T) {
	var text strings.Builder
	fmt.Fprintln(&text, "protocol", Version)
	for _, m := range samples() {
		fmt.Fprintf(&text, "\n%s\n", reflect.TypeOf(m).Elem().Name())
		for line := range slices.Chunk(Encode(nil, m), 32) {
			fmt.Fprintf(&text, "% x\n", line)
		}
	}
	golden.Check(t, "testdata/frames.txt", text.String())
}

func TestFieldsAfterTheLastKnownOneAreIgnored(t *testing.T) {
	for _, want := range samples() {
		got, err := Decode(append(Encode(nil, want), 0xff, 0, 7))
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%#v came back as %#v: %v", want, got, err)
		}
	}
}

// later is a table as a later version writes it, with another field in each row.
type later struct{ creatures []game.Creature }

func (m *later) fields(c *codec) {
	c.data = append(c.data, 0, 0, 0, 0, 0) // no flag, and four empty tables
	rows(c, "creatures", &m.creatures, MaxRows, func(c *codec, row *game.Creature) {
		creatureRow(c, row)
		c.text("habitat", new("swamp"))
	})
}

func TestFieldsAtTheEndOfARowAreIgnored(t *testing.T) {
	want := []game.Creature{sampleTables().Creatures[0], {Name: "next"}}
	frame := Encode(nil, &later{want})
	frame[0] = Encode(nil, &Tables{})[0]
	got, err := Decode(frame)
	if err != nil || !reflect.DeepEqual(got.(*Tables).Creatures, want) {
		t.Errorf("got %#v: %v", got, err)
	}
}

func TestRowCannotReadOnIntoTheNext(t *testing.T) {
	frame := Encode(nil, &Tables{Creatures: []game.Creature{{Name: "a"}, {Name: "b"}}})
	length := bytes.IndexByte(frame, 'a') - 2
	frame[length]--
	if _, err := Decode(frame); err == nil || !strings.Contains(err.Error(), "bad usable") {
		t.Errorf("a row that lacks its last field gave %v", err)
	}
}

func TestFieldThatAnEarlierSenderLacksReadsAsZero(t *testing.T) {
	frame := Encode(nil, &Hello{Name: "ada", BuiltIn: 7})
	got, err := Decode(frame[:len(frame)-10])
	if err != nil || !reflect.DeepEqual(got, &Hello{Name: "ada"}) {
		t.Errorf("got %#v: %v", got, err)
	}
}

func TestOnlyALaterKindMayBeSkipped(t *testing.T) {
	if _, err := Decode([]byte{byte(len(messages) + 1), 1, 2}); !errors.Is(err, ErrUnknownKind) {
		t.Errorf("the next kind gave %v", err)
	}
	for _, frame := range [][]byte{nil, {0}, Encode(nil, &Attach{})[:4]} {
		if _, err := Decode(frame); err == nil || errors.Is(err, ErrUnknownKind) {
			t.Errorf("%v gave %v", frame, err)
		}
	}
}
