package sim

import (
	"cmp"
	"encoding/binary"
	"slices"

	"terrace.example/terrace/internal/world/schedule"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// mark says who last put a traced block at a place. It stays when the block goes, so that one which an undo or a
// rollback brings back is as wild as it was.
type mark uint8

const (
	unmarked mark = iota
	grown
	built
)

const (
	// marksPrefix starts the key of each page of marks, which ends with the page's lowest block. The value has two bits
	// for each place, and then as a uvarint the revision that first marked the page.
	marksPrefix = "marks/"
	// maxMarkedPages bounds them, as all are read when a world opens. That is some ten thousand planted trees. Past it
	// the oldest page is forgotten, and the leaves that grew there stay for good.
	maxMarkedPages = 1 << 16

	marksPerByte = 4
	markBytes    = pageEdge * pageEdge * pageEdge / marksPerByte
)

// growth is the marks on the world's places.
type growth struct {
	pages map[terrain.BlockPos]*markedPage
	// oldestFirst has the same pages. It is sorted before one is first forgotten, as they are read in another order.
	oldestFirst []*markedPage
	sorted      bool
}

type markedPage struct {
	origin terrain.BlockPos
	marks  [markBytes]byte
	since  protocol.Revision
	// key is what it is saved under, and datum its place in the data of the last record that changed it.
	key   string
	datum int
}

// markPlace returns the byte of its page that has the mark of a place, and how far up in it that is.
func markPlace(at terrain.BlockPos) (index, shift int32) {
	const last = pageEdge - 1
	n := (at.Y&last*pageEdge+at.Z&last)*pageEdge + at.X&last
	return n / marksPerByte, n % marksPerByte * 2
}

func (g *growth) markAt(at terrain.BlockPos) mark {
	page := g.pages[schedule.PageOf(at)]
	if page == nil {
		return unmarked
	}
	index, shift := markPlace(at)
	return mark(page.marks[index] >> shift & 3)
}

func (g *growth) hasMarksIn(pos terrain.CellPos) bool {
	const n = terrain.CellSize / pageEdge
	for i := range int32(n * n * n) {
		if g.pages[pos.Origin().Offset(i%n*pageEdge, i/n/n*pageEdge, i/n%n*pageEdge)] != nil {
			return true
		}
	}
	return false
}

func (g *growth) add(page *markedPage) {
	if g.pages == nil {
		g.pages = map[terrain.BlockPos]*markedPage{}
	}
	g.pages[page.origin] = page
	g.oldestFirst = append(g.oldestFirst, page)
}

// mark sets that of a place, and saves it.
func (tx *Tx) mark(at terrain.BlockPos, m mark) {
	if tx.w.growth.markAt(at) == m {
		return
	}
	page := tx.markedPage(schedule.PageOf(at))
	if inRecord := page.datum < len(tx.record.Data) && tx.record.Data[page.datum].Key == page.key; !inRecord {
		before := page.marks
		page.datum = len(tx.record.Data)
		tx.save(page.key, binary.AppendUvarint(slices.Clone(before[:]), uint64(page.since)))
		tx.onUndo(func() { page.marks = before })
	}
	index, shift := markPlace(at)
	page.marks[index] = page.marks[index]&^(3<<shift) | byte(m)<<shift
	tx.record.Data[page.datum].Value[index] = page.marks[index]
}

// markedPage returns one, which it adds if need be.
func (tx *Tx) markedPage(origin terrain.BlockPos) *markedPage {
	g := &tx.w.growth
	if page := g.pages[origin]; page != nil {
		return page
	}
	if len(g.pages) >= maxMarkedPages {
		tx.forgetOldestMarks()
	}
	page := &markedPage{origin: origin, key: marksPrefix + origin.String(), since: tx.w.revision + 1}
	g.add(page)
	tx.onUndo(func() {
		delete(g.pages, origin)
		g.oldestFirst = g.oldestFirst[:len(g.oldestFirst)-1]
	})
	return page
}

func (tx *Tx) forgetOldestMarks() {
	g := &tx.w.growth
	if !g.sorted {
		slices.SortStableFunc(g.oldestFirst, func(a, b *markedPage) int { return cmp.Compare(a.since, b.since) })
		g.sorted = true
	}
	oldest := g.oldestFirst[0]
	g.oldestFirst = g.oldestFirst[1:]
	delete(g.pages, oldest.origin)
	tx.save(oldest.key, nil)
	tx.onUndo(func() {
		g.pages[oldest.origin] = oldest
		g.oldestFirst = slices.Insert(g.oldestFirst, 0, oldest)
	})
}

// resumeMarks reads one saved value under marksPrefix, unless it is damaged.
func (w *World) resumeMarks(saved Datum) {
	origin, ok := PlaceOfKey(saved.Key)
	if !ok || origin != schedule.PageOf(origin) || len(saved.Value) < markBytes || w.growth.pages[origin] != nil {
		return
	}
	since, _ := binary.Uvarint(saved.Value[markBytes:])
	marks := [markBytes]byte(saved.Value)
	w.growth.add(&markedPage{origin: origin, key: saved.Key, marks: marks, since: protocol.Revision(since)})
}
