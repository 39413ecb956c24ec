package mods

import (
	"math"
	"slices"
	"strings"

	"terrace.example/terrace/internal/world/manual"
	"terrace.example/terrace/protocol"
)

// Aim is one of the game's own ways for a creature to behave, with its parameters.
type Aim struct {
	Name string
	// Creature is the name of the kind that has it.
	Creature string
	// Pace is a share of a player's walk.
	Pace float64
	// Range is how far away it notices a player.
	Range  protocol.Length
	Damage int
	// Food and Item hold IDs.
	Food []string
	Item string
	// Missile is the name of a built-in one.
	Missile string
}

// aimRow is what a mod may say of one aim.
type aimRow struct {
	name, does string
	// takes is its fields. It needs the food or the item, if it takes one.
	takes []string
	// pace and metres are the defaults of pace and range.
	pace, metres float64
}

var attackFields = []string{"damage", "range"}

var aimRows = []aimRow{
	{name: "wander", does: "strolls half of the time", takes: []string{"pace"}, pace: 0.35},
	{name: "cruise", does: "strolls all the time", takes: []string{"pace"}, pace: 0.35},
	{name: "flit", does: "flies about and perches"},
	{name: "flee", does: "runs from whoever hits it"},
	{name: "scatter", does: "runs from players who do not sneak", takes: []string{"range"}, metres: 4},
	{name: "follow", does: "follows a player who holds its food", takes: []string{"food", "range"}, metres: 12},
	{name: "breed", does: "bears young when two are fed", takes: []string{"food"}},
	{name: "lay", does: "leaves an item every few minutes, once it is kept", takes: []string{"item"}},
	{name: "shear", does: "gives an item to shears", takes: []string{"item"}},
	{name: "milk", does: "fills a bucket"},
	{name: "tag", does: "plays tag"},
	{name: "hunt", does: "smells players out, walks up and bites", takes: attackFields, metres: 16},
	{name: "pounce", does: "leaps and bites", takes: attackFields, metres: 16},
	{name: "sting", does: "darts in and backs off", takes: attackFields, metres: 12},
	{name: "charge", does: "rushes in a straight line", takes: attackFields, metres: 14},
	{name: "swoop", does: "dives from the air", takes: attackFields, metres: 16},
	{name: "shoot", does: "keeps its distance and shoots", takes: []string{"damage", "range", "missile"}, metres: 20},
	{name: "burst", does: "swells and bursts, breaking no block", takes: attackFields, metres: 12},
}

func (r aimRow) attacks() bool { return slices.Contains(r.takes, "damage") }

// AimNames returns the aims that a mod may choose from.
func AimNames() (names []string) {
	for _, row := range aimRows {
		names = append(names, row.name)
	}
	return names
}

func describeAims() string {
	var clauses []string
	for _, row := range aimRows {
		clauses = append(clauses, "`"+row.name+"` "+row.does)
	}
	return strings.Join(clauses, "; ") + ". Those from `hunt` on are attacks, and a creature may have one."
}

var (
	missileNames = []string{"arrow", "shard"}

	aimRecord = &manual.Record{Name: "Aim", Fields: []manual.Field{
		{Name: "aim", Type: manual.OneOf(AimNames()...), Required: true, Means: describeAims()},
		{
			Name: "pace", Type: "number",
			Means: "For `wander` and `cruise`: 0.35 of a player's walk, or from 0.1 to 2.25.",
		},
		{
			Name: "range", Type: "number",
			Means: "For `scatter`, `follow` and attacks: how far away it notices a player, up to 24 m. The default " +
				"is 4 for `scatter`, and from 12 to 20 for the rest. With 0, an attack only answers a blow.",
		},
		{Name: "damage", Type: "integer", Means: "For an attack. The default is the creature's."},
		{Name: "food", Type: "string|string[]", Means: "For `follow` and `breed`: up to 8 items."},
		{Name: "item", Type: "string", Means: "For `lay` and `shear`."},
		{Name: "missile", Type: manual.OneOf(missileNames...), Means: "For `shoot`. The default is `arrow`."},
	}}
)

// aims returns those of a kind whose attacks do some damage, unless they say otherwise.
func (f fields) aims(k *CreatureKind, damage int) (aims []Aim) {
	if !f.has("aims") {
		for _, name := range usualAims(k) {
			aims = append(aims, aimRows[slices.Index(AimNames(), name)].usual(k, damage))
		}
		return aims
	}
	attack := ""
	for _, given := range f.shorthands("aims", aimRecord, maxAims) {
		row := aimRows[f.m.choice("an aim", given.text("aim"), AimNames())]
		switch {
		case slices.ContainsFunc(aims, func(a Aim) bool { return a.Name == row.name }):
			f.m.box.Fail("the aim %s is there twice", row.name)
		case row.attacks() && attack != "":
			f.m.box.Fail("a creature may have only one attack; choose between %s and %s", attack, row.name)
		case row.attacks():
			attack = row.name
		}
		given.checkAim(row)
		aims = append(aims, given.amendAim(row.usual(k, damage)))
	}
	return aims
}

func usualAims(k *CreatureKind) []string {
	moving := "wander"
	if k.Medium != onLand {
		moving = "cruise"
	}
	if k.Hostile {
		return []string{moving, "hunt"}
	}
	return []string{moving, "flee"}
}

func (r aimRow) usual(k *CreatureKind, damage int) Aim {
	return Aim{
		Name: r.name, Creature: k.Name, Pace: r.pace, Range: lengthOf(r.metres), Damage: damage,
		Missile: missileNames[0],
	}
}

func lengthOf(metres float64) protocol.Length {
	return protocol.Length(metres * float64(protocol.Metre))
}

// checkAim throws an error if an aim has a field that it would ignore, or lacks one that it needs.
func (f fields) checkAim(row aimRow) {
	for _, name := range aimRecord.Names()[1:] {
		switch takes := slices.Contains(row.takes, name); {
		case f.has(name) && !takes:
			f.m.box.Fail("the aim %s takes no %s", row.name, name)
		case !f.has(name) && takes && (name == "food" || name == "item"):
			f.m.box.Fail(`the aim %s needs its %s, as in {aim = "%[1]s", %[2]s = "apple"}`, row.name, name)
		}
	}
}

// amendAim returns an aim with the parameters that a table gives.
func (f fields) amendAim(aim Aim) Aim {
	const furthest, mostFoods = 24, 8
	aim.Pace = f.numberOr("pace", aim.Pace, leastPace, mostPace)
	aim.Range = lengthOf(f.numberOr("range", aim.Range.Metres(), 0, furthest))
	aim.Damage = int(math.Ceil(f.numberOr("damage", float64(aim.Damage), 0, maxDamage)))
	aim.Missile = missileNames[f.choice("missile", missileNames)]
	for _, food := range f.texts("food", mostFoods) {
		aim.Food = append(aim.Food, f.m.earlierItem(food).Name)
	}
	if f.has("item") {
		aim.Item = f.m.earlierItem(f.text("item")).Name
	}
	return aim
}
