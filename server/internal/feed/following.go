package feed

import (
	"errors"
	"slices"

	"terrace.example/terrace/internal/land/cells"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// Want takes a request from the client, whose stream must be attached.
func (f *Feed) Want(want *protocol.Want) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.closed {
		return nil
	}
	for _, pos := range want.Drop {
		f.drop(pos)
	}
	for _, pos := range want.Add {
		if f.find(pos) != nil {
			continue
		}
		if f.count >= f.limit.cells || pos.LOD > f.limit.lod || len(f.followed[pos.Column()]) >= maxColumn {
			return errors.New("the client asked for more cells than any view holds that this server allows")
		}
		f.follow(pos)
		urgency := cells.Scenery
		if pos.Within(1, f.player) || pos.Within(1, f.ahead) {
			urgency = cells.Ground
		}
		f.queues[urgency] = append(f.queues[urgency], pos)
	}
	f.sweep()
	f.pump()
	return nil
}

// Locate says which cell the player is in. Those that touch it are ground, and go first.
func (f *Feed) Locate(player terrain.CellPos) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.player, f.ahead = player, player
}

// Lead says which cell the player is heading for, after [Feed.Locate]. Those that touch it are ground too, even if
// they were asked for as scenery.
func (f *Feed) Lead(ahead terrain.CellPos) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if ahead == f.ahead {
		return
	}
	f.ahead = ahead
	for pos := range terrain.SurroundingsIter(ahead, 1) {
		if c := f.find(pos); c != nil && c.queued {
			f.queues[cells.Ground] = append(f.queues[cells.Ground], pos)
		}
	}
	f.sweep()
}

func (f *Feed) find(pos terrain.CellPos) *followed {
	column := f.followed[pos.Column()]
	if i := slices.IndexFunc(column, func(c followed) bool { return c.y == pos.Y }); i >= 0 {
		return &column[i]
	}
	return nil
}

func (f *Feed) follows(pos terrain.CellPos) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.find(pos) != nil
}

func (f *Feed) follow(pos terrain.CellPos) {
	column := f.followed[pos.Column()]
	if len(column) == 0 {
		f.countColumn(pos.Column(), 1)
	}
	c := followed{y: pos.Y, queued: true}
	switch {
	case f.watches():
		c.missed = everyEdit
	case pos.LOD == 0: // the feed is in the audience by now, so it hears of any edit after this
		c.missed = f.audience.missed(pos)
	}
	f.followed[pos.Column()] = append(column, c)
	f.count++
}

// countColumn keeps the feed in the audience of each district in which it follows a column.
func (f *Feed) countColumn(column terrain.ColumnPos, more int) {
	d := districtOf(column)
	before := f.districts[d]
	f.districts[d] += more
	if before == 0 {
		f.audience.enter(d, f)
	} else if before+more == 0 {
		delete(f.districts, d)
		f.audience.leave(d, f)
	}
}

func (f *Feed) drop(pos terrain.CellPos) {
	c := f.find(pos)
	if c == nil {
		return
	}
	f.cancel(pos)
	delete(f.failed, pos)
	f.count--
	column := f.followed[pos.Column()]
	last := len(column) - 1
	if last == 0 {
		delete(f.followed, pos.Column())
		f.countColumn(pos.Column(), -1)
		return
	}
	*c = column[last]
	f.followed[pos.Column()] = column[:last]
}

// sweep bounds the queues of a client that asks and drops faster than it is served.
func (f *Feed) sweep() {
	if len(f.queues[0])+len(f.queues[1]) < 2*f.count+4*protocol.MaxWants {
		return
	}
	seen := map[terrain.CellPos]bool{}
	for urgency, queue := range f.queues {
		f.queues[urgency] = slices.DeleteFunc(queue, func(pos terrain.CellPos) bool {
			c, twice := f.find(pos), seen[pos]
			seen[pos] = true
			return c == nil || !c.queued || twice
		})
	}
}
