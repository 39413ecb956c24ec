package store

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// replaceData writes the records' data, and returns what their keys had before.
func replaceData(db *executor, records []Record) (before map[string][]byte, err error) {
	after, before := map[string][]byte{}, map[string][]byte{}
	for _, r := range records {
		for _, d := range r.Data {
			if len(d.Key) == 0 || len(d.Key) > maxKey {
				return nil, fmt.Errorf("the key %.40q is not from 1 to %d bytes long", d.Key, maxKey)
			}
			after[d.Key], before[d.Key] = nil, nil
			if d.Value != nil {
				after[d.Key] = seal(slices.Clone(d.Value))
			}
		}
	}
	for keys := range keyRows(slices.Collect(maps.Keys(after))) {
		query := dataTable.selectAll() + " WHERE key IN " + placeholders(len(keys))
		err := db.each(query, keys, func(scan scanner) error {
			var key string
			var value []byte
			err := scan(&key, &value)
			before[key] = value
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return before, putData(db, after)
}

// keyRows yields keys as the arguments of statements.
func keyRows(keys []string) func(func(row) bool) {
	all := make(row, len(keys))
	for i, key := range keys {
		all[i] = []byte(key)
	}
	return slices.Chunk(all, statementRows)
}

// putData writes sealed values, and deletes the keys of nil ones.
func putData(db *executor, data map[string][]byte) error {
	var kept []row
	var deleted []string
	for key, value := range data {
		if value == nil {
			deleted = append(deleted, key)
		} else {
			kept = append(kept, row{[]byte(key), value})
		}
	}
	for keys := range keyRows(deleted) {
		if err := db.exec("DELETE FROM data WHERE key IN "+placeholders(len(keys)), keys...); err != nil {
			return err
		}
	}
	return db.put(dataTable, kept...)
}

func scanDatum(scan scanner) (Datum, error) {
	var d Datum
	if err := scan(&d.Key, &d.Value); err != nil {
		return d, err
	}
	var sound bool
	d.Value, sound = unseal(d.Value)
	if !sound {
		return d, damaged("the saved data of %.80q is damaged", d.Key)
	}
	return d, nil
}

func (d *database) dataWhere(clauses string, args ...any) (data []Datum, err error) {
	err = d.query(func(db *executor) error {
		return db.each(dataTable.selectAll()+" WHERE "+clauses, args, func(scan scanner) error {
			datum, err := scanDatum(scan)
			data = append(data, datum)
			return err
		})
	})
	if err != nil {
		return nil, err
	}
	return data, nil
}

func (d *database) Datum(key string) ([]byte, error) {
	data, err := d.dataWhere("key = ?", []byte(key))
	if len(data) == 0 {
		return nil, err
	}
	return data[0].Value, nil
}

// lastKey returns the greatest key that begins with a prefix.
func lastKey(prefix string) []byte {
	return []byte(prefix + strings.Repeat("\xff", max(maxKey-len(prefix), 0)))
}

func (d *database) Data(prefix string) ([]Datum, error) {
	return d.dataWhere("key BETWEEN ? AND ? ORDER BY key", []byte(prefix), lastKey(prefix))
}

func (d *database) EachDatum(prefix string, visit func(Datum) bool) error {
	for first := prefix; ; {
		data, err := d.dataWhere("key BETWEEN ? AND ? ORDER BY key LIMIT 256", []byte(first), lastKey(prefix))
		if err != nil || len(data) == 0 {
			return err
		}
		for _, datum := range data {
			if !visit(datum) {
				return nil
			}
		}
		first = data[len(data)-1].Key + "\x00"
	}
}
