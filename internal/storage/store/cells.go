package store

import (
	"errors"
	"math"
	"slices"

	"terrace.example/terrace/terrain"
)

const (
	inRegion = " FROM cells WHERE lod = ? AND region_x = ? AND region_z = ?"
	inColumn = inRegion + " AND x = ? AND z = ?"
)

// columnKey returns the arguments of inColumn, which begin a cell's row.
func columnKey(c terrain.ColumnPos) row {
	r := RegionOf(c)
	return row{r.LOD, r.X, r.Z, c.X, c.Z}
}

func (d *database) Fold(patches []Patch, through Revision) error {
	var kept, emptied []row
	for _, p := range patches {
		key := append(columnKey(p.Pos.Column()), p.Pos.Y)
		if p.Empty() {
			emptied = append(emptied, key)
		} else {
			d.columns.add(p.Pos.Column())
			kept = append(kept, append(key, seal(d.names.encodeCell(p.Cell)), d.names.encodeOutline(p.Outline)))
		}
	}
	return d.transact(func(db *executor) error {
		for _, key := range emptied {
			if err := db.exec("DELETE"+inColumn+" AND y = ?", key...); err != nil {
				return err
			}
		}
		if err := db.put(cellsTable, kept...); err != nil {
			return err
		}
		return db.exec("UPDATE world SET folded = ? WHERE folded < ?", through, through)
	})
}

func (d *database) Edited(r Region) (edited bool, err error) {
	if d.columns.lacksRegion(r) {
		return false, nil
	}
	err = d.read(func(db *executor) (err error) {
		edited, err = db.one("SELECT 1"+inRegion+" LIMIT 1", row{r.LOD, r.X, r.Z}, new(int))
		return err
	})
	if errors.Is(err, ErrAway) {
		return true, nil // the caller then asks for each column, and the index answers for most
	}
	return edited, err
}

func (d *database) Patches(c terrain.ColumnPos) (patches []Patch, err error) {
	if d.columns.lacks(c) {
		return nil, nil
	}
	err = d.read(func(db *executor) error {
		return db.each("SELECT y, patch"+inColumn+" ORDER BY y", columnKey(c), func(scan scanner) error {
			var y int32
			var blob []byte
			err := scan(&y, &blob)
			patches = append(patches, Patch{Pos: c.Cell(y), Cell: d.names.decodePatch(blob)})
			return err
		})
	})
	return patches, err
}

func (d *database) PatchesAt(c terrain.ColumnPos, heights ...int32) (patches []Patch, err error) {
	args := columnKey(c)
	for _, y := range heights {
		patches = append(patches, Patch{Pos: c.Cell(y), Cell: Unedited})
		args = append(args, y)
	}
	if d.columns.lacks(c) {
		return patches, nil
	}
	err = d.read(func(db *executor) error {
		query := "SELECT y, patch" + inColumn + " AND y IN " + placeholders(len(heights))
		return db.each(query, args, func(scan scanner) error {
			var y int32
			var blob []byte
			if err := scan(&y, &blob); err != nil {
				return err
			}
			patches[slices.Index(heights, y)].Cell = d.names.decodePatch(blob)
			return nil
		})
	})
	return patches, err
}

func (d *database) Outlines(box terrain.Box) (patches []Patch, err error) {
	low, high := box.Min.Cell(0), box.Max.Cell(0)
	r := RegionOf(low.Column())
	// With x and z listed, the index is sought for each column. A range would read the whole of a tall one.
	query, args := "SELECT x, y, z, outline"+inRegion, row{r.LOD, r.X, r.Z}
	for _, axis := range []struct {
		name      string
		low, high int32
	}{{"x", low.X, high.X}, {"z", low.Z, high.Z}} {
		query += " AND " + axis.name + " IN " + placeholders(int(axis.high-axis.low+1))
		for at := axis.low; at <= axis.high; at++ {
			args = append(args, at)
		}
	}
	query += " AND y BETWEEN ? AND ?"
	args = append(args, low.Y, high.Y)
	err = d.read(func(db *executor) error {
		return db.each(query, args, func(scan scanner) error {
			var p Patch
			var blob []byte
			err := scan(&p.Pos.X, &p.Pos.Y, &p.Pos.Z, &blob)
			p.Outline, _ = d.names.decodeOutline(blob)
			patches = append(patches, p)
			return err
		})
	})
	return patches, err
}

func (d *database) WithoutOutlines(lod terrain.LOD, atOnce int, visit func([]Patch) error) error {
	// Each page starts after the last, as visit may leave a patch without an outline.
	after := terrain.CellPos{X: math.MinInt32, Y: math.MinInt32, Z: math.MinInt32, LOD: lod}
	for {
		patches, err := d.withoutOutlinesAfter(after, atOnce)
		if err != nil || len(patches) == 0 {
			return err
		}
		after = patches[len(patches)-1].Pos
		if err := visit(patches); err != nil {
			return err
		}
	}
}

func (d *database) withoutOutlinesAfter(after terrain.CellPos, most int) (patches []Patch, err error) {
	const query = `SELECT x, y, z, patch FROM cells
		WHERE lod = ? AND (region_x, region_z, x, z, y) > (?, ?, ?, ?, ?) AND coalesce(length(outline), 0) = 0
		ORDER BY region_x, region_z, x, z, y LIMIT ?`
	err = d.read(func(db *executor) error {
		return db.each(query, append(columnKey(after.Column()), after.Y, most), func(scan scanner) error {
			pos := terrain.CellPos{LOD: after.LOD}
			var blob []byte
			err := scan(&pos.X, &pos.Y, &pos.Z, &blob)
			patches = append(patches, Patch{Pos: pos, Cell: d.names.decodePatch(blob)})
			return err
		})
	})
	return patches, err
}
