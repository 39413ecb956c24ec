package host

import (
	"bytes"
	"log/slog"
	"strings"
	"testing"
	"time"

	"terrace.example/terrace/internal/net/transport"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/runtime"
)

func TestOverloadShedsSnapshotsThenJoinsAndSaysSo(t *testing.T) {
	var text bytes.Buffer
	var l load
	var tick protocol.Tick
	log := slog.New(slog.NewTextHandler(&text, nil))
	spell := func(s strain) (snapshots int) {
		for range loadBeats {
			tick++
			if l.admits(tick, s, log) {
				snapshots++
			}
		}
		return snapshots
	}
	for i, want := range []int{20, 20, 10, 10, 5, 5, 5, 5, 5, 5, 5, 5, 5} {
		if got := spell(strain{late: true}); got != want || l.refusing() != (i >= 11) {
			t.Fatalf("spell %d had %d snapshots, want %d; refusing: %v", i, got, want, l.refusing())
		}
	}
	for range 5 * calmSpells {
		spell(strain{took: 40 * time.Millisecond})
	}
	if got := spell(strain{}); got != 10 {
		t.Errorf("with ticks of 40 ms it stays at %d Hz, want 10", got)
	}
	for range calmSpells {
		spell(strain{})
	}
	rate := spell(strain{})
	warned, cleared := strings.Count(text.String(), "WARN"), strings.Count(text.String(), "overloaded_cleared")
	if rate != loadBeats || warned != 3 || cleared != 3 {
		t.Errorf("the log has:\n%s", &text)
	}
}

func TestSnapshotsStayUnder32KBASecondEvenInABurst(t *testing.T) {
	var steady, burst pace
	sent := 0
	for ms := range 1000 {
		now := runtime.Time(0).Add(time.Minute + time.Duration(ms)*time.Millisecond)
		if burst.allows(now) {
			sent++
		}
		if jitter := ms % 100 / 50 * 30; ms%50 == jitter && !steady.allows(now) {
			t.Errorf("the tick at %d ms was held back", ms)
		}
	}
	if sent*transport.MaxDatagram > 32_000 {
		t.Errorf("%d snapshots in a second", sent)
	}
}
