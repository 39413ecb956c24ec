package store

import (
	"crypto/ed25519"
	"slices"
	"strings"

	"terrace.example/terrace/internal/text/names"
)

// fields returns where to read a row of the accounts.
func (a *Account) fields() row {
	return row{new(string), &a.Name, (*[]byte)(&a.Key), &a.Granted, &a.Revoked, &a.Banned, &a.BanReason, &a.Allowed}
}

func (a *Account) row(account string) row {
	return row{account, a.Name, []byte(a.Key), a.Granted, a.Revoked, a.Banned, names.Printable(a.BanReason), a.Allowed}
}

// fields returns where to read a row of the places.
func (p *Place) fields() row {
	return row{new(string), &p.Pos[0], &p.Pos[1], &p.Pos[2], &p.Yaw, &p.Pitch, &p.Flying}
}

func (d *database) Account(name string) (Account, error) {
	a := Account{Name: name}
	err := d.read(func(db *executor) error {
		_, err := db.one(accountsTable.selectAll()+" WHERE account = ?", row{names.Account(name)}, a.fields()...)
		return err
	})
	return a, err
}

func (d *database) Accounts() (accounts []Account, err error) {
	err = d.read(func(db *executor) error {
		return db.each(accountsTable.selectAll(), nil, func(scan scanner) error {
			var a Account
			err := scan(a.fields()...)
			accounts = append(accounts, a)
			return err
		})
	})
	// The engines would each sort in their own way.
	slices.SortFunc(accounts, func(a, b Account) int {
		return strings.Compare(names.Account(a.Name), names.Account(b.Name))
	})
	return accounts, err
}

func (d *database) ChangeAccount(name string, change func(*Account) error) error {
	return d.transact(func(db *executor) error { return changeAccount(db, name, change) })
}

func changeAccount(db *executor, name string, change func(*Account) error) error {
	a, account := Account{Name: name}, names.Account(name)
	// Writing the row first locks it against other nodes, even if it is new.
	lock := "INSERT INTO accounts (" + accountsTable.columns + ") VALUES " + placeholders(accountsTable.width()) +
		" ON CONFLICT (account) DO UPDATE SET name = accounts.name RETURNING " + accountsTable.columns
	if _, err := db.one(lock, a.row(account), a.fields()...); err != nil {
		return err
	}
	if err := change(&a); err != nil {
		return err
	}
	return db.put(accountsTable, a.row(account))
}

func (d *database) Claim(name string, key ed25519.PublicKey) error {
	a, err := d.Account(name)
	if err == nil && a.Key == nil {
		err = d.ChangeAccount(name, func(now *Account) error {
			if now.Key == nil {
				now.Name, now.Key = name, key
			}
			a = *now
			return nil
		})
	}
	if err == nil && !a.Key.Equal(key) {
		return ErrNameTaken
	}
	return err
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
		rows = append(rows, row{account, p.Pos[0], p.Pos[1], p.Pos[2], p.Yaw, p.Pitch, p.Flying})
	}
	return d.transact(func(db *executor) error {
		if err := db.put(placesTable, rows...); err != nil {
			return err
		}
		return db.exec("UPDATE world SET day_tick = ?", dayTick)
	})
}
