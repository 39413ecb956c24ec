package server

import (
	"terrace.example/terrace/internal/net/snapshot"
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
)

// ticking is the state of the tick loop. The lane owns it, but for the scene and the audience,
// which are the broadcast's while that is busy.
//
// The loop beats 20 times a second, and each beat ends in snapshots. A beat has one tick of the
// world at the usual rate, more or fewer at another, and none while it is paused.
type ticking struct {
	slice     runtime.Task
	beat      protocol.Tick  // how many have ended
	clock     protocol.Clock // as of its last change
	owed      int            // beats that are due and have not ended
	started   runtime.Time
	scene     snapshot.Scene
	audience  []*session
	broadcast *snapshot.Broadcast
	load      load
	pace      pace
}

func (s *Server) startTicking() {
	t := &s.ticking
	s.retime()
	t.slice = runtime.Task{Name: "tick", Tier: tierWorld, Lane: s.lane, Run: s.slice}
	t.broadcast = snapshot.NewBroadcast(s.rt, s.sendSnapshot, s.gauges.ticked)
	s.rt.Every(protocol.TickPeriod, runtime.Task{Name: "tick", Tier: tierWorld, Lane: s.lane, Run: s.tick})
}

func (s *Server) retime() {
	t := &s.ticking
	t.clock = s.world.Clock()
	t.clock.Beat = t.beat
	s.tellAll(&t.clock)
	s.saver.keepTime(t.clock.DayTick)
	s.gauges.setWorld(s.world)
}

// maxOwed bounds how far beats may fall behind and still be made up.
const maxOwed = 10

func (s *Server) tick(turn *runtime.Turn) {
	t := &s.ticking
	t.owed = min(t.owed+1, maxOwed)
	if t.owed == 1 {
		t.started = s.rt.Now()
		s.slice(turn)
	}
}

func (s *Server) slice(*runtime.Turn) {
	t := &s.ticking
	due := t.clock.TickAt(t.beat + 1)
	if s.world.Tick() < due {
		s.apply(sim.Slice{})
	}
	if s.world.Tick() >= due {
		s.endBeat()
		t.owed--
		if t.owed == 0 {
			return
		}
		t.started = s.rt.Now()
	}
	t.slice.Deadline = t.started.Add(protocol.TickPeriod)
	s.rt.Submit(t.slice)
}

func (s *Server) endBeat() {
	t := &s.ticking
	t.beat++
	s.flushChanges()
	for _, p := range s.sessions {
		p.inputs.Store(0)
		p.notePlace()
		if t.beat%saveBeats == 0 {
			s.saver.keep(p.account, p.place)
			s.saver.soon()
		}
		if t.beat-p.heard > timeoutBeats || (t.beat+protocol.Tick(p.entity.ID))%timeoutBeats == 0 && p.feed.stalled() {
			p.drop(notReading)
		}
	}
	s.tendSetting()
	if t.beat%rosterBeats == 0 {
		s.updateRosters()
	}
	s.saver.keepTime(s.world.Clock().DayTick)
	s.gauges.setPlayers(s.sessions)
	s.gauges.setWorld(s.world)
	if t.load.admits(t.beat, strain{t.broadcast.Busy(), t.owed > 1, s.gauges.lastTick()}, s.log) && t.pace.allows(s.rt.Now()) {
		s.publish()
	}
}

// publish copies the tick into the scene, for snapshots to read outside the lane.
func (s *Server) publish() {
	t := &s.ticking
	t.scene.Begin(t.beat)
	clear(t.audience)
	t.audience = t.audience[:0]
	for _, e := range s.world.Entities() {
		if !e.Hidden {
			t.scene.Add(snapshot.Entity{ID: e.ID, Kind: e.Kind, Name: e.Name, Body: e.Shown(), Look: e.Look, Appearance: s.world.Appearance(e)})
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

func (s *Server) sendSnapshot(encoder *snapshot.Encoder, viewer int) {
	p := s.ticking.audience[viewer]
	encoder.Encode(&s.ticking.scene, &p.viewer, &p.snapshot)
	p.frame = protocol.Encode(p.frame[:0], &p.snapshot)
	p.sendLossy(p.frame)
}
