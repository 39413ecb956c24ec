package hills1

import "math"

var ores = [...]struct {
	block Block
	veins int32 // in each cell
	under int32 // the height that it is found below
}{
	{coalOre, 9, math.MaxInt32},
	{ironOre, 6, math.MaxInt32},
	{copperOre, 3, 256},
	{goldOre, 2, -32},
}

// sowOres puts small veins in a cell's stone, each within three blocks on a side.
func (g *Generator) sowOres(b *brush, pos CellPos) {
	luck, rock := g.hash(saltOre, pos.X, pos.Y, pos.Z), b.index(stone)
	for _, ore := range ores {
		for vein := int32(0); vein < ore.veins && pos.origin().Y < ore.under; vein++ {
			luck = scramble(luck + 1)
			x, y, z := int(luck&255*30>>8), luck>>8&255*30>>8, int(luck>>16&255*30>>8)
			for i := range 9 {
				column, lump := (z+i/3)*cellSize+x+i%3, uint32(luck>>(24+3*i))&7
				switch {
				case i == 4:
					lump |= 2
				case i%2 == 0: // a corner
					lump &= 2
				}
				b.paint(column, lump<<y&b.where(column, rock), ore.block)
			}
		}
	}
}
