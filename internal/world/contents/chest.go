package contents

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"terrace.example/terrace/game"
	"terrace.example/terrace/terrain"
)

const (
	// ChestKind is the kind of data that is slots.
	ChestKind = "chest"
	// ChestPrefix starts the key of every chest's value.
	ChestPrefix = ChestKind + "/"
)

// ChestKey returns the key that the slots of a chest are saved under.
func ChestKey(at terrain.BlockPos) string { return ChestPrefix + at.String() }

// IsChestKey reports whether a key is one that [ChestKey] returns.
func IsChestKey(key string) bool { return strings.HasPrefix(key, ChestPrefix) }

// EmptiedChest is saved for a chest that holds nothing, where to have no value would mean that it holds what it was
// generated with. It must not be changed.
var EmptiedChest = []byte("[]")

// Slot is a stack that is not empty, and its place in a chest or an inventory.
type Slot struct {
	Slot int `json:"slot"`
	game.Stack
}

// PackSlots returns the stacks that are not empty.
func PackSlots(stacks []game.Stack) (saved []Slot) {
	for i, stack := range stacks {
		if stack.Count > 0 {
			saved = append(saved, Slot{i, stack})
		}
	}
	return saved
}

// UnpackSlots puts each stack in its place.
func UnpackSlots(saved []Slot, into []game.Stack) error {
	for _, s := range saved {
		if s.Slot < 0 || s.Slot >= len(into) {
			return fmt.Errorf("there is no slot %d", s.Slot)
		}
		into[s.Slot] = s.Stack
	}
	return nil
}

var errDamagedChest = errors.New("the chest cannot be opened: its saved contents are damaged")

// DecodeChest reads what [EncodeChest] wrote.
func DecodeChest(value []byte) (slots game.Chest, err error) {
	var saved []Slot
	if value != nil && (json.Unmarshal(value, &saved) != nil || UnpackSlots(saved, slots[:]) != nil) {
		return game.Chest{}, errDamagedChest
	}
	return slots, nil
}

// EncodeChest returns nil for an empty one.
func EncodeChest(slots game.Chest) []byte {
	saved := PackSlots(slots[:])
	if saved == nil {
		return nil
	}
	return encode(saved)
}
