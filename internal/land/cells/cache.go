package cells

import (
	"container/list"
	"fmt"
	"slices"

	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/terrain"
)

const (
	// cacheBytes holds about twenty thousand surface cells: ten players' horizons.
	cacheBytes = 32 << 20
	// What a stack and a cell cost besides their packed bytes.
	stackBytes, entryBytes = 200, 280
	// maxRegions bounds the memory of which regions have edits.
	maxRegions = 1 << 15
)

// stack is what is cached of one stack of cells. The atlas's lock guards it.
type stack struct {
	pos     terrain.ColumnPos
	patches []store.Patch // replaced, but never changed
	cells   []*entry
	version uint64 // goes up with every edit, and when the stack is dropped
	bytes   int
	place   *list.Element
}

// entry is a finished cell. It never changes.
type entry struct {
	y    int32
	cell terrain.Packed
	gaps terrain.Skylight
}

func (s *stack) entry(y int32) *entry {
	for _, e := range s.cells {
		if e.y == y {
			return e
		}
	}
	return nil
}

// stack returns a stack if that takes no reading.
func (a *Cache) stack(pos terrain.ColumnPos) *stack {
	if s := a.stacks[pos]; s != nil {
		a.used.MoveToFront(s.place)
		return s
	}
	if edited, known := a.edited[store.RegionOf(pos)]; known && !edited {
		return a.addStack(pos, nil)
	}
	return nil
}

func patchBytes(p store.Patch) int { return len(p.Cell.Body) + entryBytes/2 }

// repatch gives a stack a new patch.
func (a *Cache) repatch(s *stack, p store.Patch) {
	patches, bytes := slices.Clone(s.patches), 0
	i, found := findPatch(patches, p.Pos.Y)
	if found {
		bytes -= patchBytes(patches[i])
		patches = slices.Delete(patches, i, i+1)
	}
	if !p.Empty() {
		bytes += patchBytes(p)
		patches = slices.Insert(patches, i, store.Patch{Pos: p.Pos, Cell: p.Cell})
	}
	// A level-0 cell looks the same as it did with the changes on top.
	s.patches = patches
	if p.Pos.LOD > 0 {
		s.version++
		a.uncache(s, p.Pos.Y)
	}
	a.charge(s, bytes)
}

func (a *Cache) addStack(pos terrain.ColumnPos, patches []store.Patch) *stack {
	s, bytes := &stack{pos: pos, patches: patches}, stackBytes
	for _, p := range patches {
		bytes += patchBytes(p)
	}
	s.place, a.stacks[pos] = a.used.PushFront(s), s
	a.charge(s, bytes)
	return s
}

// maxStackCells bounds one stack, for a player who flies straight up.
const maxStackCells = 64

func (a *Cache) cache(s *stack, e *entry) {
	if len(s.cells) == maxStackCells {
		a.uncache(s, s.cells[0].y)
	}
	if s.entry(e.y) == nil {
		s.cells = append(s.cells, e)
		a.charge(s, len(e.cell.Body)+entryBytes)
	}
}

func (a *Cache) uncache(s *stack, y int32) {
	if e := s.entry(y); e != nil {
		s.cells = slices.DeleteFunc(s.cells, func(o *entry) bool { return o == e })
		a.charge(s, -len(e.cell.Body)-entryBytes)
	}
}

func (a *Cache) charge(s *stack, bytes int) {
	s.bytes += bytes
	for a.bytes += bytes; a.bytes > cacheBytes && a.used.Back() != s.place; {
		a.drop(a.used.Back().Value.(*stack))
	}
}

func (a *Cache) drop(s *stack) {
	s.version++
	a.bytes -= s.bytes
	a.used.Remove(s.place)
	delete(a.stacks, s.pos)
}

// fetch makes sure that a stack's edits can be read, and has them in memory. It blocks.
func (a *Cache) fetch(pos terrain.ColumnPos) error {
	_, err := a.read(pos)
	return err
}

// read returns a stack's edits, from the store if need be. It blocks.
func (a *Cache) read(pos terrain.ColumnPos) (edits, error) {
	region := store.RegionOf(pos)
	a.mu.Lock()
	defer a.mu.Unlock()
	for {
		if s := a.stack(pos); s != nil {
			return a.editsOf(s), nil
		}
		folds := a.folds
		edited := a.edited[region]
		var patches []store.Patch
		var err error
		a.mu.Unlock()
		if !edited {
			edited, err = a.store.Edited(region)
		}
		if edited {
			patches, err = a.store.Patches(pos)
		}
		a.mu.Lock()
		if err != nil {
			return edits{}, fmt.Errorf("cannot read the cells at %v: %w", pos.Cell(0).Origin(), err)
		}
		// A fold meanwhile may have moved edits from memory into rows that were not read.
		if folds == a.folds && a.stacks[pos] == nil {
			if len(a.edited) >= maxRegions {
				clear(a.edited)
			}
			a.edited[region] = edited
			a.addStack(pos, patches)
		}
	}
}
