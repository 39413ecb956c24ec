package store

import (
	"bytes"
	"crypto/ed25519"
	"database/sql"
	"errors"

	"terrace.example/terrace/protocol"
)

func (s *sqlite) Claim(name string, key ed25519.PublicKey) (*Place, error) {
	place, err := s.player(name, key)
	if !errors.Is(err, sql.ErrNoRows) {
		return place, err
	}
	err = s.transact(func(tx *sql.Tx) error {
		_, err := tx.Exec("INSERT OR IGNORE INTO players (account, name, key) VALUES (?, ?, ?)", protocol.Account(name), name, []byte(key))
		return err
	})
	if err != nil {
		return nil, err
	}
	return s.player(name, key)
}

func (s *sqlite) player(name string, key ed25519.PublicKey) (*Place, error) {
	var owner []byte
	var placed bool
	var p Place
	err := s.reader.QueryRow(`SELECT key, x IS NOT NULL, coalesce(x, 0), coalesce(y, 0), coalesce(z, 0),
		coalesce(yaw, 0), coalesce(pitch, 0), coalesce(flying, 0) FROM players WHERE account = ?`, protocol.Account(name)).
		Scan(&owner, &placed, &p.Pos[0], &p.Pos[1], &p.Pos[2], &p.Look.Yaw, &p.Look.Pitch, &p.Flying)
	switch {
	case err != nil:
		return nil, err
	case !bytes.Equal(owner, key):
		return nil, ErrNameTaken
	case !placed:
		return nil, nil
	}
	return &p, nil
}

func (s *sqlite) SaveState(places map[string]Place, dayTick protocol.Tick) error {
	return s.transact(func(tx *sql.Tx) error {
		for account, p := range places {
			if _, err := tx.Exec("UPDATE players SET x = ?, y = ?, z = ?, yaw = ?, pitch = ?, flying = ? WHERE account = ?",
				p.Pos[0], p.Pos[1], p.Pos[2], p.Look.Yaw, p.Look.Pitch, p.Flying, account); err != nil {
				return err
			}
		}
		_, err := tx.Exec("UPDATE world SET day_tick = ?", dayTick)
		return err
	})
}
