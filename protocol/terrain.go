package protocol

import "terrace.example/terrace/terrain"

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
