package replay

import (
	"bytes"
	"cmp"
	"context"
	"encoding/gob"
	"encoding/json"
	"errors"
	"io"
	"reflect"
	"strings"
	"sync"
	"time"

	"github.com/klauspost/compress/zstd"

	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

func init() {
	for _, command := range sim.Commands {
		gob.RegisterName(strings.TrimPrefix(reflect.TypeOf(command).String(), "*"), command)
	}
}

type header struct {
	Format    int    `json:"format"`
	Rules     int    `json:"rules"`
	Generator string `json:"generator"`
	Seed      string `json:"seed"`
	// GeneratorVersion is missing from the first release's recordings, whose generators all had version 1.
	GeneratorVersion int `json:"generator_version"`
}

// entry is a command, and the world's hash after it if it ended a tick.
type entry struct {
	Command sim.Command
	Hash    sim.Hash
}

// ending is where a recording got to.
type ending struct {
	Ticks protocol.Tick `json:"ticks"`
	Hash  string        `json:"hash"`
}

// Outputs is where a recording goes. Either writer may be nil.
type Outputs struct {
	Replay io.Writer
	// Trace gets the events as they happen.
	Trace     io.Writer
	TraceJSON bool
}

const (
	// writeEvery is the most that a crash costs.
	writeEvery = 100 * time.Millisecond
	// maxWaiting is some ten seconds of the busiest server. Past it recording stops, as input must not wait.
	maxWaiting = 1 << 19
	// frameEntries keeps frames small.
	frameEntries = 4096
)

var errBehind = errors.New("the file is not taking it as fast as it is made")

// Writer writes a recording from a goroutine of its own.
type Writer struct {
	to      Outputs
	failed  func(error)
	stop    chan struct{}
	stopped chan struct{}

	mu      sync.Mutex
	entries []entry
	notes   []note
	ending  *ending
	err     error

	// The goroutine owns these.
	packer  *zstd.Encoder
	encoder *gob.Encoder
	encoded bytes.Buffer
}

// Start begins the recording of a simulation that has had no command yet. If writing fails it stops, and
// calls failed once, on any goroutine.
func Start(to Outputs, recipe terrain.Recipe, rules sim.Config, failed func(error)) *Writer {
	w := &Writer{to: to, failed: failed, stop: make(chan struct{}), stopped: make(chan struct{})}
	// Only a bad option can fail.
	w.packer, _ = zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1))
	w.encoder = gob.NewEncoder(&w.encoded)
	go func() {
		defer close(w.stopped)
		w.fail(w.begin(header{format, sim.RulesVersion, recipe.Generator, recipe.Seed, recipe.Version}, rules))
		ticker := time.NewTicker(writeEvery)
		defer ticker.Stop()
		for last := false; !last; {
			select {
			case <-ticker.C:
			case <-w.stop:
				last = true
			}
			w.fail(w.flush())
		}
		w.fail(w.finish())
	}()
	return w
}

// Add takes a command that has just been applied, and its events. It never blocks.
func (w *Writer) Add(world *sim.World, command sim.Command, events []sim.Event) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if len(w.entries)+len(w.notes) >= maxWaiting {
		w.failLocked(errBehind)
	}
	if w.err != nil || w.ending != nil {
		return
	}
	next := entry{Command: command}
	for i := range events {
		if events[i].Kind == sim.Ticked && w.to.Replay != nil {
			next.Hash = world.Hash()
		} else if n, wanted := noteOf(command, &events[i]); wanted {
			n.tick, n.time = world.Tick(), time.Now()
			w.notes = append(w.notes, n)
		}
	}
	if w.to.Replay != nil {
		w.entries = append(w.entries, next)
	}
}

func (w *Writer) fail(err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.failLocked(err)
}

func (w *Writer) failLocked(err error) {
	if err != nil && w.err == nil {
		w.err, w.entries, w.notes = err, nil, nil
		w.failed(err)
	}
}

// write adds frames to the replay, if there is one.
func (w *Writer) write(frames []byte) error {
	if w.to.Replay == nil || len(frames) == 0 {
		return nil
	}
	_, err := w.to.Replay.Write(frames)
	return err
}

// commands returns a frame with what has been encoded since the last.
func (w *Writer) commands(dst []byte) []byte {
	defer w.encoded.Reset()
	return appendFrame(dst, w.packer, kindCommands, w.encoded.Bytes())
}

func (w *Writer) begin(h header, rules sim.Config) error {
	text, err := json.Marshal(h)
	err = cmp.Or(err, w.encoder.Encode(rules))
	if err != nil {
		return err
	}
	return w.write(w.commands(appendFrame([]byte(magic), w.packer, kindHeader, text)))
}

func (w *Writer) flush() error {
	w.mu.Lock()
	entries, notes := w.entries, w.notes
	w.entries, w.notes = make([]entry, 0, len(entries)), nil
	w.mu.Unlock()
	var frames []byte
	for ; len(entries) > 0; entries = entries[min(len(entries), frameEntries):] {
		if err := w.encoder.Encode(entries[:min(len(entries), frameEntries)]); err != nil {
			return err
		}
		frames = w.commands(frames)
	}
	if len(notes) == 0 {
		return w.write(frames)
	}
	var lines, trace bytes.Buffer
	for i := range notes {
		e := notes[i].event()
		_ = e.Print(&lines, true)
		if w.to.Trace != nil { // a buffer takes anything
			_ = e.Print(&trace, w.to.TraceJSON)
		}
	}
	err := w.write(appendFrame(frames, w.packer, kindEvents, lines.Bytes()))
	if err == nil && w.to.Trace != nil {
		_, err = trace.WriteTo(w.to.Trace)
	}
	return err
}

// End notes the world's last hash. Commands that are added afterwards are left out. It never blocks.
func (w *Writer) End(world *sim.World) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.ending = &ending{world.Tick(), world.Hash().String()}
}

// finish writes the ending, if there is one.
func (w *Writer) finish() error {
	w.mu.Lock()
	ending, failure := w.ending, w.err
	w.mu.Unlock()
	if failure != nil || ending == nil {
		return failure
	}
	text, err := json.Marshal(ending)
	return cmp.Or(err, w.write(appendFrame(nil, w.packer, kindEnd, text)))
}

// Close writes what is left. Unless [Writer.End] was called, as after a panic, the replay is left cut short.
// If ctx ends first it returns an error, and the writer's goroutine stays until its write returns.
func (w *Writer) Close(ctx context.Context) error {
	close(w.stop)
	select {
	case <-w.stopped:
		return nil
	case <-ctx.Done():
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.err = errBehind // the caller reports it, so no later failure is
	return errBehind
}
