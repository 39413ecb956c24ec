package sim

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"terrace.example/terrace/internal/text/words"
	"terrace.example/terrace/internal/world/trail"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// blockData is a block's own value, once it has been read from the disk. It stays with its cell.
type blockData struct {
	key   string
	at    terrain.BlockPos
	value []byte
	// viewers is the players who have it open as a chest.
	viewers []*Entity
}

// dataKey returns the key of the data of the block at a place, or nothing if that block has none.
func (w *World) dataKey(at terrain.BlockPos) string {
	block, _ := w.block(at)
	return w.behaviours.dataKey(at, block)
}

// lacksData reports whether the block at a place has data that is still only on the disk.
func (w *World) lacksData(at terrain.BlockPos) bool {
	key := w.dataKey(at)
	return key != "" && w.cell(at.Cell(0)).data[key] == nil
}

// dataAt returns the data of the block at a place. To ask for what has not been read is a programmer's mistake.
func (w *World) dataAt(at terrain.BlockPos) *blockData {
	data := w.cell(at.Cell(0)).data[w.dataKey(at)]
	if data == nil {
		panic(fmt.Sprintf("the block at %v has no data, or this hook may not use it", at))
	}
	return data
}

// Data returns the value of the block whose hook is running, or nil if it has none yet. It must not be changed.
func (tx *Tx) Data(at terrain.BlockPos) []byte { return tx.w.dataAt(at).value }

// SetData replaces the value of the block whose hook is running. A nil value deletes it.
func (tx *Tx) SetData(at terrain.BlockPos, value []byte) {
	if tx.w.lacksData(at) { // what the disk has is replaced, so there is no need to wait for it
		home, key := tx.w.cell(at.Cell(0)), tx.w.dataKey(at)
		data := &blockData{key: key, at: at}
		home.keepData(data)
		tx.onUndo(func() { tx.w.forgetData(home, data) })
		tx.setData(data, value)
		tx.trailOf(data).Unread = true
		return
	}
	tx.setData(tx.w.dataAt(at), value)
}

func (c *cell) keepData(data *blockData) {
	if c.data == nil {
		c.data = map[string]*blockData{}
	}
	c.data[data.key] = data
}

// forgetData drops a value that stood in for one that was never read, as the disk's counts again. Whoever has
// opened the block or begun to dig it has to start again, which reads it.
func (w *World) forgetData(home *cell, data *blockData) {
	delete(home.data, data.key)
	for _, e := range slices.Clone(data.viewers) {
		w.closeChest(e)
	}
	for _, e := range w.entities {
		if p := e.Player; p != nil && p.dig != nil && p.dig.at == data.at {
			w.stopDig(e, blockGone)
		}
	}
}

func (tx *Tx) setData(data *blockData, value []byte) {
	if len(value) > maxBlockData {
		panic(fmt.Sprintf("%s would hold %d bytes; the limit is %d", data.key, len(value), maxBlockData))
	}
	if !slices.Contains(tx.blockData, data) {
		w, before, cell := tx.w, data.value, data.at.Cell(0)
		w.hold(cell)
		tx.record.held = append(tx.record.held, cell)
		tx.blockData = append(tx.blockData, data)
		tx.record.Trail = append(tx.record.Trail, trail.Entry{At: data.at, Key: data.key, Before: before})
		tx.onUndo(func() {
			data.value = before
			w.showToViewers(data)
		})
	}
	data.value = value
}

// trailOf returns the trail's entry for some data that has been set.
func (tx *Tx) trailOf(data *blockData) *trail.Entry {
	for i := range slices.Backward(tx.record.Trail) {
		if entry := &tx.record.Trail[i]; entry.Key == data.key {
			return entry
		}
	}
	panic("the data has not been set")
}

// DataKey returns the key of a block's own data, or nothing if it has none. Any goroutine may call it.
func (w *World) DataKey(at terrain.BlockPos, block terrain.Block) string {
	return w.behaviours.dataKey(at, block)
}

// PlaceOfKey returns the place that a key ends with, as in "chest/1,2,3".
func PlaceOfKey(key string) (at terrain.BlockPos, ok bool) {
	_, place, _ := strings.Cut(key, "/")
	for _, axis := range [...]*int32{&at.X, &at.Y, &at.Z} {
		var number string
		number, place, _ = strings.Cut(place, ",")
		n, err := strconv.ParseInt(number, 10, 32)
		if err != nil {
			return at, false
		}
		*axis = int32(n)
	}
	return at, true
}

// Supply answers a [DataNeeded] event with a block's saved data, and goes on with what needed it.
type Supply struct {
	Key string
	At  terrain.BlockPos
	// Then is the command that needed it, which was By's Request. It is nil if a tick needed it.
	Then    Command
	By      protocol.EntityID
	Request protocol.RequestID
	// Ahead is set if it is read in case a mod asks.
	Ahead bool

	// The server fills in one of these.
	Value   []byte
	Failure string
}

// maxDoublings bounds the pause before a tick whose data could not be read tries again: from 1 s to 16 s.
const maxDoublings = 4

// fetchData asks the server for the data of the block at wanted.At. It holds the cell until the answer, so
// that what is read cannot be out of date: if the data changes meanwhile, the change is still in memory.
func (w *World) fetchData(wanted Supply) {
	wanted.Key = w.dataKey(wanted.At)
	w.hold(wanted.At.Cell(0))
	w.emit(Event{Kind: DataNeeded, Supply: &wanted})
}

func (c Supply) apply(w *World) {
	home := w.cell(c.At.Cell(0))
	defer w.release(home.pos)
	if c.Ahead {
		home.awaited--
		w.upkeep.reading.awaited--
		defer w.readSlots()
	}
	if c.Failure != "" {
		for _, t := range [...]*scheduledTick{w.schedule.Find(c.At), w.schedule.FindTimer(c.At)} {
			if t != nil && t.IsStalledOn(home.pos) {
				w.schedule.Postpone(t, w.age+protocol.TicksPerSecond<<t.Failures)
				t.Failures = min(t.Failures+1, maxDoublings)
			}
		}
		if by := w.player(c.By); by != nil {
			block, _ := w.block(c.At)
			w.refuse(by, c.Request, fmt.Sprintf("the %s cannot be opened: %s", words.Name(block.Item()), c.Failure))
		}
		return
	}
	if home.data[c.Key] == nil {
		home.keepData(&blockData{key: c.Key, at: c.At, value: c.Value})
	}
	w.schedule.Release(home.pos)
	if c.Then != nil {
		c.Then.apply(w)
	}
}
