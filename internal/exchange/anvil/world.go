package anvil

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"terrace.example/terrace/internal/exchange/foreign"
	"terrace.example/terrace/internal/text/files"
	"terrace.example/terrace/terrain"
)

// world is one dimension.
type world struct {
	description foreign.Description
	folder      string
	// regions has the name of each region's file.
	regions map[terrain.ColumnPos]string
	// large is held by the one reader that has an unusually large chunk in memory.
	large sync.Mutex
}

// Open opens a dimension, given the world's folder and the folder with the dimension's region files. It fails only
// if the latter cannot be listed.
func Open(dir, regions string, dimension foreign.Dimension) (foreign.World, error) {
	entries, err := os.ReadDir(regions)
	if err != nil {
		return nil, fmt.Errorf("cannot list the world's regions: %w", err)
	}
	w := &world{description: describe(dir, dimension), folder: regions, regions: map[terrain.ColumnPos]string{}}
	for _, file := range entries {
		if err := w.addRegion(file.Name()); err != nil {
			w.description.Skipped = append(w.description.Skipped, foreign.Skip{What: file.Name() + " " + err.Error()})
		}
	}
	return w, nil
}

var regionName = regexp.MustCompile(`^r\.(0|-?[1-9]\d{0,8})\.(0|-?[1-9]\d{0,8})\.mca$`)

// maxRegion is the furthest region that lies wholly within our world.
const maxRegion = terrain.Edge/(regionEdge*chunkEdge) - 1

// addRegion notes a file, if it is a region's. The error says what is wrong with it.
func (w *world) addRegion(name string) error {
	match := regionName.FindStringSubmatch(strings.ToLower(name))
	if match == nil {
		return nil
	}
	x, _ := strconv.Atoi(match[1])
	z, _ := strconv.Atoi(match[2])
	if max(x, -x, z, -z) > maxRegion {
		return errors.New("lies beyond the edge of the world")
	}
	size, err := sizeOf(filepath.Join(w.folder, name))
	if err != nil {
		return unreadable(err)
	}
	if size == 0 { // the game leaves these where it has only looked for a chunk
		return nil
	}
	w.regions[terrain.ColumnPos{X: int32(x), Z: int32(z), LOD: foreign.TileLOD}] = name
	if size < headerBytes {
		return errors.New("is cut short in its header")
	}
	return nil
}

// sizeOf returns that of a file which can be read.
func sizeOf(path string) (int64, error) {
	file, err := files.OpenOrdinary(path)
	if err != nil {
		return 0, err
	}
	defer func() { _ = file.Close() }()
	return file.Seek(0, io.SeekEnd)
}

// unreadable words a file's error to follow its name, as every error that goes into a [foreign.Skip] does.
func unreadable(err error) error {
	if withPath, ok := errors.AsType[*fs.PathError](err); ok {
		err = withPath.Err
	}
	return fmt.Errorf("cannot be read: %w", err)
}

func (w *world) Describe() foreign.Description { return w.description }

func (w *world) Tiles() []terrain.ColumnPos {
	return slices.SortedFunc(maps.Keys(w.regions), func(a, b terrain.ColumnPos) int {
		return cmp.Or(cmp.Compare(a.Z, b.Z), cmp.Compare(a.X, b.X))
	})
}

func (w *world) NewReader(kinds *foreign.Kinds) (foreign.Reader, error) {
	return &reader{world: w, unpacker: unpacker{large: &w.large}, decoder: newDecoder(kinds)}, nil
}

// Close has nothing to do, as only readers hold files open.
func (w *world) Close() error { return nil }
