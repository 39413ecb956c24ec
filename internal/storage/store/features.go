package store

import (
	"slices"
	"strconv"
	"strings"

	"terrace.example/terrace/terrain"
)

// featuresKey is that of the datum which says what mods have added to the land.
const featuresKey = "features"

func (d *database) BlockWithID(id string) (terrain.Block, error) { return d.names.withID(id) }

func (d *database) Features() ([]byte, error) { return d.Datum(featuresKey) }

func (d *database) SaveFeatures(ledger []byte) error {
	if ledger != nil {
		ledger = seal(slices.Clone(ledger))
	}
	return d.transact(func(db *executor) error { return putData(db, map[string][]byte{featuresKey: ledger}) })
}

func (d *database) EditedColumns() (columns []terrain.ColumnPos, err error) {
	// The history has the edits that are not folded yet, and the cells have those that it has forgotten.
	const query = "SELECT DISTINCT x, z FROM history UNION SELECT x, z FROM cells WHERE lod = 0"
	err = d.query(func(db *executor) error {
		err := db.each(query, nil, func(scan scanner) error {
			var column terrain.ColumnPos
			err := scan(&column.X, &column.Z)
			columns = append(columns, column)
			return err
		})
		if err != nil {
			return err
		}
		return db.each("SELECT key FROM data", nil, func(scan scanner) error {
			var key string
			err := scan(&key)
			if at, ok := blockOfKey(key); ok {
				columns = append(columns, at.Cell(0).Column())
			}
			return err
		})
	})
	return columns, err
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
