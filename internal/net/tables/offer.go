package tables

import (
	"fmt"
	"slices"
	"sync"

	"github.com/zeebo/xxh3"

	"terrace.example/terrace/game"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// pieceBytes is the size that a piece stays within, unless it has only one row.
const pieceBytes = protocol.MaxServerMessage / 4

// pieceRows is the most rows in a piece. So many seldom pass pieceBytes, and most rows are then encoded only once.
const pieceRows = 512

// BuiltIn returns the digest of the catalogue that this program was built with. It is never zero.
func BuiltIn() uint64 { return builtIn() }

var builtIn = sync.OnceValue(func() uint64 {
	return xxh3.Hash(protocol.Encode(nil, &protocol.Tables{Catalogue: game.BuiltIn().Tables(true)})) | 1
})

// Offer is one server's tables, ready to send. It never changes, so any goroutine may use it.
type Offer struct {
	// whole is for any client, and extension for one that was built with the same catalogue.
	whole, extension [][]byte
	additions        game.Additions
	// digest is that of the extension, less the blocks that are known only by name.
	digest uint64
}

// NewOffer encodes a catalogue and the creatures, with the blocks that this process knows only by name,
// such as those of a removed mod. It fails if a client would refuse them.
func NewOffer(catalogue *game.Catalogue, creatures []game.Creature) (*Offer, error) {
	gather := func(all bool) *protocol.Tables {
		t := &protocol.Tables{Catalogue: catalogue.Tables(all), Creatures: creatures}
		t.Catalogue.Blocks = append(t.Catalogue.Blocks, unknownRows()...)
		return t
	}
	whole := gather(true)
	o := &Offer{whole: Encode(whole), extension: Encode(gather(false)), additions: welcomed(catalogue)}
	o.digest = digestOf(catalogue, creatures)
	if err := o.check(whole); err != nil {
		return nil, fmt.Errorf("the blocks, items and creatures cannot be sent to players: %w", err)
	}
	return o, nil
}

func digestOf(catalogue *game.Catalogue, creatures []game.Creature) uint64 {
	sum := xxh3.New()
	for _, frame := range Encode(&protocol.Tables{Catalogue: catalogue.Tables(false), Creatures: creatures}) {
		_, _ = sum.Write(frame)
	}
	return sum.Sum64()
}

// Has reports whether it offers just some content. That is much quicker to tell than an offer is to make.
func (o *Offer) Has(catalogue *game.Catalogue, creatures []game.Creature) bool {
	return o.digest == digestOf(catalogue, creatures)
}

// Same reports whether a client that has one offer has no use for the other.
func (o *Offer) Same(other *Offer) bool { return o.digest == other.digest }

// welcomed returns the additions for Welcome, or none if they are too many for one message.
func welcomed(catalogue *game.Catalogue) game.Additions {
	const otherFields = 4 << 10
	welcome := &protocol.Welcome{Additions: catalogue.Additions()}
	if len(protocol.Encode(nil, welcome)) > protocol.MaxServerMessage-otherFields {
		return game.Additions{}
	}
	return welcome.Additions
}

// check holds the whole to a client's limits, and reads the extension as a client would.
// The other rows are built in, and tests have read those.
func (o *Offer) check(whole *protocol.Tables) error {
	size := 0
	for _, frame := range o.whole {
		size += len(frame)
	}
	if err := new(Pieces).Add(whole, size); err != nil {
		return err
	}
	_, err := decode(o.extension)
	return err
}

// unknownRows leaves out any whose name a client would refuse. It shows those as nameless unknown blocks.
func unknownRows() (rows []game.BlockRow) {
	for b := terrain.Block(terrain.BuiltInBlocks()); int(b) < terrain.BlockCount(); b++ {
		if !b.Info().Unknown {
			continue
		}
		alone := game.Tables{Extends: true, Blocks: []game.BlockRow{{Number: b, Info: b.Info()}}}
		if _, found, err := alone.Catalogue(); err == nil && found[0] == b {
			rows = append(rows, alone.Blocks[0])
		}
	}
	return rows
}

// decode does what a client does with some frames.
func decode(frames [][]byte) (*Content, error) {
	var pieces Pieces
	for _, frame := range frames {
		message, err := protocol.Decode(frame)
		if err != nil {
			return nil, err
		}
		piece, ok := message.(*protocol.Tables)
		if !ok || len(frame) > protocol.MaxServerMessage {
			return nil, fmt.Errorf("a piece of %d bytes is too large, or holds no tables", len(frame))
		}
		if err := pieces.Add(piece, len(frame)); err != nil {
			return nil, err
		}
	}
	return pieces.Content()
}

// Frames returns the messages that go before Welcome. They must not be changed.
func (o *Offer) Frames(hello *protocol.Hello) [][]byte {
	if hello.BuiltIn == BuiltIn() {
		return o.extension
	}
	return o.whole
}

// Update returns the messages for a client that has been welcomed with other tables. They end with an empty piece.
func (o *Offer) Update(hello *protocol.Hello) [][]byte {
	return append(slices.Clip(o.Frames(hello)), protocol.Encode(nil, new(protocol.Tables)))
}

// Additions returns what goes in Welcome. A client that gives a digest reads the tables, and needs none.
func (o *Offer) Additions(hello *protocol.Hello) game.Additions {
	if hello.BuiltIn != 0 {
		return game.Additions{}
	}
	return o.additions
}

// Encode returns the frames of some tables, halving them until each piece is small.
func Encode(t *protocol.Tables) [][]byte {
	c, rows := &t.Catalogue, rowsOf(t)
	if rows <= pieceRows {
		if frame := protocol.Encode(nil, t); len(frame) <= pieceBytes || rows == 1 {
			return [][]byte{frame}
		}
	}
	first, second, room := *t, *t, rows/2
	first.Catalogue.Blocks, second.Catalogue.Blocks = cut(c.Blocks, &room)
	first.Catalogue.Items, second.Catalogue.Items = cut(c.Items, &room)
	first.Catalogue.Diggings, second.Catalogue.Diggings = cut(c.Diggings, &room)
	first.Catalogue.Recipes, second.Catalogue.Recipes = cut(c.Recipes, &room)
	first.Creatures, second.Creatures = cut(t.Creatures, &room)
	return append(Encode(&first), Encode(&second)...)
}

func rowsOf(t *protocol.Tables) int {
	c := &t.Catalogue
	return len(c.Blocks) + len(c.Items) + len(c.Diggings) + len(c.Recipes) + len(t.Creatures)
}

// cut returns as many rows as there is room for, which it takes from the room, and then the rest.
func cut[T any](rows []T, room *int) (taken, rest []T) {
	n := min(*room, len(rows))
	*room -= n
	return rows[:n], rows[n:]
}
