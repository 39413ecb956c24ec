package console

import (
	"fmt"
	"strings"

	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/internal/world/areas"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/server/internal/host"
	"terrace.example/terrace/terrain"
)

func claim(c *call, land terrain.Box) (string, error) {
	return c.commitAsPlayer(func(tx *host.Tx, p *host.Player) error {
		area := areas.Area{Kind: areas.Claim, Owner: p.Name, Box: land}
		if err := tx.Apply(sim.AddArea{Area: area}); err != nil {
			return err
		}
		if p.Prose {
			tx.ShowAreas(p, true)
		}
		c.tell("The land from %s is yours.", extent(&area))
		c.tellBudget(tx, p)
		c.tell("Type /trust NAME to share it, and /borders to hide its border.")
		return nil
	})
}

func claimAround(c *call) (string, error) {
	c.args.words = strings.Fields("~-10 ~-10 ~10 ~10")
	return with1(land, claim)(c)
}

func (c *call) tellBudget(tx *host.Tx, p *host.Player) {
	_, used := tx.World().Areas().ClaimsOf(p.Name)
	c.tell("You have claimed %d of %d m².", used, c.Host.Settings().ClaimBudget)
}

func unclaim(c *call, name string) (string, error) {
	return c.commitAsPlayer(func(tx *host.Tx, p *host.Player) error {
		a, err := c.findArea(tx, name)
		if err != nil {
			return err
		}
		if a.Kind != areas.Claim || !a.OwnedBy(p.Name) {
			return fmt.Errorf("%s is not a claim of yours; type /claims for those", a.Name)
		}
		c.tell("You have given up %s, from %s.", a.Name, extent(a))
		return tx.Apply(sim.RemoveAreas{Names: []string{a.Name}})
	})
}

func listClaims(c *call) (string, error) {
	return c.ask(func(tx *host.Tx) (string, error) {
		p, err := c.player(tx)
		if err != nil {
			return "", err
		}
		claims, _ := tx.World().Areas().ClaimsOf(p.Name)
		var rows []string
		for _, a := range claims {
			rows = append(rows, fmt.Sprintf("%s, from %s", a.Name, extent(a)))
		}
		result := c.tellList("Your claims:", rows, "You have no claim. Type /claim where you want one.")
		c.tellBudget(tx, p)
		if trusted := tx.World().Areas().Trusted(p.Name); len(trusted) > 0 {
			c.tell("You trust %s.", strings.Join(trusted, ", "))
		}
		return result, nil
	})
}

func trust(c *call, name string) (string, error) {
	if err := c.tellIfUnknown(name); err != nil {
		return "", err
	}
	c.tell("%s may now build and open chests in all your claims.", name)
	return c.commitAsPlayer(func(tx *host.Tx, p *host.Player) error {
		if names.Account(name) == p.Account {
			return errSelf
		}
		return tx.Apply(sim.Trust{Owner: p.Name, Trusted: tx.World().Areas().Trusted(p.Name).With(name, true)})
	})
}

// untrust also ends their membership of single claims, as whoever types it wants them out.
func untrust(c *call, name string) (string, error) {
	c.tell("%s may no longer build in your claims.", name)
	return c.commitAsPlayer(func(tx *host.Tx, p *host.Player) error {
		set := tx.World().Areas()
		claims, _ := set.ClaimsOf(p.Name)
		var commands []sim.Command
		for _, a := range claims {
			if a.Members.Has(name) {
				others := a.Members.With(name, false)
				commands = append(commands, sim.ShareArea{Name: a.Name, Members: others, OpenDoors: a.OpenDoors})
			}
		}
		if trusted := set.Trusted(p.Name); trusted.Has(name) {
			commands = append(commands, sim.Trust{Owner: p.Name, Trusted: trusted.With(name, false)})
		}
		if len(commands) == 0 {
			return fmt.Errorf("you do not trust %s; type /claims for those whom you do", name)
		}
		for _, command := range commands {
			if err := tx.Apply(command); err != nil {
				return err
			}
		}
		return nil
	})
}

func toggleBorders(c *call) (string, error) {
	return c.askAsPlayer(func(tx *host.Tx, p *host.Player) error {
		tx.ShowAreas(p, !p.ShowsAreas())
		if p.ShowsAreas() {
			c.tell("Borders are shown: gold where you may build, and red where you may not.")
		} else {
			c.tell("Borders are hidden.")
		}
		return nil
	})
}
