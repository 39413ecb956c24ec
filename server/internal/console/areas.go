package console

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/internal/world/areas"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/server/internal/host"
	"terrace.example/terrace/terrain"
)

// hereWord stands for the area that the sender is in.
const hereWord = "here"

// areaName reads the name of a new area.
func areaName(a *args) (string, error) {
	name, err := validName(a)
	if strings.EqualFold(name, hereWord) {
		return "", errors.New("here means the area that a player is in; choose another name")
	}
	return name, err
}

func openOrClosed(a *args) (bool, error) {
	typed := strings.ToLower(a.next())
	if typed != "open" && typed != "closed" {
		return false, fmt.Errorf("%.40q is neither open nor closed", typed)
	}
	return typed == "open", nil
}

// findArea returns an area by its name, or with none the one that the sender is in.
func (c *call) findArea(tx *host.Tx, name string) (*areas.Area, error) {
	set := tx.World().Areas()
	if name != "" && !strings.EqualFold(name, hereWord) {
		if a := set.Named(name); a != nil {
			return a, nil
		}
		return nil, fmt.Errorf("there is no area called %.40q; claims and area list give their names", name)
	}
	p, err := c.player(tx)
	if err != nil {
		return nil, err
	}
	if a := set.At(p.Pos().Block()); a != nil {
		return a, nil
	}
	return nil, errors.New("you are in no area; go into one, or give its name")
}

// extent gives an area's corners. A claim has no height to give.
func extent(a *areas.Area) string {
	if a.Kind == areas.Claim {
		return fmt.Sprintf("%d,%d to %d,%d", a.Box.Min.X, a.Box.Min.Z, a.Box.Max.X, a.Box.Max.Z)
	}
	return fmt.Sprintf("%v to %v", a.Box.Min, a.Box.Max)
}

// titles names some areas with their owners, as many as fit in a sentence.
func titles(some []*areas.Area) string {
	const most = 10
	var parts []string
	for _, a := range some[:min(len(some), most)] {
		parts = append(parts, fmt.Sprintf("%s (%s's)", a.Name, a.Owner))
	}
	if len(some) > most {
		parts = append(parts, fmt.Sprintf("and %d more", len(some)-most))
	}
	return strings.Join(parts, ", ")
}

func protect(c *call, owner string, box terrain.Box) (string, error) {
	return c.add(areas.Area{Kind: areas.Protected, Owner: owner, Box: box})
}

func addArea(c *call, name, owner string, box terrain.Box) (string, error) {
	return c.add(areas.Area{Kind: areas.Named, Name: name, Owner: owner, Box: box})
}

// add makes an area. Its result is empty, unless that takes land from another player.
func (c *call) add(area areas.Area) (string, error) {
	if err := c.tellIfUnknown(area.Owner); err != nil {
		return "", err
	}
	return c.commitWithResult(func(tx *host.Tx) (string, error) {
		if err := tx.Apply(sim.AddArea{Area: area}); err != nil {
			return "", err
		}
		touched := tx.World().Areas().Touching(area.Box)
		added := touched[len(touched)-1]
		c.tell("The area %s now belongs to %s, from %s.", added.Name, added.Owner, extent(added))
		lose := slices.DeleteFunc(touched, func(a *areas.Area) bool {
			return a == added || !added.Outranks(a) || a.OwnedBy(added.Owner) && len(a.Members) == 0
		})
		if len(lose) == 0 {
			return "", nil
		}
		const overlaps = "overlaps %s, whose owners and members are now locked out of that part"
		c.tell("It "+overlaps+". To undo that, type /area remove %s.", titles(lose), added.Name)
		return fmt.Sprintf("but it "+overlaps+"; undo that with: area remove %s", titles(lose), added.Name), nil
	})
}

// unprotect's result is empty if all that went was one box that protect had made.
func unprotect(c *call, touching terrain.Box) (string, error) {
	return c.commitWithResult(func(tx *host.Tx) (string, error) {
		touched := tx.World().Areas().Touching(touching)
		if len(touched) > maxUnprotected {
			return "", fmt.Errorf("that box touches %d areas, and the limit is %d; give a smaller one",
				len(touched), maxUnprotected)
		}
		var remove sim.RemoveAreas
		for _, a := range touched {
			remove.Names = append(remove.Names, a.Name)
		}
		if err := tx.Apply(remove); err != nil {
			return "", err
		}
		c.tell("Removed %s: %s.", count(len(touched), "area"), titles(touched))
		if len(touched) == 1 && touched[0].Kind == areas.Protected {
			return "", nil
		}
		c.tell("To remove one area alone, use /area remove.")
		return fmt.Sprintf("removed %s: %s", count(len(touched), "area"), titles(touched)), nil
	})
}

// maxUnprotected keeps one command from holding the lane, or from wiping out a whole server's claims.
const maxUnprotected = 4096

func removeArea(c *call, name string) (string, error) {
	return c.commit(func(tx *host.Tx) error {
		a, err := c.findArea(tx, name)
		if err != nil {
			return err
		}
		c.tell("Removed %s, which belonged to %s.", a.Name, a.Owner)
		return tx.Apply(sim.RemoveAreas{Names: []string{a.Name}})
	})
}

// share changes who may use an area, if the sender owns it or is a moderator.
func (c *call) share(name string, change func(*sim.ShareArea)) (string, error) {
	return c.commit(func(tx *host.Tx) error {
		a, err := c.findArea(tx, name)
		if err != nil {
			return err
		}
		if !c.privileges().Has(moderator) && !a.OwnedBy(c.author()) {
			return fmt.Errorf("%s belongs to %s; only they or a moderator may change it", a.Name, a.Owner)
		}
		command := sim.ShareArea{Name: a.Name, Members: a.Members, OpenDoors: a.OpenDoors}
		change(&command)
		if err := tx.Apply(command); err != nil {
			return err
		}
		c.tellArea(tx, tx.World().Areas().Named(a.Name))
		return nil
	})
}

func addMember(c *call, area, name string) (string, error) {
	if err := c.tellIfUnknown(name); err != nil {
		return "", err
	}
	return c.share(area, func(s *sim.ShareArea) { s.Members = s.Members.With(name, true) })
}

func removeMember(c *call, area, name string) (string, error) {
	return c.share(area, func(s *sim.ShareArea) { s.Members = s.Members.With(name, false) })
}

func setDoors(c *call, area string, open bool) (string, error) {
	return c.share(area, func(s *sim.ShareArea) { s.OpenDoors = open })
}

// describeArea keeps a player from finding others' bases by their names.
func describeArea(c *call, name string) (string, error) {
	return c.ask(func(tx *host.Tx) (string, error) {
		a, err := c.findArea(tx, name)
		if err != nil {
			return "", err
		}
		inside, _ := c.findArea(tx, hereWord)
		if a != inside && !c.privileges().Has(moderator) && !tx.World().Areas().Admits(a, c.author()) {
			return "", fmt.Errorf("%s is not yours; go into it to see its description", a.Name)
		}
		return c.tellArea(tx, a), nil
	})
}

// tellArea describes an area in prose, and returns the same as a result.
func (c *call) tellArea(tx *host.Tx, a *areas.Area) string {
	lines := []string{fmt.Sprintf("%s belongs to %s, from %s", a.Name, a.Owner, extent(a))}
	members := a.Members
	if a.Kind == areas.Claim {
		for _, trusted := range tx.World().Areas().Trusted(a.Owner) {
			members = members.With(trusted, true)
		}
	}
	if len(members) > 0 {
		lines = append(lines, "It is shared with "+strings.Join(members, ", "))
	}
	if a.OpenDoors {
		lines = append(lines, "Everyone may use its doors")
	}
	for _, line := range lines {
		c.tell("%s.", line)
	}
	return strings.Join(lines, ". ")
}

// areasOf returns a player's areas, or with no name all. They never change, so thousands can be printed off the lane.
func (c *call) areasOf(owner string) ([]*areas.Area, error) {
	all, err := host.Ask(c.Host, host.RunCommand, func(tx *host.Tx) ([]*areas.Area, error) {
		return tx.World().Areas().All(), nil
	})
	account := names.Account(owner)
	return slices.DeleteFunc(all, func(a *areas.Area) bool { return owner != "" && !a.OwnedBy(account) }), err
}

func listAreaNames(c *call, owner string) (string, error) {
	listed, err := c.areasOf(owner)
	return c.tellAreas(listed), err
}

func (c *call) tellAreas(listed []*areas.Area) string {
	var rows []string
	for _, a := range listed {
		rows = append(rows, fmt.Sprintf("%s (%s's) from %s", a.Name, a.Owner, extent(a)))
	}
	return c.tellList(count(len(rows), "area")+":", rows, "There is no such area.")
}

func listAreas(c *call, owner string) (string, error) {
	listed, err := c.areasOf(owner)
	c.tellAreas(listed)
	var rows []string
	for _, a := range listed {
		rows = append(rows, fmt.Sprintf("%s %v to %v", a.Owner, a.Box.Min, a.Box.Max))
	}
	return strings.Join(rows, "; "), err
}

func toggleOverride(c *call) (string, error) {
	return c.askAsPlayer(func(tx *host.Tx, p *host.Player) error {
		on := !tx.World().Overrides(p.Name)
		if on {
			c.tell("You may build in every area, until you leave or type /override again.")
		} else {
			c.tell("Areas hold for you again.")
		}
		return tx.Apply(sim.Override{ID: p.ID(), On: on})
	})
}
