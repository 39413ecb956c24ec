package store

import (
	"database/sql"
	"errors"
)

func putData(tx *sql.Tx, data []Datum) (err error) {
	for _, d := range data {
		if d.Value == nil {
			_, err = tx.Exec("DELETE FROM data WHERE key = ?", []byte(d.Key))
		} else {
			_, err = tx.Exec("REPLACE INTO data VALUES (?, ?)", []byte(d.Key), append([]byte{0}, d.Value...))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *sqlite) Datum(key string) (value []byte, err error) {
	if err = s.reader.QueryRow("SELECT value FROM data WHERE key = ?", []byte(key)).Scan(&value); errors.Is(err, sql.ErrNoRows) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return value[1:], nil
}

func (s *sqlite) Data(prefix string) (data []Datum, err error) {
	rows, err := s.reader.Query("SELECT key, value FROM data WHERE key >= coalesce(?, x'') AND key < ? ORDER BY key", []byte(prefix), []byte(prefix+"\xff"))
	err = eachRow(rows, err, func() error {
		var d Datum
		if err := rows.Scan(&d.Key, &d.Value); err != nil {
			return err
		}
		data = append(data, Datum{d.Key, d.Value[1:]})
		return nil
	})
	return data, err
}
