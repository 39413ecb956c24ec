package areas

import (
	"cmp"
	"fmt"
	"slices"

	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/terrain"
)

// Set is a world's areas, and whom each player trusts. Its zero value is empty. One goroutine at a time may use it.
type Set struct {
	all     []*Area // oldest first
	grid    grid
	byName  map[string]*Area   // by the name's account
	claims  map[string][]*Area // by the owner's account
	trusted map[string]Players // likewise
	claimed int
	changes int
	found   []*Area // scratch space for touching
}

func byAge(a, b *Area) int { return cmp.Compare(a.ID, b.ID) }

// Add takes an area whose ID and name are not in the set.
func (s *Set) Add(a *Area) {
	if s.byName == nil {
		s.byName, s.claims = map[string]*Area{}, map[string][]*Area{}
	}
	i, _ := slices.BinarySearchFunc(s.all, a, byAge)
	s.all = slices.Insert(s.all, i, a)
	s.grid.add(a)
	s.byName[names.Account(a.Name)] = a
	if owner := names.Account(a.Owner); a.Kind == Claim {
		s.claims[owner] = append(s.claims[owner], a)
		s.claimed++
	}
	s.changes++
}

// Remove takes out an area that is in the set.
func (s *Set) Remove(a *Area) {
	i, _ := slices.BinarySearchFunc(s.all, a, byAge)
	s.all = slices.Delete(s.all, i, i+1)
	s.grid.remove(a)
	delete(s.byName, names.Account(a.Name))
	if owner := names.Account(a.Owner); a.Kind == Claim {
		s.claims[owner] = slices.DeleteFunc(s.claims[owner], func(other *Area) bool { return other == a })
		if len(s.claims[owner]) == 0 {
			delete(s.claims, owner)
		}
		s.claimed--
	}
	s.changes++
}

// Trust replaces those who share a player's claims.
func (s *Set) Trust(owner string, trusted Players) {
	if s.trusted == nil {
		s.trusted = map[string]Players{}
	}
	s.trusted[names.Account(owner)] = trusted
	if len(trusted) == 0 {
		delete(s.trusted, names.Account(owner))
	}
	s.changes++
}

// Trusted returns those who share a player's claims.
func (s *Set) Trusted(owner string) Players { return s.trusted[names.Account(owner)] }

// Counts returns how many claims there are, how many other areas, and how many players trust someone.
func (s *Set) Counts() (claims, others, trusting int) {
	return s.claimed, len(s.all) - s.claimed, len(s.trusted)
}

// Changes returns a number that goes up whenever the set changes.
func (s *Set) Changes() int { return s.changes }

// All returns a copy of the list of areas, oldest first.
func (s *Set) All() []*Area { return slices.Clone(s.all) }

// Named returns the area of a name, in any letter case, or nil.
func (s *Set) Named(name string) *Area { return s.byName[names.Account(name)] }

// FreeName returns a name for a player's next area, such as ada-2.
func (s *Set) FreeName(owner string) string {
	for n := 1; ; n++ {
		if name := fmt.Sprint(owner, "-", n); s.Named(name) == nil {
			return name
		}
	}
}

// ClaimsOf returns a player's claims, oldest first, and the square metres that they cover.
func (s *Set) ClaimsOf(owner string) (claims []*Area, ground int64) {
	claims = slices.SortedFunc(slices.Values(s.claims[names.Account(owner)]), byAge)
	for _, a := range claims {
		ground += a.Ground()
	}
	return claims, ground
}

// Touching returns the areas that touch a box, oldest first.
func (s *Set) Touching(box terrain.Box) []*Area { return slices.Clone(s.touching(box)) }

// touching is Touching, with a result that is valid until the next call.
func (s *Set) touching(box terrain.Box) []*Area {
	if len(s.all) == 0 || isLarge(box) {
		s.found = appendTouching(s.found[:0], s.all, box)
		return s.found
	}
	s.found = s.grid.appendTouching(s.found[:0], box)
	slices.SortFunc(s.found, byAge)
	return slices.Compact(s.found)
}

// At returns the area that decides at a block, or nil if there is none.
func (s *Set) At(at terrain.BlockPos) *Area {
	here := s.touching(terrain.Box{Min: at, Max: at})
	for i, a := range here {
		if !replacedBy(here[i+1:], a) {
			return a
		}
	}
	return nil
}

// replacedBy reports whether any of some areas is newer than one, and has taken a part of it.
func replacedBy(others []*Area, a *Area) bool {
	return slices.ContainsFunc(others, func(other *Area) bool {
		_, overlaps := Overlap(other.Box, a.Box)
		return overlaps && other.ID > a.ID && other.Outranks(a)
	})
}

// Admits reports whether a player may build in an area.
func (s *Set) Admits(a *Area, name string) bool {
	return a.OwnedBy(name) || a.Members.Has(name) || a.Kind == Claim && s.Trusted(a.Owner).Has(name)
}

// Barring returns an area that keeps a player from building in all of a box, or nil. A box that lies in several
// plots of theirs counts as barred by the hub around those.
func (s *Set) Barring(name string, box terrain.Box) *Area {
	if box.Min == box.Max {
		if a := s.At(box.Min); a != nil && !s.Admits(a, name) {
			return a
		}
		return nil
	}
	var own, foreign []*Area
	touched := s.touching(box)
	for _, a := range touched {
		if s.Admits(a, name) {
			own = append(own, a)
		} else {
			foreign = append(foreign, a)
		}
	}
	for _, a := range slices.Backward(foreign) {
		part, _ := Overlap(a.Box, box)
		overrules := func(theirs *Area) bool {
			return covers(theirs.Box, part) && theirs.Outranks(a) && (theirs.ID > a.ID || !replacedBy(touched, theirs))
		}
		if !slices.ContainsFunc(own, overrules) {
			return a
		}
	}
	return nil
}
