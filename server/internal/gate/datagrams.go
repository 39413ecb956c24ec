package gate

import (
	"time"

	"terrace.example/terrace/protocol"
	"terrace.example/terrace/runtime"
)

const (
	// Routine input is collected collectLead before each beat, in time for its snapshots.
	collectLead = 2 * time.Millisecond
	// It is collected as many times more as keeps to collectPlayers' datagrams at a time, which is well
	// within what a stock Linux socket holds.
	collectPlayers = 320
)

// receiveDatagram never blocks: a datagram that is past a limit is lost, as any may be.
func (c *connection) receiveDatagram(payload []byte) {
	allowed := c.session.CountInput(c.gate.config.Runtime.Now())
	if !allowed {
		return
	}
	message, _ := protocol.Decode(payload)
	if input, ok := message.(*protocol.Input); ok {
		c.gate.config.Host.QueueInput(c.session, input)
	}
}

// collectLater has the routine datagrams read after a pause, and so on until the gate closes.
func (g *Gate) collectLater() {
	rt := g.config.Runtime
	period := protocol.TickPeriod / time.Duration(1+g.hub.Routes()/collectPlayers)
	now := rt.Now()
	sinceLast := now.Add(collectLead).Sub(g.config.Host.FirstBeat()) % protocol.TickPeriod % period
	start := now.Add(period - sinceLast)
	rt.Submit(runtime.Task{
		Name: "collect input", NotBefore: start, Deadline: start.Add(protocol.TickPeriod), Run: g.collect,
	})
}

// maxBatches bounds one collection, so that a flood of strangers' datagrams cannot starve the tick.
const maxBatches = 32

func (g *Gate) collect(*runtime.Turn) {
	if g.ctx.Err() != nil {
		return
	}
	more := true
	for batches := 0; more && batches < maxBatches; batches++ {
		more = g.hub.Collect()
	}
	g.collectLater()
}
