package cells

import (
	"slices"
	"sync"

	"terrace.example/terrace/protocol"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

var scratch = sync.Pool{New: func() any { return new(terrain.Cell) }}

// maker makes the cells of one column, as it was at one version.
type maker struct {
	*Cache
	edits
	turn    *runtime.Turn
	from    *cachedColumn
	version uint64
}

// entry returns a cell that has all the edits of the maker's version. It may have later ones too, as the job
// is then done again.
func (m *maker) entry(y int32) (*entry, error) {
	var later []*terrain.Change
	m.mu.Lock()
	old := m.from.entry(y)
	if old != nil {
		later = old.later
	}
	m.mu.Unlock()
	if old != nil && len(later) == 0 {
		return old, nil
	}
	cell := scratch.Get().(*terrain.Cell)
	defer scratch.Put(cell)
	var e *entry
	var err error
	if old == nil {
		e, err = m.generate(cell, y)
	} else {
		e, err = old.with(later, cell)
	}
	if err != nil {
		return nil, err
	}
	if m.pos.LOD == 0 {
		e.gaps = cell.Gaps()
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.from.version == m.version {
		m.keep(m.from, e)
	}
	return e, nil
}

// generate makes a cell afresh, and leaves its blocks in cell.
func (m *maker) generate(cell *terrain.Cell, y int32) (*entry, error) {
	natural, err := m.natural(cell, y)
	if err != nil {
		return nil, err
	}
	e := &entry{y: y, natural: natural, cell: natural, wild: m.wild(natural, cell, y)}
	if !m.has(y) {
		return e, nil
	}
	if err := m.apply(cell, y); err != nil {
		return nil, err
	}
	m.turn.Checkpoint()
	e.cell = cell.Pack()
	return e, nil
}

// natural returns a cell as it is without its edits, and leaves its blocks in cell.
func (m *maker) natural(cell *terrain.Cell, y int32) (terrain.Packed, error) {
	if stored := m.base.Cell(y); stored != nil {
		return stored.Cell, m.base.Generate(m.gen, cell, y)
	}
	if y > m.bounds().high {
		cell.Reset(terrain.Air)
	} else {
		m.gen.Generate(cell, m.pos.Cell(y))
	}
	m.turn.Checkpoint()
	return cell.Pack(), nil
}

// with returns the entry after some single edits, and leaves its blocks in cell.
func (e *entry) with(changes []*terrain.Change, cell *terrain.Cell) (*entry, error) {
	if err := e.cell.Unpack(cell); err != nil {
		return nil, err
	}
	for _, change := range changes {
		if err := change.Apply(cell); err != nil {
			return nil, err
		}
	}
	return &entry{y: e.y, natural: e.natural, wild: e.wild, cell: cell.Pack()}, nil
}

// has reports whether a cell has any edits.
func (e edits) has(y int32) bool {
	_, patched := findPatch(e.patches, y)
	return patched || slices.ContainsFunc(e.recentNear(y), func(c *terrain.Change) bool { return heightOf(c) == y })
}

// bounds remembers the generator's, as it may have to survey the whole column for them.
func (m *maker) bounds() bounds {
	m.mu.Lock()
	known := m.from.bounds
	m.mu.Unlock()
	if known != nil {
		return *known
	}
	found := new(bounds)
	found.low, found.high = m.gen.Bounds(m.pos)
	m.mu.Lock()
	defer m.mu.Unlock()
	m.from.bounds = found
	return *found
}

// keepLight remembers a cell's daylight until its column changes.
func (m *maker) keepLight(e *entry, data *protocol.CellData) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.from.version == m.version {
		e.light = light{known: true, roofed: data.Roofed, version: m.version, sky: data.Sky}
	}
}
