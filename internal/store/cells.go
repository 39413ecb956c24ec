package store

import (
	"database/sql"
	"errors"
	"slices"

	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

const (
	inRegion = " FROM cells WHERE lod = ? AND region_x = ? AND region_z = ?"
	inColumn = inRegion + " AND x = ? AND z = ?"
)

func (s *sqlite) Fold(patches []Patch, through protocol.Revision) error {
	return s.transact(func(tx *sql.Tx) error {
		for _, p := range patches {
			r := RegionOf(p.Pos.Column())
			outline, err := s.names.encodeOutline(p.Outline)
			if err != nil {
				return err
			}
			if slices.Equal(p.Cell.Palette, Unedited.Palette) {
				_, err = tx.Exec("DELETE"+inColumn+" AND y = ?", r.LOD, r.X, r.Z, p.Pos.X, p.Pos.Z, p.Pos.Y)
			} else {
				_, err = tx.Exec("REPLACE INTO cells VALUES (?, ?, ?, ?, ?, ?, ?, ?)", r.LOD, r.X, r.Z, p.Pos.X, p.Pos.Z, p.Pos.Y, s.names.encode(p.Cell), outline)
			}
			if err != nil {
				return err
			}
		}
		_, err := tx.Exec("UPDATE world SET folded = max(folded, ?)", through)
		return err
	})
}

func (s *sqlite) Edited(r Region) (edited bool, err error) {
	err = s.reader.QueryRow("SELECT EXISTS (SELECT 1"+inRegion+")", r.LOD, r.X, r.Z).Scan(&edited)
	return edited, err
}

func (s *sqlite) Patches(c terrain.ColumnPos) (patches []Patch, err error) {
	r := RegionOf(c)
	rows, err := s.reader.Query("SELECT y, patch"+inColumn+" ORDER BY y", r.LOD, r.X, r.Z, c.X, c.Z)
	err = eachRow(rows, err, func() error {
		var y int32
		var blob []byte
		err := rows.Scan(&y, &blob)
		patches = append(patches, Patch{Pos: c.Cell(y), Cell: s.names.decode(blob)})
		return err
	})
	return patches, err
}

func (s *sqlite) Patch(pos terrain.CellPos) (Patch, error) {
	var blob []byte
	r := RegionOf(pos.Column())
	err := s.reader.QueryRow("SELECT patch"+inColumn+" AND y = ?", r.LOD, r.X, r.Z, pos.X, pos.Z, pos.Y).Scan(&blob)
	if errors.Is(err, sql.ErrNoRows) {
		return Patch{Pos: pos, Cell: Unedited}, nil
	}
	return Patch{Pos: pos, Cell: s.names.decode(blob)}, err
}

func (s *sqlite) Outlines(box terrain.Box) (patches []Patch, err error) {
	low, high := box.Min.Cell(0), box.Max.Cell(0)
	r := RegionOf(low.Column())
	rows, err := s.reader.Query("SELECT x, y, z, outline"+inRegion+" AND x BETWEEN ? AND ? AND z BETWEEN ? AND ? AND y BETWEEN ? AND ?",
		r.LOD, r.X, r.Z, low.X, high.X, low.Z, high.Z, low.Y, high.Y)
	err = eachRow(rows, err, func() error {
		var pos terrain.CellPos
		var blob []byte
		err := rows.Scan(&pos.X, &pos.Y, &pos.Z, &blob)
		patches = append(patches, Patch{Pos: pos, Outline: s.names.decodeOutline(blob)})
		return err
	})
	return patches, err
}
