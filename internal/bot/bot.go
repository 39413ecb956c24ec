// Package bot lets programs play: a [Bot] speaks JSON lines, and a [Pilot] roams by itself.
//
//	b := bot.New(config.Name)
//	config.OnChat = b.Hear
//	c, err := client.Join(ctx, config)
//	err = b.Serve(ctx, rt, c, os.Stdin, os.Stdout)
package bot

import (
	"context"
	"encoding/json"
	"io"
	"sync"

	"terrace.example/terrace/client"
	"terrace.example/terrace/internal/lines"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

// Observation is a line that a bot writes.
type Observation struct {
	Tick         protocol.Tick `json:"tick"`
	Self         Self          `json:"self"`
	Entities     []Entity      `json:"entities"`
	Events       []Event       `json:"events"`
	PendingCells int           `json:"pending_cells"`
	BytesIn      int64         `json:"bytes_in"`
	Mismatches   int           `json:"mismatches"`
	// Transport is how input and snapshots travel: "udp" or "tls".
	Transport string `json:"transport"`
}

// Self is what the server last confirmed of the bot's player.
type Self struct {
	ID       protocol.EntityID `json:"id"`
	Pos      [3]float64        `json:"pos"`
	OnGround bool              `json:"on_ground"`
}

// Entity is another player, or a mob.
type Entity struct {
	ID   protocol.EntityID `json:"id"`
	Kind string            `json:"kind"`
	Name string            `json:"name,omitempty"`
	Pos  [3]float64        `json:"pos"`
}

// Event is an answer ("done" or "rejected"), a player's line ("chat") or the server's ("notice").
type Event struct {
	Type   string          `json:"type"`
	ID     json.RawMessage `json:"id,omitempty"`
	Reason string          `json:"reason,omitempty"`
	From   string          `json:"from,omitempty"`
	Text   string          `json:"text,omitempty"`
	Block  string          `json:"block,omitempty"`
	LOD    *terrain.LOD    `json:"lod,omitempty"`
}

const (
	// maxOpen is how many commands may wait for their answer to be written. Reading stops until
	// there is room, so no answer is lost.
	maxOpen = 1024
	// maxEvents is how many may wait to be written before chat is dropped.
	maxEvents = 4 * maxOpen
	maxLine   = 1 << 20
)

// Bot is a player that a program drives.
type Bot struct {
	client *client.Client
	wake   chan struct{}
	open   chan struct{}
	name   string

	mu       sync.Mutex
	events   []Event
	answered int
}

// New returns a bot for a player's name.
func New(name string) *Bot {
	return &Bot{name: name, wake: make(chan struct{}, 1), open: make(chan struct{}, maxOpen)}
}

// Hear takes a line of chat. The player's own are left out.
func (b *Bot) Hear(line protocol.Chat) {
	event := Event{Type: "chat", From: line.From, Text: line.Text}
	if line.From == "" {
		event.Type = "notice"
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if len(b.events) < maxEvents && protocol.Account(line.From) != protocol.Account(b.name) {
		b.events = append(b.events, event)
		b.signal()
	}
}

func (b *Bot) signal() {
	select {
	case b.wake <- struct{}{}:
	default:
	}
}

// answer ends a command. A refusal is told even if the command had no ID.
func (b *Bot) answer(id json.RawMessage, event Event, err error) {
	if event.Type, event.ID = "done", id; err != nil {
		event.Type, event.Reason = "rejected", err.Error()
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.answered++; id != nil || err != nil || event.LOD != nil {
		b.events = append(b.events, event)
		b.signal()
	}
}

// Serve obeys the commands in in, and writes observations to out. It returns when the context or
// the connection ends, or when in has and every command is answered. A goroutine stays until its
// read of in returns.
func (b *Bot) Serve(ctx context.Context, rt *runtime.Runtime, c *client.Client, in io.Reader, out io.Writer) error {
	b.client = c
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	defer rt.Every(protocol.TickPeriod, runtime.Task{Name: "observe", Tier: 1, Run: func(*runtime.Turn) { b.signal() }}).Cancel()
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		b.read(ctx, in)
	}()
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-rt.Failed():
			return nil
		case <-c.Done():
			_ = encoder.Encode(b.observe())
			return c.Err()
		case <-b.wake:
		}
		if err := encoder.Encode(b.observe()); err != nil {
			return err
		}
		select {
		case <-ended:
			if len(b.open) == 0 {
				return nil
			}
		default:
		}
	}
}

func (b *Bot) read(ctx context.Context, in io.Reader) {
	for line, err := range lines.Read(in, maxLine) {
		commands := []Command{{err: err}}
		if err == nil && line == "" {
			continue
		} else if err == nil {
			commands = parse(line)
		}
		for _, c := range commands {
			select {
			case b.open <- struct{}{}:
			case <-ctx.Done():
				return
			}
			if err := b.obey(&c, func(event Event, err error) { b.answer(c.ID, event, err) }); err != nil {
				b.answer(c.ID, Event{}, err)
			}
		}
	}
}

func (b *Bot) observe() Observation {
	b.mu.Lock()
	o := Observation{Events: append([]Event{}, b.events...), Entities: []Entity{}, Transport: "tls"}
	for b.events = b.events[:0]; b.answered > 0; b.answered-- {
		<-b.open
	}
	b.mu.Unlock()
	self, stats := b.client.Self(), b.client.Stats()
	o.Self = Self{self.ID, self.Confirmed.Pos.Metres(), self.Confirmed.Stance&protocol.OnGround != 0}
	if o.Tick, o.PendingCells, o.BytesIn, o.Mismatches = stats.Tick, stats.PendingCells, stats.BytesIn, stats.Mismatches; stats.Datagrams {
		o.Transport = "udp"
	}
	for _, e := range b.client.Entities(nil) {
		o.Entities = append(o.Entities, Entity{e.ID, e.Kind.String(), e.Name, e.Pos})
	}
	return o
}
