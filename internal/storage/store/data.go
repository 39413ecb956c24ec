package store

import (
	"fmt"
	"maps"
	"math"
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
	return unsealDatum(d)
}

func unsealDatum(d Datum) (Datum, error) {
	var sound bool
	d.Value, sound = unseal(d.Value)
	if !sound {
		return d, damaged("the saved data of %.80q is damaged", d.Key)
	}
	return d, nil
}

// dataBetween returns the first so many data whose keys are in a range, and the key to go on from if there may be
// more. It shows nothing that an Append has yet to confirm.
func (d *database) dataBetween(first, last string, most int) (data []Datum, next string, err error) {
	for {
		doubts := d.doubts.Load()
		sealed, through, err := d.readData(first, last, most)
		if err != nil {
			return nil, "", err
		}
		d.committing.Load().hide(sealed, first, through)
		if d.doubts.Load() != doubts {
			continue // a commit went unanswered meanwhile, and the rows may be its own
		}
		if through != last {
			next = through + "\x00"
		}
		data, err = unsealData(sealed)
		return data, next, err
	}
}

// readData returns the sealed values in a range of keys, and how far into the range so many of them reach.
func (d *database) readData(first, last string, most int) (sealed map[string][]byte, through string, err error) {
	query := dataTable.selectAll() + " WHERE key BETWEEN ? AND ? ORDER BY key LIMIT ?"
	sealed, through = map[string][]byte{}, last
	err = d.query(func(db *executor) error {
		return db.each(query, row{[]byte(first), []byte(last), most}, func(scan scanner) error {
			var datum Datum
			err := scan(&datum.Key, &datum.Value)
			sealed[datum.Key] = datum.Value
			if len(sealed) == most {
				through = datum.Key
			}
			return err
		})
	})
	return sealed, through, err
}

// unsealData returns the data in order of key.
func unsealData(sealed map[string][]byte) (data []Datum, err error) {
	for _, key := range slices.Sorted(maps.Keys(sealed)) {
		datum, err := unsealDatum(Datum{key, sealed[key]})
		if err != nil {
			return nil, err
		}
		data = append(data, datum)
	}
	return data, nil
}

func (d *database) Datum(key string) ([]byte, error) {
	data, _, err := d.dataBetween(key, key, 1)
	if len(data) == 0 {
		return nil, err
	}
	return data[0].Value, nil
}

// lastKey returns the greatest key that begins with a prefix.
func lastKey(prefix string) string {
	return prefix + strings.Repeat("\xff", max(maxKey-len(prefix), 0))
}

func (d *database) Data(prefix string) ([]Datum, error) {
	data, _, err := d.dataBetween(prefix, lastKey(prefix), math.MaxInt32)
	return data, err
}

// dataAtOnce is how many data EachDatum holds.
const dataAtOnce = 256

func (d *database) EachDatum(prefix string, visit func(Datum) bool) error {
	for first := prefix; ; {
		data, next, err := d.dataBetween(first, lastKey(prefix), dataAtOnce)
		for _, datum := range data {
			if !visit(datum) {
				return nil
			}
		}
		if err != nil || next == "" {
			return err
		}
		first = next
	}
}
