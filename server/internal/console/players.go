package console

import (
	"strconv"
	"strings"

	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/server/internal/host"
)

func list(c *call) (string, error) { return strings.Join(c.Host.Gauges().Names(), " "), nil }

func teleport(c *call, name string, to protocol.Vec) (string, error) {
	return c.ask(func(tx *host.Tx) (string, error) {
		p, err := tx.PlayerNamed(name)
		if err != nil {
			return "", err
		}
		if err := c.checkUnpaused(tx); err != nil {
			return "", err
		}
		return "", tx.Apply(sim.Teleport{ID: p.ID(), To: to})
	})
}

func where(c *call, name string) (string, error) {
	return c.ask(func(tx *host.Tx) (string, error) {
		p, err := tx.PlayerNamed(name)
		if err != nil {
			return "", err
		}
		var words []string
		for _, length := range p.Pos() {
			toMillimetres := strconv.FormatFloat(length.Metres(), 'f', 3, 64)
			words = append(words, strings.TrimSuffix(strings.TrimRight(toMillimetres, "0"), "."))
		}
		return strings.Join(words, " "), nil
	})
}

func give(c *call, name string, gift amount) (string, error) {
	return c.commit(func(tx *host.Tx) error {
		p, err := tx.PlayerNamed(name)
		if err != nil {
			return err
		}
		return tx.Apply(sim.Give{ID: p.ID(), Item: gift.item, Count: gift.count})
	})
}

func say(c *call, line string) (string, error) {
	return c.ask(func(tx *host.Tx) (string, error) {
		tx.Notify(line)
		return "", nil
	})
}
