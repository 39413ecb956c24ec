package server_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"terrace.example/terrace/client"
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
	simulate(t, hills, func(r *rig) {
		a := r.join(client.Config{Name: "a"})
		control := r.raw("x", &protocol.Hello{Name: "x"})
		feed := r.raw("x", &protocol.Attach{Ticket: next[*protocol.Welcome](r, control).Ticket})
		for z := range int32(40) {
			want := new(protocol.Want)
			for x := range int32(protocol.MaxWants) {
				want.Add = append(want.Add, terrain.CellPos{X: x, Y: -3, Z: z})
			}
			feed.Send(protocol.Encode(nil, want))
		}
		r.pass(5 * time.Second)
		r.unharmed(a)
		for _, task := range r.config.Runtime.Stats().Tasks {
			if task.Name == "load scenery" && task.Done > 2000 {
				t.Errorf("%d jobs ran for a client that takes none of its 10,240 cells", task.Done)
			}
		}
		r.pass(20 * time.Second)
		r.expect("list", "a")
		if r.logged("stopped reading") != 1 || r.logged("WARN") != 0 {
			t.Errorf("the log has:\n%s", &r.log)
		}
	})
}

func TestInputFloodGainsNothingAndDelaysNobody(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		a := r.join(client.Config{Name: "a"})
		control := r.raw("x", &protocol.Hello{Name: "x"})
		state := &protocol.State{}
		for range 100 {
			for range 200 {
				control.Send(protocol.Encode(nil, &protocol.Input{Step: state.Step + 90, Reply: true, Runs: []protocol.Run{{Steps: 90, Controls: protocol.Toward(1, 0, 0)}}}))
			}
			r.pass(protocol.TickPeriod)
			state.Step += protocol.StepsPerTick
		}
		r.unharmed(a)
		// Five seconds of walking, and the one second's credit that everyone has.
		if x := r.Players()[1].Pos[0]; x < 20 || x > 0.5+6*4.3 {
			t.Errorf("the flooder got to %g", x)
		}
	})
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
	for _, line := range []string{"getblock 1 -2 3", "tp a 1e9 .5 -0", "fill 0 0 0 1 1 1 water:shallow", "time 24:00", "surface 0x1 ٣"} {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		simulate(t, server.Config{}, func(r *rig) {
			var out strings.Builder
			r.check(r.Console(strings.NewReader(strings.ReplaceAll(line, "\n", " ")+"\n"), &out))
			if answer := out.String(); strings.Count(answer, "\n") != 1 || !strings.HasPrefix(answer, "ok") && !strings.HasPrefix(answer, "error ") {
				t.Errorf("%q got %q", line, answer)
			}
		})
	})
}
