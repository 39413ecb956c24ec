package console

import (
	"strconv"
	"strings"

	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/server/internal/host"
)

func list(c *call) (string, error) {
	online := c.Host.Gauges().Names()
	return c.tellNames(count(len(online), "player")+" online:", online, "Nobody is online."), nil
}

func where(c *call, name string) (string, error) {
	at, err := c.locate(name)
	var words []string
	for _, length := range at {
		toMillimetres := strconv.FormatFloat(length.Metres(), 'f', 3, 64)
		words = append(words, strings.TrimSuffix(strings.TrimRight(toMillimetres, "0"), "."))
	}
	c.tell("%s is at %v.", name, at.Block())
	if err != nil {
		return "", err
	}
	return strings.Join(words, " "), nil
}

func give(c *call, name string, gift amount) (string, error) {
	c.tell("Gave %s %s.", name, count(gift.count, gift.item))
	return c.commit(func(tx *host.Tx) error {
		p, err := tx.PlayerNamed(name)
		if err != nil {
			return err
		}
		return tx.Apply(sim.Give{ID: p.ID(), Item: gift.item, Count: gift.count})
	})
}
