package schematic

import (
	"fmt"
	"os"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/exchange/mapping"
	"terrace.example/terrace/terrain"
)

// Open loads the file at a path for a world, given its blocks and its folder. Tables are the paths of
// more files of names, which are tried before the world's own.
func Open(path string, options Options, blocks *game.Catalogue, world string, tables ...string) (*Build, error) {
	named := func(name string) (terrain.Block, bool) {
		block, err := blocks.BlockNamed(name)
		return block, err == nil
	}
	table, err := mapping.Load(named, world, tables...)
	if err != nil {
		return nil, err
	}
	options.Table = table
	// Opening a pipe would wait for ever.
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("cannot import %s: it is not an ordinary file", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("cannot import: %w", err)
	}
	defer func() { _ = file.Close() }()
	build, err := load(file, options)
	if err != nil {
		return nil, fmt.Errorf("cannot import %s: %w", path, err)
	}
	return build, nil
}
