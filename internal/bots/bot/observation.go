package bot

import (
	"encoding/json"
	"slices"

	"terrace.example/terrace/client"
	"terrace.example/terrace/game"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// Observation is what a bot's client knows.
type Observation struct {
	Tick         protocol.Tick `json:"tick"`
	Self         Self          `json:"self" jsonschema:"What the server last confirmed of the bot's player."`
	Entities     []Entity      `json:"entities" jsonschema:"The players, creatures and drops that are near."`
	Events       []Event       `json:"events" jsonschema:"All since the last observation."`
	PendingCells int           `json:"pending_cells" jsonschema:"Cells that are wanted and have not arrived."`
	BytesIn      int64         `json:"bytes_in"`
	Mismatches   int           `json:"mismatches" jsonschema:"Predictions that the server contradicted, teleports aside."`
	Transport    string        `json:"transport" jsonschema:"How input and snapshots travel: udp or tls."`
	Path         string        `json:"path" jsonschema:"direct, relayed or forwarded, and then UDP or TLS."`
	Mode         string        `json:"mode" jsonschema:"creative or survival."`
	Paused       bool          `json:"paused,omitempty"`
	Rejoining    bool          `json:"rejoining,omitempty" jsonschema:"The connection is lost, and is being sought again."`
	Open         int           `json:"open_commands,omitempty" jsonschema:"Commands that are not yet done or rejected."`
}

// Self is the bot's player.
type Self struct {
	ID        protocol.EntityID `json:"id"`
	Pos       [3]float64        `json:"pos" jsonschema:"The middle of its feet, in metres."`
	OnGround  bool              `json:"on_ground"`
	Health    uint8             `json:"health" jsonschema:"Up to 20. At 0 it must respawn."`
	Food      uint8             `json:"food" jsonschema:"Up to 20."`
	Air       uint8             `json:"air" jsonschema:"Seconds of breath."`
	It        bool              `json:"it,omitempty" jsonschema:"It has been tagged."`
	Held      game.Slot         `json:"held" jsonschema:"The slot that is in its hand."`
	Inventory []Stack           `json:"inventory" jsonschema:"Slots 0 to 8 are the hotbar, 9 to 35 the rest, and 36 to 62 an open chest."`
}

// Stack is a slot that is not empty.
type Stack struct {
	Slot int `json:"slot"`
	game.Stack
}

// Entity is another player, a creature or a drop.
type Entity struct {
	ID   protocol.EntityID `json:"id"`
	Kind string            `json:"kind" jsonschema:"player, mob, sheep, pig, prowler or drop."`
	Name string            `json:"name,omitempty"`
	Pos  [3]float64        `json:"pos"`
	Item string            `json:"item,omitempty" jsonschema:"What a player holds, or a drop is."`
	It   bool              `json:"it,omitempty"`
}

// Event is an answer, or a line of chat.
type Event struct {
	Type   string          `json:"type" jsonschema:"done or rejected for a command; chat for a player's line; notice for the server's."`
	ID     json.RawMessage `json:"id,omitempty"`
	Reason string          `json:"reason,omitempty"`
	From   string          `json:"from,omitempty"`
	Text   string          `json:"text,omitempty"`
	Block  string          `json:"block,omitempty"`
	State  string          `json:"state,omitempty" jsonschema:"A block's, such as a door's facing, unless it is the usual one."`
	LOD    *terrain.LOD    `json:"lod,omitempty"`
}

func observe(c *client.Client) Observation {
	self, stats, g := c.Self(), c.Stats(), c.Game()
	o := Observation{
		Tick: stats.Tick, PendingCells: stats.PendingCells, BytesIn: stats.BytesIn, Mismatches: stats.Mismatches, Entities: []Entity{},
		Transport: "tls", Path: stats.Path, Mode: g.Mode.String(), Paused: c.Paused(), Rejoining: c.Rejoining() != nil,
		Self: Self{self.ID, self.Confirmed.Pos.Metres(), self.Confirmed.Stance&protocol.OnGround != 0, g.Health, g.Food, g.Air, g.It, g.Held, []Stack{}},
	}
	if stats.Datagrams {
		o.Transport = "udp"
	}
	for slot, stack := range slices.Concat(g.Inventory[:], g.Chest[:]) {
		if stack.Count > 0 {
			o.Self.Inventory = append(o.Self.Inventory, Stack{slot, stack})
		}
	}
	for _, e := range c.Entities(nil) {
		o.Entities = append(o.Entities, Entity{e.ID, e.Creature.Name, e.Name, e.Pos, e.Item, e.Appearance&protocol.It != 0})
	}
	return o
}
