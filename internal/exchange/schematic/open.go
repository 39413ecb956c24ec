package schematic

import (
	"fmt"
	"os"

	"terrace.example/terrace/game"
	"terrace.example/terrace/terrain"
)

// Open loads the file at a path for a world, given its blocks and its folder. The tables, if any, go
// over the world's own.
func Open(path string, options Options, blocks *game.Catalogue, world string, tables ...string) (build *Build, err error) {
	options.Table, err = newTable(func(name string) (terrain.Block, bool) {
		block, err := blocks.BlockNamed(name)
		return block, err == nil
	}, world, tables...)
	if err != nil {
		return nil, err
	}
	// Opening a pipe would wait for ever.
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("cannot import %s: it is not an ordinary file", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("cannot import: %w", err)
	}
	defer func() { _ = file.Close() }()
	build, err = Load(file, options)
	if err != nil {
		return nil, fmt.Errorf("cannot import %s: %w", path, err)
	}
	return build, nil
}
