package sim

import (
	"encoding/binary"

	"terrace.example/terrace/internal/world/mods"
	"terrace.example/terrace/internal/world/schedule"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

const (
	// ticksPrefix starts the key of each page of scheduled ticks, which ends with the page's lowest block.
	// For each tick the value has four uvarints and a text: its place in the page plus pagePlaces times its
	// period, the age at which it is due, the revision that scheduled it, and the length of its author, who follows.
	// A timer has its kind of block in place of the revision, and its mod in place of the author.
	ticksPrefix = "ticks/"
	// ageKey holds the world's age, as a uvarint.
	ageKey = ticksPrefix + "age"

	pageEdge   = schedule.PageEdge
	pagePlaces = pageEdge * pageEdge * pageEdge
)

// saveTicks writes the pages that have changed into the record, with the age that they count from.
func (tx *Tx) saveTicks() {
	for _, page := range tx.tickPages {
		tx.save(ticksPrefix+page.String(), tx.w.encodeTicks(page))
	}
	if len(tx.tickPages) > 0 {
		tx.saveAge()
	}
}

func (tx *Tx) saveAge() {
	tx.save(ageKey, binary.AppendUvarint(nil, uint64(tx.w.age)))
	tx.w.ageSaved = tx.w.age
}

// encodeTicks returns nil for a page with no ticks.
func (w *World) encodeTicks(page terrain.BlockPos) (value []byte) {
	for _, t := range w.schedule.Page(page) {
		x, y, z := t.At.X-page.X, t.At.Y-page.Y, t.At.Z-page.Z
		due, origin, author := t.Due, uint64(t.Revision), t.Cause.author
		if t.IsTimer() {
			due -= t.Postponed // so that the time since it was set is still known
			origin, author = uint64(t.Block), t.Mod
		}
		value = binary.AppendUvarint(value, uint64((y*pageEdge+z)*pageEdge+x)+pagePlaces*uint64(t.Period))
		value = binary.AppendUvarint(value, uint64(due))
		value = binary.AppendUvarint(value, origin)
		value = binary.AppendUvarint(value, uint64(len(author)))
		value = append(value, author...)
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
	if !ok || page != schedule.PageOf(page) {
		return
	}
	for rest := saved.Value; ; {
		var t *scheduledTick
		t, rest = decodeTick(page, rest)
		if t == nil {
			return
		}
		fits := w.schedule.Len() < maxScheduled
		if t.IsTimer() {
			fits = w.schedule.Timers(t.Mod) < mods.MaxBlockTimers
		}
		if fits && t.At.InWorld() && w.schedule.Rival(t) == nil {
			w.schedule.Add(t)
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
	place, due, origin, authorBytes := numbers[0], numbers[1], numbers[2], numbers[3]
	period := place / pagePlaces
	if period > due || authorBytes > uint64(len(value)) {
		return nil, nil
	}
	n := int32(place % pagePlaces)
	t := &scheduledTick{At: page.Offset(n%pageEdge, n/pageEdge/pageEdge, n/pageEdge%pageEdge), Due: protocol.Tick(due)}
	if author := string(value[:authorBytes]); period > 0 {
		t.Timer = schedule.Timer{Period: protocol.Tick(period), Mod: author, Block: uint32(origin)}
	} else {
		t.Cause, t.Revision = cause{author: author}, protocol.Revision(origin)
	}
	return t, value[authorBytes:]
}
