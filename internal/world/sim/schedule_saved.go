package sim

import (
	"encoding/binary"

	"terrace.example/terrace/internal/world/mods"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

const (
	// ticksPrefix starts the key of each page of scheduled ticks, which ends with the page's lowest block.
	// For each tick the value has four uvarints and a text: its place in the page plus pagePlaces times its
	// period, the age at which it is due, the revision that scheduled it, and the length of its author, who follows.
	ticksPrefix = "ticks/"
	// ageKey holds the world's age, as a uvarint.
	ageKey = ticksPrefix + "age"

	pagePlaces = pageEdge * pageEdge * pageEdge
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
		due := t.due
		if t.period > 0 { // so that the time since it was set is still known
			due -= t.postponed
		}
		value = binary.AppendUvarint(value, uint64((y*pageEdge+z)*pageEdge+x)+pagePlaces*uint64(t.period))
		value = binary.AppendUvarint(value, uint64(due))
		value = binary.AppendUvarint(value, uint64(t.revision))
		value = binary.AppendUvarint(value, uint64(len(t.cause.author)))
		value = append(value, t.cause.author...)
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
	page, ok := PlaceOfKey(saved.Key)
	if !ok || page != pageOf(page) {
		return
	}
	for rest := saved.Value; ; {
		var t *scheduledTick
		t, rest = decodeTick(page, rest)
		if t == nil {
			return
		}
		fits := w.schedule.len() < maxScheduled
		if t.period > 0 {
			fits = w.schedule.timers < mods.MaxBlockTimers
		}
		if fits && t.at.InWorld() && w.schedule.find(t.at) == nil {
			w.schedule.add(t)
		}
	}
}

// decodeTick returns the first tick of a page's value and the bytes after it, or nil if there is none.
func decodeTick(page terrain.BlockPos, value []byte) (*scheduledTick, []byte) {
	var numbers [4]uint64
	for i := range numbers {
		number, size := binary.Uvarint(value)
		if size <= 0 {
			return nil, nil
		}
		numbers[i] = number
		value = value[size:]
	}
	place, due, revision, authorBytes := numbers[0], numbers[1], numbers[2], numbers[3]
	period := place / pagePlaces
	if period > due || authorBytes > uint64(len(value)) {
		return nil, nil
	}
	n := int32(place % pagePlaces)
	return &scheduledTick{
		at:       page.Offset(n%pageEdge, n/pageEdge/pageEdge, n/pageEdge%pageEdge),
		due:      protocol.Tick(due),
		period:   protocol.Tick(period),
		cause:    cause{author: string(value[:authorBytes])},
		revision: protocol.Revision(revision),
	}, value[authorBytes:]
}
