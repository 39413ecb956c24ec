package store

import (
	"slices"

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
