package dashboard

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"terrace.example/terrace/internal/text/names"
)

const (
	// maxOpen bounds the warnings that are kept. Past it, the one that was last heard longest ago goes.
	maxOpen = 64
	// openFor is how long a warning stays open after it was last logged, if no line ever says that it has passed.
	openFor = 10 * time.Minute
)

// endedBy gives, for the events that stay open until the log says otherwise, the events that say so.
// With none, it lasts until a restart, or until [withoutMendedMods] leaves it out.
var endedBy = map[string][]string{
	"queue_growing":    {"queue_growing_cleared"},
	"tasks_late":       {"tasks_late_cleared"},
	"task_stalled":     {"task_stalled_cleared"},
	"at_capacity":      {"at_capacity_cleared"},
	"overloaded":       {"overloaded_cleared"},
	"folding_behind":   {"folding_behind_cleared"},
	"saving_failed":    {"saving_resumed"},
	"backup_failed":    {"backed_up", "backup_dir_mended"},
	"nats_lost":        {"nats_connected"},
	"relay_lost":       {"registered"},
	"reload_failed":    {"reloaded"},
	"mod_stopped":      {},
	"recording_failed": {},
}

// Warning is something that the log has warned of.
type Warning struct {
	Event string `json:"event"`
	// Serious is set if it was logged as an error.
	Serious bool      `json:"serious"`
	Text    string    `json:"text"`
	Detail  string    `json:"detail,omitempty"`
	Since   time.Time `json:"since"`

	about string
	last  time.Time
}

// topic tells warnings apart: one event may be open for several tiers, or several mods.
type topic struct{ event, about string }

// Warnings follows a log, and keeps what is still wrong. Its zero value is ready, and any goroutine may use it.
type Warnings struct {
	mu   sync.Mutex
	open map[topic]Warning
}

// Watch returns a handler that shows every line to w, and passes it on.
func (w *Warnings) Watch(next slog.Handler) slog.Handler { return watcher{next, w} }

type watcher struct {
	slog.Handler
	warnings *Warnings
}

func (w watcher) Handle(ctx context.Context, line slog.Record) error {
	w.warnings.note(line)
	return w.Handler.Handle(ctx, line)
}

func (w watcher) WithAttrs(attrs []slog.Attr) slog.Handler {
	return watcher{w.Handler.WithAttrs(attrs), w.warnings}
}

func (w watcher) WithGroup(name string) slog.Handler {
	return watcher{w.Handler.WithGroup(name), w.warnings}
}

// read returns what a line is about, and its words for a host.
func read(line slog.Record) (t topic, detail string) {
	var parts []string
	for attr := range line.Attrs {
		switch attr.Key {
		case "event":
			t.event = attr.Value.String()
		case "tier_name", "mod":
			t.about = attr.Value.String()
		case "error", "hint":
			parts = append(parts, attr.Value.String())
		case "cause":
			parts = append(parts, "mostly because of "+attr.Value.String())
		}
	}
	t.event = cmp.Or(t.event, line.Message)
	return t, strings.Join(parts, "; ")
}

func (w *Warnings) note(line slog.Record) {
	t, detail := read(line)
	w.mu.Lock()
	defer w.mu.Unlock()
	if line.Level < slog.LevelWarn {
		maps.DeleteFunc(w.open, func(open topic, _ Warning) bool {
			return slices.Contains(endedBy[open.event], t.event) && open.about == t.about
		})
		return
	}
	if w.open == nil {
		w.open = map[topic]Warning{}
	}
	warning := Warning{
		Event: t.event, Serious: line.Level >= slog.LevelError, Text: line.Message, Detail: names.Printable(detail),
		Since: cmp.Or(w.open[t].Since, line.Time), about: t.about, last: line.Time,
	}
	if t.about != "" {
		warning.Text = fmt.Sprintf("%s (%s)", warning.Text, t.about)
	}
	w.open[t] = warning
	if len(w.open) > maxOpen {
		byLast := func(a, b topic) int { return w.open[a].last.Compare(w.open[b].last) }
		delete(w.open, slices.MinFunc(slices.Collect(maps.Keys(w.open)), byLast))
	}
}

// openAt returns the warnings that still hold, the newest first.
func (w *Warnings) openAt(now time.Time) []Warning {
	w.mu.Lock()
	defer w.mu.Unlock()
	maps.DeleteFunc(w.open, func(t topic, warning Warning) bool {
		_, lasts := endedBy[t.event]
		return !lasts && now.Sub(warning.last) > openFor
	})
	open := slices.AppendSeq([]Warning{}, maps.Values(w.open))
	slices.SortFunc(open, func(a, b Warning) int {
		return cmp.Or(b.Since.Compare(a.Since), cmp.Compare(a.Text, b.Text))
	})
	return open
}
