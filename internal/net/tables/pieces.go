package tables

import (
	"errors"
	"fmt"
	"slices"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// Pieces gathers a server's tables as they arrive. Its zero value is empty.
type Pieces struct {
	catalogue game.Tables
	creatures []game.Creature
	bytes     int
}

// EndsUpdate reports whether a piece is the last of an [Offer.Update]. It is not to be added.
func EndsUpdate(piece *protocol.Tables) bool { return rowsOf(piece) == 0 }

// Add takes over a piece, given the size of its frame, unless the tables then pass a limit.
func (p *Pieces) Add(piece *protocol.Tables, size int) error {
	t, more := &p.catalogue, &piece.Catalogue
	t.Extends = more.Extends
	t.Blocks = append(t.Blocks, more.Blocks...)
	t.Items = append(t.Items, more.Items...)
	t.Diggings = append(t.Diggings, more.Diggings...)
	t.Recipes = append(t.Recipes, more.Recipes...)
	p.creatures = append(p.creatures, piece.Creatures...)
	p.bytes += size
	switch {
	case p.bytes > protocol.MaxTableBytes:
		return fmt.Errorf("the tables pass the limit of %d MB", protocol.MaxTableBytes>>20)
	case max(len(t.Blocks), len(t.Items), len(t.Diggings), len(t.Recipes), len(p.creatures)) > protocol.MaxRows:
		return fmt.Errorf("a table passes the limit of %d rows", protocol.MaxRows)
	}
	return nil
}

// Content returns what the pieces say, once all have come, or what is wrong with them.
func (p *Pieces) Content() (*Content, error) {
	if len(p.creatures) == 0 {
		return nil, errors.New("there is no table of creatures")
	}
	for i := range p.creatures {
		if err := checkCreature(&p.creatures[i]); err != nil {
			return nil, fmt.Errorf("the creature %.40q %w", p.creatures[i].Name, err)
		}
	}
	catalogue, blocks, err := p.catalogue.Catalogue()
	if err != nil {
		return nil, err
	}
	c := &Content{Catalogue: catalogue, creatures: p.creatures, renumbered: map[terrain.Block]terrain.Block{}}
	if p.catalogue.Extends {
		c.alike = terrain.Block(terrain.BuiltInBlocks())
	}
	for i := range p.catalogue.Blocks {
		c.number(p.catalogue.Blocks[i].Number, blocks[i])
	}
	return c, nil
}

// The bounds of a creature, which keep what is computed from it finite and the search for its shadow short.
const (
	maxBody      = 64 * protocol.Metre
	maxShadow    = 8
	maxTexels    = 4096
	maxNameBytes = 128
	// A model's texel and its stride are between these, in metres.
	minLength, maxLength = 1.0 / 1024, 64
)

func checkCreature(c *game.Creature) error {
	m := &c.Model
	points := [][3]float32{m.Hips, m.Neck, m.Shoulder, m.Thigh, m.Rump}
	for _, part := range m.Parts {
		points = append(points, part.Min, part.Max)
	}
	far := func(p [3]float32) bool { return max(p[0], p[1], p[2], -p[0], -p[1], -p[2]) > maxTexels }
	switch {
	case c.Name == "" || len(c.Name) > maxNameBytes || names.Printable(c.Name) != c.Name:
		return errors.New("has a name that cannot be shown")
	case min(c.HalfWidth, c.Height) < 0 || protocol.Length(max(c.HalfWidth, c.Height)) > maxBody:
		return fmt.Errorf("has a body that is not from 0 to %d m", maxBody/protocol.Metre)
	case m.Shadow < 0 || m.Shadow > maxShadow:
		return fmt.Errorf("has a shadow that is not from 0 to %d m", maxShadow)
	case len(m.Parts) > 0 && (min(m.Texel, m.Stride) < minLength || max(m.Texel, m.Stride) > maxLength):
		return fmt.Errorf("has a texel or a stride that is not from 1 mm to %d m", maxLength)
	case slices.ContainsFunc(points, far):
		return fmt.Errorf("has a part more than %d texels from its feet", maxTexels)
	}
	return nil
}
