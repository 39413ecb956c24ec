package store

import (
	"database/sql"
	"errors"
	"fmt"
	"time"

	"terrace.example/terrace/terrain"
)

func (s *sqlite) Append(records []Record) error {
	if len(records) == 0 {
		return nil
	}
	return s.transact(func(tx *sql.Tx) (err error) {
		insert, err := tx.Prepare("INSERT INTO log VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")
		if err != nil {
			return err
		}
		defer func() { err = errors.Join(err, insert.Close()) }()
		for _, r := range records {
			for part, c := range r.Changes {
				cells := c.Bulk
				if cells == nil { // a single block is written as a uniform cell
					cells = &terrain.BulkChange{Before: terrain.Packed{Palette: []terrain.Block{c.Before}}, After: terrain.Packed{Palette: []terrain.Block{c.After}}}
				}
				if _, err := insert.Exec(r.Revision, part, r.Time.UnixMilli(), r.Author, c.At.X, c.At.Y, c.At.Z,
					c.Bulk != nil, s.names.encode(cells.Before), s.names.encode(cells.After)); err != nil {
					return err
				}
			}
			if err := putData(tx, r.Data); err != nil {
				return err
			}
		}
		last := records[len(records)-1]
		_, err = tx.Exec("UPDATE world SET revision = ?, digest = ?", last.Revision, int64(last.Digest))
		return err
	})
}

func (s *sqlite) Unfolded() (records []Record, err error) {
	rows, err := s.reader.Query(`SELECT revision, unix_ms, author, x, y, z, bulk, before, after FROM log
		WHERE revision > (SELECT folded FROM world) ORDER BY revision, part`)
	err = eachRow(rows, err, func() error {
		var r Record
		var c terrain.Change
		var millis int64
		var bulk bool
		var before, after []byte
		if err := rows.Scan(&r.Revision, &millis, &r.Author, &c.At.X, &c.At.Y, &c.At.Z, &bulk, &before, &after); err != nil {
			return err
		}
		cells := terrain.BulkChange{Before: s.names.decode(before), After: s.names.decode(after)}
		switch {
		case len(cells.Before.Palette) == 0 || len(cells.After.Palette) == 0:
			return fmt.Errorf("edit %d, at %v, is damaged; restore the world from a backup", r.Revision, c.At)
		case bulk:
			c.Bulk = &cells
		default:
			c.Before, c.After = cells.Before.Palette[0], cells.After.Palette[0]
		}
		if len(records) == 0 || records[len(records)-1].Revision != r.Revision {
			r.Time = time.UnixMilli(millis)
			records = append(records, r)
		}
		last := &records[len(records)-1]
		last.Changes = append(last.Changes, c)
		return nil
	})
	return records, err
}
