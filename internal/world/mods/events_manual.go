package mods

import "terrace.example/terrace/internal/world/manual"

func eventAPI() subject {
	return subject{
		title: "Events",
		text:  eventsText,
		functions: []function{
			{
				name: "on", takes: "event: string, f: function", declare: (*mod).addListener,
				does: "Calls `f` just after the event.",
			},
			{
				name: "before", takes: "event: string, f: function", declare: (*mod).addVeto,
				does: "Calls `f` before the event. It may return `false` and a reason, to refuse it.",
			},
			{
				name: "reword", takes: "text: string", run: (*mod).reword,
				does: "Replaces the line that a `before(\"chat\")` function is being asked about. Later functions " +
					"get the new text. What it adds past 100 bytes counts as the mod's chat, and is cut off while " +
					"the mod is over that rate.",
			},
		},
		events: describeEvents(),
	}
}

func describeEvents() []manual.Event {
	const (
		player    = "player: string"
		staying   = player + ", reloading: boolean?"
		there     = player + ", x: integer, y: integer, z: integer"
		aBlock    = there + ", block: string"
		aCreature = there + ", kind: string, creature: integer"
		corners   = player + ", x1: integer, y1: integer, z1: integer, x2: integer, y2: integer, z2: integer"
	)
	causes := manual.OneOf(string(ByPlayer), string(ByCreature), string(ByFall), string(ByFire), string(ByDrowning),
		string(ByHunger), string(ByMod))
	blame := "cause: " + causes + ", attacker: string?, creature: integer?"
	events := [kindCount]manual.Event{
		Join: {
			Takes: staying,
			When:  "a player joins; `before` is also asked when they ask to travel here",
		},
		Dig:   {Takes: aBlock, When: "a player removes a block"},
		Place: {Takes: aBlock, When: "a player places a block"},
		Chat:  {Takes: player + ", text: string", When: "a player says something"},
		Use: {
			Takes: aBlock + ", item: string?",
			When:  "a player works a block, such as a door, or uses what they hold on one; `item` is what they hold",
		},
		Open:    {Takes: aBlock, When: "a player opens a chest, a furnace or another block with slots"},
		Write:   {Takes: there + ", text: string", When: "a player writes on a sign"},
		Fill:    {Takes: corners, When: "a box is changed in a player's name; the lowest corner comes first"},
		Tend:    {Takes: aCreature, When: "a player right-clicks a creature or a boat, which is at x, y and z"},
		Strike:  {Takes: aCreature, When: "a player hits or shoots a creature or a boat"},
		Kill:    {Takes: aCreature, When: "a player kills a creature or breaks a boat"},
		Craft:   {Takes: player + ", item: string, count: integer", When: "a player makes something by a recipe"},
		Damage:  {Takes: player + ", amount: integer, " + blame, When: "a player is hurt; `attacker` is a player"},
		Leave:   {Takes: staying, When: "a player leaves, or is online when the server stops"},
		Death:   {Takes: player + ", " + blame, When: "a player dies"},
		Respawn: {Takes: player, When: "a player comes back to life; `teleport` then chooses where"},
		Shutdown: {
			When: "the server is stopping, after the last `leave`, or the mods are about to be replaced by `reload`",
		},
	}
	for kind := range kindCount {
		events[kind].Name = kindNames[kind]
		events[kind].Refusable = kind < Leave
	}
	return events[:]
}

const eventsText = "One refusal refuses the whole deed. A mod that protects land needs a `before` function for each " +
	"event in this table, and a `sealed` box, which keeps out others' claims and the water, lava and sand that they " +
	"set moving.\n\n" +
	"| deed | `before` is asked about |\n" +
	"|---|---|\n" +
	"| digging or placing | `dig` or `place`, for that block, its other parts, and all that breaks with it |\n" +
	"| a sphere, a tree, or the undo or redo of an edit by hand | the same, for every block that changes |\n" +
	"| a door, a switch or a bed | `use` |\n" +
	"| standing on a pressure plate | `use`, once a second; `on` does not hear of it |\n" +
	"| a bucket, a hoe, seeds or bone meal | `use`, and then `dig` or `place` for what it changes |\n" +
	"| a chest or a furnace | `use` and then `open`; `open` again whenever they move something in it |\n" +
	"| writing on a sign | `write` |\n" +
	"| a player's `setblock`, `fill`, `replace`, `hollow`, `clone` or paste, or the undo of one | `fill` |\n" +
	"| feeding, shearing or milking an animal, or boarding a boat | `tend` |\n" +
	"| hitting or shooting an animal or a boat | `strike` |\n\n" +
	"Mods are not asked about the console's edits, a `rollback`, a fence that joins its new neighbour, picking up " +
	"what lies on the ground, or an animal that follows food.\n\n" +
	"`on` hears only of the block that was aimed at, or of the first of many. A large deed is checked over several " +
	"ticks, while the player's later deeds wait behind it. The largest sphere has 2,373 blocks, so a function that " +
	"takes up to about 750 instructions can check it.\n\n" +
	"`before(\"damage\")` gets the amount before armour, and `on` what was taken. It is not asked about `hurt`. " +
	"Players' blows have 50,000 instructions a tick to themselves, and all other damage has as many. If a function " +
	"fails, has no time left, or its mod has stopped, a player's blow is refused and all other damage is done. " +
	"A mod that has 2,048 calls waiting does not hear of damage.\n\n" +
	"At a stop, `leave` and `shutdown` are called even if the world is paused. Timers do not run then, and the calls " +
	"have one second in all to end and be saved.\n\n" +
	"To mods, a `reload` is a restart through which the players stay. The old mods hear `leave` for each player " +
	"and then `shutdown`, and the new ones hear `join` for each. `reloading` is `true` in these calls, and what they " +
	"`announce` is left out. All else that they do stands, so check `reloading` before a gift or a teleport."
