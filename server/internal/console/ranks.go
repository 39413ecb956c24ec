package console

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/server/internal/host"
)

func listRanks(c *call) (string, error) {
	ranks := c.Accounts.Ranks()
	var rows []string
	for _, name := range slices.Sorted(maps.Keys(ranks)) {
		title := strings.TrimSpace(name + " " + ranks[name].Prefix)
		held := strings.TrimSpace(ranks[name].Privileges.String() + " " + ranks[name].ModPrivileges)
		rows = append(rows, title+": "+cmp.Or(held, host.ListPrivileges(0)))
	}
	return c.tellList("Ranks:", rows, "This server has no ranks."), nil
}

func setRank(c *call, name, typed string) (string, error) {
	rank := names.Account(typed)
	switch _, known := c.Accounts.Ranks()[rank]; {
	case rank == "none":
		rank = ""
		c.tell("%s has no rank now.", name)
	case !known:
		const advice = "type ranks for the list, or add it to terrace.toml and reload"
		return "", fmt.Errorf("there is no rank %.40q; %s", typed, advice)
	default:
		c.tell("%s has the rank %s now.", name, rank)
	}
	return c.changeAndWarn(name, func(a *store.Account) error {
		a.Rank = rank
		return nil
	})
}

// modeOrDefault reads a mode's name as accounts hold it: empty for the world's.
func modeOrDefault(a *args) (string, error) {
	typed := a.next()
	if strings.EqualFold(typed, "default") {
		return "", nil
	}
	var mode game.Mode
	err := mode.UnmarshalText([]byte(typed))
	return mode.String(), err
}

func setMode(c *call, name, mode string) (string, error) {
	c.tell("%s plays in %s mode now.", name, cmp.Or(mode, "the world's"))
	return c.changeAndWarn(name, func(a *store.Account) error {
		a.Mode = mode
		return nil
	})
}
