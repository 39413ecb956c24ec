package protocol

import (
	"terrace.example/terrace/internal/land/tint"
	"terrace.example/terrace/terrain"
)

// Neighbours is a set of the 27 level-0 cells around the one that a body's feet are in.
type Neighbours uint32

// Neighbour returns the set of one cell, which is empty if it is not the centre or beside it.
func Neighbour(centre, cell terrain.CellPos) Neighbours {
	if !cell.Within(1, centre) {
		return 0
	}
	return 1 << (cell.X - centre.X + 1 + 3*(cell.Z-centre.Z+1) + 9*(cell.Y-centre.Y+1))
}

func blockPos(c *codec, p *terrain.BlockPos) {
	signed(c, "x", &p.X)
	signed(c, "y", &p.Y)
	signed(c, "z", &p.Z)
}

func cellPos(c *codec, p *terrain.CellPos) {
	signed(c, "x", &p.X)
	signed(c, "y", &p.Y)
	signed(c, "z", &p.Z)
	fixed(c, "lod", &p.LOD)
	if c.mode == reading && !p.InWorld() {
		c.fail("cell")
	}
}

// block is a number in the server's table of blocks.
func block(c *codec, b *terrain.Block) {
	unsigned(c, "block", b)
	if c.mode == reading && *b >= terrain.MaxBlocks {
		c.fail("block")
	}
}

// skylight is a byte: 0 for no daylight, 1 for open sky, or 2 and then a uint32 for each row.
func (c *codec) skylight(name string, sky *terrain.Skylight) {
	if c.mode == describing {
		c.describe(name, "skylight", 0)
		return
	}
	form := uint8(2)
	switch *sky {
	case terrain.Skylight{}:
		form = 0
	case terrain.OpenSky:
		form = 1
	}
	fixed(c, name, &form)
	if form == 1 && c.mode == reading {
		*sky = terrain.OpenSky
	}
	for z := 0; form > 1 && z < len(sky); z++ {
		fixed(c, name, &sky[z])
	}
}

// Revision orders a world's edits.
type Revision uint64

// BlockChanged is an edit in a level-0 cell that the client wants. The cell is not sent again for it. Its
// block has the number that the server's [Tables] give it.
type BlockChanged struct {
	Revision Revision
	At       terrain.BlockPos
	Block    terrain.Block
}

func (m *BlockChanged) fields(c *codec) {
	unsigned(c, "revision", &m.Revision)
	blockPos(c, &m.At)
	block(c, &m.Block)
}

// Want changes the cells that a client follows, dropping first. The server sends each added cell,
// and again whenever it changes in a way that [BlockChanged] and [Daylight] have not told.
type Want struct{ Drop, Add []terrain.CellPos }

func (m *Want) fields(c *codec) {
	list(c, "drop", &m.Drop, MaxWants, cellPos)
	list(c, "add", &m.Add, MaxWants, cellPos)
}

// CellData is a cell with every edit up to a revision. Its palette has the numbers that the server's
// [Tables] give to blocks.
type CellData struct {
	Pos      terrain.CellPos
	Revision Revision
	// Sky is sent for level 0 only.
	Sky terrain.Skylight
	// Roofed is set if players have edited this cell or one above it, or if a converted world has a roof over
	// it. Its dark may then be a building's shade and not a cave's.
	Roofed bool
	Cell   terrain.Packed
	// Tints is the climates over the cell's column, which colour its grass, leaves and water. It is nil if there are
	// none, and may be if the cell has no such block.
	Tints []byte
}

func (m *CellData) fields(c *codec) {
	cellPos(c, &m.Pos)
	unsigned(c, "revision", &m.Revision)
	c.skylight("sky", &m.Sky)
	c.flag("roofed", &m.Roofed)
	list(c, "palette", &m.Cell.Palette, terrain.MaxBlocks, block)
	c.bytes("body", &m.Cell.Body, MaxServerMessage)
	if c.ended() {
		return
	}
	c.bytes("tints", &m.Tints, tint.MaxBytes)
}

// Daylight replaces those fields of a cell's last [CellData], when its blocks need not be sent again.
type Daylight struct {
	Pos    terrain.CellPos
	Sky    terrain.Skylight
	Roofed bool
}

func (m *Daylight) fields(c *codec) {
	cellPos(c, &m.Pos)
	c.skylight("sky", &m.Sky)
	c.flag("roofed", &m.Roofed)
}
