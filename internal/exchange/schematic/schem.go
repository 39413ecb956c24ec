package schematic

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/Tnze/go-mc/nbt"

	"terrace.example/terrace/internal/exchange/mapping"
	"terrace.example/terrace/terrain"
)

// A Sponge schematic is NBT, in our own axes. Version 2 has its fields in the root. Version 3 has them
// in an entry called Schematic, and its blocks one level further down.

type schemHeader struct {
	Version               int32
	Width, Height, Length int32
}

type schemBlocks struct {
	Palette map[string]int32
	Data    []byte
}

type schemBody struct {
	Palette   map[string]int32
	BlockData []byte
	Blocks    schemBlocks
}

// decodeSchem reads a schematic's fields, wherever they are.
func decodeSchem[T any](data []byte, nested bool) (T, error) {
	if !nested {
		return decodeNBT[T](data)
	}
	root, err := decodeNBT[struct{ Schematic T }](data)
	return root.Schematic, err
}

// foreignNBT returns what a file is, if that is not a Sponge schematic.
func foreignNBT(top map[string]byte) error {
	switch {
	case top["Regions"] != nbt.TagEnd:
		return errors.New("it is a Litematica .litematic; convert it to a Sponge .schem first, as Amulet does")
	case top["Materials"] != nbt.TagEnd || top["Blocks"] == nbt.TagByteArray:
		return errors.New("it is an old MCEdit .schematic, from before Minecraft 1.13; " +
			"load it in WorldEdit, and save it as a Sponge .schem")
	case top["blocks"] == nbt.TagList:
		return errors.New("it is a Minecraft structure .nbt; place it, and save it with WorldEdit as a Sponge .schem")
	case top["Version"] != nbt.TagInt && top["Schematic"] != nbt.TagCompound:
		return fmt.Errorf("it is NBT, but not a Sponge schematic; %s", readable)
	}
	return nil
}

func readSchem(data []byte, table *mapping.Table) (*source, error) {
	checked, err := checkNBT(data)
	if err == nil {
		err = foreignNBT(checked.top)
	}
	if err != nil {
		return nil, err
	}
	nested := checked.top["Schematic"] == nbt.TagCompound
	header, err := decodeSchem[schemHeader](data, nested)
	if err != nil {
		return nil, err
	}
	if header.Version != 2 && header.Version != 3 {
		return nil, unknownVersion(int(header.Version), "Sponge .schem", "2 and 3")
	}
	if max(header.Width, header.Height, header.Length) > 0xffff {
		return nil, errors.New("it claims an edge that is longer than the limit of 65535")
	}
	// Each is a short without a sign.
	width, height, length := header.Width&0xffff, header.Height&0xffff, header.Length&0xffff
	volume, err := checkSize(int(width), int(height), int(length))
	if err != nil {
		return nil, err
	}
	// A megabyte is room for any array that does not grow with the blocks.
	if most := binary.MaxVarintLen32*int64(volume) + 1<<20; checked.longest > most {
		return nil, fmt.Errorf("it unpacks to more than the limit that its own size sets, which is %d bytes", most)
	}
	body, err := decodeSchem[schemBody](data, nested)
	if err != nil {
		return nil, err
	}
	if header.Version == 2 {
		body.Blocks = schemBlocks{body.Palette, body.BlockData}
	}
	s := &source{format: fmt.Sprint("Sponge .schem, version ", header.Version)}
	kinds, err := s.addPalette(body.Blocks.Palette, table)
	if len(body.Blocks.Palette) == 0 && len(body.Blocks.Data) == 0 {
		volume = 0 // it has only entities or biomes
	}
	s.scan = func(visit func(terrain.BlockPos, int)) error {
		rest, at := body.Blocks.Data, terrain.BlockPos{}
		for done := range volume {
			index, n := binary.Uvarint(rest)
			if n <= 0 {
				return damaged("its block data is truncated after %d of %d blocks", done, volume)
			}
			rest = rest[n:]
			if index >= uint64(len(kinds)) || kinds[index] == 0 {
				return damaged("a block has index %d, which its palette lacks", index)
			}
			visit(at, int(kinds[index])-1)
			at.X++
			if at.X == width {
				at.X, at.Z = 0, at.Z+1
				if at.Z == length {
					at.Z, at.Y = 0, at.Y+1
				}
			}
		}
		if len(rest) > 0 {
			return damaged("it has more block data than its size of %d×%d×%d holds", width, height, length)
		}
		return nil
	}
	return s, err
}

// maxSchemIndex allows for a palette that is numbered as the game's own, with gaps.
const maxSchemIndex = 1 << 20

// addPalette returns one more than the kind for each of the file's indices, and zero for a gap.
func (s *source) addPalette(palette map[string]int32, table *mapping.Table) (kinds []int32, err error) {
	if len(palette) > maxNBTEntries {
		return nil, fmt.Errorf("its palette has more than the limit of %d entries", maxNBTEntries)
	}
	for state, index := range palette {
		if index < 0 || index >= maxSchemIndex {
			return nil, fmt.Errorf("its palette has an index of %d; the limit is from 0 to %d", index, maxSchemIndex-1)
		}
		kinds = append(kinds, make([]int32, max(int(index)+1-len(kinds), 0))...)
		if kinds[index] != 0 {
			return nil, damaged("its palette has index %d twice", index)
		}
		s.kinds = append(s.kinds, table.FromMinecraft(state))
		kinds[index] = int32(len(s.kinds))
	}
	return kinds, nil
}
