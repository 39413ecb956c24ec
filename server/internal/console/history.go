package console

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"terrace.example/terrace/internal/storage/history"
	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/internal/text/spans"
	"terrace.example/terrace/server/internal/host"
	"terrace.example/terrace/terrain"
)

// blamed is how many of a block's edits the who command lists.
const blamed = 5

func blame(c *call, at terrain.BlockPos) (string, error) {
	if err := c.Host.AwaitSaved(host.RunCommand); err != nil {
		return "", err
	}
	edits, err := history.Blame(c.context(), c.Store, at, blamed)
	var rows, results []string
	for _, e := range edits {
		did := fmt.Sprintf("%s changed %v to %v", history.NameOf(e.Author), e.Before, e.After)
		rows = append(rows, did+" "+ago(e.Time))
		results = append(results, did+" at "+stamp(e.Time))
	}
	c.tellList(fmt.Sprintf("At %v, newest first:", at), rows, "Nobody has changed that block.")
	return cmp.Or(strings.Join(results, "; "), "nobody has changed it"), err
}

func rollBack(c *call, name string, last time.Duration) (string, error) {
	return undoEdits(c, "", name, last)
}

// undoRollback rolls back the rollback, which has an author of its own.
func undoRollback(c *call, name string, last time.Duration) (string, error) {
	return undoEdits(c, names.RollbackPrefix, name, last)
}

func undoEdits(c *call, authorPrefix, name string, last time.Duration) (string, error) {
	author, err := history.AuthorNamed(c.Store, name)
	if err != nil {
		return "", err
	}
	since := time.Now().Add(-last)
	var blocks int
	_, err = c.inBulk(func(editor *history.Editor) (_ string, err error) {
		blocks, err = editor.Rollback(c.context(), authorPrefix+author, since)
		return "", err
	})
	c.tell("Restored %s.", count(blocks, "block"))
	if forgotten := c.Store.Forgotten(); since.Before(forgotten) {
		c.tell("The history goes back only %s.", spans.Words(time.Since(forgotten)))
	}
	return strconv.Itoa(blocks), history.Unfinished(blocks, err)
}
