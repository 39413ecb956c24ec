package terrain

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"math/big"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"terrace.example/terrace/internal/land/hills1"
	"terrace.example/terrace/internal/land/noise"
)

// Generator makes a world's blocks as a pure function of its recipe, the level and the position.
// It may be used by many goroutines.
type Generator interface {
	// Generate makes dst the cell at pos.
	Generate(dst *Cell, pos CellPos)
	// Bounds returns the range of cells in a column that the surface passes through. Those above
	// are air, and those below are roofed over.
	Bounds(column ColumnPos) (low, high int32)
	// Spawn returns the block that a new player's feet are in, and the yaw in degrees that faces
	// the view.
	Spawn() (BlockPos, int)
}

// Recipe is all that decides a world's generated blocks.
type Recipe struct {
	// Generator is "hills", the default, "flat", or "gauntlet", which is rooms for tests.
	Generator string
	// Version is the generator's. Zero means the newest, which is 2 for hills and 1 for the others.
	Version int
	// Seed is any text.
	Seed string
	// Kernel is "scalar", "avx2", "avx512" or "neon"; the default is the fastest. It changes no block.
	Kernel string
}

// maxSeedBytes is room for a sentence, or for a number far past 64 bits.
const maxSeedBytes = 256

// newestVersions holds the generators. Each has every version from 1 up to its newest.
var newestVersions = map[string]int{"hills": 2, "flat": 1, "gauntlet": 1}

// Resolve fills in the defaults, and gives the seed its one spelling: "007" and " 7" are "7".
func (r Recipe) Resolve() (Recipe, error) {
	r.Generator = cmp.Or(strings.ToLower(r.Generator), "hills")
	newest, exists := newestVersions[r.Generator]
	r.Version = cmp.Or(r.Version, newest, 1)
	r.Seed = norm.NFC.String(strings.TrimSpace(r.Seed))
	switch {
	case !exists:
		return r, fmt.Errorf("there is no generator %q; choose hills, flat or gauntlet", r.Generator)
	case r.Version < 1:
		return r, fmt.Errorf("there is no version %d of the %s generator; the first is 1, and the newest is %d",
			r.Version, r.Generator, newest)
	case r.Version > newest:
		return r, fmt.Errorf("version %d of the %s generator is newer than this program, whose newest is %d; "+
			"choose that, or upgrade Terrace", r.Version, r.Generator, newest)
	case len(r.Seed) > maxSeedBytes:
		return r, fmt.Errorf("the seed is %d bytes long; the limit is %d", len(r.Seed), maxSeedBytes)
	case !utf8.ValidString(r.Seed):
		return r, errors.New("the seed is not valid UTF-8 text")
	}
	if number, ok := new(big.Int).SetString(r.Seed, 10); ok {
		r.Seed = number.String()
	}
	return r, nil
}

// NewGenerator returns the generator that a recipe describes.
func NewGenerator(recipe Recipe) (Generator, error) {
	recipe, err := recipe.Resolve()
	if err != nil {
		return nil, err
	}
	kernel, err := noise.Named(recipe.Kernel)
	if err != nil {
		return nil, err
	}
	switch recipe.Generator {
	case "flat":
		return flat{}, nil
	case "gauntlet":
		return newRooms(), nil
	}
	digest := sha256.Sum256([]byte(recipe.Seed))
	seed := binary.LittleEndian.Uint64(digest[:])
	if recipe.Version == 1 {
		return hills{hills1.New(seed, kernel)}, nil
	}
	return newSecondHills(seed, kernel)
}

// generatedBlock returns a block that a generator places. It panics if the table has lost the name,
// as the generator would otherwise make other worlds than it did.
func generatedBlock(name string) Block {
	block, ok := blocksByName[name]
	if !ok {
		panic("terrain: a generator needs the block " + name + ", which is not in the table")
	}
	return block
}
