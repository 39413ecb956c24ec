// Package bot lets programs play. A [Brain] is given observations and gives commands, which reach the
// server just as a person's do.
//
//	b := bot.New(config.Name)
//	config.OnChat = b.Hear
//	c, err := client.Join(ctx, config)
//	err = b.Play(ctx, rt, c, bot.Lines(os.Stdin, os.Stdout))
//
// A [Pilot] is simpler than a brain: it only steers, and is cheap enough for a swarm.
package bot

import (
	"cmp"
	"context"
	"encoding/json"
	"sync"
	"time"

	"terrace.example/terrace/client"
	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/runtime"
)

// Brain plays until it is done, or either method fails.
type Brain func(ctx context.Context, body Body) error

// Body is all that a brain has. One goroutine may observe while another commands.
type Body interface {
	// Observe waits for a tick or an event. Events keep until they are observed, so a brain may be slow.
	Observe(context.Context) (Observation, error)
	// Do starts a command. It waits only while too many answers have not been observed.
	Do(context.Context, Command) error
}

const (
	// maxOpen is how many commands may wait for their answer to be observed.
	maxOpen = 1024
	// maxEvents is how many events may wait to be observed. Beyond that, chat is dropped.
	maxEvents = 4 * maxOpen
)

// Bot is the [Body] of a client.
type Bot struct {
	client *client.Client
	legs   legs
	name   string
	// wake has a value while there is something to observe.
	wake chan struct{}
	// open has a value for each command whose answer has not been observed.
	open chan struct{}
	// form is the one that the last observation knew of, or nil. Only the goroutine that observes may use it.
	form *protocol.Form

	mu     sync.Mutex
	events []Event
	// answered counts the commands that have been answered since the last observation.
	answered int
}

// New returns a bot for a player's name.
func New(name string) *Bot {
	return &Bot{name: name, wake: make(chan struct{}, 1), open: make(chan struct{}, maxOpen)}
}

// Hear takes a line of chat. The player's own are left out.
func (b *Bot) Hear(line protocol.Chat) {
	event := Event{Type: "chat", From: line.From, Text: line.Text, Private: line.To != ""}
	if line.From == "" {
		event.Type = "notice"
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if len(b.events) < maxEvents && names.Account(line.From) != names.Account(b.name) {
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

// answer ends a command. A result or a refusal is told even if the command had no ID.
func (b *Bot) answer(id json.RawMessage, result *Event, err error) {
	event := *cmp.Or(result, new(Event))
	event.Type, event.ID = "done", id
	if err != nil {
		event.Type, event.Reason = "rejected", err.Error()
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.answered++
	if id != nil || err != nil || result != nil {
		b.events = append(b.events, event)
		b.signal()
	}
}

// lastLook is how long a brain has for the events that came just before the connection ended.
const lastLook = 500 * time.Millisecond

// Play gives a brain a client. It returns when the brain, the context or the connection ends. A brain
// that is stuck on a pipe is left behind.
func (b *Bot) Play(ctx context.Context, rt *runtime.Runtime, c *client.Client, brain Brain) error {
	b.client = c
	halt := b.legs.start(rt, c)
	defer halt()
	ticks := rt.Every(protocol.TickPeriod, runtime.Task{
		Name: "observe", Tier: 1, Run: func(*runtime.Turn) { b.signal() },
	})
	defer ticks.Cancel()
	life, stop := context.WithCancel(ctx)
	defer stop()
	ended := make(chan error, 1)
	go func() { ended <- brain(life, b) }()
	select {
	case err := <-ended:
		if ctx.Err() != nil {
			err = nil
		}
		return cmp.Or(c.Err(), err)
	case <-ctx.Done():
	case <-rt.Failed():
	case <-c.Done():
	}
	stop()
	select {
	case <-ended: //nolint:errcheck // it was told to stop, so how it ends is no news
	case <-time.After(lastLook):
	}
	return c.Err()
}

// Do implements [Body].
func (b *Bot) Do(ctx context.Context, c Command) error {
	select {
	case b.open <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	if err := b.obey(&c); err != nil {
		b.answer(c.ID, nil, err)
	}
	return nil
}

// Observe implements [Body].
func (b *Bot) Observe(ctx context.Context) (Observation, error) {
	select {
	case <-b.wake:
	case <-ctx.Done():
	}
	b.mu.Lock()
	events := append([]Event{}, b.events...)
	b.events = b.events[:0]
	for range b.answered {
		<-b.open
	}
	b.answered = 0
	open := len(b.open)
	b.mu.Unlock()
	events = append(events, b.formNews()...)
	if ctx.Err() != nil && len(events) == 0 {
		return Observation{}, ctx.Err()
	}
	o := observe(b.client)
	events = append(events, soundEvents(b.client.TakeCues().Sounds)...)
	o.Events, o.Open = events, open
	return o, nil
}
