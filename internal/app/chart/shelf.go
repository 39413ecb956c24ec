package chart

import (
	"crypto/ed25519"
	"crypto/sha256"
	"encoding/hex"
	"sync"
	"time"

	"terrace.example/terrace/internal/text/names"
)

// Shelf is where a player's charts lie between games.
type Shelf struct {
	store store
	// chartBytes bounds one chart, and allBytes all of them.
	chartBytes, allBytes int
	// saveEvery is how much play a crash may lose.
	saveEvery time.Duration
	// inUse is held from reading a chart until its last save, so that a game reads what the game before it wrote.
	inUse sync.Mutex
}

// store is a kind of storage. Its methods may wait.
type store interface {
	// read returns a part of a chart, or nil if there is none.
	read(name string, part int) ([]byte, error)
	write(name string, part int, data []byte) error
	// list returns the charts, with the one that was written last first.
	list() []stored
	remove(name string)
}

// stored is a chart in a store.
type stored struct {
	name string
	size int
}

// nameBytes is how many a chart's name has, before it is written in hexadecimal.
const nameBytes = 12

// nameOf returns the name of a player's chart of a world. Each world is made with a key of its own.
func nameOf(world ed25519.PublicKey, player string) string {
	sum := sha256.Sum256([]byte(string(world) + names.Account(player)))
	return hex.EncodeToString(sum[:nameBytes])
}

// load returns as much of a chart as can be read, and the first failure. A damaged part counts as unsaved, so that it
// is replaced. If the storage itself fails, the chart must not be saved over what may be whole there.
func (s *Shelf) load(name string, pause func()) (c *chart, damaged, unreadable error) {
	c = newChart()
	for part := range parts {
		pause()
		data, err := s.store.read(name, part)
		if err != nil {
			return c, damaged, err
		}
		if data != nil {
			err = c.decode(part, data)
		}
		c.unsaved[part] = err != nil
		if err != nil {
			damaged = err
		}
	}
	return c, damaged, nil
}

// save writes the parts of a chart that have changed. It first makes room, by removing the charts that have gone
// unused for longest.
func (s *Shelf) save(name string, c *chart, pause func()) error {
	if c.unsaved == [parts]bool{} {
		return nil
	}
	const maxCharts = 256
	size := c.size + c.trail.size()
	for i, other := range s.store.list() {
		if other.name == name {
			continue
		}
		size += other.size
		if size > s.allBytes || i >= maxCharts {
			s.store.remove(other.name)
		}
	}
	for part, unsaved := range c.unsaved {
		if !unsaved {
			continue
		}
		pause()
		if err := s.store.write(name, part, c.encode(part)); err != nil {
			return err
		}
		c.unsaved[part] = false
	}
	return nil
}
