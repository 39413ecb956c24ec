package landmark

import (
	"sync"
	"sync/atomic"

	"terrace.example/terrace/internal/land/canvas"
	"terrace.example/terrace/internal/land/landmark/plan"
)

const (
	// keptSquares is the width of the part of the world whose sites can all be kept at once: 32 km.
	keptSquares = 64
	// keptPlans is enough for a few dozen players, each at another landmark.
	keptPlans = 64
	// batchSize is the most squares that share a survey. A column of the last level has this many.
	batchSize = 1 << (2 * (canvas.Shift + lastLevel - squareShift))
)

// Index finds the landmarks of one world. Many goroutines may use it at once.
type Index struct {
	luck canvas.Luck
	land Land
	// sites keeps recent squares, each in the slot that its position gives.
	sites [keptSquares * keptSquares]atomic.Pointer[keptSite]
	// plans keeps recent plans, and the oldest gives way.
	plans     [keptPlans]atomic.Pointer[keptPlan]
	plansMade atomic.Uint32
}

// keptSite has a nil site if its square has none.
type keptSite struct {
	square square
	site   *site
}

type keptPlan struct {
	middle canvas.BlockPos
	level  uint8
	plan   func() *plan.Plan
}

// NewIndex returns the landmarks of a seed.
func NewIndex(luck canvas.Luck, land Land) *Index {
	return &Index{luck: luck.For("landmarks"), land: land}
}

func (ix *Index) slot(sq square) *atomic.Pointer[keptSite] {
	return &ix.sites[sq.z&(keptSquares-1)*keptSquares+sq.x&(keptSquares-1)]
}

// batch is the memory for some searches that share their surveys.
type batch struct {
	searches [batchSize]search
	scouts   [batchSize * scouts]Spot
	probes   [batchSize * maxProbes]Spot
}

var batches = sync.Pool{New: func() any { return new(batch) }}

// appendSites appends the sites that pass a filter in a rectangle of squares, row by row.
func (ix *Index) appendSites(sites []*site, squares plan.Area, f filter) []*site {
	var pending [batchSize]square
	count := 0
	for z := squares.Z0; z <= squares.Z1; z++ {
		for x := squares.X0; x <= squares.X1; x++ {
			if w := wishOf(square{x, z}, ix.luck); f.passes(w.inland) || f.passes(w.shore) {
				pending[count] = square{x, z}
				count++
			}
			if count == batchSize {
				sites, count = ix.appendBatch(sites, pending[:], f), 0
			}
		}
	}
	return ix.appendBatch(sites, pending[:count], f)
}

func (ix *Index) appendBatch(sites []*site, squares []square, f filter) []*site {
	var found [batchSize]*keptSite
	missing := false
	for i, sq := range squares {
		if kept := ix.slot(sq).Load(); kept != nil && kept.square == sq {
			found[i] = kept
		} else {
			missing = true
		}
	}
	if missing {
		ix.findMissing(squares, found[:len(squares)], f)
	}
	for _, kept := range found[:len(squares)] {
		if kept.site != nil && f.passes(kept.site.kind) {
			sites = append(sites, kept.site)
		}
	}
	return sites
}

// findMissing fills in the site of each square that has not been found. It seeks no inland site that the filter would
// refuse, and keeps only what it is sure of.
func (ix *Index) findMissing(squares []square, found []*keptSite, f filter) {
	b := batches.Get().(*batch)
	defer batches.Put(b)
	searches, scouted, probes := b.searches[:0], b.scouts[:0], b.probes[:0]
	for i, sq := range squares {
		if found[i] == nil {
			luck, w := ix.luck.At(sq.x, 1, sq.z), wishOf(sq, ix.luck)
			onlyShore := w.inland != nil && !f.passes(w.inland)
			searches = append(searches, search{square: sq, luck: luck, wish: w, onlyShore: onlyShore})
			scouted = searches[len(searches)-1].appendScouts(scouted)
		}
	}
	ix.land.Survey(scouted)
	for i := range searches {
		probes = searches[i].appendProbes(probes, scouted[i*scouts:][:scouts])
	}
	if len(probes) > 0 {
		ix.land.Survey(probes)
	}
	for i, sq := range squares {
		if found[i] != nil {
			continue
		}
		s := searches[0].site()
		if s != nil {
			s.land = ix.land
			s.kind.layOut(s)
		}
		found[i] = &keptSite{sq, s}
		if s != nil || !searches[0].onlyShore {
			ix.slot(sq).Store(found[i])
		}
		searches = searches[1:]
	}
}

// planOf returns a site's plan for level 0 or 1. Goroutines that want it at once wait for one of them to make it.
func (ix *Index) planOf(s *site, level uint8) *plan.Plan {
	for i := range ix.plans {
		if kept := ix.plans[i].Load(); kept != nil && kept.middle == s.frame.Origin && kept.level == level {
			return kept.plan()
		}
	}
	kept := &keptPlan{s.frame.Origin, level, sync.OnceValue(func() *plan.Plan { return s.makePlan(level) })}
	ix.plans[ix.plansMade.Add(1)%keptPlans].Store(kept)
	return kept.plan()
}
