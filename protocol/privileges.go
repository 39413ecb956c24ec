package protocol

import (
	"fmt"
	"slices"
	"strings"
)

// Privileges is a set of things that a player may do. Worlds store these bits.
type Privileges uint8

// The privileges.
const (
	MayBuild      Privileges = 1 << iota // dig and place
	MayFly                               // fly
	MayTeleport                          // move players, and find them
	MayFill                              // edit at a distance, and in bulk
	MayModerate                          // kick, ban, protect and roll back
	MayAdmin                             // everything
	AllPrivileges = MayAdmin<<1 - 1
)

var privilegeNames = []string{"build", "fly", "teleport", "fill", "moderate", "admin"}

// PrivilegeNamed returns one privilege, by its name in any letter case.
func PrivilegeNamed(name string) (Privileges, error) {
	i := slices.Index(privilegeNames, strings.ToLower(name))
	if i < 0 {
		return 0, fmt.Errorf("unknown privilege %.40q; choose from %v", name, AllPrivileges)
	}
	return 1 << i, nil
}

// Has reports whether the set holds all of another.
func (p Privileges) Has(wanted Privileges) bool { return p&wanted == wanted }

// String returns the names, with spaces between.
func (p Privileges) String() string {
	var names []string
	for i, name := range privilegeNames {
		if p.Has(1 << i) {
			names = append(names, name)
		}
	}
	return strings.Join(names, " ")
}

// Within returns the controls less whatever some privileges do not allow.
func (c Controls) Within(p Privileges) Controls {
	if !p.Has(MayFly) {
		c.Buttons &^= Fly
	}
	return c
}

// Rank is a set of privileges that a host has named, and what goes before its holders' names in chat.
type Rank struct {
	Privileges Privileges
	// ModPrivileges is the names of some that mods add, with spaces between.
	ModPrivileges string
	Prefix        string
}
