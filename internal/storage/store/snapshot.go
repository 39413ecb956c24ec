package store

import (
	"crypto/ed25519"
	"database/sql"
	"errors"
	"sync"
)

// Snapshot is a [Store] that shows a world at one moment, and cannot be written.
type Snapshot struct {
	*database
	from Location
}

// view is the engine of a snapshot: one transaction, which only reads.
type view struct {
	unshared
	pool    *sql.DB
	tx      *sql.Tx
	version int
	key     func() (ed25519.PrivateKey, error)

	mu      sync.Mutex
	session *session
}

func (v *view) read(work func(*session) error) error {
	v.mu.Lock()
	defer v.mu.Unlock()
	return work(v.session)
}

func (v *view) write(func(*session) error) error { return errors.New("the world is open only to read") }

func (v *view) format() (int, error) { return v.version, nil }

func (v *view) Key() (ed25519.PrivateKey, error) { return v.key() }

func (v *view) Close() error {
	if v.tx != nil {
		_ = v.tx.Rollback() // it has nothing to lose
	}
	return v.pool.Close()
}
