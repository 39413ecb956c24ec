package console

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/world/mods"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/server/internal/host"
)

func (c *call) modPrivileges() ([]mods.Privilege, error) {
	return host.Ask(c.Host, host.RunCommand, func(tx *host.Tx) ([]mods.Privilege, error) {
		return tx.ModPrivileges(), nil
	})
}

// addedPrivileges returns those of the mods' that the sender has. The console, as an admin, needs none.
func (c *call) addedPrivileges() mods.PrivilegeList {
	if c.by == nil {
		return ""
	}
	return c.by.Standing().ModPrivileges
}

// privilegeNamed returns one of the server's privileges, or zero for one that a mod has added.
func (c *call) privilegeNamed(name string) (protocol.Privileges, error) {
	builtIn, unknown := protocol.PrivilegeNamed(name)
	if unknown == nil {
		return builtIn, nil
	}
	added, err := c.modPrivileges()
	if err != nil || slices.ContainsFunc(added, func(p mods.Privilege) bool { return p.Name == name }) {
		return 0, err
	}
	var others strings.Builder
	for _, p := range added {
		others.WriteString(" " + p.Name)
	}
	return 0, fmt.Errorf("%w%s", unknown, others.String())
}

func grant(c *call, name, typed string) (string, error) {
	typed = strings.ToLower(typed)
	granted, err := c.privilegeNamed(typed)
	if err != nil {
		return "", err
	}
	c.tell("%s has the %s privilege now.", name, typed)
	return c.changeAndWarn(name, func(a *store.Account) error {
		a.Granted |= uint8(granted)
		a.Revoked &^= uint8(granted)
		if granted == 0 {
			a.ModPrivileges = string(mods.PrivilegeList(a.ModPrivileges).With(typed, true))
		}
		return nil
	})
}

// revoke also takes away a privilege whose mod has been removed.
func revoke(c *call, name, typed string) (string, error) {
	typed = strings.ToLower(typed)
	revoked, unknown := c.privilegeNamed(typed)
	c.tell("%s no longer has the %s privilege.", name, typed)
	return c.changeAccount(name, func(a *store.Account) error {
		added := mods.PrivilegeList(a.ModPrivileges)
		if unknown != nil && !added.Has(typed) {
			return unknown
		}
		a.ModPrivileges = string(added.With(typed, false))
		a.Granted &^= uint8(revoked)
		a.Revoked |= uint8(revoked)
		if c.Accounts.Privileges(*a).Has(protocol.MayAdmin) {
			return fmt.Errorf("%s is an admin, and so has every privilege; revoke admin first", a.Name)
		}
		if c.Accounts.ModPrivileges(*a).Has(typed) {
			return fmt.Errorf("%s has that privilege by their rank; change the rank, or give them another", a.Name)
		}
		return nil
	})
}

func listPrivileges(c *call, name string) (string, error) {
	title, privileges, added := "Your privileges", c.privileges(), c.addedPrivileges()
	if name != "" {
		account, err := c.Store.Account(name)
		if err != nil {
			return "", err
		}
		title = "The privileges of " + account.Name
		privileges, added = c.Accounts.Privileges(account), c.Accounts.ModPrivileges(account)
	}
	listed, err := c.ask(func(tx *host.Tx) (string, error) { return tx.ListAllPrivileges(privileges, added), nil })
	c.tell("%s: %s.", title, listed)
	return listed, err
}

// describeModPrivileges tells the sender what each of the mods' privileges allows, and returns the same.
func (c *call) describeModPrivileges() (lines []string, err error) {
	added, err := c.modPrivileges()
	for _, p := range added {
		help := cmp.Or(p.Help, "a mod's privilege")
		c.tell("%s  –  %s", p.Name, help)
		lines = append(lines, p.Name+": "+help)
	}
	return lines, err
}
