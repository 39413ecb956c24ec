package mods

import (
	"fmt"
	"slices"
	"strings"
)

// olderThanMods is the server's commands that no mod has ever been able to replace. None may be added: a mod keeps its
// command's name when the server gains one of the same.
var olderThanMods = strings.Fields(`help getblock setblock fill import surface list tp where give say time pause resume
	tickrate hash status backup stop kick ban unban bans allow disallow allowed protect unprotect areas grant revoke
	privileges resetkey who rollback unrollback worlds find world send mods`)

// Reserved reports whether the server keeps the command's name for its own, and so leaves this one out.
func (c Command) Reserved() bool { return slices.Contains(olderThanMods, c.Name) }

// Flaws returns all that is known to be wrong with the mods: why any has stopped, and what would go wrong later.
func (s *Set) Flaws() (flaws []string) {
	for _, m := range s.mods {
		if m.box == nil {
			flaws = append(flaws, m.fault)
			continue
		}
		for _, err := range m.box.SyntaxErrors() {
			flaws = append(flaws, err.Error())
		}
	}
	for _, c := range s.commands {
		if c.Reserved() {
			const text = "%s: the server has a command called %s; choose another name"
			flaws = append(flaws, fmt.Sprintf(text, s.mods[c.Mod].source.folder(), c.Name))
		}
	}
	return flaws
}
