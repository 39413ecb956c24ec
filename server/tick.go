package server

import (
	"terrace.example/terrace/internal/replica"
	"terrace.example/terrace/internal/sim"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/runtime"
)

const (
	// saveTicks is how often players' places are saved: a crash costs a few seconds' walk.
	saveTicks = 5 * protocol.TicksPerSecond
	// timeoutTicks is how long a client may take nothing that it is sent. It is counted in ticks,
	// so that stopping the server's process drops nobody.
	timeoutTicks = 20 * protocol.TicksPerSecond
)

// ticking is the state of the tick loop. The lane owns it, but for the scene and the audience,
// which are the broadcast's while that is busy.
type ticking struct {
	slice     runtime.Task
	owed      int // ticks that are due and have not ended
	started   runtime.Time
	scene     replica.Scene
	audience  []*session
	broadcast *replica.Broadcast
	load      load
	pace      pace
}

func (s *Server) startTicking() {
	t := &s.ticking
	t.slice = runtime.Task{Name: "tick", Tier: tierWorld, Lane: s.lane, Run: s.slice}
	t.broadcast = replica.NewBroadcast(s.rt, s.sendSnapshot, s.gauges.ticked)
	s.rt.Every(protocol.TickPeriod, runtime.Task{Name: "tick", Tier: tierWorld, Lane: s.lane, Run: s.tick})
}

// maxOwed bounds how far ticks may fall behind and still be made up.
const maxOwed = 10

func (s *Server) tick(turn *runtime.Turn) {
	t := &s.ticking
	if t.owed = min(t.owed+1, maxOwed); t.owed == 1 {
		t.started = s.rt.Now()
		s.slice(turn)
	}
}

func (s *Server) slice(*runtime.Turn) {
	t, before := &s.ticking, s.world.Tick()
	if s.apply(sim.Slice{}); s.world.Tick() != before {
		s.endTick()
		if t.owed--; t.owed == 0 {
			return
		}
		t.started = s.rt.Now()
	}
	t.slice.Deadline = t.started.Add(protocol.TickPeriod)
	s.rt.Submit(t.slice)
}

func (s *Server) endTick() {
	t, tick := &s.ticking, s.world.Tick()
	for _, p := range s.sessions {
		p.inputs.Store(0)
		p.notePlace()
		if tick%saveTicks == 0 {
			s.saver.keep(p.account, p.place)
			s.saver.soon()
		}
		if tick-p.heard > timeoutTicks || (tick+protocol.Tick(p.entity.ID))%timeoutTicks == 0 && p.feed.stalled() {
			p.drop(notReading)
		}
	}
	s.saver.keepTime(tick + s.dayOffset)
	s.gauges.setPlayers(s.sessions)
	s.gauges.setWorld(tick, s.world.CellsLoaded(), len(s.world.Entities()))
	if t.load.admits(tick, strain{t.broadcast.Busy(), t.owed > 1, s.gauges.lastTick()}, s.log) && t.pace.allows(s.rt.Now()) {
		s.publish()
	}
}

// publish copies the tick into the scene, for snapshots to read outside the lane.
func (s *Server) publish() {
	t := &s.ticking
	t.scene.Begin(s.world.Tick())
	clear(t.audience)
	t.audience = t.audience[:0]
	for _, e := range s.world.Entities() {
		if !e.Hidden {
			t.scene.Add(replica.Entity{ID: e.ID, Kind: e.Kind, Name: e.Name, Body: e.Shown(), Look: e.Look})
		}
		if e.Player != nil {
			p := s.sessions[e.ID]
			p.viewer.Pos, p.viewer.Ack = e.Body.Pos, p.ack
			p.snapshot.Epoch, p.snapshot.Agreed = e.Player.Epoch, uint16(e.Player.Agreed)
			t.audience = append(t.audience, p)
			t.broadcast.Add(&p.viewer)
		}
	}
	t.scene.End()
	t.broadcast.Start(t.started)
}

func (s *Server) sendSnapshot(encoder *replica.Encoder, viewer int) {
	p := s.ticking.audience[viewer]
	encoder.Encode(&s.ticking.scene, &p.viewer, &p.snapshot)
	p.frame = protocol.Encode(p.frame[:0], &p.snapshot)
	p.sendLossy(p.frame)
}
