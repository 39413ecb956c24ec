package console

import (
	"errors"
	"fmt"

	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/server/internal/host"
)

// changeProfile saves what change makes of the sender's profile, unless it returns an error.
func (c *call) changeProfile(change func(*host.Tx, *host.Player, *host.Profile) error) (string, error) {
	return c.commitAsPlayer(func(tx *host.Tx, p *host.Player) error {
		profile := p.Profile()
		if err := change(tx, p, &profile); err != nil {
			return err
		}
		tx.SetProfile(p, profile)
		return nil
	})
}

func befriend(c *call, name string) (string, error) {
	if err := c.tellIfUnknown(name); err != nil {
		return "", err
	}
	return c.changeProfile(func(tx *host.Tx, p *host.Player, profile *host.Profile) error {
		switch {
		case c.Host.Settings().NoMarks:
			return errors.New("this server does not show players where their friends are")
		case names.Account(name) == p.Account:
			return errSelf
		case profile.Friends.Has(name):
			return fmt.Errorf("you have named %s already; they must type /friend %s", name, p.Name)
		case len(profile.Friends) >= protocol.MaxFriends:
			return fmt.Errorf("you may have %d friends; unfriend one", protocol.MaxFriends)
		}
		profile.Friends = profile.Friends.With(name, true)
		other, _ := tx.PlayerNamed(name)
		if other != nil && other.Profile().Friends.Has(p.Name) {
			tx.Tell(other, fmt.Sprintf("You and %s are friends, and see one another at any distance.", p.Name))
			c.tell("You and %s are friends, and see one another at any distance.", other.Name)
			return nil
		}
		if other != nil && p.Standing().CheckVoice() == nil {
			tx.Tell(other, fmt.Sprintf("%[1]s wants to be friends. Type /friend %[1]s to see one another.", p.Name))
		}
		c.tell("You will see one another once %s has typed /friend %s.", name, p.Name)
		return nil
	})
}

func unfriend(c *call, name string) (string, error) {
	return c.changeProfile(func(_ *host.Tx, _ *host.Player, profile *host.Profile) error {
		if !profile.Friends.Has(name) {
			return fmt.Errorf("you have not named %s; type /hide to keep your place from everyone", name)
		}
		profile.Friends = profile.Friends.With(name, false)
		c.tell("%s is no longer your friend.", name)
		return nil
	})
}

func listFriends(c *call) (string, error) {
	return c.ask(func(tx *host.Tx) (string, error) {
		p, err := c.player(tx)
		if err != nil {
			return "", err
		}
		var rows []string
		for _, name := range p.Profile().Friends {
			switch other, _ := tx.PlayerNamed(name); {
			case other == nil:
				rows = append(rows, name+" (offline)")
			case !tx.Friends(p, other):
				rows = append(rows, other.Name+" (has not named you)")
			default:
				rows = append(rows, other.Name)
			}
		}
		result := c.tellList("Your friends:", rows, "You have named no friend. Type /friend NAME.")
		if c.Host.Settings().AllFriends {
			c.tell("On this server everyone sees everyone, unless they type /hide.")
		}
		return result, nil
	})
}

func hide(c *call) (string, error) {
	c.tell("Nobody is shown where you are. Type /unhide to end that.")
	return setHidden(c, true)
}

func unhide(c *call) (string, error) {
	c.tell("Your friends are shown where you are.")
	return setHidden(c, false)
}

func setHidden(c *call, hidden bool) (string, error) {
	return c.changeProfile(func(_ *host.Tx, _ *host.Player, profile *host.Profile) error {
		profile.Hidden = hidden
		return nil
	})
}
