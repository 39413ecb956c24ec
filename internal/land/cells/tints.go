package cells

import (
	"sync"

	"terrace.example/terrace/internal/land/canvas"
	"terrace.example/terrace/internal/land/hills2"
	"terrace.example/terrace/internal/land/tint"
	"terrace.example/terrace/terrain"
)

// biomeClimates returns the climate of each row of [hills2.Biomes].
var biomeClimates = sync.OnceValue(func() (climates []tint.Climate) {
	for _, biome := range hills2.Biomes() {
		climate, _ := tint.Named(biome.Climate) // a test holds that it exists
		climates = append(climates, climate)
	}
	return climates
})

// StoredTints returns the climates over a column of a converted world. It blocks.
func (c *Cache) StoredTints(column terrain.ColumnPos) (tint.Map, error) {
	if !c.layer.Reaches(column) {
		return tint.Map{}, nil
	}
	e, err := c.read(column)
	return tint.Decode(e.base.Tints), err
}

// GeneratedTints returns the climates over a column, if the generator has biomes. A task may call it. It is quick just
// after one of the column's cells has been generated.
func (c *Cache) GeneratedTints(column terrain.ColumnPos) (climates tint.Map) {
	hills := c.Hills2()
	if hills == nil {
		return climates
	}
	ofBiome := biomeClimates()
	for i, biome := range hills.Squares(canvasColumn(column)) {
		climates[i] = ofBiome[biome]
	}
	return climates
}

func canvasColumn(column terrain.ColumnPos) canvas.ColumnPos {
	return canvas.ColumnPos{X: column.X, Z: column.Z, LOD: uint8(column.LOD)}
}

// tintsFor returns the climates to send with a cell of the column: none, unless it has a block that shows them.
func (col *cachedColumn) tintsFor(cell terrain.Packed) []byte {
	if len(col.tints) == 0 || !tint.Shows(cell.Palette) {
		return nil
	}
	return col.tints
}

// tintsFor is that of the maker's column. It asks the generator for them when a cell first needs them.
func (m *maker) tintsFor(cell terrain.Packed) []byte {
	if !tint.Shows(cell.Palette) {
		return nil
	}
	m.mu.Lock()
	runs := m.from.tints
	m.mu.Unlock()
	if len(runs) > 0 {
		return runs
	}
	climates := m.GeneratedTints(m.pos)
	runs = climates.Encode()
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.from.version == m.version && len(m.from.tints) == 0 {
		m.from.tints = runs
		m.charge(m.from, len(runs))
	}
	return runs
}
