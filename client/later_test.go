package client_test

import (
	"context"
	"errors"
	"fmt"
	"image/color"
	"net"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"terrace.example/terrace/client"
	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/net/snapshot"
	"terrace.example/terrace/internal/net/tables"
	"terrace.example/terrace/internal/net/transport"
	"terrace.example/terrace/internal/view/mesh"
	"terrace.example/terrace/internal/view/texture"
	"terrace.example/terrace/internal/world/creatures"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// later plays a server of a later version by hand, over pipes. It puts a message of an unknown kind before
// each that it sends, and a field after.
type later struct {
	*client.Client
	tables           protocol.Tables
	control, terrain *transport.Stream
}

// bench is the ID of a block that the later version has built in.
const bench = terrain.OwnPrefix + "bench"

// newLater has today's content with the blocks numbered backwards from the last number, and then 300
// kinds of creature, an item ahead of the rest, and a block with states.
func newLater() *later {
	s := &later{tables: protocol.Tables{Catalogue: game.BuiltIn().Tables(true)}}
	t := &s.tables.Catalogue
	for i := range t.Blocks {
		t.Blocks[i].Number = terrain.MaxBlocks - 1 - t.Blocks[i].Number
	}
	for i := range t.Items {
		t.Items[i].Item.Block = terrain.MaxBlocks - 1 - t.Items[i].Item.Block
	}
	for i, state := range []string{"", "east", "south", "west"} {
		seat := []terrain.Extent{{Max: [3]uint8{16, 6, 16}}}
		t.Blocks = append(t.Blocks, game.BlockRow{Number: terrain.Block(i), Info: terrain.BlockInfo{
			Name: "bench", State: state, Pose: terrain.Pose{Facing: terrain.North + terrain.Facing(i)},
			Shape: 99, Material: 99, Collision: seat, Boxes: seat, Colour: color.RGBA{200, 100, 0, 255},
		}})
	}
	t.Items = slices.Insert(t.Items, 0, game.ItemRow{Item: game.Item{Name: bench, Block: 0}, Speed: 1})
	t.Diggings = append(t.Diggings, game.DiggingRow{Block: bench, Tool: game.Axe, Digging: game.Digging{Ticks: 33}})
	t.Recipes = slices.Insert(t.Recipes, 0, game.RecipeRow{Recipe: game.Recipe{
		Makes: game.Amount{Item: bench, Count: 1}, From: []game.Amount{{Item: "planks", Count: 2}},
	}})
	s.tables.Creatures = slices.Clone(creatures.Shown())
	for kind := len(s.tables.Creatures); kind < 300; kind++ {
		row := s.tables.Creatures[protocol.Pig]
		row.Name, row.Height = fmt.Sprint("beast_", kind), int32(kind)
		s.tables.Creatures = append(s.tables.Creatures, row)
	}
	return s
}

// number returns the server's number for a block.
func (s *later) number(name, state string) terrain.Block {
	rows := s.tables.Catalogue.Blocks
	is := func(row game.BlockRow) bool { return row.Info.Name == name && row.Info.State == state }
	return rows[slices.IndexFunc(rows, is)].Number
}

func dressed(frames ...[]byte) (all [][]byte) {
	for _, frame := range frames {
		all = append(all, []byte{250, 1, 2, 3}, append(frame, "a later field"...))
	}
	return all
}

// send returns once the client has dealt with a message.
func send(stream *transport.Stream, m protocol.Message) {
	stream.QueueAll(dressed(protocol.Encode(nil, m)))
	stream.Flush()
	synctest.Wait()
}

// next skips to a stream's next message of a kind.
func next[M protocol.Message](stream *transport.Stream) M {
	for {
		if m, ok := must(protocol.Decode(must(stream.Receive(protocol.MaxClientMessage)))).(M); ok {
			return m
		}
	}
}

// join must be called in a synctest bubble.
func (s *later) join(t *testing.T) (err error) {
	id, rt := must(transport.Ephemeral()), runtime.New(runtime.Config{})
	accepted := make(chan *transport.Stream, 2)
	dial := func(context.Context, string, string) (net.Conn, error) {
		near, far := net.Pipe()
		go func() {
			stream := must(transport.Accept(far, id, protocol.Version))
			stream.Established()
			if _, first := next[protocol.Message](stream).(*protocol.Hello); first {
				welcome := &protocol.Welcome{ID: 1, Clock: protocol.Clock{Rate: protocol.TicksPerSecond}}
				welcome.Look.Yaw = protocol.AngleOf(90)
				stream.QueueAll(dressed(append(tables.Encode(&s.tables), protocol.Encode(nil, welcome))...))
				stream.Flush()
			}
			accepted <- stream
		}()
		return near, nil
	}
	s.Client, err = client.Join(t.Context(), client.Config{Runtime: rt, Address: "later", Name: "ada", Dial: dial})
	s.control = <-accepted
	t.Cleanup(func() {
		s.control.Close()
		s.control.Wait()
		_ = rt.Close()
	})
	if err != nil {
		return err
	}
	s.terrain = <-accepted
	t.Cleanup(func() {
		s.terrain.Close()
		s.Close()
		s.terrain.Wait()
	})
	synctest.Wait()
	return nil
}

func (s *later) play(t *testing.T, test func(*testing.T)) {
	// The shared compressor must be made outside the bubble.
	cell := new(terrain.Cell)
	cell.Set(0, 0, 0, terrain.Keep)
	_ = cell.Pack().Unpack(cell)
	synctest.Test(t, func(t *testing.T) {
		if err := s.join(t); err != nil {
			t.Fatal(err)
		}
		test(t)
		if err := errors.Join(s.Err(), s.Rejoining()); err != nil {
			t.Error(err)
		}
	})
}

func TestBlocksOfALaterServerAreSeenUnderTheirNames(t *testing.T) {
	s := newLater()
	s.play(t, func(t *testing.T) {
		cell := terrain.NewCell(s.number("air", ""))
		cell.Set(1, 5, 0, s.number("door", "open"))
		cell.Set(2, 5, 0, s.number("bench", ""))
		cell.Set(3, 5, 0, 5000)
		send(s.terrain, &protocol.CellData{Cell: cell.Pack()})
		at := terrain.BlockPos{X: 4, Y: 5}
		send(s.control, &protocol.BlockChanged{Revision: 1, At: at, Block: s.number("bench", "west")})

		var got []terrain.Block
		for x := range int32(5) {
			got = append(got, s.BlockAt(terrain.BlockPos{X: x, Y: 5}))
		}
		door, _ := terrain.BlockNamed("door:open")
		const want = "[air door:open bench unknown:5000 bench:west]"
		if fmt.Sprint(got) != want || got[0] != terrain.Air || got[1] != door {
			t.Errorf("got %v, which are rows %d", got, got)
		}
	})
}

func TestNewBlockOfALaterServerIsCraftedPlacedAndDug(t *testing.T) {
	s := newLater()
	s.play(t, func(t *testing.T) {
		send(s.control, &protocol.Belongings{Inventory: game.Inventory{
			{Item: bench, Count: 1}, {Item: "planks", Count: 2},
		}})
		g := s.Game()
		if recipe, err := g.Catalogue.RecipeFor(bench, &g.Inventory, nil); recipe != 0 || err != nil {
			t.Errorf("its recipe is %d: %v", recipe, err)
		}
		if ticks := g.Catalogue.DigTicks(g.InHand().Block, "wood_axe"); ticks != 11 {
			t.Errorf("it is dug in %d ticks", ticks)
		}
		if stick, _ := g.Catalogue.Item("stick"); stick.Block != terrain.Air {
			t.Errorf("a stick places %v", stick.Block)
		}
		s.Use(&game.Aim{}, nil)
		if edit := next[*protocol.Edit](s.control); edit.Block != bench+":east" {
			t.Errorf("looking east placed %s", edit.Block)
		}
	})
}

func TestCreaturesOfALaterServerHaveTheirRows(t *testing.T) {
	s := newLater()
	s.play(t, func(t *testing.T) {
		var census snapshot.Census
		census.Begin(1)
		for i, kind := range []protocol.EntityKind{protocol.Player, protocol.Drop, 299, 300} {
			census.Add(&snapshot.Entity{ID: protocol.EntityID(i + 1), Kind: kind, Appearance: protocol.Showing(1)})
		}
		census.End()
		m := protocol.Snapshot{State: new(protocol.State)} // a later field comes after that
		new(snapshot.Encoder).Encode(&census, &snapshot.Viewer{Self: 1, Radius: 50}, &m)
		send(s.control, &m)

		var got []string
		for _, e := range s.Entities(nil) {
			got = append(got, fmt.Sprint(e.Creature.Name, " ", e.Creature.Height, " ", e.Item))
		}
		want := []string{"drop 16384 " + bench, "beast_299 299 " + bench, "unknown 0 " + bench}
		if !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
		if name := s.Self().Creature.Name; name != "player" {
			t.Errorf("the player is a %s", name)
		}
	})
}

func TestServerWithBadTablesIsLeftWithAReason(t *testing.T) {
	s := newLater()
	s.tables.Catalogue.Items[1] = s.tables.Catalogue.Items[0]
	synctest.Test(t, func(t *testing.T) {
		if err := s.join(t); !strings.Contains(fmt.Sprint(err), "cannot be used: there are two items called "+bench) {
			t.Errorf("got %v", err)
		}
	})
}

func TestThousandsOfBlockStatesArePackedSentMeshedAndTextured(t *testing.T) {
	const states = 9000 // which take rows past 2¹⁴
	s := newLater()
	place := func(i int) (x, y, z int) { return 2*(i%16) + (i/16+i/512)%2, i / 16 % 32, i / 512 } // none touch
	cell := terrain.NewCell(s.number("air", ""))
	for i := range states {
		whole := []terrain.Extent{{Max: [3]uint8{16, 16, 16}}}
		row := game.BlockRow{Number: terrain.Block(4 + i), Info: terrain.BlockInfo{
			Name: fmt.Sprint("tile_", i/10), State: fmt.Sprint(i % 10), Shape: terrain.ShapeCube,
			Collision: whole, Boxes: whole, Colour: color.RGBA{uint8(i), uint8(i >> 8), 0, 255},
		}}
		s.tables.Catalogue.Blocks = append(s.tables.Catalogue.Blocks, row)
		x, y, z := place(i)
		cell.Set(x, y, z, row.Number)
	}
	s.play(t, func(t *testing.T) {
		send(s.terrain, &protocol.CellData{Cell: cell.Pack()})
		seen, want := new(terrain.Cell), map[terrain.Block]int{}
		for i := range states {
			x, y, z := place(i)
			b := s.BlockAt(terrain.BlockPos{X: int32(x), Y: int32(y), Z: int32(z)})
			if b.String() != fmt.Sprint("tile_", i/10, ":", i%10) {
				t.Fatalf("block %d arrived as %v", i, b)
			}
			seen.Set(x, y, z, b)
			want[b] = mesh.Sides
		}

		var around mesh.Neighbourhood
		for i := range around {
			around[i] = mesh.Prepare(new(terrain.Cell), 0, &terrain.OpenSky)
		}
		around[mesh.Centre] = mesh.Prepare(seen, 0, &terrain.OpenSky)
		m := new(mesh.Mesher).Mesh(&around, mesh.Options{})
		for _, quad := range m.Quads[:m.Starts[mesh.GroupCaps]] {
			want[terrain.Block(quad.Look)]--
		}
		atlas := texture.NewAtlas(s.Game().Catalogue)
		unknown, _ := terrain.BlockNamed("unknown")
		for b, missing := range want {
			if missing != 0 || atlas.Block(b) == atlas.Block(unknown) {
				t.Fatalf("%v lacks %d faces, and has the layers %v", b, missing, atlas.Block(b))
			}
		}
		if atlas.Layers() > texture.MaxLayers {
			t.Errorf("the atlas has %d layers", atlas.Layers())
		}
	})
}
