package server_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"terrace.example/terrace/client"
	"terrace.example/terrace/internal/net/transport"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/server"
	"terrace.example/terrace/terrain"
)

// unharmed fails unless a bystander can still move and edit.
func (r *rig) unharmed(c *client.Client) {
	r.Helper()
	start, confirmed := time.Now(), make(chan bool, 1)
	c.Steer(protocol.Toward(0, 1, 0), func(err error) { confirmed <- err == nil })
	<-confirmed
	if time.Since(start) > 0 || c.Stats().PendingCells > 0 || c.Stats().Mismatches > 0 {
		r.Errorf("the bystander waited %v, with %+v", time.Since(start), c.Stats())
	}
	above := c.Self().Confirmed.Pos.Block()
	above.Y += 3
	r.check(edit(c, above, "glass"))
}

func TestBadMessagesGetAReasonAndHarmNobody(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		a := r.join(client.Config{Name: "a"})
		for want, frame := range map[string][]byte{
			"too large":                   make([]byte, protocol.MaxClientMessage+1),
			"malformed":                   {5, 1},
			"not belong on the control s": protocol.Encode(nil, &protocol.Chat{}),
		} {
			stream := r.raw("x", &protocol.Hello{Name: "x"})
			stream.Send(frame)
			r.refused(errors.New(next[*protocol.Goodbye](r, stream).Reason), want)
		}
		ticket := next[*protocol.Welcome](r, r.raw("y", &protocol.Hello{Name: "y"})).Ticket
		for want, first := range map[string]protocol.Message{
			"cannot be a name":      &protocol.Hello{Name: "x\ny"},
			"outside the world":     &protocol.Hello{Name: "x", Place: true, At: protocol.Vec{1 << 62}},
			"must start with Hello": &protocol.Say{},
			"not for a player with": &protocol.Attach{Ticket: ticket},
		} {
			r.refused(errors.New(next[*protocol.Goodbye](r, r.raw("x", first)).Reason), want)
		}
		r.unharmed(a)
	})
}

func TestClientThatStopsReadingIsDroppedAndNobodyNotices(t *testing.T) {
	// The counts of jobs depend on where the spawn is, and on the size of the cells under it.
	simulate(t, server.Config{Recipe: terrain.Recipe{Seed: "42", Version: 1}}, func(r *rig) {
		a := r.join(client.Config{Name: "a"})
		control := r.raw("x", &protocol.Hello{Name: "x"})
		feed := r.raw("x", &protocol.Attach{Ticket: next[*protocol.Welcome](r, control).Ticket})
		// cellsMadeFor asks for some rows of 256 cells, takes none of them, and counts the work that this causes.
		cellsMadeFor := func(firstRow, rows int32) uint64 {
			before := r.tasks("load scenery").Done
			for z := range rows {
				want := new(protocol.Want)
				for x := range int32(protocol.MaxWants) {
					want.Add = append(want.Add, terrain.CellPos{X: x, Y: -3, Z: firstRow + z})
				}
				feed.Send(protocol.Encode(nil, want))
			}
			r.pass(2 * time.Second)
			return r.tasks("load scenery").Done - before
		}
		if jobs := cellsMadeFor(0, 40); jobs == 0 || jobs > 2000 {
			t.Errorf("%d jobs ran for a client that takes none of its 10,240 cells", jobs)
		}
		if jobs := cellsMadeFor(40, 10); jobs != 0 {
			t.Errorf("%d more jobs ran with its window full", jobs)
		}
		// The bystander is still served cells that nobody has had yet.
		r.run("tp a -5000 300 -5000")
		r.pass(time.Second)
		r.unharmed(a)
		r.pass(20 * time.Second)
		r.expect("list", "a")
		if r.logged("stopped reading") != 1 || r.logged("WARN") != 0 {
			t.Errorf("the log has:\n%s", &r.log)
		}
	})
}

// flooder joins by hand, and returns a function that sends a frame on its stream or as a datagram.
func (r *rig) flooder(name string, datagrams bool) (send func(frame []byte)) {
	control := r.raw(name, &protocol.Hello{Name: name})
	if !datagrams {
		return func(frame []byte) { control.Send(frame) }
	}
	sealer, err := control.Sealer(false)
	r.check(err)
	socket := r.air.open()
	r.Cleanup(socket.close)
	line := transport.NewLine(socket, next[*protocol.Welcome](r, control).Route, sealer)
	go line.Serve(func([]byte) {})
	line.Probe()
	r.pass(0)
	return line.Send
}

// The simulated clock does not move while tasks run, so a flood shows as work and never as delay. These
// are the limits on that work, for each client.
const inputsInABeat, inputsQueued = 16, 4

func TestInputFloodGainsNothingAndDelaysNobody(t *testing.T) {
	for _, datagrams := range []bool{false, true} {
		simulateInAir(t, server.Config{}, 1, func(r *rig) {
			const beats = 100
			a, send := r.join(client.Config{Name: "a"}), r.flooder("x", datagrams)
			input := &protocol.Input{Step: 90, Reply: true}
			input.Runs = []protocol.Run{{Steps: 90, Controls: protocol.Toward(1, 0, 0)}}
			flood := func() {
				for i := range 200 {
					send(protocol.Encode(nil, input))
					if i%inputsQueued == 0 { // so that no datagram is dropped only because the queue is full
						r.pass(0)
					}
				}
				input.Step += protocol.StepsPerTick
			}
			before := r.tasks("apply input").Done
			for range beats {
				flood()
				r.pass(protocol.TickPeriod)
			}
			// The bystander sends one input in a beat, and the flood overlaps one beat more than it lasts.
			if applied := r.tasks("apply input").Done - before; applied > (beats+1)*(inputsInABeat+1) {
				t.Errorf("the lane applied %d inputs in %d beats; datagrams: %v", applied, beats, datagrams)
			}
			r.unharmed(a)
			// Five seconds of walking, and the one second's credit that everyone has.
			if x := r.Players()[1].Pos[0]; x < 20 || x > 0.5+6*4.3 {
				t.Errorf("the flooder got to %g; datagrams: %v", x, datagrams)
			}

			// While the lane is busy, this is all that can get ahead of the bystander's next key.
			r.pass(protocol.TickPeriod)
			r.Stall(time.Millisecond)
			r.pass(0)
			flood()
			want := inputsQueued
			if datagrams { // they share a task
				want = 1
			}
			if queued := r.tasks("apply input").Queued; queued != want {
				t.Errorf("%d tasks wait for the lane; datagrams: %v", queued, datagrams)
			}
		})
	}
}

func TestInputIsPromptAgainAfterTheServerWasStopped(t *testing.T) {
	for _, stop := range []time.Duration{300, 600, 700, 800, 1000, 1500, 4000, 15000} {
		simulate(t, server.Config{}, func(r *rig) {
			a := r.join(client.Config{Name: "a"})
			r.Stall(stop * time.Millisecond)
			r.pass(stop*time.Millisecond + 5*time.Second)
			r.unharmed(a)
		})
	}
}

func TestChatFloodIsRefusedUntilItSlows(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		a, sent := r.join(client.Config{Name: "a"}), 0
		for sent < 1000 && say(a, "again") == nil {
			sent++
		}
		r.pass(time.Second)
		if sent < 50 || sent > 52 || say(a, "sorry") != nil {
			t.Errorf("%d lines passed at once", sent)
		}
	})
}

func FuzzCommand(f *testing.F) {
	for _, line := range []string{
		"getblock 1 -2 3", "tp a 1e9 .5 -0", "fill 0 0 0 1 1 1 water:shallow", "time 24:00", "surface 0x1 ٣",
	} {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		simulate(t, server.Config{}, func(r *rig) {
			var out strings.Builder
			r.check(r.Console(strings.NewReader(strings.ReplaceAll(line, "\n", " ")+"\n"), &out))
			answer := out.String()
			wellFormed := strings.HasPrefix(answer, "ok") || strings.HasPrefix(answer, "error ")
			if strings.Count(answer, "\n") != 1 || !wellFormed {
				t.Errorf("%q got %q", line, answer)
			}
		})
	})
}
