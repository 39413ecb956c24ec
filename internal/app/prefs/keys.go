package prefs

import (
	"fmt"
	"strings"

	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/internal/text/suggest"
)

// Action is something that a key does.
type Action uint8

// The actions, in the order that the settings list them.
const (
	Forward Action = iota
	Back
	Left
	Right
	Jump
	Sneak
	Sprint
	Fly
	Dig
	Use
	Pick
	Inventory
	Drop
	Undo
	Redo
	Tools
	Turn
	Mirror
	PasteAir
	Chat
	Command
	Players
	Map
	ThirdPerson
	Screenshot
	HideHUD
	Figures
	FullScreen
	SeeLess
	SeeMore
	Menu
	// Slot1 is the first of the hotbar's nine.
	Slot1
	// Actions is how many there are.
	Actions = Slot1 + 9
)

var actions = [Actions]struct {
	name, label string
	key         ui.Key
}{
	Forward:     {"forward", "Walk forward", "W"},
	Back:        {"back", "Walk back", "S"},
	Left:        {"left", "Walk left", "A"},
	Right:       {"right", "Walk right", "D"},
	Jump:        {"jump", "Jump, go up", ui.Space},
	Sneak:       {"sneak", "Sneak, go down", "Left Shift"},
	Sprint:      {"sprint", "Sprint", "Left Ctrl"},
	Fly:         {"fly", "Fly", "F"},
	Dig:         {"dig", "Dig, hit", ui.MouseLeft},
	Use:         {"use", "Place, use, eat", ui.MouseRight},
	Pick:        {"pick", "Pick block", ui.MouseMiddle},
	Inventory:   {"inventory", "Inventory", "E"},
	Drop:        {"drop", "Drop", "Q"},
	Undo:        {"undo", "Undo", "Z"},
	Redo:        {"redo", "Redo", "Y"},
	Tools:       {"tools", "Builder's tools", "B"},
	Turn:        {"turn", "Turn a paste", "R"},
	Mirror:      {"mirror", "Mirror a paste", "G"},
	PasteAir:    {"paste_air", "Paste air or not", "H"},
	Chat:        {"chat", "Chat", "T"},
	Command:     {"command", "Command", "Slash"},
	Players:     {"players", "List players", ui.Tab},
	Map:         {"map", "Map", "M"},
	ThirdPerson: {"third_person", "Third person", "F5"},
	Screenshot:  {"screenshot", "Screenshot", "F2"},
	HideHUD:     {"hide_interface", "Hide interface", "F1"},
	Figures:     {"figures", "Show figures", "F3"},
	FullScreen:  {"full_screen", "Full screen", "F11"},
	SeeLess:     {"see_less", "See less far", "Minus"},
	SeeMore:     {"see_more", "See farther", "Equal"},
	Menu:        {"menu", "Menu", ui.Escape},
	Slot1:       {"slot_1", "Hotbar 1", "1"},
	Slot1 + 1:   {"slot_2", "Hotbar 2", "2"},
	Slot1 + 2:   {"slot_3", "Hotbar 3", "3"},
	Slot1 + 3:   {"slot_4", "Hotbar 4", "4"},
	Slot1 + 4:   {"slot_5", "Hotbar 5", "5"},
	Slot1 + 5:   {"slot_6", "Hotbar 6", "6"},
	Slot1 + 6:   {"slot_7", "Hotbar 7", "7"},
	Slot1 + 7:   {"slot_8", "Hotbar 8", "8"},
	Slot1 + 8:   {"slot_9", "Hotbar 9", "9"},
}

func (a Action) String() string { return actions[a].label }

// Keys is the key for each action. An action that is unbound has the empty key.
type Keys [Actions]ui.Key

// defaultKeys returns those of a new player.
func defaultKeys() (keys Keys) {
	for action := range Actions {
		keys[action] = actions[action].key
	}
	return keys
}

// yielding is the actions that a player's file may be older than. If it does not list one, and gives that one's usual
// key to another, the file has its way.
var yielding = []Action{Tools, Turn, Mirror, PasteAir}

// twins is the keys that act as another while they have no action of their own.
var twins = map[ui.Key]ui.Key{
	"Right Shift": "Left Shift", "Right Ctrl": "Left Ctrl", "Keypad Minus": "Minus", "Keypad Plus": "Equal",
	ui.Enter: "T", ui.KeypadEnter: "T", "I": "E",
}

// Action returns what a key does.
func (k *Keys) Action(key ui.Key) (Action, bool) {
	for _, key := range []ui.Key{key, twins[key]} {
		for action := range Actions {
			if key != "" && k[action] == key {
				return action, true
			}
		}
	}
	return 0, false
}

// Bind gives an action a key. An action that had it takes this one's old key, so that none is left
// without, and is returned.
func (k *Keys) Bind(action Action, key ui.Key) (other Action, swapped bool) {
	for o := range Actions {
		if o != action && k[o] == key {
			k[o] = k[action]
			other, swapped = o, true
		}
	}
	k[action] = key
	return other, swapped
}

// keyNamed reads a key's name in any letter case, with or without its spaces. The empty name is no key.
func keyNamed(name string) (ui.Key, error) {
	if name == "" {
		return "", nil
	}
	plain := func(name string) string { return strings.NewReplacer(" ", "", "_", "").Replace(strings.ToLower(name)) }
	var names []string
	for _, key := range ui.Keys() {
		names = append(names, strings.ToLower(string(key)))
		if plain(string(key)) == plain(name) {
			return key, nil
		}
	}
	return "", fmt.Errorf("no key has that name%s", suggest.Closest(name, names))
}
