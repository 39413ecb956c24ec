package mods

import (
	"slices"

	"terrace.example/terrace/internal/world/lua"
	"terrace.example/terrace/terrain"
)

const (
	// maxBulkWaiting is how many fills and copies one mod may have ordered and not yet seen done.
	maxBulkWaiting = 16
	// leastBulkCells is what the smallest counts as, since each is a commit of its own.
	leastBulkCells = 8
)

// bulkRate holds back only a mod's next bulk edit, and not its calls. The burst covers a fill of 256³.
var bulkRate = rate{"cells filled or copied", 1024, 64, second}

// bulkWork is a bulk edit from when it is ordered until it is done.
type bulkWork struct {
	Bulk
	// mod is nil if it has been replaced, and payer is its name in the history.
	mod      *mod
	payer    string
	done     *lua.Function
	provoked bool
	// released is set once the rest of its call is applied, and approved once the server may make it.
	released, approved bool
	// These are for asking mods about its blocks, in between.
	cells   cellList
	inquiry *Inquiry
	// Once it is over, it has changed some blocks or has been refused.
	over    bool
	blocks  int
	refusal string
}

func (w *bulkWork) cellCount() int {
	n := w.Box.CellCount()
	if w.From != nil {
		n += w.From.CellCount()
	}
	return int(n)
}

// bulkQueue is all mods' bulk edits.
type bulkQueue struct {
	// current is the one whose turn it is, or nil.
	current    *bulkWork
	waiting    []*bulkWork
	lastTicket uint64
	accounts   map[string]account // by payer
}

func (q *bulkQueue) all() []*bulkWork {
	if q.current == nil {
		return q.waiting
	}
	return append([]*bulkWork{q.current}, q.waiting...)
}

func (q *bulkQueue) countFor(payer string) (n int) {
	for _, work := range q.all() {
		if work.payer == payer {
			n++
		}
	}
	return n
}

func (q *bulkQueue) withdraw(work *bulkWork) {
	q.waiting = slices.DeleteFunc(q.waiting, func(other *bulkWork) bool { return other == work })
}

// startBulk gives the turn to the oldest edit whose mod is within its rate, if there is one.
func (s *Set) startBulk() {
	q := &s.regions.bulk
	i := slices.IndexFunc(q.waiting, func(work *bulkWork) bool {
		return work.released && !q.accounts[work.payer].isOverdrawn(s.tick)
	})
	if i < 0 {
		return
	}
	work := q.waiting[i]
	q.withdraw(work)
	q.lastTicket++
	work.Ticket = q.lastTicket
	q.current = work
	if q.accounts == nil {
		q.accounts = map[string]account{}
	}
	spent := q.accounts[work.payer]
	spent.spend(s.tick, bulkRate, max(work.cellCount(), leastBulkCells))
	q.accounts[work.payer] = spent
}

// TendBulk moves the bulk edits on. It is for the end of each tick, after players' own inquiries.
func (s *Set) TendBulk() {
	q := &s.regions.bulk
	if s.retired {
		return // until it is known which mods are to go on
	}
	if q.current != nil && q.current.over {
		s.endBulk()
	}
	if q.current == nil {
		s.startBulk()
	}
	work := q.current
	if work == nil || work.approved {
		return
	}
	refusal, decided := s.vetBulk(work)
	if !decided {
		return
	}
	work.cells.release(s.world)
	work.approved = refusal == ""
	if refusal != "" {
		s.BulkDone(work.Ticket, 0, refusal)
	}
}

// DueBulk returns the edit that the server is to make, or nil. It stays the same until [Set.BulkDone].
func (s *Set) DueBulk() *Bulk {
	if work := s.regions.bulk.current; work != nil && work.approved && !work.over {
		return &work.Bulk
	}
	return nil
}

// BulkDone ends the edit with a ticket, which has changed some blocks or has been refused.
func (s *Set) BulkDone(ticket uint64, blocks int, refusal string) {
	work := s.regions.bulk.current
	if work == nil || work.Ticket != ticket {
		return
	}
	work.over, work.blocks, work.refusal = true, blocks, refusal
	if !s.retired {
		s.endBulk()
	}
}

// endBulk tells a mod that its edit is over.
func (s *Set) endBulk() {
	work := s.regions.bulk.current
	s.regions.bulk.current = nil
	m := work.mod
	switch {
	case m == nil:
	case work.done != nil:
		args := []lua.Value{lua.Number(work.blocks)}
		if work.refusal != "" {
			args = []lua.Value{lua.Nil, lua.String(work.refusal)}
		}
		// It passes the limit of the backlog, as the mod's next step may hang on it.
		j := job{run: work.done, args: func() []lua.Value { return args }, since: s.tick, provoked: work.provoked}
		m.jobs = append(m.jobs, j)
	case work.refusal != "":
		m.complain(Report{Kind: Abandoned, Text: "a fill or a copy was refused: " + work.refusal})
	}
}

// AwaitsBulk reports whether some effects would change a cell that an earlier call has yet to fill.
func (s *Set) AwaitsBulk(e *Effects) bool {
	if len(e.cells.cells) == 0 || s.closing {
		return false
	}
	comesFirst := func(work *bulkWork) bool {
		isEarlier := work != nil && work.released && work.mod != nil && work.mod.circle == e.mod.circle
		return isEarlier && slices.ContainsFunc(e.cells.cells, work.touches)
	}
	return comesFirst(s.regions.bulk.current) || slices.ContainsFunc(s.regions.bulk.waiting, comesFirst)
}

// touches reports whether the edit changes or reads a part of a cell.
func (w *bulkWork) touches(cell terrain.CellPos) bool {
	const last = terrain.CellSize - 1
	whole := terrain.Box{Min: cell.Origin(), Max: cell.Origin().Offset(last, last, last)}
	return overlaps(w.Box, whole) || w.From != nil && overlaps(*w.From, whole)
}

// inheritBulk takes over another set's edits, without their callbacks.
func (s *Set) inheritBulk(old *Set) {
	q := &s.regions.bulk
	q.lastTicket = old.regions.bulk.lastTicket
	var inherited []*bulkWork
	for _, work := range old.regions.bulk.all() {
		work.cells.release(old.world)
		heir := &bulkWork{Bulk: work.Bulk, payer: work.payer, released: true, approved: work.approved}
		switch {
		case work.over:
		case work.approved:
			q.current = heir
		case work.released:
			inherited = append(inherited, heir)
		}
	}
	q.waiting = append(inherited, q.waiting...)
	old.regions.bulk = bulkQueue{}
}
