package server

import (
	"bytes"
	"log/slog"
	"strings"
	"testing"

	"terrace.example/terrace/protocol"
)

func TestOverloadShedsSnapshotsThenJoinsAndSaysSo(t *testing.T) {
	var text bytes.Buffer
	var l load
	var tick protocol.Tick
	log := slog.New(slog.NewTextHandler(&text, nil))
	spell := func(late bool) (snapshots int) {
		for range loadTicks {
			if tick++; l.admits(tick, false, late, log) {
				snapshots++
			}
		}
		return snapshots
	}
	for i, want := range []int{40, 20, 10, 10} {
		if got := spell(true); got != want || l.refusing() != (i >= 2) {
			t.Fatalf("spell %d had %d snapshots, want %d; refusing: %v", i, got, want, l.refusing())
		}
	}
	for range 3 * calmSpells {
		spell(false)
	}
	if spell(false) != loadTicks || strings.Count(text.String(), "WARN") != 3 || strings.Count(text.String(), "overloaded_cleared") != 3 {
		t.Errorf("the log has:\n%s", &text)
	}
}
