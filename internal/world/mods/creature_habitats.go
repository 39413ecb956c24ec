package mods

import (
	"terrace.example/terrace/internal/world/manual"
	"terrace.example/terrace/terrain"
)

// Habitat is where and when a kind of creature appears by itself.
type Habitat struct {
	// Ground has the names of the blocks that it appears on or among. With none, it is the usual ground.
	Ground              []string
	Wooded, Underground bool
	Nocturnal, Diurnal  bool
	// FromY and ToY are the lowest and the highest block that its feet may be in.
	FromY, ToY int32
	// Crowd is how many may be near one player, and Herd how many appear together.
	Crowd, Herd int
}

var (
	habitatTimes = []string{"any", "day", "night"}

	habitatRecord = &manual.Record{Name: "Habitat", Fields: []manual.Field{
		{
			Name: "ground", Type: "string|string[]",
			Means: "Up to 16 blocks that it appears on, or plants that it appears among. The default is turf, or any " +
				"natural rock underground. A swimmer appears in natural water.",
		},
		{Name: "wooded", Type: "boolean", Means: "Has it appear only under trees."},
		{Name: "underground", Type: "boolean", Means: "Has it appear in caves, near a player who is down there."},
		{
			Name: "time", Type: manual.OneOf(habitatTimes...),
			Means: "One of the `night` goes at dawn. The default is `any`, but a hostile one appears only in the " +
				"dark, out of sight, outside areas, and never in a peaceful world.",
		},
		{Name: "from_y", Type: "integer", Means: "The lowest that it appears."},
		{Name: "to_y", Type: "integer", Means: "The highest that it appears."},
		{
			Name: "crowd", Type: "integer",
			Means: "How many may be near one player: 3, or up to 12. The world's limits on all wild creatures hold " +
				"too.",
		},
		{Name: "herd", Type: "integer", Means: "How many appear together: 1, or up to 5."},
	}}
)

func (f fields) habitat(k *CreatureKind) *Habitat {
	const usualCrowd, mostCrowd, mostHerd, mostGrounds = 3, 12, 5, 16
	if !f.has("habitat") {
		return nil
	}
	m := f.m
	given := m.fields(f.table("habitat"), habitatRecord)
	time := habitatTimes[given.choice("time", habitatTimes)]
	h := &Habitat{
		Wooded:      given.flag("wooded"),
		Underground: given.flag("underground"),
		Nocturnal:   time == "night" || k.Hostile && !given.flag("underground"),
		Diurnal:     time == "day",
		FromY:       int32(given.number("from_y", -terrain.Edge, terrain.Edge)),
		ToY:         int32(given.numberOr("to_y", terrain.Edge, -terrain.Edge, terrain.Edge)),
		Crowd:       int(given.numberOr("crowd", usualCrowd, 1, mostCrowd)),
		Herd:        int(given.number("herd", 1, mostHerd)),
	}
	for _, name := range given.texts("ground", mostGrounds) {
		block, err := m.catalogue().BlockNamed(name)
		m.check(err)
		h.Ground = append(h.Ground, block.Info().Name)
	}
	switch {
	case h.FromY > h.ToY:
		m.box.Fail("from_y cannot be above to_y")
	case h.Diurnal && h.Nocturnal:
		m.box.Fail("a hostile creature never appears in daylight; leave out its time")
	case h.Underground && k.Medium == inWater:
		m.box.Fail("a swimmer appears only in open water; leave out underground")
	}
	return h
}
