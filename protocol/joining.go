package protocol

import "terrace.example/terrace/game"

// Hello opens the control stream.
type Hello struct {
	Name string
	// Place asks to start in flight at At.
	Place bool
	At    Vec
	// BuiltIn is the digest of the tables that the client was built with, or zero. A server that was
	// built with the same leaves them out of its [Tables].
	BuiltIn uint64
	// Prose asks for commands to be answered in sentences, a line at a time, and not as scripts read them.
	Prose bool
	// Watch asks to look at the world without joining it. Name, Place, At and Prose are then ignored.
	Watch bool
}

func (m *Hello) fields(c *codec) {
	c.text("name", &m.Name)
	c.flag("place", &m.Place)
	m.At.fields(c, "at")
	if c.ended() {
		return
	}
	fixed(c, "built_in", &m.BuiltIn)
	if c.ended() {
		return
	}
	c.flag("prose", &m.Prose)
	if c.ended() {
		return
	}
	c.flag("watch", &m.Watch)
}

// Welcome lets a client in. It follows the last of the [Tables].
type Welcome struct {
	ID EntityID
	// Ticket attaches the terrain stream.
	Ticket uint64
	// Route goes in front of the client's datagrams. Zero means that the server takes none.
	Route uint32
	// Beat is that of the last snapshots.
	Beat       Tick
	Clock      Clock
	Mode       game.Mode
	Privileges Privileges
	Body       Body
	Look       Look
	MOTD       string
	// Additions is what the world's mods add. [Tables] holds the same, so it is sent here only to a client
	// whose Hello has no digest.
	Additions game.Additions
	// MaxView is the farthest that the player may see, in metres, and MaxFlySpeed the fastest that it may
	// fly, in metres a second. Zero means no limit but the game's.
	MaxView, MaxFlySpeed uint32
	// SeaLevel is the y of the sea's surface.
	SeaLevel int32
	// LeastLight is the level of light that the world is drawn with where no other reaches, as under a roof that
	// covers all of it.
	LeastLight uint8
	// Locatable is the kinds that the command locate takes in this world.
	Locatable []string
}

func (m *Welcome) fields(c *codec) {
	unsigned(c, "id", &m.ID)
	fixed(c, "ticket", &m.Ticket)
	fixed(c, "route", &m.Route)
	unsigned(c, "last_beat", &m.Beat)
	m.Clock.fields(c)
	fixed(c, "mode", &m.Mode)
	fixed(c, "privileges", &m.Privileges)
	m.Body.fields(c)
	m.Look.fields(c)
	c.text("motd", &m.MOTD)
	additions(c, &m.Additions)
	if c.ended() {
		return
	}
	unsigned(c, "max_view", &m.MaxView)
	unsigned(c, "max_fly_speed", &m.MaxFlySpeed)
	if c.ended() {
		return
	}
	signed(c, "sea_level", &m.SeaLevel)
	fixed(c, "least_light", &m.LeastLight)
	if c.ended() {
		return
	}
	texts(c, "locatable", &m.Locatable, maxLocatable)
}

// Attach opens the terrain stream, under the same key as the control stream.
type Attach struct{ Ticket uint64 }

func (m *Attach) fields(c *codec) { fixed(c, "ticket", &m.Ticket) }

// Goodbye refuses or drops a client.
type Goodbye struct {
	Reason string
	// Rejoin is set if trying again, by the latest Whereabouts, is likely to work.
	Rejoin bool
}

func (m *Goodbye) fields(c *codec) {
	c.text("reason", &m.Reason)
	c.flag("rejoin", &m.Rejoin)
}
