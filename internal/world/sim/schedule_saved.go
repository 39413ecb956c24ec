package sim

import (
	"encoding/binary"
	"fmt"
	"strings"

	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

const (
	// ticksPrefix starts the key of each page of scheduled ticks, which ends with the page's lowest block.
	// The value has two uvarints for each tick: its place in the page, and the age at which it is due.
	ticksPrefix = "ticks/"
	// ageKey holds the world's age, as a uvarint.
	ageKey = ticksPrefix + "age"
)

// saveTicks writes the pages that have changed into the record, with the age that they count from.
func (tx *Tx) saveTicks() {
	for _, page := range tx.tickPages {
		tx.save(ticksPrefix+page.String(), tx.w.schedule.encodePage(page))
	}
	if len(tx.tickPages) > 0 {
		tx.saveAge()
	}
}

func (tx *Tx) saveAge() {
	tx.save(ageKey, binary.AppendUvarint(nil, uint64(tx.w.age)))
	tx.w.ageSaved = tx.w.age
}

// encodePage returns nil for a page with no ticks.
func (s *schedule) encodePage(page terrain.BlockPos) (value []byte) {
	for _, t := range s.pages[page] {
		x, y, z := t.at.X-page.X, t.at.Y-page.Y, t.at.Z-page.Z
		value = binary.AppendUvarint(value, uint64((y*pageEdge+z)*pageEdge+x))
		value = binary.AppendUvarint(value, uint64(t.due))
	}
	return value
}

// resumeTicks reads one saved value under ticksPrefix. Of a damaged one, it keeps what comes before the damage.
func (w *World) resumeTicks(saved Datum) {
	if saved.Key == ageKey {
		age, _ := binary.Uvarint(saved.Value)
		w.age = protocol.Tick(age)
		w.ageSaved = w.age
		return
	}
	var page terrain.BlockPos
	_, err := fmt.Sscanf(strings.TrimPrefix(saved.Key, ticksPrefix), "%d,%d,%d", &page.X, &page.Y, &page.Z)
	if err != nil || page != pageOf(page) {
		return
	}
	for rest := saved.Value; w.schedule.len() < maxScheduled; {
		place, placeBytes := binary.Uvarint(rest)
		if placeBytes <= 0 || place >= pageEdge*pageEdge*pageEdge {
			return
		}
		due, dueBytes := binary.Uvarint(rest[placeBytes:])
		if dueBytes <= 0 {
			return
		}
		rest = rest[placeBytes+dueBytes:]
		n := int32(place)
		at := page.Offset(n%pageEdge, n/pageEdge/pageEdge, n/pageEdge%pageEdge)
		if at.InWorld() && w.schedule.find(at) == nil {
			w.schedule.add(at, protocol.Tick(due))
		}
	}
}
