package mods

import (
	"math"
	"regexp"
	"slices"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/world/lua"
	"terrace.example/terrace/internal/world/manual"
	"terrace.example/terrace/protocol"
)

// CreatureKind is a kind of creature that a mod has added.
type CreatureKind struct {
	Name string
	Looks
	Health        int
	Hostile, Boss bool
	// Medium is "land", "water" or "air".
	Medium string
	// Pace is a share of a player's walk, or zero for the usual.
	Pace float64
	// Steadiness is the percentage of a push that it withstands.
	Steadiness int
	Drops      []CreatureDrop
	Aims       []Aim
	// Habitat is nil unless it appears by itself.
	Habitat *Habitat
	// ThinkTicks is the time between its thoughts.
	ThinkTicks protocol.Tick

	mod       *mod
	callbacks [creatureEvents]*lua.Function
}

// CreatureDrop is something that a creature may leave.
type CreatureDrop struct {
	game.Stack
	// Chance is from 0 to 1.
	Chance float64
}

// declaredCreatures is the kinds that mods have added.
type declaredCreatures struct{ kinds []*CreatureKind }

// CreatureKinds returns those that the mods have added, in order. They must not be changed.
func (s *Set) CreatureKinds() []*CreatureKind { return s.addedCreatures.kinds }

// The mediums.
const onLand, inWater, inAir = "land", "water", "air"

var (
	mediumNames  = []string{onLand, inWater, inAir}
	creatureName = regexp.MustCompile(`^[a-z][a-z0-9_]*$`)
	// Programs tell entities that are not creatures by these names.
	notCreatures = []string{"player", "drop", "unknown"}

	creatureKindRecord = &manual.Record{Name: "CreatureKind", Fields: slices.Concat([]manual.Field{
		{Name: "name", Type: "string", Required: true, Means: "Up to 32 lower-case letters, digits or underscores."},
		{Name: "health", Type: "integer", Means: "10, or up to 10,000. With 0 it cannot be hurt."},
		{
			Name: "hostile", Type: "boolean",
			Means: "Makes it an enemy, which hunts unless it has other aims, and which no area protects.",
		},
		{Name: "damage", Type: "integer", Means: "That of its attacks at normal difficulty: 3, or up to 100."},
		{Name: "medium", Type: manual.OneOf(mediumNames...), Means: "What it moves through. The default is `land`."},
		{
			Name: "pace", Type: "number",
			Means: "How fast it runs, where a player's walk is 1: 0.8, or from 0.1 to 2.25.",
		},
		{Name: "steadiness", Type: "number", Means: "The share of a push that it withstands, from 0 to 1."},
		{Name: "boss", Type: "boolean", Means: "Shows its health on the screen, and keeps it from burning."},
		{
			Name: "drops", Type: "string|(string|CreatureDrop)[]",
			Means: "Up to 8 items that it leaves when it is killed in survival. Add a mod's items before this.",
		},
		{
			Name: "aims", Type: "(string|Aim)[]",
			Means: "Up to 12 different things that it does. A later one overrules an earlier one. The default is to " +
				"`wander`, or off the land to `cruise`, and to `hunt` if it is hostile or else to `flee`.",
		},
		{
			Name: "habitat", Type: "Habitat",
			Means: "Where it appears by itself. With none it must be spawned or summoned.",
		},
	}, lookFields, creatureCallbackFields)}

	creatureDropRecord = &manual.Record{Name: "CreatureDrop", Fields: []manual.Field{
		{Name: "item", Type: "string", Required: true, Means: "What it leaves."},
		{Name: "count", Type: "integer", Means: "1, or up to a stack."},
		{Name: "chance", Type: "number", Means: "How likely that is, from 0 to 1. The default is 1."},
	}}
)

// These bound a pace, as a share of a player's walk.
const leastPace, mostPace = 0.1, 2.25

func (m *mod) addCreature(a lua.Args) {
	const usualHealth, usualDamage, mostThinkSeconds = 10, 3, 3600
	f := m.fields(a.Table(1), creatureKindRecord)
	thinkSeconds := f.numberOr("think_seconds", 1, leastThinkSeconds, mostThinkSeconds)
	k := &CreatureKind{
		Name:       f.text("name"),
		Health:     int(math.Ceil(f.numberOr("health", usualHealth, 0, maxHealth))),
		Hostile:    f.flag("hostile"),
		Boss:       f.flag("boss"),
		Medium:     mediumNames[f.choice("medium", mediumNames)],
		Pace:       f.numberOr("pace", 0, leastPace, mostPace),
		Steadiness: int(math.Round(100 * f.number("steadiness", 0, 1))),
		Drops:      f.creatureDrops(),
		ThinkTicks: protocol.Tick(math.Ceil(thinkSeconds * second)),
		mod:        m,
	}
	m.checkCreatureName(k.Name)
	k.Aims = f.aims(k, int(math.Ceil(f.numberOr("damage", usualDamage, 0, maxDamage))))
	k.Habitat = f.habitat(k)
	k.Looks = f.looks(k)
	for event, name := range creatureCallbacks {
		k.callbacks[event] = m.keep(f.function(name))
	}
	m.set.addedCreatures.kinds = append(m.set.addedCreatures.kinds, k)
}

func (m *mod) checkCreatureName(name string) {
	kinds := m.set.addedCreatures.kinds
	switch {
	case !creatureName.MatchString(name) || len(name) > maxCreatureName:
		const rule = "use up to %d lower-case letters, digits or underscores, starting with a letter"
		m.box.Fail("%.40q cannot be a name; "+rule, name, maxCreatureName)
	case slices.Contains(notCreatures, name):
		m.box.Fail("a creature cannot be called %s; choose another name", name)
	case slices.ContainsFunc(kinds, func(k *CreatureKind) bool { return k.Name == name }):
		m.box.Fail("there is a creature called %s already", name)
	case len(kinds) == maxCreatureKinds:
		m.box.Fail("a world's mods may add at most %d kinds of creature", maxCreatureKinds)
	}
}

// shorthands returns a field that is a list of tables, in which a string stands for a table with only the record's
// first field. A lone string is a list of one.
func (f fields) shorthands(name string, record *manual.Record, most int) (records []fields) {
	values := []lua.Value{f.values[name]}
	if _, lone := f.values[name].(lua.String); !lone {
		values = f.list(name, most)
	}
	for _, value := range values {
		switch value := value.(type) {
		case lua.String:
			records = append(records, fields{f.m, map[string]lua.Value{record.Fields[0].Name: value}})
		case *lua.Table:
			records = append(records, f.m.fields(value, record))
		default:
			f.m.box.Fail("%s must be a list of names or tables", name)
		}
	}
	return records
}

func (f fields) creatureDrops() (drops []CreatureDrop) {
	for _, drop := range f.shorthands("drops", creatureDropRecord, maxCreatureDrops) {
		item := f.m.earlierItem(drop.text("item"))
		count := uint8(drop.number("count", 1, float64(item.StackLimit())))
		drops = append(drops, CreatureDrop{game.Stack{Item: item.Name, Count: count}, drop.numberOr("chance", 1, 0, 1)})
	}
	return drops
}

// earlierItem returns an item that is built in or has been added.
func (m *mod) earlierItem(name string) game.Item {
	item, err := m.catalogue().ItemNamed(name)
	if err != nil {
		m.box.Charge(mistakeCost)
		m.box.Fail("%v (a mod's item must be added before a creature that names it)", err)
	}
	return item
}
