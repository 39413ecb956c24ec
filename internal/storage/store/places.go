package store

import "terrace.example/terrace/internal/text/names"

// fields returns where to read a row of the places.
func (p *Place) fields() row {
	return row{new(string), &p.Pos[0], &p.Pos[1], &p.Pos[2], &p.Yaw, &p.Pitch, &p.Flying, &p.Seen, &p.Address}
}

func (d *database) Place(name string) (place *Place, err error) {
	err = d.read(func(db *executor) error {
		query := placesTable.selectAll() + " WHERE account = ?"
		return db.each(query, row{names.Account(name)}, func(scan scanner) error {
			place = new(Place)
			return scan(place.fields()...)
		})
	})
	return place, err
}

func (d *database) SaveState(places map[string]Place, dayTick Tick) error {
	var rows []row
	for account, p := range places {
		rows = append(rows, row{account, p.Pos[0], p.Pos[1], p.Pos[2], p.Yaw, p.Pitch, p.Flying, p.Seen, p.Address})
	}
	return d.transact(func(db *executor) error {
		if err := db.put(placesTable, rows...); err != nil {
			return err
		}
		return db.exec("UPDATE world SET day_tick = ?", dayTick)
	})
}
