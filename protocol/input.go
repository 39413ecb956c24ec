package protocol

// Epoch counts the times that the server has moved a player by itself. Input from an earlier
// epoch is ignored.
type Epoch uint8

// Run is some steps with the same controls.
type Run struct {
	Steps    uint8
	Controls Controls
}

// Input is every step that the server has not yet confirmed.
type Input struct {
	Epoch Epoch
	// Step is the count after the last run.
	Step Step
	Runs []Run
	// Check is that of the body that the client predicts at Step.
	Check uint32
	Look  Look
	// Reply asks for a State at once.
	Reply bool
	// Ack is the newest snapshot that the client has, or zero.
	Ack Tick
	// Earlier has a bit for each of the 32 snapshots before that which the client took in, the newest lowest.
	Earlier uint32
}

func (m *Input) fields(c *codec) {
	fixed(c, "epoch", &m.Epoch)
	unsigned(c, "step", &m.Step)
	list(c, "runs", &m.Runs, MaxUnconfirmedSteps, func(c *codec, r *Run) {
		fixed(c, "steps", &r.Steps)
		fixed(c, "x", &r.Controls.X)
		fixed(c, "z", &r.Controls.Z)
		fixed(c, "buttons", &r.Controls.Buttons)
	})
	fixed(c, "check", &m.Check)
	m.Look.fields(c)
	c.flag("reply", &m.Reply)
	unsigned(c, "ack", &m.Ack)
	if c.ended() {
		return
	}
	fixed(c, "earlier", &m.Earlier)
}

// State is a player's own body. It is sent alone when asked for and when the server moves the player, and
// in each [Snapshot] while the client has it wrong, is hurried, has ground missing or has a push to take.
type State struct {
	Epoch Epoch
	Step  Step
	Body  Body
	// Hurried asks the client to hold its clock back by a step, as it is running ahead.
	Hurried bool
	// Missing is the cells that the body is about to meet, and that the server has not loaded yet.
	Missing Neighbours
	// Push, unless it is zero, is the velocity of a blow. It acts at the first step after Step that has [Pushed].
	Push Vec
}

func (m *State) fields(c *codec) {
	fixed(c, "epoch", &m.Epoch)
	unsigned(c, "step", &m.Step)
	m.Body.fields(c)
	c.flag("hurried", &m.Hurried)
	if c.ended() {
		return
	}
	unsigned(c, "missing", &m.Missing)
	if c.ended() || c.mode == writing && m.Push == (Vec{}) {
		return
	}
	m.Push.fields(c, "push")
}
