package host

import (
	"time"

	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/runtime"
)

const (
	// saveBeats is how often players' places are saved: a crash costs a few seconds' walk.
	saveBeats = 5 * protocol.TicksPerSecond
	// timeoutBeats is how long a client may take nothing that it is sent. It is counted in beats,
	// so that stopping the server's process drops nobody.
	timeoutBeats = 20 * protocol.TicksPerSecond
	// rosterBeats is how often players learn who has come and gone, so that a rush is a few messages.
	rosterBeats = protocol.TicksPerSecond / 2
	// maxOwed is how many beats the loop may fall behind and still make them all up.
	maxOwed = 10
)

// beats is the loop that advances the world. It beats 20 times a second, and each beat ends in
// snapshots. A beat holds one tick at the usual rate, more or fewer at another, and none in a pause.
//
// A tick is cut into slices, each a task of its own, so that input passes between them.
type beats struct {
	count     protocol.Tick  // how many have ended
	clock     protocol.Clock // as of its last change
	owed      int            // how many are due and have not ended
	started   runtime.Time   // when the one under way began
	nextSlice runtime.Task
	stopped   bool // the server is stopping
	// refilled is up to when players have been given steps, and spare the part of a step that was left over.
	refilled runtime.Time
	spare    int
}

func (b *beats) start(tx *Tx) {
	h := tx.host
	b.retime(tx)
	tx.giveDate()
	b.refilled = h.firstBeat
	b.nextSlice = h.bind(runTick, b.slice)
	loop := h.bind(runTick, b.begin)
	loop.NotBefore = h.firstBeat
	h.config.Runtime.Every(protocol.TickPeriod, loop)
}

// retime takes up a change to the world's clock, and passes it on.
func (b *beats) retime(tx *Tx) {
	b.clock = tx.world.Clock()
	b.clock.Beat = b.count
	tx.players.tellAll(&b.clock)
	tx.host.places.KeepTime(b.clock.DayTick)
	tx.host.gauges.setWorld(tx.world, b.count)
}

// refill gives players the steps of each beat's worth of time that has passed, whether or not the beats have.
func (b *beats) refill(tx *Tx, now runtime.Time) {
	periods := now.Sub(b.refilled) / protocol.TickPeriod
	if periods <= 0 {
		return
	}
	b.refilled = b.refilled.Add(periods * protocol.TickPeriod)
	if b.clock.Paused {
		return
	}
	b.spare += int(periods) * int(b.clock.Rate) * protocol.StepsPerTick
	tx.apply(sim.Refill{Steps: b.spare / protocol.TicksPerSecond})
	b.spare %= protocol.TicksPerSecond
}

// begin starts a beat or, if the last has not ended, notes that another is owed.
func (b *beats) begin(tx *Tx) {
	b.refill(tx, tx.host.config.Runtime.Now())
	b.owed = min(b.owed+1, maxOwed)
	if b.owed == 1 {
		b.started = tx.host.config.Runtime.Now()
		b.slice(tx)
	}
}

// slice does the next piece of a beat, and submits itself again while any is owed.
func (b *beats) slice(tx *Tx) {
	if b.stopped {
		return
	}
	rt, due := tx.host.config.Runtime, b.clock.TickAt(b.count+1)
	if tx.world.Tick() < due {
		tx.apply(sim.Slice{})
	}
	if tx.world.Tick() >= due {
		b.end(tx)
		b.owed--
		if b.owed == 0 {
			return
		}
		b.started = rt.Now()
	}
	b.nextSlice.Deadline = b.started.Add(protocol.TickPeriod)
	rt.Submit(b.nextSlice)
}

func (b *beats) end(tx *Tx) {
	h := tx.host
	b.count++
	tx.changes.flush()
	for _, p := range tx.players.all {
		b.tend(tx, p)
	}
	tx.setting.tend(tx)
	tx.heedBacklog()
	tx.giveDate()
	tx.modding.bulk.passOn(tx)
	if b.count%rosterBeats == 0 {
		tx.players.updateRosters()
	}
	h.places.KeepTime(tx.world.Clock().DayTick)
	h.gauges.setPlayers(&tx.players, h.config.Runtime.Now())
	h.gauges.setWorld(tx.world, b.count)
	tx.publisher.offer(tx)
}

// giveDate tells the mods the real time, if it has changed. A world without mods is not told, and so records nothing.
func (tx *Tx) giveDate() {
	if now := time.Now().Unix(); tx.world.WantsDate(now) {
		tx.apply(sim.SetDate{Seconds: now})
	}
}

// tend keeps a player's place, sends what it is due now and then, and drops it if it has stopped reading.
func (b *beats) tend(tx *Tx, p *Player) {
	h := tx.host
	p.notePlace()
	if b.count%saveBeats == 0 {
		h.places.Keep(p.Account, p.place)
	}
	turn := b.count + protocol.Tick(p.entity.ID) // so that different players' turns are in different beats
	if turn%protocol.TicksPerSecond == 0 {
		tx.sendMarks(p)
		tx.followAreas(p)
	}
	if turn%pingBeats == 0 {
		p.ping(h.config.Runtime.Now())
	}
	stalled := turn%timeoutBeats == 0 && p.Feed.Stalled()
	if stalled || b.count-p.heard > timeoutBeats {
		p.Drop(NotReading)
	}
}
