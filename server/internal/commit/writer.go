package commit

import (
	"context"
	"log/slog"

	"terrace.example/terrace/internal/land/cells"
	"terrace.example/terrace/internal/storage/history"
	"terrace.example/terrace/internal/storage/store"
)

// Writer waits for the disk on the lane's behalf. It saves records at once, and places when they are due.
type Writer struct {
	store   store.Store
	cache   *cells.Cache
	places  *Places
	log     *slog.Logger
	batches chan []history.Record
}

// NewWriter returns a writer that does nothing until [Writer.Run] is called.
func NewWriter(world store.Store, cache *cells.Cache, places *Places, log *slog.Logger) *Writer {
	return &Writer{store: world, cache: cache, places: places, log: log, batches: make(chan []history.Record, 1)}
}

// Write starts to save a batch, without blocking. It panics if the last one has not been taken up.
func (w *Writer) Write(batch []history.Record) {
	select {
	case w.batches <- batch:
	default:
		panic("commit: two batches are under way")
	}
}

// Run passes the outcome of each batch to written. It returns when that returns false, or ctx ends.
func (w *Writer) Run(ctx context.Context, written func(error) bool) {
	placesFailing := false
	for {
		select {
		case batch := <-w.batches:
			err := w.commit(batch)
			if !written(err) {
				return
			}
		case <-w.places.due:
			err := w.places.Save()
			if err != nil && !placesFailing { // once in an outage
				w.log.Warn("players' places could not be saved", "error", err.Error())
			}
			placesFailing = err != nil
		case <-ctx.Done():
			return
		}
	}
}

// commit saves a batch. The cache of cells has it before anyone is told that it is safe.
func (w *Writer) commit(batch []history.Record) error {
	saved, err := history.Append(w.store, w.cache, batch)
	if err != nil {
		return cells.NotSaved(err)
	}
	w.cache.Add(saved)
	return nil
}
