package tables

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/world/creatures"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func modded() *game.Catalogue {
	return must(game.NewCatalogue(game.Additions{
		Blocks: []game.AddedBlock{{Definition: terrain.Definition{Name: "ruby_ore", Shape: terrain.ShapeCube}}},
		Items:  []game.Item{{Name: "ruby"}},
	}))
}

var sameBuild, otherBuild = &protocol.Hello{BuiltIn: BuiltIn()}, &protocol.Hello{BuiltIn: BuiltIn() + 2}

func translated(c *Content, b terrain.Block) terrain.Block {
	change := &protocol.BlockChanged{Block: b}
	if err := c.Translate(change); err != nil {
		panic(err)
	}
	return change.Block
}

func TestClientOfTheSameBuildIsSentNoBuiltInRows(t *testing.T) {
	frames := must(NewOffer(game.BuiltIn(), creatures.Shown())).Frames(sameBuild)
	sent := must(protocol.Decode(frames[0])).(*protocol.Tables).Catalogue
	known := slices.DeleteFunc(sent.Blocks, func(row game.BlockRow) bool { return row.Info.Unknown })
	if rows := len(known) + len(sent.Items) + len(sent.Diggings) + len(sent.Recipes); len(frames) != 1 || rows != 0 {
		t.Errorf("it is sent %d rows in %d frames", rows, len(frames))
	}
	if must(decode(frames)).Catalogue != game.BuiltIn() {
		t.Error("it has a catalogue of its own")
	}
}

func TestClientOfAnyBuildLearnsTheServersContent(t *testing.T) {
	catalogue, gone := modded(), must(terrain.Unknown("gone:east"))
	offer := must(NewOffer(catalogue, creatures.Shown()))
	for _, hello := range []*protocol.Hello{sameBuild, otherBuild} {
		got := must(decode(offer.Frames(hello)))
		if !reflect.DeepEqual(got.Catalogue.Items(), catalogue.Items()) {
			t.Error("the items differ")
		}
		if !reflect.DeepEqual(got.creatures, creatures.Shown()) {
			t.Error("the creatures differ")
		}
		for _, b := range []terrain.Block{terrain.Air, terrain.Paint(255), catalogue.AddedBlocks()[0], gone} {
			if translated(got, b) != b {
				t.Errorf("%v became %v", b, translated(got, b))
			}
		}
		if int(got.alike) < terrain.BuiltInBlocks() {
			t.Errorf("only %d numbers need no look-up", got.alike)
		}
	}
}

func TestWelcomeHasTheAdditionsOnlyForAClientThatGivesNoDigest(t *testing.T) {
	offer := must(NewOffer(modded(), creatures.Shown()))
	if len(offer.Additions(&protocol.Hello{}).Items) != 1 || len(offer.Additions(otherBuild).Items) != 0 {
		t.Error("the additions go to the wrong client")
	}
}

func TestBlocksWithNoRowAreUnknownAndStayApart(t *testing.T) {
	odd := must(terrain.Unknown("Odd name"))
	c := must(decode(must(NewOffer(game.BuiltIn(), creatures.Shown())).Frames(sameBuild)))
	a, b := translated(c, odd), translated(c, terrain.MaxBlocks-1)
	if !a.Info().Unknown || !b.Info().Unknown || a == b || a != translated(c, odd) {
		t.Errorf("got %v and %v", a, b)
	}
}

func TestLargeTablesGoInSmallPiecesAndKeepTheirOrder(t *testing.T) {
	want := &protocol.Tables{Catalogue: game.BuiltIn().Tables(true)}
	for i := range 300 {
		want.Creatures = append(want.Creatures, creatures.Shown()[i%6])
	}
	frames := Encode(want)
	for _, frame := range frames {
		if len(frame) > pieceBytes || len(frames) < 3 {
			t.Errorf("one of %d pieces has %d bytes", len(frames), len(frame))
		}
	}
	got := must(decode(frames))
	if !reflect.DeepEqual(got.creatures, want.Creatures) ||
		!reflect.DeepEqual(got.Catalogue.Items(), game.BuiltIn().Items()) {
		t.Error("the rows changed")
	}
}

func TestEndlessTablesAreCutOff(t *testing.T) {
	many := &protocol.Tables{Creatures: make([]game.Creature, protocol.MaxRows/2)}
	var rows, bytes Pieces
	for i := range 3 {
		if err := rows.Add(many, 1); (err != nil) != (i == 2) {
			t.Errorf("piece %d of many rows gave %v", i, err)
		}
		if err := bytes.Add(new(protocol.Tables), protocol.MaxTableBytes/2); (err != nil) != (i == 2) {
			t.Errorf("piece %d of many bytes gave %v", i, err)
		}
	}
}

func TestServerDoesNotStartWithACreatureThatClientsWouldRefuse(t *testing.T) {
	for want, spoil := range map[string]func(*game.Creature){
		"a name that cannot be shown": func(c *game.Creature) { c.Name = "\x1b[2J" },
		"a body that is not":          func(c *game.Creature) { c.Height = -1 },
		"a shadow that is not":        func(c *game.Creature) { c.Model.Shadow = 1e9 },
		"a texel or a stride":         func(c *game.Creature) { c.Model.Stride = 0 },
		"texels from its feet":        func(c *game.Creature) { c.Model.Neck[1] = -1e30 },
		"bad parts":                   func(c *game.Creature) { c.Model.Parts = make([]game.Part, 257) },
	} {
		rows := slices.Clone(creatures.Shown())
		spoil(&rows[protocol.Pig])
		if _, err := NewOffer(game.BuiltIn(), rows); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestBuiltInRowsCountTowardsTheLimitOfBytes(t *testing.T) {
	size := func(rows []game.Creature) int {
		return len(slices.Concat(Encode(&protocol.Tables{Creatures: rows})...))
	}
	// These fit with a little to spare, but not with the built-in rows that a client of another build is sent.
	pig := creatures.Shown()[protocol.Pig]
	part := pig.Model.Parts[0]
	part.Coat = strings.Repeat("x", 400)
	pig.Model.Parts = slices.Repeat([]game.Part{part}, 256)
	rows := []game.Creature{pig}
	rows = slices.Repeat(rows, protocol.MaxTableBytes/size(rows)-1)
	if size(rows) > protocol.MaxTableBytes {
		t.Fatalf("the creatures alone take %d bytes", size(rows))
	}
	if _, err := NewOffer(game.BuiltIn(), rows); !strings.Contains(fmt.Sprint(err), "the limit of 16 MB") {
		t.Errorf("got %v, want the limit", err)
	}
}

func FuzzTables(f *testing.F) {
	small := modded().Tables(false)
	for b := terrain.Block(0); len(small.Blocks) < 6; b++ {
		if info := b.Info(); info.State != "" {
			small.Blocks = append(small.Blocks, game.BlockRow{Number: 9000 + b, Info: info})
		}
	}
	small.Recipes = []game.RecipeRow{{Recipe: game.BuiltIn().Recipes()[0]}}
	f.Add(Encode(&protocol.Tables{Catalogue: small, Creatures: creatures.Shown()[protocol.Drop:][:1]})[0])
	f.Fuzz(func(t *testing.T, frame []byte) {
		content, err := decode([][]byte{frame})
		if err != nil {
			return
		}
		// Whatever is accepted can be used.
		c := content.Catalogue
		for _, b := range content.renumbered {
			game.Orient(b, game.Aim{}, 90).Info().Facing.Step()
			for _, item := range c.Items()[max(len(c.Items())-3, 0):] {
				if c.DigTicks(b, item.Name) < 1 || item.Uses() < 0 {
					t.Fatalf("%v digs %v in no time", item, b)
				}
				c.Wants(b, item.Name)
				c.Yield(b, item.Name, 0)
			}
		}
		for i := range c.Recipes() {
			_ = c.CanCraft(new(game.Inventory), i, nil)
		}
	})
}

func BenchmarkJoin(b *testing.B) {
	offer := must(NewOffer(game.BuiltIn(), creatures.Shown()))
	for name, hello := range map[string]*protocol.Hello{"same build": sameBuild, "other build": otherBuild} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				must(decode(offer.Frames(hello)))
			}
			b.ReportMetric(float64(len(slices.Concat(offer.Frames(hello)...))), "bytes")
		})
	}
}
