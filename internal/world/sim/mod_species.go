package sim

import (
	"math"
	"slices"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/world/digest"
	"terrace.example/terrace/internal/world/mods"
	"terrace.example/terrace/protocol"
)

// Aim is a mod's choice of one of [Content.Aims], with its parameters.
type Aim = mods.Aim

// PaceOf returns the pace that is some share of a player's walk.
func PaceOf(share float64) int { return int(math.Round(share * FullPace)) }

var mediumsByName = map[string]Medium{"land": Land, "water": Water, "air": Air}

// A mod's creatures appear as far from a player as the game's own do, so that they share the scouts.
const openDistance, caveDistance = 32 * protocol.Metre, 18 * protocol.Metre

// anywhere is the habitat of a wild creature that has none of its own.
var anywhere = &Habitat{}

// speciesOf returns the row for a kind that a mod has added.
func (w *World) speciesOf(k *mods.CreatureKind) Species {
	var like game.Creature
	if i := slices.IndexFunc(w.content.Species, func(s Species) bool { return s.Name == k.Like }); i >= 0 {
		like = w.content.Species[i].Creature
	}
	s := Species{
		Creature: k.Dress(like), Health: k.Health, Enemy: k.Hostile, Medium: mediumsByName[k.Medium],
		Pace: PaceOf(k.Pace), Steadiness: k.Steadiness, added: true,
	}
	s.Name, s.Boss = k.Name, k.Boss
	for i, drop := range k.Drops {
		if drop.Chance == 1 {
			s.Drops = append(s.Drops, drop.Stack)
		} else {
			s.Goals = append(s.Goals, mayDrop(drop, i))
			s.chanceDrops++
		}
	}
	for _, aim := range k.Aims {
		w.content.Aims[aim.Name](&s, aim)
	}
	s.Goals = append(s.Goals, callbacksOf(k)...)
	s.Usable = slices.ContainsFunc(s.Goals, func(g Goal) bool { return g.Tended != nil })
	if h := k.Habitat; h != nil {
		s.Habitat, s.Herd = w.habitatOf(h, k.Hostile), h.Herd
	}
	return s
}

func (w *World) habitatOf(from *mods.Habitat, hostile bool) *Habitat {
	h := &Habitat{
		Ground: from.Ground, Wooded: from.Wooded, Underground: from.Underground,
		Heights:   &Heights{from.FromY, from.ToY},
		Nocturnal: from.Nocturnal, Diurnal: from.Diurnal, Hostile: hostile,
		Crowd: from.Crowd, Distance: openDistance,
	}
	if h.Underground {
		h.Distance = caveDistance
	} else if len(h.Ground) == 0 {
		h.Ground = w.content.Turf
	}
	return h
}

// mayDrop returns the goal of leaving something by chance. Each of a kind's drops has a number of its own.
func mayDrop(drop mods.CreatureDrop, number int) Goal {
	odds := uint64(drop.Chance * (1 << 32))
	return Goal{Killed: func(c Creature, tx *Tx) {
		if tx.LeavesDrops() && !c.Is(protocol.Young) && digest.Mix(c.Luck(), uint64(number))>>32 < odds {
			tx.Drop(c.Body().Pos, drop.Item, drop.Count)
		}
	}}
}

// callbacksOf returns the goals that tell a mod what befalls its creature.
func callbacksOf(k *mods.CreatureKind) (goals []Goal) {
	think := func(c Creature) {
		if c.Every(k.ThinkTicks) {
			c.tell(mods.CreatureNews{Event: mods.CreatureThought}, nil)
		}
	}
	for event, goal := range [...]Goal{
		mods.CreatureUsed:    {Tended: tellOfUse},
		mods.CreatureHurt:    {Wounded: tellOfWound, Struck: tellOfHarmlessBlow},
		mods.CreatureKilled:  {Wounded: tellOfDeath},
		mods.CreatureTouched: {Tick: tellOfTouch},
		mods.CreatureThought: {Tick: think},
	} {
		if k.Hears(mods.CreatureEvent(event)) {
			goals = append(goals, goal)
		}
	}
	return goals
}

// tell passes on some news of it, in which a player may have a part.
func (c Creature) tell(news mods.CreatureNews, player *Entity) {
	c.w.mods.TellOfCreature(c.about(news, player))
}

// about returns some news with the creature and the player filled in.
func (c Creature) about(news mods.CreatureNews, player *Entity) mods.CreatureNews {
	news.Creature = c.w.describe(c.e.beast())
	if news.Event == mods.CreatureKilled {
		news.Creature.Health = 0
	}
	if player != nil {
		news.Player = player.Name
	}
	return news
}

func tellOfUse(c Creature, tx *Tx, by *Entity) error {
	news := c.about(mods.CreatureNews{Event: mods.CreatureUsed, Item: by.InHand()}, by)
	return tx.passOn(c.w.mods.UseCreature(by.ID, tx.record.Request, news))
}

func tellOfWound(c Creature, by *Entity, damage int) {
	if c.e.mind.wounds < c.e.species.Health {
		c.tell(mods.CreatureNews{Event: mods.CreatureHurt, Damage: damage}, by)
	}
}

func tellOfHarmlessBlow(c Creature, by *Entity) {
	if c.e.species.Health == 0 {
		c.tell(mods.CreatureNews{Event: mods.CreatureHurt}, by)
	}
}

func tellOfDeath(c Creature, by *Entity, _ int) {
	if c.e.mind.wounds >= c.e.species.Health {
		c.tell(mods.CreatureNews{Event: mods.CreatureKilled}, by)
	}
}

func tellOfTouch(c Creature) {
	// A chase ends a little short of the player's body.
	const lookTicks, gap = 4, protocol.Metre * 2 / 3
	m, size := &c.e.mind, c.e.species.size()
	if !c.Every(lookTicks) || c.Now() < m.touchesAgain {
		return
	}
	touches := func(player *Entity) bool { return c.Reaches(player, gap) }
	if player := c.NearestVisitor(max(size.Height, size.HalfWidth)+gap, touches); player != nil {
		m.touchesAgain = c.Now() + protocol.TicksPerSecond
		c.tell(mods.CreatureNews{Event: mods.CreatureTouched}, player)
	}
}
