package console

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/internal/world/trail"
	"terrace.example/terrace/server/internal/host"
)

// lastVisit returns where and when a player was last here, which may be now, or nil if they never were.
func (c *call) lastVisit(name string) (*store.Place, error) {
	if err := c.Host.Flush(); err != nil {
		return nil, err
	}
	return c.Store.Place(name)
}

func seen(c *call, name string) (string, error) {
	place, err := c.lastVisit(name)
	if err != nil {
		return "", err
	}
	if place == nil {
		return "", neverPlayed(name)
	}
	account, err := c.Store.Account(name)
	if err != nil {
		return "", err
	}
	byKey, byAddress, err := c.Store.Namesakes(account.Key, place.Address)
	if err != nil {
		return "", err
	}
	facts := []string{c.describeVisit(account.Name, place)}
	if others := namesBesides(name, byKey); others != "" {
		facts = append(facts, "Same key: "+others)
	}
	if others := namesBesides(name, byAddress); others != "" {
		facts = append(facts, "Same address: "+others)
	}
	if account.Rank != "" {
		facts = append(facts, "Rank: "+account.Rank)
	}
	if account.MutedUntil > time.Now().UnixMilli() {
		facts = append(facts, account.Name+" is muted")
	}
	if isBanned(account) {
		facts = append(facts, account.Name+" "+describeBan(account.Ban))
	}
	for _, fact := range facts {
		c.tell("%s.", fact)
	}
	return strings.Join(facts, "; "), nil
}

// describeVisit gives the address only to an admin.
func (c *call) describeVisit(name string, place *store.Place) string {
	when := time.UnixMilli(place.Seen)
	text := fmt.Sprintf("%s was last here %s, at %s", name, ago(when), stamp(when))
	switch {
	case slices.Contains(c.onlineAccounts(), names.Account(name)):
		text = name + " is online"
	case place.Seen == 0:
		text = name + " was last here before visits were noted"
	}
	if place.Address != "" && c.privileges().Has(admin) {
		text += ", from " + place.Address
	}
	return text
}

func (c *call) onlineAccounts() (online []string) {
	for _, s := range c.Host.Gauges().Sessions() {
		online = append(online, s.Account)
	}
	return online
}

func namesBesides(name string, accounts []store.Account) string {
	others := slices.DeleteFunc(namesOf(accounts), func(other string) bool {
		return names.Account(other) == names.Account(name)
	})
	return strings.Join(others, ", ")
}

func listInventory(c *call, name string) (string, error) {
	inventory, err := c.inventoryOf(name)
	if err != nil {
		return "", err
	}
	var rows []string
	for _, held := range trail.In(inventory) {
		row := fmt.Sprint(held.Count, " ", c.Host.Catalogue().ShortName(held.Item))
		if held.Wear > 0 {
			row += fmt.Sprintf(" (used %s)", count(int(held.Wear), "time"))
		}
		rows = append(rows, row)
	}
	return c.tellList(name+" carries:", rows, name+" carries nothing."), nil
}

func (c *call) inventoryOf(name string) ([]game.Stack, error) {
	inventory, offline := host.Ask(c.Host, host.RunCommand, func(tx *host.Tx) ([]game.Stack, error) {
		p, err := tx.PlayerNamed(name)
		if err != nil {
			return nil, err
		}
		return p.Possessions(), nil
	})
	if offline == nil {
		return inventory, nil
	}
	place, err := c.lastVisit(name)
	if err != nil {
		return inventory, err
	}
	if place == nil {
		return inventory, neverPlayed(name)
	}
	saved, err := c.Store.Datum(sim.KitKey(name))
	if err != nil {
		return inventory, err
	}
	return sim.ReadPossessions(saved)
}
