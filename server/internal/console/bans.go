package console

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/internal/text/spans"
	"terrace.example/terrace/server/internal/host"
)

func kick(c *call, name, why string) (string, error) {
	reason := "you were kicked from the server"
	if why != "" {
		reason += ": " + why
	}
	return c.askAbout(name, func(tx *host.Tx, p *host.Player) error {
		if err := c.checkRank(p.Privileges()); err != nil {
			return err
		}
		c.tell("Kicked %s.", p.Name)
		tx.Expel(p, reason)
		return nil
	})
}

// forHowLong gives the words for a length of time, of which zero has no end.
func forHowLong(length time.Duration) string {
	if length == 0 {
		return "for good"
	}
	return "for " + spans.Words(length)
}

func mute(c *call, name string, length time.Duration) (string, error) {
	c.tell("Muted %s %s.", name, forHowLong(length))
	return c.changeAndWarn(name, func(a *store.Account) error {
		a.MutedUntil = host.ForGood
		if length > 0 {
			a.MutedUntil = time.Now().Add(length).UnixMilli()
		}
		return nil
	})
}

func unmute(c *call, name string) (string, error) {
	c.tell("%s may speak again.", name)
	return c.changeAccount(name, func(a *store.Account) error {
		if a.MutedUntil <= time.Now().UnixMilli() {
			return fmt.Errorf("%s is not muted", a.Name)
		}
		a.MutedUntil = 0
		return nil
	})
}

// newBan returns a ban on an account by the sender. If one is in force, what it keeps out stays out.
func (c *call) newBan(a *store.Account, why string) store.Ban {
	ban := store.Ban{Banned: true, BanReason: names.Printable(why), BanBy: c.author(), BanKey: a.Key}
	if a.InForce(time.Now()) {
		ban.BanAddress = a.BanAddress
		if a.Key == nil {
			ban.BanKey = a.BanKey
		}
	}
	return ban
}

func ban(c *call, name, why string) (string, error) { return banFor(c, name, 0, why) }

func banFor(c *call, name string, length time.Duration, why string) (string, error) {
	c.tell("Banned %s %s.", name, forHowLong(length))
	return c.changeAndWarn(name, func(a *store.Account) error {
		ban := c.newBan(a, why)
		if length > 0 {
			ban.BanUntil = time.Now().Add(length).UnixMilli()
		}
		a.SetBan(ban)
		return nil
	})
}

func banAddress(c *call, name, why string) (string, error) {
	place, err := c.lastVisit(name)
	if err != nil {
		return "", err
	}
	if place == nil || place.Address == "" {
		return "", fmt.Errorf("no address is known for %s; use ban", name)
	}
	if c.by != nil && c.by.Address == place.Address && !c.privileges().Has(admin) {
		return "", fmt.Errorf("%s plays from your own address, so that would ban you too; use ban", name)
	}
	c.tell("Banned %s, and the address that they last played from.", name)
	return c.changeAccount(name, func(a *store.Account) error {
		ban := c.newBan(a, why)
		if a.InForce(time.Now()) {
			ban.BanUntil, ban.BanReason = a.BanUntil, cmp.Or(ban.BanReason, a.BanReason)
		}
		ban.BanAddress = place.Address
		a.SetBan(ban)
		return nil
	})
}

func unban(c *call, name string) (string, error) {
	c.tell("%s may come back.", name)
	return c.changeAccount(name, func(a *store.Account) error {
		if !a.InForce(time.Now()) {
			return fmt.Errorf("%s is not banned; type bans for those who are", a.Name)
		}
		a.SetBan(store.Ban{})
		return nil
	})
}

func isBanned(a store.Account) bool { return a.InForce(time.Now()) }

func listBanned(c *call) (string, error) {
	banned, err := c.accountsWhere(isBanned)
	c.tellBans(banned)
	return strings.Join(namesOf(banned), " "), err
}

func listBans(c *call, name string) (string, error) {
	banned, err := c.accountsWhere(func(a store.Account) bool {
		return isBanned(a) && (name == "" || names.Account(a.Name) == names.Account(name))
	})
	return c.tellBans(banned), err
}

// tellBans lists some bans, the latest first.
func (c *call) tellBans(banned []store.Account) string {
	latestFirst := func(a, b store.Account) int { return cmp.Compare(b.BanTime, a.BanTime) }
	var rows []string
	for _, a := range slices.SortedStableFunc(slices.Values(banned), latestFirst) {
		rows = append(rows, a.Name+" "+describeBan(a.Ban))
	}
	return c.tellList(count(len(rows), "ban")+":", rows, "There is no such ban.")
}

func describeBan(ban store.Ban) string {
	text := "is banned"
	if ban.BanAddress != "" {
		text += " with their address"
	}
	if ban.BanTime != 0 { // format 1 has neither the author nor the time
		text += fmt.Sprintf(" by %s since %s", cmp.Or(ban.BanBy, "the console"), stamp(time.UnixMilli(ban.BanTime)))
	}
	if ban.BanUntil != 0 {
		text += " until " + stamp(time.UnixMilli(ban.BanUntil))
	}
	if ban.BanReason != "" {
		text += ": " + ban.BanReason
	}
	return text
}
