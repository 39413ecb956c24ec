package store

import (
	"fmt"
	"hash/crc32"
	"strings"
	"sync"

	"terrace.example/terrace/terrain"
)

// blockNames is a world's own table of blocks' IDs, so that the program's numbers may change. It is only
// ever added to.
type blockNames struct {
	mu      sync.Mutex
	byID    []string
	stored  int // how many of them the database has
	numbers map[string]uint16
	// defined has every state of the mods' blocks, by name, and named those that have been asked for by ID.
	defined, named map[string]terrain.Block
	ids            map[terrain.Block]uint16
	blocks         map[uint16]terrain.Block
}

func nameChecksum(id int, name string) int64 {
	return int64(crc32.Checksum(fmt.Appendf(nil, "%d %s", id, name), castagnoli))
}

func (n *blockNames) load(db *executor) error {
	n.use(nil)
	return db.each(blocksTable.selectAll()+" ORDER BY id", nil, func(scan scanner) error {
		var id int
		var name string
		var checksum int64
		if err := scan(&id, &name, &checksum); err != nil || id != len(n.byID) || checksum != nameChecksum(id, name) {
			return damaged("its table of block names is damaged")
		}
		n.add(name)
		n.stored = len(n.byID)
		return nil
	})
}

func (n *blockNames) use(defined []terrain.Block) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.numbers == nil {
		n.numbers, n.named = map[string]uint16{}, map[string]terrain.Block{}
	}
	n.defined, n.ids, n.blocks = map[string]terrain.Block{}, map[terrain.Block]uint16{}, map[uint16]terrain.Block{}
	for _, b := range defined {
		for state := range b.States() {
			n.defined[state.String()] = state
		}
	}
	for name := range n.named {
		if b, err := n.resolve(name); err == nil { // with no room for another row, it keeps the one that it had
			n.named[name] = b
		}
	}
}

// add gives a name the next number.
func (n *blockNames) add(name string) {
	n.numbers[name] = uint16(len(n.byID))
	n.byID = append(n.byID, name)
}

// withID returns the block that an ID stands for.
func (n *blockNames) withID(name string) (terrain.Block, error) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if b, ok := n.named[name]; ok {
		return b, nil
	}
	b, err := n.resolve(name)
	if err == nil {
		n.named[name] = b
	}
	return b, err
}

// id returns a block's number in the world, giving it one if it has none.
func (n *blockNames) id(b terrain.Block) uint16 {
	n.mu.Lock()
	defer n.mu.Unlock()
	id, ok := n.ids[b]
	if !ok {
		if _, numbered := n.numbers[b.ID()]; !numbered {
			n.add(b.ID())
		}
		id = n.numbers[b.ID()]
		n.ids[b] = id
	}
	return id
}

// block returns the block that a number stands for.
func (n *blockNames) block(id uint16) (terrain.Block, error) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if b, ok := n.blocks[id]; ok {
		return b, nil
	}
	if int(id) >= len(n.byID) {
		return terrain.Air, damaged("block number %d has no name", id)
	}
	b, err := n.resolve(n.byID[id])
	if err == nil {
		n.blocks[id] = b
	}
	return b, err
}

func (n *blockNames) resolve(name string) (terrain.Block, error) {
	if name == terrain.Keep.String() {
		return terrain.Keep, nil
	}
	// A bare name that a mod could have taken is that mod's, even if the mod is gone and the name is built in.
	bare, prefixed := strings.CutPrefix(name, terrain.OwnPrefix)
	if b, ok := terrain.BlockNamed(bare); ok && prefixed == strings.HasPrefix(b.ID(), terrain.OwnPrefix) {
		return b, nil
	}
	if b, ok := n.defined[name]; ok {
		return b, nil
	}
	return terrain.Unknown(name)
}

// resolveAll fails if the world has more unknown blocks than this program can hold. Without that check,
// the cells that have them would be taken for damaged ones.
func (n *blockNames) resolveAll() error {
	n.mu.Lock()
	stored := n.stored
	n.mu.Unlock()
	for id := range stored {
		if _, err := n.block(uint16(id)); err != nil {
			return err
		}
	}
	return nil
}

// unsaved returns the rows that the database lacks.
func (n *blockNames) unsaved() (rows []row) {
	n.mu.Lock()
	defer n.mu.Unlock()
	for id := n.stored; id < len(n.byID); id++ {
		rows = append(rows, row{id, n.byID[id], nameChecksum(id, n.byID[id])})
	}
	return rows
}

func (n *blockNames) saved(count int) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.stored += count
}
