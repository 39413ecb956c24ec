package config

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/protocol"
)

const maxRanks, maxPrefix = 64, 24

// Rank is one as the file has it.
type Rank struct {
	Prefix     string   `toml:"prefix"`
	Privileges []string `toml:"privileges"`
	// ModPrivileges cannot be checked here, as their mods may come and go.
	ModPrivileges []string `toml:"mod_privileges,omitempty"`
}

// ParseRanks returns the ranks by name, or what is wrong with the first that has a mistake.
func (s Settings) ParseRanks() (map[string]protocol.Rank, error) {
	if len(s.Ranks) > maxRanks {
		return nil, fmt.Errorf("there are %d ranks, and the limit is %d", len(s.Ranks), maxRanks)
	}
	ranks := map[string]protocol.Rank{}
	for _, name := range slices.Sorted(maps.Keys(s.Ranks)) {
		_, err := names.Check(name)
		_, twice := ranks[names.Account(name)]
		switch {
		case err != nil:
			return nil, fmt.Errorf("in ranks: %w", err)
		case twice || names.Account(name) == "none":
			return nil, fmt.Errorf("the name of the rank %s is taken; choose another", name)
		case utf8.RuneCountInString(s.Ranks[name].Prefix) > maxPrefix:
			return nil, fmt.Errorf("the prefix of the rank %s is longer than %d characters", name, maxPrefix)
		}
		rank := protocol.Rank{Prefix: names.Printable(s.Ranks[name].Prefix)}
		rank.ModPrivileges = strings.ToLower(strings.Join(s.Ranks[name].ModPrivileges, " "))
		for _, typed := range s.Ranks[name].Privileges {
			privilege, err := protocol.PrivilegeNamed(typed)
			if err != nil {
				return nil, fmt.Errorf("in the rank %s: %w, or list a mod's in mod_privileges", name, err)
			}
			rank.Privileges |= privilege
		}
		ranks[names.Account(name)] = rank
	}
	return ranks, nil
}
