package history

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/internal/world/contents"
	"terrace.example/terrace/internal/world/trail"
)

// step is an entry of an author's trail, as it is saved.
type step struct {
	trail.Entry
	Revision store.Revision `json:"revision"`
	UnixMS   int64          `json:"unix_ms"`
}

// writes reports whether the step left a sign with text.
func (s *step) writes() bool { return contents.IsSignKey(s.Key) && s.After != trail.Digest(nil) }

// allTrails starts the keys of every author's steps.
const allTrails = "trail/"

// trailPrefix starts the keys of one author's steps. What nature does because of an author is theirs too.
func trailPrefix(author string) string {
	cause, _ := names.Cause(author)
	return allTrails + cause + "/"
}

func authorOfStep(key string) string { return key[len(allTrails):strings.LastIndex(key, "/")] }

func readStep(d store.Datum) (s step, err error) {
	if err := json.Unmarshal(d.Value, &s); err != nil {
		return s, fmt.Errorf("the history at %q is damaged; choose a shorter time: %w", d.Key, err)
	}
	return s, nil
}

// trailDatum returns the nth entry of a record's trail. Its key sorts before that of every older one.
func trailDatum(r *store.Record, n int, entry trail.Entry) store.Datum {
	value, _ := json.Marshal(step{entry, r.Revision, r.Time.UnixMilli()}) // numbers and text cannot fail
	key := fmt.Sprintf("%s%016x%08x", trailPrefix(r.Author), ^uint64(r.Revision), ^uint32(n))
	return store.Datum{Key: key, Value: value}
}

// followTrail passes an author's steps since a time to visit, newest first, until it returns an error.
func followTrail(
	ctx context.Context, world store.Store, author string, since time.Time, visit func(*step) error,
) error {
	from := max(since.UnixMilli(), world.Forgotten().UnixMilli())
	var failure error
	err := world.EachDatum(trailPrefix(author), func(d store.Datum) bool {
		var s step
		s, failure = readStep(d)
		if failure != nil || s.UnixMS < from {
			return false
		}
		failure = cmp.Or(visit(&s), ctx.Err())
		return failure == nil
	})
	return cmp.Or(err, failure)
}
