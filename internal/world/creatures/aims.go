package creatures

import (
	"terrace.example/terrace/internal/text/words"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
)

// Aims is the goals that a mod may give its creature, by name. Each adds itself to a row.
var Aims = map[string]func(*sim.Species, sim.Aim){
	"wander":  goal(func(a sim.Aim) sim.Goal { return wander(sim.PaceOf(a.Pace)) }),
	"cruise":  goal(func(a sim.Aim) sim.Goal { return cruise(sim.PaceOf(a.Pace)) }),
	"flit":    goal(func(sim.Aim) sim.Goal { return flit }),
	"flee":    goal(func(sim.Aim) sim.Goal { return flee }),
	"scatter": goal(func(a sim.Aim) sim.Goal { return scatter(a.Range) }),
	"follow":  goal(func(a sim.Aim) sim.Goal { return lureWithin(a.Range, a.Food) }),
	"lay":     goal(func(a sim.Aim) sim.Goal { return lay(a.Item, "") }),
	"milk":    goal(func(sim.Aim) sim.Goal { return milk }),
	"tag":     goal(func(sim.Aim) sim.Goal { return playTag }),
	"breed": func(s *sim.Species, a sim.Aim) {
		s.Livestock = true // which also bounds a farm's crowd
		s.Goals = append(s.Goals, breed(a.Food))
	},
	"shear": func(s *sim.Species, a sim.Aim) {
		s.Coat = a.Item
		s.Goals = append(s.Goals, shear(a.Item))
	},

	"hunt":   fighting(prowl, prowlerBite, "was killed by"),
	"pounce": fighting(pounce, spiderBite, "was bitten by"),
	"sting":  fighting(sting, stingBlow, "was stung by"),
	"charge": fighting(charge, goreBlow, "was run down by"),
	"swoop":  fighting(swoop, batBite, "was bitten by"),
	"burst":  fighting(burst, pufferBlast, "was blown away by"),
	"shoot": func(s *sim.Species, a sim.Aim) {
		shoot := func(notice protocol.Length, blow sim.Blow) sim.Goal {
			return snipe(notice, sim.Shot{Missile: a.Missile, Speed: archersArrow.Speed, Blow: blow})
		}
		fighting(shoot, archersArrow.Blow, "was shot by")(s, a)
	},
}

func goal(of func(sim.Aim) sim.Goal) func(*sim.Species, sim.Aim) {
	return func(s *sim.Species, a sim.Aim) { s.Goals = append(s.Goals, of(a)) }
}

// fighting returns the aim of fighting as a built-in enemy does, with the push of its blow. Death comes between the
// name of a player whom it kills and that of the creature.
func fighting(fight func(protocol.Length, sim.Blow) sim.Goal, like sim.Blow, death string) func(*sim.Species, sim.Aim) {
	return func(s *sim.Species, a sim.Aim) {
		blow := sim.Blow{Damage: a.Damage, Push: like.Push, Death: death + " " + words.One(a.Creature)}
		s.Goals = append(s.Goals, shy, fight(a.Range, blow))
	}
}
