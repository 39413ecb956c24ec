package replay

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
	"go.uber.org/goleak"

	"terrace.example/terrace/internal/world"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// record plays a short game. Each command is given to the world, and to the recording as spoil makes it.
func record(out io.Writer, spoil func(tick protocol.Tick, c sim.Command) sim.Command) (failure error) {
	world := world.New(sim.Config{})
	w := Start(Outputs{Replay: out}, terrain.Recipe{}, sim.Config{}, func(err error) { failure = err })
	var apply func(c sim.Command)
	apply = func(c sim.Command) {
		events := slices.Clone(world.Apply(c))
		w.Add(world, spoil(world.Tick(), c), events)
		for _, e := range events {
			if e.Kind == sim.Wanted {
				apply(sim.Arrive{Cell: e.Cell, Blocks: terrain.NewCell(terrain.Air).Pack()})
			}
		}
	}
	apply(sim.Join{Name: "ada", Privileges: protocol.MayBuild})
	apply(sim.Say{By: 1, Say: protocol.Say{Text: "hello"}})
	for range 5000 {
		apply(sim.Teleport{ID: 99})
		apply(sim.Slice{})
	}
	w.End(world)
	closing := w.Close(context.Background())
	return errors.Join(failure, closing)
}

func honest(_ protocol.Tick, c sim.Command) sim.Command { return c }

func recording() []byte {
	var file bytes.Buffer
	_ = record(&file, honest)
	return file.Bytes()
}

func replay(file []byte) (*Result, string, error) {
	var told string
	result, err := Replay(context.Background(), bytes.NewReader(file), func(e Event) error {
		told += e.Text + ". "
		return nil
	})
	return result, told, err
}

func TestFirstTickThatDiffersIsNamed(t *testing.T) {
	var file bytes.Buffer
	_ = record(&file, func(tick protocol.Tick, c sim.Command) sim.Command {
		if _, ok := c.(sim.Teleport); ok && tick == 136 {
			return sim.Teleport{ID: 1}
		}
		return c
	})
	r, _, err := replay(file.Bytes())
	if err != nil || r.Verified || r.FirstDivergingTick == nil || *r.FirstDivergingTick != 137 {
		t.Errorf("got %+v, %v", r, err)
	}
}

func TestCutFileReplaysAsFarAsItGoesAndDamageIsNamed(t *testing.T) {
	file := recording()
	if r, _, err := replay(file); err != nil || !r.Verified || !r.Complete || r.Ticks != 5000 || r.Note != "" {
		t.Fatalf("got %+v, %v", r, err)
	}
	var reached protocol.Tick
	for at := 120; at < len(file); at += min(len(file)/40, (len(file)-at)/2+1) {
		r, _, err := replay(file[:at])
		if err != nil || r.Complete || !strings.Contains(r.Note, "cut short") || r.Ticks < reached {
			t.Fatalf("cut at %d of %d: %+v, %v", at, len(file), r, err)
		}
		reached = r.Ticks
		spoilt := slices.Clone(file)
		spoilt[at] ^= 0x40
		if _, _, err := replay(spoilt); !errors.Is(err, errDamaged) {
			t.Fatalf("damaged at %d: %v", at, err)
		}
	}
	_, _, err := replay([]byte("PK\x03\x04"))
	if reached != 5000 || err == nil || !strings.Contains(err.Error(), "not a Terrace replay") {
		t.Errorf("it reached tick %d; another file gave %v", reached, err)
	}
}

func framed(kind byte, content string) []byte {
	packer, _ := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1))
	return appendFrame(nil, packer, kind, []byte(content))
}

func TestOtherRulesStillTellTheirEvents(t *testing.T) {
	file := recording()[len(magic):]
	rest := file[headSize+order.Uint32(file[1:]):]
	header := framed(kindHeader, `{"format":1,"rules":999}`)
	r, told, err := replay(slices.Concat([]byte(magic), header, framed(kindCommands, "unreadable"), rest))
	if err != nil || r.Verified || !strings.Contains(r.Note, "cannot be verified") || r.Ticks != 5000 ||
		told != "ada joined at 0,0,0. ada said: hello. " {
		t.Errorf("got %+v, %q, %v", r, told, err)
	}
}

func TestFailureToWriteIsToldAndStopsNothing(t *testing.T) {
	reader, writer := io.Pipe()
	_ = reader.Close()
	if !errors.Is(record(writer, honest), io.ErrClosedPipe) {
		t.Error("nobody was told")
	}
}

func FuzzReplay(f *testing.F) {
	var commands bytes.Buffer
	encoder := gob.NewEncoder(&commands)
	_ = encoder.Encode(sim.Config{})
	settings := commands.String()
	_ = encoder.Encode([]entry{{Command: sim.Join{}}, {Command: sim.Slice{}}, {Command: sim.Release{}}})
	f.Add(commands.String()[len(settings):], `{"tick":1}`, []byte{0, 0})
	f.Fuzz(func(t *testing.T, commands, events string, tail []byte) {
		header := framed(kindHeader, fmt.Sprintf(`{"format":1,"rules":%d}`, sim.RulesVersion))
		head := slices.Concat([]byte(magic), header, framed(kindCommands, settings))
		r, _, err := replay(slices.Concat(head, framed(kindCommands, commands), framed(kindEvents, events), tail))
		if err == nil && !r.Complete && r.Note == "" {
			t.Fatalf("a file with no end passed: %+v", r)
		}
	})
}

// scripts/test-arm64 runs this on another processor. If it fails after a change to the rules, raise
// sim.RulesVersion, and add a recording made under the new ones.
func TestRecordingOfTheseRulesStillVerifies(t *testing.T) {
	file, err := os.ReadFile(fmt.Sprintf("testdata/rules-%d.replay", sim.RulesVersion))
	if err != nil {
		t.Fatal(err)
	}
	if r, _, err := replay(file); err != nil || !r.Verified || !r.Complete {
		t.Errorf("got %+v, %v", r, err)
	}
}
