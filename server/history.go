package server

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"terrace.example/terrace/internal/land/cells"
	"terrace.example/terrace/protocol"
)

func historyCommands() []command {
	return []command{
		{"who X Y Z", protocol.MayModerate, "say who has changed a block, newest first", (*Server).blame},
		{"rollback NAME DURATION", protocol.MayModerate, "undo the edits of a player, import or console in the last 10m, 2h or 3d, but not others' later ones", rollingBack("")},
		{"unrollback NAME DURATION", protocol.MayModerate, "undo the rollbacks of a name that were made in that time", rollingBack(cells.RollbackOf)},
	}
}

// blamed is how many of a block's edits are told of.
const blamed = 5

func (s *Server) blame(c *call) (string, error) {
	at := c.blockPos()
	if err := cmp.Or(c.err, s.settle()); err != nil {
		return "", err
	}
	edits, err := s.atlas.Blame(s.stopping, at, blamed)
	var rows []string
	for _, e := range edits {
		rows = append(rows, fmt.Sprintf("%s changed %v to %v at %s", cells.NameOf(e.Author), e.Before, e.After, e.Time.UTC().Format(time.RFC3339)))
	}
	return cmp.Or(strings.Join(rows, "; "), "nobody has changed it"), err
}

func rollingBack(prefix string) func(*Server, *call) (string, error) {
	return func(s *Server, c *call) (string, error) {
		name := c.word()
		span, err := cells.ParseSpan(c.word())
		err = cmp.Or(err, s.settle())
		if err != nil {
			return "", err
		}
		author, err := cells.AuthorNamed(s.store, name)
		if err != nil {
			return "", err
		}
		edit, err := cells.Rollback(s.stopping, s.store, prefix+author, time.Now().Add(-span))
		if err != nil {
			return "", err
		}
		return s.editInBulk(c, bulk{Bulk: edit})
	}
}
