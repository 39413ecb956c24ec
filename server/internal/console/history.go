package console

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"terrace.example/terrace/internal/land/cells"
	"terrace.example/terrace/server/internal/host"
	"terrace.example/terrace/terrain"
)

// blamed is how many of a block's edits the who command lists.
const blamed = 5

func blame(c *call, at terrain.BlockPos) (string, error) {
	if err := c.Host.AwaitSaved(host.RunCommand); err != nil {
		return "", err
	}
	edits, err := c.Host.Cells().Blame(c.console.ctx, at, blamed)
	var rows []string
	for _, e := range edits {
		who, when := cells.NameOf(e.Author), e.Time.UTC().Format(time.RFC3339)
		rows = append(rows, fmt.Sprintf("%s changed %v to %v at %s", who, e.Before, e.After, when))
	}
	return cmp.Or(strings.Join(rows, "; "), "nobody has changed it"), err
}

func rollBack(c *call, name string, last time.Duration) (string, error) {
	return undoEdits(c, "", name, last)
}

// undoRollback rolls back the rollback, which has an author of its own.
func undoRollback(c *call, name string, last time.Duration) (string, error) {
	return undoEdits(c, cells.RollbackOf, name, last)
}

func undoEdits(c *call, authorPrefix, name string, last time.Duration) (string, error) {
	if err := c.Host.AwaitSaved(host.RunCommand); err != nil {
		return "", err
	}
	author, err := cells.AuthorNamed(c.Store, name)
	if err != nil {
		return "", err
	}
	edit, err := cells.Rollback(c.console.ctx, c.Store, authorPrefix+author, time.Now().Add(-last))
	if err != nil {
		return "", err
	}
	return c.editInBulk(bulk{Bulk: edit})
}
