package protocol

// The limits of the lists in this file's messages.
const (
	// MaxCommands is the most commands that a client is told of.
	MaxCommands = 256
	// MaxRoster is the most names in each list of a Roster.
	MaxRoster = 256
	// MaxAddresses is the most places at which a world may be sought.
	MaxAddresses = 8
	// maxLocatable is the most kinds of landmark and biome that a client is told of.
	maxLocatable = 256
)

// Clock ties the world's time to the beats, of which there are always [TicksPerSecond] a second and
// by which snapshots are numbered. It holds from Beat until the next Clock.
type Clock struct {
	Beat, Tick Tick
	// DayTick is the time of day, below [DayTicks].
	DayTick Tick
	// Rate is how many ticks pass in a second, unless the world is paused.
	Rate   uint16
	Paused bool
}

// MaxRate is the highest rate of a [Clock]; the lowest is 1.
const MaxRate = 200

// TickAt returns how many ticks have ended by a beat.
func (m *Clock) TickAt(beat Tick) Tick {
	if m.Paused || beat < m.Beat {
		return m.Tick
	}
	return m.Tick + (beat-m.Beat)*Tick(m.Rate)/TicksPerSecond
}

func (m *Clock) fields(c *codec) {
	unsigned(c, "beat", &m.Beat)
	unsigned(c, "tick", &m.Tick)
	unsigned(c, "day_tick", &m.DayTick)
	unsigned(c, "rate", &m.Rate)
	if c.mode == reading && (m.Rate < 1 || m.Rate > MaxRate) {
		c.fail("rate")
	}
	c.flag("paused", &m.Paused)
}

// Rights is what a player may do.
type Rights struct {
	Privileges Privileges
	// Commands is the usage of each that it may type after a slash.
	Commands []string
}

func (m *Rights) fields(c *codec) {
	fixed(c, "privileges", &m.Privileges)
	texts(c, "commands", &m.Commands, MaxCommands)
}

// Roster changes the list of those who are online, removing first.
type Roster struct{ Left, Joined []string }

func (m *Roster) fields(c *codec) {
	texts(c, "left", &m.Left, MaxRoster)
	texts(c, "joined", &m.Joined, MaxRoster)
}

// Whereabouts tells a client where to rejoin if its connection ends.
type Whereabouts struct {
	// Elsewhere is set if that is another world, so that the address in use is not to be tried.
	Elsewhere bool
	// An address with no host is on the host that is in use.
	Addresses []string
	// Key is the public key of the server there, if it is elsewhere.
	Key []byte
}

func (m *Whereabouts) fields(c *codec) {
	c.flag("elsewhere", &m.Elsewhere)
	texts(c, "addresses", &m.Addresses, MaxAddresses)
	c.bytes("key", &m.Key, MaxText)
}

func texts(c *codec, name string, v *[]string, limit int) {
	list(c, name, v, limit, func(c *codec, text *string) { c.text("text", text) })
}
