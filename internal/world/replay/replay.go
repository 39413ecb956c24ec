package replay

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/gob"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/klauspost/compress/zstd"

	"terrace.example/terrace/internal/world"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
)

// Result is how a replay went.
type Result struct {
	Ticks protocol.Tick `json:"ticks"`
	Hash  string        `json:"hash,omitempty"`
	// Verified is set if every tick ended on the hash that was recorded.
	Verified bool `json:"verified"`
	// Complete is set if the recording was ended, and not cut short.
	Complete           bool           `json:"complete"`
	FirstDivergingTick *protocol.Tick `json:"first_diverging_tick,omitempty"`
	Rules              int            `json:"rules"`
	// Note says what is amiss, if anything is.
	Note string `json:"note,omitempty"`
}

// Describe prints the result for people.
func (r *Result) Describe(w io.Writer) {
	if r.Verified {
		_, _ = fmt.Fprintf(w, "verified %d ticks, ending on the hash %s\n", r.Ticks, r.Hash)
	}
	if r.Note != "" {
		_, _ = fmt.Fprintln(w, r.Note)
	}
}

type player struct {
	frames
	Result
	heard   func(Event) error
	world   *sim.World
	pending bytes.Buffer
	decoder *gob.Decoder
}

// Replay runs a recording, and passes its events to heard if that is set. A recording that diverges, is
// cut short or has other rules is no error: the result says so.
func Replay(ctx context.Context, in io.Reader, heard func(Event) error) (*Result, error) {
	p := &player{frames: frames{in: bufio.NewReaderSize(in, 1<<16)}, heard: heard}
	// Only a bad option can fail.
	p.unpacker, _ = zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(maxFrame))
	defer p.unpacker.Close()
	p.decoder = gob.NewDecoder(&p.pending)
	err := p.begin()
	for err == nil && !p.Complete {
		err = cmp.Or(ctx.Err(), p.step())
	}
	if err != nil && (!errors.Is(err, errCut) || p.Rules == 0) {
		return nil, err
	}
	if p.Complete {
		if _, err := p.read(1); err == nil {
			return nil, p.damaged("there is more after its end")
		}
	}
	p.conclude()
	return &p.Result, nil
}

func (p *player) begin() error {
	if start, err := p.read(uint32(len(magic))); err != nil && !errors.Is(err, errCut) {
		return err
	} else if string(start) != magic {
		return errors.New("it is not a Terrace replay, or its start is damaged; " +
			"make one with: terraced serve --record FILE")
	}
	var h header
	switch kind, content, err := p.next(); {
	case err != nil:
		return err
	case kind != kindHeader || json.Unmarshal(content, &h) != nil || h.Rules < 1:
		return p.damaged("it has no header")
	case h.Format > format:
		return fmt.Errorf("it is in format %d, from a newer version, "+
			"and this program knows only up to %d; upgrade Terrace", h.Format, format)
	}
	p.Rules = h.Rules
	return nil
}

func (p *player) verifying() bool { return p.Rules == sim.RulesVersion && p.FirstDivergingTick == nil }

func (p *player) step() error {
	kind, content, err := p.next()
	switch {
	case err != nil:
		return err
	case kind == kindCommands && p.verifying():
		p.pending.Write(content)
		return p.run()
	case kind == kindEvents:
		return p.tell(content)
	case kind == kindEnd:
		var end ending
		if json.Unmarshal(content, &end) != nil {
			return p.damaged("its end cannot be read")
		}
		if p.verifying() && (p.world == nil || end != ending{p.world.Tick(), p.world.Hash().String()}) {
			p.FirstDivergingTick = &end.Ticks
		}
		p.Complete = true
		p.Ticks = end.Ticks
	}
	return nil
}

func (p *player) tell(lines []byte) error {
	for line := range bytes.Lines(lines) {
		var e Event
		if p.heard == nil && p.Rules == sim.RulesVersion {
			return nil
		} else if json.Unmarshal(line, &e) != nil {
			return p.damaged("an event cannot be read")
		}
		p.Ticks = max(p.Ticks, e.Tick)
		if p.heard != nil {
			if err := p.heard(e); err != nil {
				return err
			}
		}
	}
	return nil
}

// run applies one frame's commands. If they make the simulation panic, as they may have made the
// server, that is reported with its tick.
func (p *player) run() (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the simulation failed after tick %d: %v", p.Ticks, cause)
		}
	}()
	if p.world == nil {
		var rules sim.Config
		if p.decoder.Decode(&rules) != nil {
			return p.damaged("its settings cannot be read")
		}
		p.world = world.New(rules)
		return nil
	}
	var entries []entry
	if err := p.decoder.Decode(&entries); err != nil {
		return p.damaged("a command cannot be read")
	}
	for _, e := range entries {
		p.world.Apply(e.Command)
		p.Ticks = p.world.Tick()
		if e.Hash != 0 && e.Hash != p.world.Hash() {
			p.FirstDivergingTick = new(p.Ticks)
			break
		}
	}
	return nil
}

func (p *player) conclude() {
	var notes []string
	switch {
	case p.Rules != sim.RulesVersion:
		notes = append(notes, fmt.Sprintf("it was made under rules version %d, and these are version %d, "+
			"so its events can be read but cannot be verified", p.Rules, sim.RulesVersion))
	case p.FirstDivergingTick != nil:
		tick := *p.FirstDivergingTick
		notes = append(notes, fmt.Sprintf("the world first differs from the recording at tick %d", tick))
	case p.world != nil:
		p.Verified = true
		p.Ticks = p.world.Tick()
		p.Hash = p.world.Hash().String()
	}
	if !p.Complete {
		notes = append(notes, fmt.Sprintf("the recording is cut short after tick %d, "+
			"as by a crash, or is still being made", p.Ticks))
	}
	p.Note = strings.Join(notes, "; ")
}
