package console

import (
	"fmt"
	"strings"

	"terrace.example/terrace/internal/text/words"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/server/internal/host"
)

// summon adds a creature, and answers with its ID once it is saved.
func summon(c *call, kind string, at protocol.Vec) (string, error) {
	var id protocol.EntityID
	_, err := c.commit(func(tx *host.Tx) error {
		if err := c.checkUnpaused(tx); err != nil {
			return err
		}
		err := tx.Apply(sim.Summon{Kind: kind, At: at})
		id = tx.World().NewestID()
		return err
	})
	if err != nil {
		return "", err
	}
	c.tell("Summoned %s, whose id is %d.", words.One(strings.ToLower(kind)), id)
	return fmt.Sprint(id), nil
}
