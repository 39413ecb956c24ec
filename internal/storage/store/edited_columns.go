package store

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"terrace.example/terrace/terrain"
)

// scannedRows is how many rows of an index one query reads. PostgreSQL has only so long for each query, and the whole
// of a large world's index would take longer.
const scannedRows = "4096"

// These list columns in the order of an index, from one place in it onwards.
const (
	selectLoggedColumns = `SELECT DISTINCT x, z FROM
		(SELECT x, z FROM history WHERE (x, z) >= (?, ?) ORDER BY x, z LIMIT ` + scannedRows + `) AS some_rows
		ORDER BY x, z`
	selectPatchedColumns = `SELECT x, z FROM cells WHERE lod = 0 AND (region_x, region_z, x, z) >= (?, ?, ?, ?)
		ORDER BY region_x, region_z, x, z LIMIT ` + scannedRows
)

func (d *database) EditedColumns() ([]terrain.ColumnPos, error) {
	edited := map[terrain.ColumnPos]bool{}
	// The history has the edits that are not folded yet, and the cells have those that it has forgotten.
	err := d.addColumns(edited, selectLoggedColumns, func(c terrain.ColumnPos) row { return row{c.X, c.Z + 1} })
	if err != nil {
		return nil, err
	}
	err = d.addColumns(edited, selectPatchedColumns, func(c terrain.ColumnPos) row {
		return row{RegionOf(c).X, RegionOf(c).Z, c.X, c.Z + 1}
	})
	if err != nil {
		return nil, err
	}
	if err := d.addColumnsWithData(edited); err != nil {
		return nil, err
	}
	return slices.Collect(maps.Keys(edited)), nil
}

// addColumns repeats a query until it lists no more columns. After gives its arguments for going on from a column.
func (d *database) addColumns(to map[terrain.ColumnPos]bool, query string, after func(terrain.ColumnPos) row) error {
	last := terrain.ColumnPos{X: math.MinInt32, Z: math.MinInt32}
	for {
		from := last
		err := d.query(func(db *executor) error {
			return db.each(query, after(from), func(scan scanner) error {
				err := scan(&last.X, &last.Z)
				to[last] = true
				return err
			})
		})
		if err != nil || last == from {
			return err
		}
	}
}

// addColumnsWithData adds those in which a block has a datum.
func (d *database) addColumnsWithData(to map[terrain.ColumnPos]bool) error {
	const query = "SELECT key FROM data WHERE key > ? ORDER BY key LIMIT " + scannedRows
	last := "\x00"
	for {
		from := last
		err := d.query(func(db *executor) error {
			return db.each(query, row{[]byte(from)}, func(scan scanner) error {
				err := scan(&last)
				if at, ok := blockOfKey(last); ok {
					to[at.Cell(0).Column()] = true
				}
				return err
			})
		})
		if err != nil || last <= from {
			return err
		}
	}
}

// blockOfKey returns the place of the block that a datum belongs to, if it is a block's, such as "chest/1,2,3".
func blockOfKey(key string) (at terrain.BlockPos, ok bool) {
	kind, _, _ := strings.Cut(key, "/")
	numbers := strings.Split(key[strings.LastIndexByte(key, '/')+1:], ",")
	// These end in three numbers too, which are not a block's place.
	if kind == "mod" || kind == "ticks" || kind == "marks" || len(numbers) != 3 {
		return at, false
	}
	for i, axis := range [...]*int32{&at.X, &at.Y, &at.Z} {
		n, err := strconv.ParseInt(numbers[i], 10, 32)
		if err != nil {
			return at, false
		}
		*axis = int32(n)
	}
	return at, true
}
