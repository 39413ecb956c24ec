package sim

import (
	"slices"

	"terrace.example/terrace/internal/world/contents"
	"terrace.example/terrace/terrain"
)

// sliceData is how many blocks' data from a bulk edit one command takes in: about a third of a millisecond's work.
const sliceData = 1024

// unshownData is what is left of a saved bulk edit's data, which memory does not have yet. The edit's places stay
// reserved until it has, which is by the end of the tick.
type unshownData struct {
	data     []PlacedDatum
	reserved Reserve
}

// showData starts to take in the data of the bulk edit that has just been saved.
func (w *World) showData(data []PlacedDatum) {
	w.unshown = append(w.unshown, unshownData{data, w.reserved})
	w.showSomeData()
	if w.paused {
		w.showAllData()
	}
}

// showAllData is for what cannot wait for slices, as a world that is paused has none.
func (w *World) showAllData() {
	for len(w.unshown) > 0 {
		w.showSomeData()
	}
}

// showSomeData takes in a slice's worth of the oldest edit's.
func (w *World) showSomeData() {
	oldest := &w.unshown[0]
	count := min(len(oldest.data), sliceData)
	for _, datum := range oldest.data[:count] {
		w.showDatum(datum)
	}
	oldest.data = oldest.data[count:]
	if len(oldest.data) == 0 {
		w.unshown = slices.Delete(w.unshown, 0, 1)
	}
}

func (w *World) showDatum(datum PlacedDatum) {
	if contents.IsMemoKey(datum.Key) {
		w.upkeep.memos.set(contents.ModOfMemo(datum.Key), datum.At, contents.DecodeMemo(datum.Value))
		return
	}
	home := w.cell(datum.At.Cell(0))
	if home == nil {
		return
	}
	if home.data[datum.Key] == nil { // so that an older value that is on its way is ignored
		home.keepData(&blockData{key: datum.Key, at: datum.At})
	}
	home.data[datum.Key].value = datum.Value
	w.showToViewers(home.data[datum.Key])
}

// isReserved reports whether a bulk edit keeps everything else from changing a place.
func (w *World) isReserved(at terrain.BlockPos) bool {
	for i := range w.unshown {
		if w.unshown[i].reserved.contains(at) {
			return true
		}
	}
	return w.reserved.contains(at)
}
