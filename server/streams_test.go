package server_test

import (
	"testing"
	"time"

	"terrace.example/terrace/client"
	"terrace.example/terrace/internal/net/transport"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/server"
)

// The first client's streams, in the order in which it dials them.
const controlStream, terrainStream = 0, 1

func TestEditThatArrivesAfterANewerCellIsIgnored(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		a := r.join(client.Config{Name: "a"})
		r.pipes[controlStream].hold(time.Second)
		r.run("setblock 3 0 3 brick", "fill 3 0 3 4 0 4 glass")
		r.pass(time.Second / 2)
		r.sees(a, at(3, 0, 3), "glass") // the cell has overtaken the edit
		r.pass(2 * time.Second)
		r.sees(a, at(3, 0, 3), "glass")
	})
}

func TestCellThatArrivesAfterANewerEditIsGivenThatEdit(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		a := r.join(client.Config{Name: "a"})
		r.pipes[terrainStream].hold(2 * time.Second)
		r.run("fill 3 0 3 4 0 4 glass")
		r.pass(time.Second)
		r.sees(a, at(4, 0, 4), "air")
		r.check(edit(a, at(2, 0, 0), "brick"))
		// The old copy has been read already. This holds back the next, which would make up for a lost edit.
		r.pipes[terrainStream].hold(5 * time.Second)
		r.pass(2 * time.Second)
		r.sees(a, at(4, 0, 4), "glass")
		r.sees(a, at(2, 0, 0), "brick")
	})
}

func TestInputTakesTheStreamWhileDatagramsAreLostAndThenGoesBack(t *testing.T) {
	simulateInAir(t, server.Config{}, 1, func(r *rig) {
		a, b := r.join(client.Config{Name: "a"}), r.join(client.Config{Name: "b"})
		a.Steer(protocol.Toward(1, 0, 0), nil)
		for _, loss := range []float64{0, 1, 0} {
			r.air.set(weather{loss: loss})
			r.pass(5 * time.Second)
			from := b.Entities(nil)[0].Pos[0]
			r.pass(time.Second)
			if walked := b.Entities(nil)[0].Pos[0] - from; walked < 3 || a.Stats().Datagrams != (loss == 0) {
				t.Errorf("with a loss of %g, b saw a walk %g m in a second; a has %+v", loss, walked, a.Stats())
			}
		}
	})
}

func TestPlayerComesThroughALaterListenerAndTheirPathIsLoggedOnce(t *testing.T) {
	simulateInAir(t, server.Config{}, 1, func(r *rig) {
		r.listener = newListener()
		r.origin = transport.Via{Broker: transport.Forwarded}
		r.Serve(r.listener)
		r.join(client.Config{Name: "a"})
		r.pass(10 * time.Second)
		if r.logged(`event=path name=a path="forwarded UDP"`) != 1 {
			t.Errorf("the log has:\n%s", &r.log)
		}
		r.check(r.Close())
		_, err := r.try(client.Config{Name: "b"})
		r.refused(err, "closed")
	})
}
