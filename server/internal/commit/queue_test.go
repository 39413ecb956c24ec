package commit

import (
	"errors"
	"log/slog"
	"slices"
	"strings"
	"testing"

	"terrace.example/terrace/internal/storage/history"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
)

// ledger stands on both sides of a queue: it makes the records, and takes the batches.
type ledger struct {
	*Queue
	revision protocol.Revision
	batches  [][]history.Record
	applied  []sim.Command
	// onSaved is how many records the next sim.Saved causes.
	onSaved int
	log     strings.Builder
}

func newLedger() *ledger {
	l := new(ledger)
	write := func(batch []history.Record) { l.batches = append(l.batches, batch) }
	l.Queue = NewQueue(0, write, slog.New(slog.NewTextHandler(&l.log, nil)))
	return l
}

func (l *ledger) Revision() protocol.Revision { return l.revision }

func (l *ledger) Apply(command sim.Command) error {
	l.applied = append(l.applied, command)
	if _, saved := command.(sim.Saved); !saved {
		l.revision++ // undoing is an edit too
		return nil
	}
	l.record(l.onSaved)
	l.onSaved = 0
	return nil
}

func (l *ledger) record(count int) {
	for range count {
		l.revision++
		l.Add(&sim.Record{Revision: l.revision})
	}
}

// watch returns a list that gets the outcome of everything so far.
func (l *ledger) watch() *[]error {
	outcomes := new([]error)
	l.WhenSaved(l.revision, func(err error) { *outcomes = append(*outcomes, err) })
	return outcomes
}

func (l *ledger) expectBatches(t *testing.T, want ...int) {
	t.Helper()
	var sizes []int
	for _, batch := range l.batches {
		sizes = append(sizes, len(batch))
	}
	if !slices.Equal(sizes, want) {
		t.Fatalf("the batches have %v records, want %v", sizes, want)
	}
}

func TestRecordsThatComeDuringACommitShareTheNext(t *testing.T) {
	l := newLedger()
	l.record(1)
	first := l.watch()
	l.record(3)
	rest := l.watch()
	l.expectBatches(t, 1)

	l.Confirm(l, nil)
	l.expectBatches(t, 1, 3)
	if len(*first) != 1 || len(*rest) != 0 {
		t.Errorf("after one commit, its waiter has %v and the next one's %v", *first, *rest)
	}
	l.Confirm(l, nil)
	if !slices.Equal(*rest, []error{nil}) || !slices.Equal(*l.watch(), []error{nil}) {
		t.Errorf("with everything saved, a waiter has %v", *rest)
	}
}

func TestLargeBatchIsConfirmedInPartsAndABusyQueueRests(t *testing.T) {
	l := newLedger()
	l.record(1 + 300)
	if next := l.Confirm(l, nil); next != Gather {
		t.Fatalf("with 300 waiting, next is %v", next)
	}
	l.record(1)
	l.expectBatches(t, 1)
	l.Resume()
	l.expectBatches(t, 1, 301)

	all := l.watch()
	for _, want := range []Next{ConfirmMore, ConfirmMore, Nothing} {
		if len(*all) != 0 {
			t.Fatal("a waiter was told before its record was confirmed")
		}
		if next := l.Confirm(l, nil); next != want {
			t.Fatalf("next is %v, want %v", next, want)
		}
	}
	want := []sim.Command{sim.Saved{Through: 129}, sim.Saved{Through: 257}, sim.Saved{Through: 302}}
	if !slices.Equal(l.applied[1:], want) || len(*all) != 1 {
		t.Errorf("the world was told %v, and the waiter %v", l.applied, *all)
	}
}

func TestRecordsThatSavingCausesWaitForACommitOfTheirOwn(t *testing.T) {
	for _, caused := range []int{1, 3 * busyBatch} {
		l := newLedger()
		l.record(1)
		l.onSaved = caused
		if next := l.Confirm(l, nil); next == Gather {
			l.expectBatches(t, 1)
			l.Resume()
		}
		l.expectBatches(t, 1, caused)
		outcome := l.watch()
		if len(*outcome) != 0 {
			t.Fatalf("%d records counted as saved before they were written", caused)
		}
		l.Confirm(l, nil)
		if !slices.Equal(*outcome, []error{nil}) {
			t.Errorf("their waiter has %v", *outcome)
		}
	}
}

func TestFailedCommitTakesLaterRecordsWithItAndIsLoggedOnce(t *testing.T) {
	l, full := newLedger(), errors.New("the disk is full")
	l.record(3)
	later := l.watch()
	l.Confirm(l, full)
	l.expectBatches(t, 1)
	if !slices.Equal(*later, []error{full}) || l.applied[0] != (sim.NotSaved{Reason: full.Error()}) {
		t.Errorf("the world was told %v, and a later record's waiter %v", l.applied, *later)
	}
	if nothingLeft := l.watch(); !slices.Equal(*nothingLeft, []error{nil}) {
		t.Errorf("with everything undone, a new waiter has %v", *nothingLeft)
	}
	for _, outcome := range []error{full, nil, nil} {
		l.record(1)
		l.Confirm(l, outcome)
	}
	log := l.log.String()
	if strings.Count(log, "saving_failed") != 1 || strings.Count(log, "saving_resumed") != 1 {
		t.Errorf("the log has:\n%s", log)
	}
}

func TestRecordKeepsItsAuthorDataAndStagedChanges(t *testing.T) {
	l, staged := newLedger(), new(store.Staged)
	l.record(1)
	l.Stage(staged)
	l.Add(&sim.Record{Revision: 2, Author: "ADA", Data: []sim.Datum{{Key: "k"}}})
	l.Add(&sim.Record{Revision: 3, Author: "ADA", Natural: true})
	l.Confirm(l, nil)
	first, second := l.batches[1][0], l.batches[1][1]
	if first.Author != "ada" || first.Staged != staged || len(first.Data) != 1 {
		t.Errorf("a player's record is %+v", first)
	}
	if second.Author != names.ByNature("ada") || second.Staged != nil {
		t.Errorf("the natural one after it is %+v", second)
	}
}
