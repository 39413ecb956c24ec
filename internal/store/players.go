package store

import (
	"crypto/ed25519"
	"database/sql"
	"errors"

	"terrace.example/terrace/protocol"
)

const selectAccounts = "SELECT name, key, granted, revoked, banned, ban_reason, allowed FROM accounts"

func scanAccount(scan func(...any) error, name string) (Account, error) {
	var a Account
	err := scan(&a.Name, (*[]byte)(&a.Key), &a.Granted, &a.Revoked, &a.Banned, &a.BanReason, &a.Allowed)
	if errors.Is(err, sql.ErrNoRows) {
		return Account{Name: name}, nil
	}
	return a, err
}

func (s *sqlite) Account(name string) (Account, error) {
	return scanAccount(s.reader.QueryRow(selectAccounts+" WHERE account = ?", protocol.Account(name)).Scan, name)
}

func (s *sqlite) Accounts() (accounts []Account, err error) {
	rows, err := s.reader.Query(selectAccounts + " ORDER BY account")
	err = eachRow(rows, err, func() error {
		a, err := scanAccount(rows.Scan, "")
		accounts = append(accounts, a)
		return err
	})
	return accounts, err
}

func (s *sqlite) ChangeAccount(name string, change func(*Account) error) error {
	return s.transact(func(tx *sql.Tx) error {
		a, err := scanAccount(tx.QueryRow(selectAccounts+" WHERE account = ?", protocol.Account(name)).Scan, name)
		if err == nil {
			err = change(&a)
		}
		if err == nil {
			_, err = tx.Exec("REPLACE INTO accounts VALUES (?, ?, ?, ?, ?, ?, ?, ?)", protocol.Account(name), a.Name, []byte(a.Key), a.Granted, a.Revoked, a.Banned, a.BanReason, a.Allowed)
		}
		return err
	})
}

func (s *sqlite) Claim(name string, key ed25519.PublicKey) (*Place, error) {
	a, err := s.Account(name)
	if err == nil && a.Key == nil {
		err = s.ChangeAccount(name, func(now *Account) error {
			if now.Key == nil {
				now.Name, now.Key = name, key
			}
			a = *now
			return nil
		})
	}
	if err != nil {
		return nil, err
	}
	if !a.Key.Equal(key) {
		return nil, ErrNameTaken
	}
	var p Place
	err = s.reader.QueryRow("SELECT x, y, z, yaw, pitch, flying FROM places WHERE account = ?", protocol.Account(name)).
		Scan(&p.Pos[0], &p.Pos[1], &p.Pos[2], &p.Look.Yaw, &p.Look.Pitch, &p.Flying)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, nil
	}
	return &p, err
}

func (s *sqlite) SaveState(places map[string]Place, dayTick protocol.Tick) error {
	return s.transact(func(tx *sql.Tx) error {
		for account, p := range places {
			if _, err := tx.Exec("REPLACE INTO places VALUES (?, ?, ?, ?, ?, ?, ?)", account, p.Pos[0], p.Pos[1], p.Pos[2], p.Look.Yaw, p.Look.Pitch, p.Flying); err != nil {
				return err
			}
		}
		_, err := tx.Exec("UPDATE world SET day_tick = ?", dayTick)
		return err
	})
}
