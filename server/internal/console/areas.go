package console

import (
	"fmt"
	"strings"

	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/server/internal/host"
	"terrace.example/terrace/terrain"
)

func protect(c *call, owner string, area terrain.Box) (string, error) {
	return c.commit(func(tx *host.Tx) error { return tx.Apply(sim.Protect{Owner: owner, Box: area}) })
}

func unprotect(c *call, touching terrain.Box) (string, error) {
	return c.commit(func(tx *host.Tx) error { return tx.Apply(sim.Protect{Box: touching}) })
}

func listAreas(c *call, owner string) (string, error) {
	// The simulation never changes a slice of areas, so thousands can be printed outside the lane.
	areas, err := host.Ask(c.Host, host.RunCommand, func(tx *host.Tx) ([]sim.Area, error) {
		return tx.World().Areas(), nil
	})
	account := names.Account(owner)
	var rows []string
	for _, a := range areas {
		if account == "" || account == names.Account(a.Owner) {
			rows = append(rows, fmt.Sprintf("%s %v to %v", a.Owner, a.Box.Min, a.Box.Max))
		}
	}
	return strings.Join(rows, "; "), err
}
