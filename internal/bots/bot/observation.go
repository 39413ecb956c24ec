package bot

import (
	"encoding/json"
	"fmt"
	"slices"

	"terrace.example/terrace/client"
	"terrace.example/terrace/game"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// Observation is what a bot's client knows. The schema describes its fields, and those of its parts.
type Observation struct {
	Tick         protocol.Tick `json:"tick"`
	Self         Self          `json:"self"`
	Entities     []Entity      `json:"entities"`
	Friends      []Friend      `json:"friends,omitempty"`
	Events       []Event       `json:"events"`
	PendingCells int           `json:"pending_cells"`
	BytesIn      int64         `json:"bytes_in"`
	Mismatches   int           `json:"mismatches"`
	Transport    string        `json:"transport"`
	Path         string        `json:"path"`
	Mode         string        `json:"mode"`
	Time         string        `json:"time"`
	TimeOfDay    float64       `json:"time_of_day"`
	Paused       bool          `json:"paused,omitempty"`
	Rejoining    bool          `json:"rejoining,omitempty"`
	Open         int           `json:"open_commands,omitempty"`
	Display
}

// Self is the bot's player.
type Self struct {
	ID        protocol.EntityID `json:"id"`
	Pos       [3]float64        `json:"pos"`
	OnGround  bool              `json:"on_ground"`
	Health    uint8             `json:"health"`
	Food      uint8             `json:"food"`
	Air       uint8             `json:"air"`
	It        bool              `json:"it,omitempty"`
	Is        []string          `json:"is,omitempty"`
	Held      game.Slot         `json:"held"`
	Inventory []Stack           `json:"inventory"`
}

// Stack is a slot that is not empty.
type Stack struct {
	Slot int `json:"slot"`
	game.Stack
}

// Entity is another player, a creature or a drop.
type Entity struct {
	ID     protocol.EntityID `json:"id"`
	Kind   string            `json:"kind"`
	Name   string            `json:"name,omitempty"`
	Pos    [3]float64        `json:"pos"`
	Item   string            `json:"item,omitempty"`
	It     bool              `json:"it,omitempty"`
	Is     []string          `json:"is,omitempty"`
	Health int               `json:"health,omitempty"`
}

// Friend is a player whose place the bot is told at any distance.
type Friend struct {
	Name string     `json:"name"`
	Pos  [3]float64 `json:"pos"`
}

// Event is an answer, a line of chat, a sound, or news of a form.
type Event struct {
	Type    string          `json:"type"`
	ID      json.RawMessage `json:"id,omitempty"`
	Reason  string          `json:"reason,omitempty"`
	From    string          `json:"from,omitempty"`
	Text    string          `json:"text,omitempty"`
	Private bool            `json:"private,omitempty"`
	Block   string          `json:"block,omitempty"`
	State   string          `json:"state,omitempty"`
	LOD     *terrain.LOD    `json:"lod,omitempty"`
	Found   [][3]int32      `json:"found,omitzero"`
	Front   string          `json:"front,omitempty"`
	Back    string          `json:"back,omitempty"`
	Journal *Journal        `json:"journal,omitempty"`
	Sound   *HeardSound     `json:"sound,omitempty"`
	Form    protocol.FormID `json:"form,omitempty"`
	Title   string          `json:"title,omitempty"`
	Fields  []Field         `json:"fields,omitzero"`
}

// guises has the word for each flag.
var guises = []struct {
	flag protocol.Guise
	word string
}{
	{protocol.Gliding, "gliding"}, {protocol.Boating, "boating"}, {protocol.Sleeping, "sleeping"},
	{protocol.Guarding, "guarding"}, {protocol.Young, "young"}, {protocol.Shorn, "shorn"}, {protocol.Fond, "fond"},
	{protocol.Winding, "winding"},
}

func wordsFor(guise protocol.Guise) (words []string) {
	for _, g := range guises {
		if guise&g.flag != 0 {
			words = append(words, g.word)
		}
	}
	return words
}

// ownGuise returns what the player knows of their own.
func ownGuise(body *protocol.Body, vitals *protocol.Vitals) protocol.Guise {
	if vitals.Asleep {
		return protocol.Sleeping
	}
	return body.Ride.Guise()
}

func observe(c *client.Client) Observation {
	self, stats, g := c.Self(), c.Stats(), c.Game()
	o := Observation{
		Tick: stats.Tick, Mode: g.Mode.String(), Entities: []Entity{},
		PendingCells: stats.PendingCells, BytesIn: stats.BytesIn, Mismatches: stats.Mismatches,
		Transport: "tls", Path: stats.Path, Paused: c.Paused(), Rejoining: c.Rejoining() != nil,
		Self: Self{
			ID: self.ID, Pos: self.Confirmed.Pos.Metres(), OnGround: self.Confirmed.Stance&protocol.OnGround != 0,
			Health: g.Health, Food: g.Food, Air: g.Air, It: g.It, Held: g.Held, Inventory: []Stack{},
			Is: wordsFor(ownGuise(&self.Confirmed, &g.Vitals)),
		},
	}
	o.Display = displayOf(c.Display())
	o.TimeOfDay = c.TimeOfDay()
	minutes := int(o.TimeOfDay * 24 * 60)
	o.Time = fmt.Sprintf("%02d:%02d", minutes/60, minutes%60)
	if stats.Datagrams {
		o.Transport = "udp"
	}
	for slot, stack := range slices.Concat(g.Inventory[:], g.Chest[:], g.Outfit[:]) {
		if stack.Count > 0 {
			stack.Item = g.Catalogue.ShortName(stack.Item)
			o.Self.Inventory = append(o.Self.Inventory, Stack{slot, stack})
		}
	}
	for _, mark := range c.Friends() {
		o.Friends = append(o.Friends, Friend{mark.Name, mark.Pos.Metres()})
	}
	for _, e := range c.Entities(nil) {
		o.Entities = append(o.Entities, Entity{
			ID: e.ID, Kind: e.Creature.Name, Name: e.Name, Pos: e.Pos, Item: g.Catalogue.ShortName(e.Item),
			It: e.Appearance&protocol.It != 0, Is: wordsFor(e.Guise), Health: e.Health,
		})
	}
	return o
}
