package client

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/net/snapshot"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/runtime"
)

// Entity is another player or a creature.
type Entity struct {
	ID   protocol.EntityID
	Kind protocol.EntityKind
	Name string
	// Pos is the middle of its feet, in metres. Yaw and Pitch are in degrees.
	Pos        [3]float64
	Yaw, Pitch float64
	Stance     protocol.Stance
	// Appearance has its flags, and Item names what a player holds or a drop is.
	Appearance protocol.Appearance
	Item       string
	Guise      protocol.Guise
	// Health is the percentage that a guardian has left. It is zero for any other entity.
	Health int
	// Creature is its kind's row of the server's table. It is never nil, and must not be changed.
	Creature *game.Creature
}

// others is the entities near the player.
type others struct {
	mirror snapshot.Mirror
	ack    protocol.Tick
	near   protocol.Vec // what the newest snapshot's positions are near
	// tracks is brought up to date only when someone looks.
	tracks  map[protocol.EntityID]*track
	tracked protocol.Tick
	copies  []snapshot.Copy // scratch space for track
	// ahead is the server's clock less ours, in ticks, as snapshots arrive.
	ahead  float64
	synced bool
}

// track is an entity's latest samples, oldest first.
type track struct {
	who     Entity // its ID, kind and name
	samples [8]sample
	count   int
	seen    protocol.Tick
	// delay is how far in the past it is drawn, in ticks: enough to have a sample on each side.
	delay, drawnAt float64
}

type sample struct {
	tick  protocol.Tick
	state protocol.Sample
}

func ticksAt(now runtime.Time) float64 { return float64(now) / float64(protocol.TickPeriod) }

func (o *others) serverTime(now runtime.Time) float64 { return ticksAt(now) + o.ahead }

// synchronise follows the server's clock slowly, so that jitter does not show, and jumps after a stop.
func (o *others) synchronise(tick protocol.Tick, now runtime.Time) {
	off := float64(tick) - o.serverTime(now)
	if o.synced && math.Abs(off) < protocol.TicksPerSecond/2 {
		off /= 20
	}
	o.ahead += off
	o.synced = true
}

func (o *others) apply(s *protocol.Snapshot, self *self, now runtime.Time) {
	// Positions are relative to the player's, so those from the other side of a teleport would be misplaced.
	if s.Epoch != self.epoch {
		return
	}
	if err := o.mirror.Apply(s); err != nil {
		return
	}
	o.ack, o.near = o.mirror.Tick, self.confirmed.Body.Pos
	o.synchronise(o.ack, now)
}

// track adds the samples in the snapshots that have come since it was last called.
func (o *others) track() {
	if o.tracked == o.ack {
		return
	}
	if o.tracks == nil {
		o.tracks = map[protocol.EntityID]*track{}
	}
	o.copies = o.mirror.AppendSince(o.copies[:0], o.tracked)
	past := len(o.copies)
	o.copies = o.mirror.AppendEntities(o.copies)
	for i, c := range o.copies {
		t := o.tracks[c.ID]
		if t == nil {
			t = &track{who: Entity{ID: c.ID, Kind: c.Kind, Name: o.mirror.Name(c.ID)}, delay: minDelay}
			o.tracks[c.ID] = t
		}
		if tick := o.mirror.TickOf(c); t.count == 0 || tick > t.samples[t.count-1].tick {
			t.add(sample{tick, c.Sample})
		}
		if i >= past {
			t.seen = o.ack
		}
	}
	maps.DeleteFunc(o.tracks, func(_ protocol.EntityID, t *track) bool { return t.seen != o.ack })
	o.tracked = o.ack
}

func (t *track) add(s sample) {
	if t.count == len(t.samples) {
		t.count = copy(t.samples[:], t.samples[1:])
	}
	t.samples[t.count] = s
	t.count++
}

func (t *track) entity(s protocol.Sample, near protocol.Vec) Entity {
	e, look := t.who, s.Look()
	e.Pos = s.Pos(near).Metres()
	e.Yaw, e.Pitch = look.Yaw.Degrees(), look.Pitch.Degrees()
	e.Stance, e.Appearance, e.Guise = s.Stance(), s.Appearance(), s.Guise()
	return e
}

const (
	// minDelay allows for one lost snapshot at the full rate.
	minDelay = 2.5
	// maxDelay allows for the slowest rate.
	maxDelay = 7
	// leadMetres is how far a walker goes while the delay changes.
	leadMetres = 8
	// leapMetres is farther than anything travels between samples, so it is a teleport.
	leapMetres = 24
)

// smooth returns the entity between the two samples around a moment a little in the past.
func (t *track) smooth(now float64, near protocol.Vec) Entity {
	samples := t.samples[:t.count]
	if t.count > 1 {
		// The delay changes by a tenth of the time that passes, which is not seen.
		gap := float64(samples[t.count-1].tick-samples[0].tick) / float64(t.count-1)
		// The rate falls with distance, so the delay grows a little before the entity gets there.
		away := distance(samples[t.count-1].state.Pos(near).Metres(), near.Metres())
		gap = max(gap, float64(snapshot.Interval(away+leadMetres)))
		change := max(now-t.drawnAt, 0) / 10
		t.delay = min(max(min(gap+minDelay-1, maxDelay), t.delay-change), t.delay+change)
	}
	t.drawnAt = now
	at := now - t.delay
	next := slices.IndexFunc(samples, func(s sample) bool { return float64(s.tick) > at })
	if next <= 0 {
		return t.entity(samples[(next+t.count)%t.count].state, near)
	}
	from, to := t.entity(samples[next-1].state, near), t.entity(samples[next].state, near)
	if distance(to.Pos, from.Pos) > leapMetres {
		return to
	}
	part := (at - float64(samples[next-1].tick)) / float64(samples[next].tick-samples[next-1].tick)
	for axis := range from.Pos {
		from.Pos[axis] += part * (to.Pos[axis] - from.Pos[axis])
	}
	from.Yaw += part * math.Remainder(to.Yaw-from.Yaw, 360)
	from.Pitch += part * (to.Pitch - from.Pitch)
	return from
}

func distance(a, b [3]float64) float64 {
	return math.Hypot(math.Hypot(a[0]-b[0], a[2]-b[2]), a[1]-b[1])
}

func (c *Client) entities(dst []Entity, view func(*track) Entity) []Entity {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.others.track()
	start := len(dst)
	for _, t := range c.others.tracks {
		e, items := view(t), c.play.catalogue.Items()
		e.Creature = c.link.content.Creature(e.Kind)
		n := e.Appearance.Item()
		if e.Kind == protocol.Player || e.Kind == protocol.Drop {
			e.Guise, n = e.Guise.Unpaged(e.Appearance)
		}
		switch {
		case e.Creature.Boss:
			e.Health = n
		case n > 0 && n <= len(items):
			e.Item = items[n-1].Name
		}
		dst = append(dst, e)
	}
	slices.SortFunc(dst[start:], func(a, b Entity) int { return cmp.Compare(a.ID, b.ID) })
	return dst
}

// Entities appends the entities near the player, by ID, as the server last told of each.
func (c *Client) Entities(dst []Entity) []Entity {
	return c.entities(dst, func(t *track) Entity { return t.entity(t.samples[t.count-1].state, c.others.near) })
}

// SmoothEntities is as [Client.Entities], but for drawing: each moves smoothly, a little in the past.
func (c *Client) SmoothEntities(dst []Entity) []Entity {
	now := c.rt.Now()
	return c.entities(dst, func(t *track) Entity { return t.smooth(c.others.serverTime(now), c.others.near) })
}
