package hud

import (
	"fmt"
	"strings"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/app/listing"
	"terrace.example/terrace/internal/app/prefs"
	"terrace.example/terrace/internal/app/screen"
	"terrace.example/terrace/internal/text/words"
)

// The behaviours of items that the hands must know of.
const tilling, sowing, scooping = "tilling", "sowing", "scooping"

// howToUse says how to use the items that a player might wonder about, by their behaviour or else their name. A word
// in capitals stands for one of the player's own controls.
var howToUse = map[string]string{
	tilling:       "CLICK grass or dirt to till it, best near water",
	sowing:        "CLICK tilled soil to plant it",
	scooping:      "CLICK water, lava or a cow to fill it",
	"pouring":     "CLICK a block to pour it out",
	"fertilising": "CLICK a crop or a sapling to make it grow",
	"launching":   "CLICK water to launch it, and the boat to get in",
	"shears":      "CLICK a sheep for its wool",
	"bow":         "Hold DRAW, and let go to shoot an arrow",
	"spyglass":    "Hold LOOK to see far away",
	"shield":      "Wear it, and hold GUARD to stop blows from in front",
	"glider":      "To glide, wear it, run off a height and press JUMP twice",
}

// purposes says what some other items are for.
var purposes = map[string]string{
	"tree_tool":    "Grows a tree where you use it",
	"sphere_tool":  "Digs or fills a sphere",
	"wand":         "Selects a box, to fill, replace, copy or save",
	"arrow":        "For a bow",
	"golden_apple": "Heals you",
}

// usage returns how an item is used, or nothing if that needs no telling.
func (p *play) usage(item game.Item) string {
	text, known := howToUse[item.Behaviour]
	if !known {
		text = howToUse[listing.OwnName(item.Name)]
	}
	return p.withControls(text)
}

// withControls puts the player's own controls in place of the words in capitals.
func (p *play) withControls(text string) string {
	if text == "" {
		return ""
	}
	if p.deck.HasTouch() {
		return strings.NewReplacer(
			"CLICK", "Tap", "DRAW", "Draw", "LOOK", "Look", "GUARD", "Guard", "JUMP", "▲", "SNEAK", "▼",
		).Replace(text)
	}
	use, jump, sneak := p.deck.KeyFor(prefs.Use), p.deck.KeyFor(prefs.Jump), p.deck.KeyFor(prefs.Sneak)
	return strings.NewReplacer(
		"CLICK", use+" on", "DRAW", use, "LOOK", use, "GUARD", use+" or "+sneak, "JUMP", jump, "SNEAK", sneak,
	).Replace(text)
}

// describe returns a stack's name, and a line for each thing that it is good for.
func (p *play) describe(s game.Stack) string {
	item, known := p.state.Catalogue.Item(s.Item)
	if !known {
		return title(s.Item) + "\nIts mod is not in this world"
	}
	lines := []string{title(s.Item)}
	add := func(applies bool, line string) {
		if applies && line != "" {
			lines = append(lines, line)
		}
	}
	add(true, purposes[listing.OwnName(item.Name)])
	add(true, p.usage(item))
	if p.survival() {
		add(item.Food > 0, "Food: "+halves(int(item.Food), "drumstick"))
		add(item.Tool == game.Sword || item.Tool == game.Axe, "Damage: "+halves(item.Damage(), "heart"))
		add(item.Armour > 0, fmt.Sprintf("Armour: takes %d%% off a blow", item.Armour))
		add(true, p.firedInto(item.Name))
		add(item.Fuel > 0 && isPlainFuel(item), "Fuel for "+words.Count(item.Fuel, "thing")+" in a furnace")
		add(item.Uses() > 0, screen.Count(int64(item.Uses()-int(s.Wear)), "use")+" left")
	}
	return strings.Join(lines, "\n")
}

// halves returns a number of halves of a thing, as in "2½ hearts".
func halves(n int, thing string) string {
	switch {
	case n == 1:
		return "half " + words.One(thing)
	case n%2 == 1:
		return fmt.Sprintf("%d½ %s", n/2, words.Plural(thing))
	}
	return words.Count(n/2, thing)
}

// firedInto says what a furnace makes of an item alone, if it makes anything.
func (p *play) firedInto(name string) string {
	for _, firing := range p.state.Catalogue.Firings() {
		if len(firing.From) == 1 && firing.From[0].Item == name {
			return "A furnace turns it into " + words.One(firing.Makes.Item)
		}
	}
	return ""
}
