package protocol

import (
	"cmp"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/land/tint"
	"terrace.example/terrace/terrain"
)

// messages is the wire format's table. A message's kind is its place here, from 1.
var messages = [...]struct {
	example Message
	way     string
}{
	{(*Hello)(nil), "client, control"},
	{(*Welcome)(nil), "server, control"},
	{(*Attach)(nil), "client, terrain"},
	{(*Goodbye)(nil), "server, control"},
	{(*Input)(nil), "client, datagram"},
	{(*State)(nil), "server, datagram"},
	{(*Snapshot)(nil), "server, datagram"},
	{(*Edit)(nil), "client, control"},
	{(*Say)(nil), "client, control"},
	{(*Answer)(nil), "server, control"},
	{(*Chat)(nil), "server, control"},
	{(*BlockChanged)(nil), "server, control"},
	{(*Clock)(nil), "server, control"},
	{(*Want)(nil), "client, terrain"},
	{(*CellData)(nil), "server, terrain"},
	{(*Rights)(nil), "server, control"},
	{(*Roster)(nil), "server, control"},
	{(*Whereabouts)(nil), "server, control"},
	{(*Act)(nil), "client, control"},
	{(*Belongings)(nil), "server, control"},
	{(*Vitals)(nil), "server, control"},
	{(*Tables)(nil), "server, control"},
	{(*Daylight)(nil), "server, terrain"},
	{(*Terms)(nil), "server, control"},
	{(*Areas)(nil), "server, control"},
	{(*Marks)(nil), "server, control"},
	{(*Ping)(nil), "both, control"},
	{(*Copy)(nil), "client, control"},
	{(*Paste)(nil), "client, control"},
	{(*Piece)(nil), "both, terrain"},
	{(*Receipt)(nil), "both, terrain"},
	{(*WriteSign)(nil), "client, control"},
	{(*ReadSigns)(nil), "client, control"},
	{(*Signs)(nil), "server, control"},
	{(*SignsChanged)(nil), "server, control"},
	{(*Journal)(nil), "server, control"},
	{(*Display)(nil), "server, control"},
	{(*Cues)(nil), "server, control"},
	{(*WantSound)(nil), "client, control"},
	{(*SoundData)(nil), "server, control"},
	{(*Form)(nil), "server, control"},
	{(*FormClosed)(nil), "server, control"},
	{(*FormAnswer)(nil), "client, control"},
}

// The limits of messages' lists and texts.
const (
	// MaxUnconfirmedSteps is how far a client may run ahead of the server's word: two seconds.
	MaxUnconfirmedSteps = 240
	// MaxWants is the most cells in each list of a Want.
	MaxWants = 256
	// MaxText is the most bytes in a text that a person writes or reads.
	MaxText = 2048
	// MaxWatchDetail is the highest detail of a watcher's view.
	MaxWatchDetail = 12
)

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

// Snapshot is the entities near a player.
type Snapshot struct {
	// Tick is the low bits of its beat: see [Clock].
	Tick uint16
	// Base is how many beats older the newest snapshot is that the client has acknowledged; zero if there is none.
	Base  uint8
	Epoch Epoch
	// Agreed is the low bits of the last step that the client is known to have predicted rightly.
	Agreed   uint16
	Entities []byte
	// State is nil unless the client needs it.
	State *State
}

func (m *Snapshot) fields(c *codec) {
	fixed(c, "tick", &m.Tick)
	fixed(c, "base", &m.Base)
	fixed(c, "epoch", &m.Epoch)
	fixed(c, "agreed", &m.Agreed)
	c.bytes("entities", &m.Entities, MaxServerMessage)
	if c.ended() || c.mode == writing && m.State == nil {
		return
	}
	hasState := true
	c.flag("has_state", &hasState)
	if !hasState {
		return
	}
	state := cmp.Or(m.State, new(State))
	state.fields(c)
	if c.mode == reading {
		m.State = state
	}
}

// RequestID pairs a request with its Answer.
type RequestID uint32

// Edit asks to place a block, or to dig by placing air.
type Edit struct {
	ID    RequestID
	At    terrain.BlockPos
	Block string
}

func (m *Edit) fields(c *codec) {
	unsigned(c, "id", &m.ID)
	blockPos(c, &m.At)
	c.text("block", &m.Block)
}

// Say is a line of chat, or a command after a slash.
type Say struct {
	ID   RequestID
	Text string
}

func (m *Say) fields(c *codec) {
	unsigned(c, "id", &m.ID)
	c.text("text", &m.Text)
}

// Answer ends a request. An Edit is answered once it is on disk.
type Answer struct {
	ID RequestID
	// Refusal is the reason, or empty if it was done.
	Refusal string
}

func (m *Answer) fields(c *codec) {
	unsigned(c, "id", &m.ID)
	c.text("refusal", &m.Refusal)
}

// Chat is a line from a player, or from the server if From is empty.
type Chat struct {
	From, Text string
	// Prefix is that of the speaker's rank. To is set if the line is private, and names whom it is for.
	Prefix, To string
}

func (m *Chat) fields(c *codec) {
	c.text("from", &m.From)
	c.text("text", &m.Text)
	if c.ended() {
		return
	}
	c.text("prefix", &m.Prefix)
	c.text("to", &m.To)
}

// Revision orders a world's edits.
type Revision uint64

// BlockChanged is an edit in a level-0 cell that the client wants. The cell is not sent again for it. Its
// block has the number that the server's [Tables] give it.
type BlockChanged struct {
	Revision Revision
	At       terrain.BlockPos
	Block    terrain.Block
}

func (m *BlockChanged) fields(c *codec) {
	unsigned(c, "revision", &m.Revision)
	blockPos(c, &m.At)
	block(c, &m.Block)
}

// Want changes the cells that a client follows, dropping first. The server sends each added cell,
// and again whenever it changes in a way that [BlockChanged] and [Daylight] have not told.
type Want struct{ Drop, Add []terrain.CellPos }

func (m *Want) fields(c *codec) {
	list(c, "drop", &m.Drop, MaxWants, cellPos)
	list(c, "add", &m.Add, MaxWants, cellPos)
}

// CellData is a cell with every edit up to a revision. Its palette has the numbers that the server's
// [Tables] give to blocks.
type CellData struct {
	Pos      terrain.CellPos
	Revision Revision
	// Sky is sent for level 0 only.
	Sky terrain.Skylight
	// Roofed is set if players have edited this cell or one above it, or if a converted world has a roof over
	// it. Its dark may then be a building's shade and not a cave's.
	Roofed bool
	Cell   terrain.Packed
	// Tints is the climates over the cell's column, which colour its grass, leaves and water. It is nil if there are
	// none, and may be if the cell has no such block.
	Tints []byte
}

func (m *CellData) fields(c *codec) {
	cellPos(c, &m.Pos)
	unsigned(c, "revision", &m.Revision)
	c.skylight("sky", &m.Sky)
	c.flag("roofed", &m.Roofed)
	list(c, "palette", &m.Cell.Palette, terrain.MaxBlocks, block)
	c.bytes("body", &m.Cell.Body, MaxServerMessage)
	if c.ended() {
		return
	}
	c.bytes("tints", &m.Tints, tint.MaxBytes)
}

// Daylight replaces those fields of a cell's last [CellData], when its blocks need not be sent again.
type Daylight struct {
	Pos    terrain.CellPos
	Sky    terrain.Skylight
	Roofed bool
}

func (m *Daylight) fields(c *codec) {
	cellPos(c, &m.Pos)
	c.skylight("sky", &m.Sky)
	c.flag("roofed", &m.Roofed)
}
