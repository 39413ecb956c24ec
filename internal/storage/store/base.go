package store

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"

	"terrace.example/terrace/terrain"
)

// convertedGenerator is the generator's name in the recipe of a world that has a [Base].
const convertedGenerator = "converted"

// Base describes a base layer: stored cells that take the generator's place, and that never change.
type Base struct {
	// Source is the game that it came from, and Name what it was called there.
	Source string `json:"source"`
	Name   string `json:"name"`
	// Columns counts those that are stored, at all levels.
	Columns int64 `json:"columns"`
	// Extent holds all of its level-0 cells.
	Extent terrain.Box      `json:"extent"`
	Spawn  terrain.BlockPos `json:"spawn"`
	Yaw    int              `json:"yaw"`
	// SeaLevel is the y of the sea's surface, even if there is none.
	SeaLevel int32 `json:"sea_level"`
	// LeastLight is the level of light that it is drawn with where no other reaches.
	LeastLight uint8 `json:"least_light,omitempty"`
	// Sea, Bed and Rock name the built-in blocks that lie around it. With no Sea, nothing does.
	Sea  string `json:"sea"`
	Bed  string `json:"bed"`
	Rock string `json:"rock"`
}

// Reaches reports whether a base layer may have cells in a column. A nil one has none.
func (b *Base) Reaches(c terrain.ColumnPos) bool {
	if b == nil {
		return false
	}
	low, high := b.Extent.Min.Cell(c.LOD), b.Extent.Max.Cell(c.LOD)
	return c.X >= low.X && c.X <= high.X && c.Z >= low.Z && c.Z <= high.Z
}

// BaseColumn is one column of a base layer, at any level.
type BaseColumn struct {
	Pos terrain.ColumnPos
	// Tints is its climates, as package tint encodes them.
	Tints []byte
	// Cells is lowest first. One that it lacks is as the world's surroundings are.
	Cells []BaseCell
}

// BaseCell is one cell of a [BaseColumn].
type BaseCell struct {
	Y int32
	// Roofed is set if its dark may be the shade of something that stands in the open, and not a cave's.
	Roofed bool
	Cell   terrain.Packed
}

// decodeBase returns nil for a world that has no base layer.
func decodeBase(recipe terrain.Recipe, blob []byte) (*Base, error) {
	if recipe.Generator != convertedGenerator {
		return nil, nil
	}
	base := new(Base)
	text, _ := unseal(blob)
	if err := json.Unmarshal(text, base); err != nil {
		return nil, damaged("the description of its converted land is damaged")
	}
	return base, nil
}

func (n *blockNames) encodeBaseColumn(column BaseColumn) []byte {
	blob := appendBytes(placeOfColumn(column.Pos), column.Tints)
	for _, cell := range column.Cells {
		head := int64(cell.Y) << 1
		if cell.Roofed {
			head |= 1
		}
		blob = binary.AppendVarint(blob, head)
		blob = appendBytes(blob, n.encodeCell(cell.Cell))
	}
	return seal(blob)
}

// placeOfColumn begins a column's blob, so that its checksum also covers where it is.
func placeOfColumn(pos terrain.ColumnPos) []byte {
	place := []byte{byte(pos.LOD)}
	place = binary.AppendVarint(place, int64(pos.X))
	return binary.AppendVarint(place, int64(pos.Z))
}

// decodeBaseColumn does not unpack the cells.
func (n *blockNames) decodeBaseColumn(pos terrain.ColumnPos, blob []byte) (column BaseColumn, sound bool) {
	column.Pos = pos
	blob, _ = unseal(blob)
	blob, sound = bytes.CutPrefix(blob, placeOfColumn(pos))
	r := pageReader{names: n, rest: blob, sound: true}
	r.require(sound)
	column.Tints = r.bytes()
	for len(r.rest) > 0 {
		head := r.signed()
		cell := BaseCell{Y: int32(head >> 1), Roofed: head&1 != 0, Cell: n.decodeCell(r.bytes())}
		inOrder := len(column.Cells) == 0 || column.Cells[len(column.Cells)-1].Y < cell.Y
		r.require(inOrder && len(cell.Cell.Palette) > 0)
		column.Cells = append(column.Cells, cell)
	}
	return column, r.sound
}

// soundBaseColumn reports whether all of a stored column can be unpacked.
func (n *blockNames) soundBaseColumn(pos terrain.ColumnPos, blob []byte) bool {
	column, sound := n.decodeBaseColumn(pos, blob)
	var cell terrain.Cell
	for _, stored := range column.Cells {
		sound = sound && stored.Cell.Unpack(&cell) == nil
	}
	return sound
}

// nameOfBaseColumn describes a column for people.
func nameOfBaseColumn(pos terrain.ColumnPos) string {
	corner := pos.Cell(0).Origin()
	return fmt.Sprintf("the converted land at %d,%d, level %d", corner.X, corner.Z, pos.LOD)
}

// DamagedBase returns the [Damage] of a column of the base layer that cannot be unpacked.
func DamagedBase(pos terrain.ColumnPos) *Damage {
	return &Damage{nameOfBaseColumn(pos) + ", is damaged"}
}

func (d *database) BaseColumn(pos terrain.ColumnPos) (BaseColumn, error) {
	if !d.info.Base.Reaches(pos) {
		return BaseColumn{Pos: pos}, nil
	}
	var blob []byte
	var found bool
	err := d.read(func(db *executor) (err error) {
		const query = "SELECT cells FROM base WHERE lod = ? AND x = ? AND z = ?"
		found, err = db.one(query, row{pos.LOD, pos.X, pos.Z}, &blob)
		return err
	})
	if err != nil || !found {
		return BaseColumn{Pos: pos}, err
	}
	column, sound := d.names.decodeBaseColumn(pos, blob)
	if !sound {
		return BaseColumn{Pos: pos}, DamagedBase(pos)
	}
	return column, nil
}

func (w *Snapshot) verifyBase(i Inspector) error {
	var columns int64
	err := w.read(func(db *executor) error {
		return db.each(baseTable.selectAll(), nil, func(scan scanner) error {
			var pos terrain.ColumnPos
			var blob []byte
			columns++
			if err := scan(&pos.LOD, &pos.X, &pos.Z, &blob); err != nil {
				return i.note(err)
			}
			if !w.names.soundBaseColumn(pos, blob) {
				return i.note(DamagedBase(pos))
			}
			return nil
		})
	})
	if err == nil && w.info.Base != nil && columns < w.info.Base.Columns {
		return damaged("%d columns of the converted land are missing", w.info.Base.Columns-columns)
	}
	return err
}

// salvageBase copies the columns that are sound. The others become what surrounds the world.
func (s *salvager) salvageBase(base Base) error {
	stored := base.Columns
	base.Columns = 0
	err := s.copyTable(baseTable, func(values row) (bool, error) {
		lod, _ := values[0].(int64)
		x, _ := values[1].(int64)
		z, _ := values[2].(int64)
		blob, _ := values[3].([]byte)
		pos := terrain.ColumnPos{X: int32(x), Z: int32(z), LOD: terrain.LOD(lod)}
		sound := s.names.soundBaseColumn(pos, blob)
		if sound {
			base.Columns++
		} else {
			s.Losses = append(s.Losses, nameOfBaseColumn(pos))
		}
		return sound, nil
	})
	if err != nil || base.Columns >= stored {
		return err
	}
	const loss = "%d columns of the converted land in all, which only a backup or a new conversion brings back"
	s.Losses = append(s.Losses, fmt.Sprintf(loss, stored-base.Columns))
	// What the log says was there before an edit may no longer be.
	s.Before.Gaps = true
	return saveBase(s.to, base)
}

func saveBase(db *executor, base Base) error {
	text, err := json.Marshal(base)
	if err != nil {
		return err
	}
	return db.exec("UPDATE world SET base = ?", seal(text))
}
