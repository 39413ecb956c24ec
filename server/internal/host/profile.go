package host

import (
	"encoding/json"
	"fmt"

	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/internal/world/areas"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
)

// Profile is what a player has chosen for themselves in this world. It is saved as JSON.
type Profile struct {
	Home *protocol.Vec `json:"home,omitempty"`
	// Friends is those whom they have named. Two players are friends once each has named the other.
	Friends areas.Players `json:"friends,omitempty"`
	// Hidden keeps their place from everyone's map.
	Hidden bool `json:"hidden,omitempty"`
}

func profileKey(name string) string { return "profile/" + names.Account(name) }

// ReadProfile returns a player's saved profile. It blocks.
func (h *Host) ReadProfile(name string) (profile Profile, err error) {
	value, err := h.config.Store.Datum(profileKey(name))
	if err != nil || value == nil {
		return profile, err
	}
	if err := json.Unmarshal(value, &profile); err != nil {
		return profile, fmt.Errorf("the saved data of %q is damaged: %w", profileKey(name), err)
	}
	return profile, nil
}

// Profile returns the player's.
func (p *Player) Profile() Profile { return p.profile }

// SetProfile replaces a player's profile. If that cannot be saved, they go back to the last that was.
func (tx *Tx) SetProfile(p *Player, profile Profile) {
	value, _ := json.Marshal(profile) // numbers and text cannot fail
	p.profile = profile
	tx.apply(sim.Keep{Data: []sim.Datum{{Key: profileKey(p.Name), Value: value}}})
	tx.whenSaved(func(err error) {
		if err == nil {
			p.savedProfile = profile
		} else {
			p.profile = p.savedProfile
		}
	})
}
