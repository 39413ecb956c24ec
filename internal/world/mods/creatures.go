package mods

import (
	"terrace.example/terrace/internal/world/manual"
	"terrace.example/terrace/protocol"
)

// The limits of creatures.
const (
	// maxCreatureKinds is how many kinds all mods may add. Every player is sent each model.
	maxCreatureKinds = 256
	maxCreatureName  = 32
	maxCreatureDrops = 8
	maxAims          = 12
	maxHealth        = 10_000
	maxDamage        = 100
	// maxVoxels bounds a .vox file.
	maxVoxels = 1 << 18

	// A mod may have spawned maxSpawned that are still there. It may spawn none where maxThrong are within
	// throngDistance, as each creature then costs time for every one of its neighbours.
	maxSpawned                = 1024
	maxThrong, throngDistance = 256, 32 * protocol.Metre
	// maxCreatureOrders is how many changes one call may make.
	maxCreatureOrders = 256
	// A search finds up to maxFound creatures, within up to maxSearchMetres.
	maxFound, maxSearchMetres = 256, 64
	// A mod's value for one creature takes up to maxCreatureValue bytes, and all its saved ones maxCreatureValues.
	maxCreatureValue, maxCreatureValues = 4 << 10, 4 << 20

	// A creature thinks at most every leastThinkSeconds. All mods' on_think and on_touch functions share
	// musingAllowance instructions a tick, which leaves most of turnAllowance to other calls.
	leastThinkSeconds = 0.25
	musingAllowance   = 40_000
)

// What creatures cost, in instructions.
const (
	spawnCost         = 350
	creatureOrderCost = 200
	// neighbourCost is for every four entities that a search passes.
	neighbourCost = 3
	// voxCost is for merging a .vox file, besides an instruction for each voxel.
	voxCost = 50_000
	// creatureBytes is about what is saved of a creature, and counts against a mod's rate.
	creatureBytes = rowBytes + 128
)

func creatureAPI() subject {
	const id = "id: integer"
	return subject{
		title: "Creatures",
		text: "A mod's creature is a row of the same table as the game's own. Its aims run in the server and cost " +
			"the mod nothing, so use callbacks only for what they lack. A mod keeps its creature's name if the game " +
			"has or gains the same one, and the built-in one is then `terrace:NAME`. A world may add 256 kinds.\n\n" +
			"A creature is kept or wild. A kept one is saved with the world, and lies dormant while no player is " +
			"within about 100 m. It outlasts its mod's absence. A wild one goes for good when no player is near.\n\n" +
			"An id lasts until the server stops, so mark a creature with `set_creature_data` to know it again. The " +
			"functions work on built-in creatures too, and give `false` or `nil` for one that has gone. Areas do not " +
			"protect a creature from them. One call may make 256 changes to creatures.\n\n" +
			"Callbacks run just after the event, and are given the creature as it was then. All mods' `on_think` and " +
			"`on_touch` functions share 40,000 instructions a tick. When that is too little, creatures take turns " +
			"and think less often, and other calls are not held up.",
		functions: []function{
			{
				name: "add_creature", takes: "kind: CreatureKind", declare: (*mod).addCreature,
				does: "Adds a kind of creature.",
			},
			{
				name: "spawn_creature", takes: "kind: string, " + aPlace + ", options?: SpawnOptions",
				gives: "integer?, string?", run: (*mod).spawnCreature,
				does: "Adds a creature and gives its id, or `nil` and a reason. A mod may have 1,024 at a time, and " +
					"spawn none where 256 are within 32 m. It does not work while the mod loads.",
			},
			{
				name: "remove_creature", takes: id, gives: "boolean", run: (*mod).removeCreature,
				does: "Takes it out of the world, with no drops and no `on_death`.",
			},
			{
				name: "keep_creature", takes: id, gives: "boolean", run: (*mod).keepCreature,
				does: "Makes a wild one kept, as for a pet. It then counts among the mod's 1,024.",
			},
			{name: "creature", takes: id, gives: "Creature?", run: (*mod).getCreature, does: "Describes it."},
			{
				name: "creatures_near", takes: aPlace + ", metres: number, kind?: string", gives: "Creature[]",
				run:  (*mod).creaturesNear,
				does: "Gives up to 256 of those within up to 64 m, dormant or not, with the nearest first.",
			},
			{
				name: "walk_creature", takes: id + ", " + aPlace + ", seconds?: number", gives: "boolean",
				run: (*mod).walkCreature,
				does: "Has it find its way to a place and stay there, for 10 seconds in all or up to 600. Its aims " +
					"may interrupt that, as when it is hit. It gives `false` for a dormant one.",
			},
			{
				name: "chase_player", takes: id + ", player: string, seconds?: number", gives: "boolean",
				run:  (*mod).chasePlayer,
				does: "Likewise has it go after a player within 32 m. It attacks them if it has an aim that does.",
			},
			{
				name: "hurt_creature", takes: id + ", damage: integer", gives: "boolean", run: (*mod).hurtCreature,
				does: "Takes health from it, which may kill it. It gives `false` for one that is dormant or cannot " +
					"be hurt.",
			},
			{
				name: "heal_creature", takes: id + ", health: integer", gives: "boolean", run: (*mod).healCreature,
				does: "Gives it health back, up to its full health. It gives `false` for the same ones.",
			},
			{
				name: "creature_data", takes: id, gives: "any", run: (*mod).getCreatureData,
				does: "Gives the value that this mod has set for it, or `nil`.",
			},
			{
				name: "set_creature_data", takes: id + ", value: any", gives: "boolean", run: (*mod).setCreatureData,
				does: "Sets a value as `terrace.set` takes it, of up to 4 KiB and 4 MiB in all. It lasts as long as " +
					"the creature does.",
			},
		},
		records: []*manual.Record{
			creatureKindRecord, partRecord, jointsRecord, aimRecord, habitatRecord, creatureDropRecord, spawnRecord,
			creatureRecord,
		},
		loaded:  (*Set).indexCreatures,
		ticked:  (*Set).resumeMusing,
		stopped: func(m *mod) { delete(m.set.creatures.musings, m) },
	}
}
