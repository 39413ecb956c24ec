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
	// maxCollected bounds one collection, so that a flood cannot starve the tick.
	maxCollected = 2048
	// More than floodJunk datagrams that are nobody's input could soon crowd players' own out of the socket.
	// It is then emptied every floodPeriod, for floodTime.
	floodJunk              = 32
	floodPeriod, floodTime = time.Millisecond, 2 * time.Second
)

// receiveDatagram never blocks: a datagram that is past a limit is lost, as any may be.
func (c *connection) receiveDatagram(payload []byte) {
	allowed := c.session.CountInput(c.gate.config.Runtime.Now())
	if !allowed {
		return
	}
	message, _ := protocol.Decode(payload)
	if input, ok := message.(*protocol.Input); ok {
		c.gate.inputs.Add(1)
		c.gate.config.Host.QueueInput(c.session, input)
	}
}

// collector reads the routine datagrams now and then, until its gate closes. One task at a time uses it.
type collector struct {
	gate *Gate
	// floodEnds is until when a flood is taken to go on.
	floodEnds runtime.Time
}

// later has the next collection made.
func (c *collector) later() {
	g := c.gate
	rt := g.config.Runtime
	now := rt.Now()
	period := protocol.TickPeriod / time.Duration(1+g.hub.Routes()/collectPlayers)
	if now < c.floodEnds {
		period = min(period, floodPeriod)
	}
	sinceLast := now.Add(collectLead).Sub(g.config.Host.FirstBeat()) % protocol.TickPeriod % period
	start := now.Add(period - sinceLast)
	rt.Submit(runtime.Task{
		Name: "collect input", NotBefore: start, Deadline: start.Add(protocol.TickPeriod), Run: c.collect,
	})
}

func (c *collector) collect(*runtime.Turn) {
	g := c.gate
	if g.ctx.Err() != nil {
		return
	}
	all, before := 0, g.inputs.Load()
	for more := true; more && all < maxCollected; {
		var read int
		read, more = g.hub.Collect()
		all += max(read, 1)
	}
	if junk := all - int(g.inputs.Load()-before); junk > floodJunk {
		c.floodEnds = g.config.Runtime.After(floodTime)
	}
	c.later()
}
