package console

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/server/internal/host"
)

func teleport(c *call, name string, to protocol.Vec) (string, error) {
	return c.askAbout(name, func(tx *host.Tx, p *host.Player) error { return c.move(tx, p, to) })
}

func teleportToPlayer(c *call, name, target string) (string, error) {
	return c.askAbout(name, func(tx *host.Tx, p *host.Player) error {
		to, err := tx.PlayerNamed(target)
		if err != nil {
			return err
		}
		return c.move(tx, p, to.Pos())
	})
}

func (c *call) move(tx *host.Tx, p *host.Player, to protocol.Vec) error {
	if err := c.checkUnpaused(tx); err != nil {
		return err
	}
	c.tell("Moved %s to %v.", p.Name, to.Block())
	return tx.Apply(sim.Teleport{ID: p.ID(), To: to})
}

func goToSpawn(c *call) (string, error) {
	c.tell("You are at the spawn.")
	return c.askAsPlayer(func(tx *host.Tx, p *host.Player) error {
		return tx.Apply(sim.Travel{ID: p.ID(), To: tx.World().Spawnpoint().At})
	})
}

func setHome(c *call) (string, error) {
	return c.changeProfile(func(_ *host.Tx, p *host.Player, profile *host.Profile) error {
		profile.Home = new(p.Pos())
		c.tell("Your home is now at %v. Type /home to come back.", p.Pos().Block())
		return nil
	})
}

func goHome(c *call) (string, error) {
	c.tell("You are home.")
	return c.askAsPlayer(func(tx *host.Tx, p *host.Player) error {
		home := p.Profile().Home
		if home == nil {
			return errors.New("you have no home yet; type /sethome where you want it")
		}
		return tx.Apply(sim.Travel{ID: p.ID(), To: *home})
	})
}

func askToVisit(c *call, name string) (string, error) {
	return c.askAsPlayer(func(tx *host.Tx, p *host.Player) error {
		to, err := otherToAddress(tx, p, name)
		if err != nil {
			return err
		}
		fresh := tx.AskToVisit(p, to)
		if !fresh {
			return fmt.Errorf("you have asked %s already; wait a minute before you ask again", to.Name)
		}
		tx.Tell(to, fmt.Sprintf("%s asks to teleport to you. Type /tpaccept or /tpdeny.", p.Name))
		c.tell("You have asked %s, who has %d seconds to accept.", to.Name, host.VisitSeconds)
		return nil
	})
}

// visitor returns the one who has asked to visit a player. A name is needed only if several have.
func visitor(tx *host.Tx, p *host.Player, name string) (*host.Player, error) {
	waiting := slices.DeleteFunc(tx.Visitors(p), func(other *host.Player) bool {
		return name != "" && other.Account != names.Account(name)
	})
	switch {
	case len(waiting) == 1:
		return waiting[0], nil
	case name != "":
		return nil, fmt.Errorf("nobody called %.40q is waiting to teleport to you", name)
	case len(waiting) == 0:
		return nil, errors.New("nobody is waiting to teleport to you")
	}
	var askers []string
	for _, other := range waiting {
		askers = append(askers, other.Name)
	}
	return nil, fmt.Errorf("several have asked; add one of their names: %s", strings.Join(askers, ", "))
}

func acceptVisit(c *call, name string) (string, error) {
	return c.askAsPlayer(func(tx *host.Tx, p *host.Player) error {
		guest, err := visitor(tx, p, name)
		if err != nil {
			return err
		}
		if err := tx.Apply(sim.Travel{ID: guest.ID(), To: p.Pos()}); err != nil {
			return err
		}
		tx.AnswerVisit(guest, true)
		tx.Tell(guest, p.Name+" has accepted.")
		c.tell("%s is with you.", guest.Name)
		return nil
	})
}

func denyVisit(c *call, name string) (string, error) {
	return c.askAsPlayer(func(tx *host.Tx, p *host.Player) error {
		guest, err := visitor(tx, p, name)
		if err != nil {
			return err
		}
		tx.AnswerVisit(guest, false)
		tx.Tell(guest, p.Name+" has turned your request down.")
		c.tell("You have turned %s down.", guest.Name)
		return nil
	})
}
