package sim

import (
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// The rules of the world. Those of movement are in package move.
const (
	// sliceEntities is how many entities one slice of a tick advances: about a quarter of a
	// millisecond's work, so that input passes between slices.
	sliceEntities = 400
	// maxCredit is the most steps that a player may take at once: a second's worth covers a burst
	// of late packets, and a fast clock gains no more than that.
	maxCredit = protocol.StepsPerSecond
	// firstCredit lasts while ticks run half a second late. It leaves room to bank the ticks of a short
	// outage, which the steps after it then spend.
	firstCredit = maxCredit * 2 / 3
	// Under lowCredit a client is told to slow its clock, or its input would wait for every refill.
	lowCredit = 2 * protocol.StepsPerTick
	// A backlog of more than maxBacklog beyond the credit is dropped, as after the server was stopped.
	maxBacklog = maxCredit / 2
	// patience is how many ticks without input pass before the server steps a player itself.
	patience = protocol.TicksPerSecond
	// maxUnconfirmed bounds the edits that wait for the disk: three seconds of the busiest server.
	maxUnconfirmed = 1 << 16

	// Cells are loaded around where an entity will be in leadSteps, at most maxLead away.
	leadSteps = protocol.StepsPerSecond / 2
	maxLead   = 8 * protocol.Metre

	// Each player draws a new mob every spawnTicks, while fewer than mobsNearPlayer are near.
	spawnTicks     = protocol.TicksPerSecond
	mobsNearPlayer = 8
	// Mobs appear spawnDistance away, where they are barely noticed, and go beyond keepDistance.
	spawnDistance = 48 * protocol.Metre
	keepDistance  = 96 * protocol.Metre
	// settleTicks is how long a new mob has to find its footing.
	settleTicks = 5 * protocol.TicksPerSecond
)

// The rules of creatures.
const (
	// Prowlers come between dusk and dawn, up to prowlersNearPlayer of them, prowlDistance away.
	dusk, dawn         = protocol.DayTicks * 39 / 48, protocol.DayTicks * 10 / 48
	prowlersNearPlayer = 3
	prowlDistance      = 32 * protocol.Metre
	// A prowler notices a player within huntDistance, and gives up at twice that.
	huntDistance = 16 * protocol.Metre
	// It leaves alone for graceTicks one who has just respawned, so that they can get away.
	graceTicks = 30 * protocol.TicksPerSecond
	// runningPace, in 127ths of a walk, lets a player get away, and catch up.
	runningPace = 100
	// It bites within touchDistance every biteTicks, so that seven bites kill.
	touchDistance         = 12 * protocol.Metre / 10
	biteTicks, biteDamage = protocol.TicksPerSecond * 3 / 2, 3
	// A chase lasts chaseTicks before it is thought over, and a fright frightTicks.
	chaseTicks, frightTicks = 15 * protocol.TicksPerSecond, 4 * protocol.TicksPerSecond
	// The mob starts a game of tag one time in playfulness that it has a player within playDistance.
	playfulness, playDistance = 4, 6 * protocol.Metre
	// Whoever tags it has headStartTicks, and a player who cannot pass it on is free after itTicks.
	headStartTicks, itTicks = 2 * protocol.TicksPerSecond, 60 * protocol.TicksPerSecond
	// strikeReach allows for the target being drawn a little in the past, and strikeTicks is a brisk click.
	strikeReach, strikeTicks = 5 * protocol.Metre, 6
	// gestureTicks is how long a swing or a hurt shows.
	gestureTicks = protocol.TicksPerSecond / 4
)

// The rules of survival.
const (
	// Each whole metre of a fall beyond safeFall takes a point of health.
	safeFall = 3 * protocol.Metre
	// drowningDamage is taken each second that there is no air left.
	drowningDamage = 2
	// A point of food lasts hungerSeconds, so a full stomach lasts a day.
	hungerSeconds = 60
	// Every healSeconds, one who is wellFed gains a point of health, for healingHunger seconds of food.
	// One with no food loses a point, down to the last.
	healSeconds, wellFed, healingHunger = 4, 14, 20
)

// The rules of things on the ground.
const (
	// maxDrops bounds what is read when a world opens. Past it, the oldest goes.
	maxDrops = 4096
	// dropTicks is how long one lasts with a player near: a day.
	dropTicks = protocol.DayTicks
	// One at rest looks every restTicks whether it still has a floor.
	restTicks = 10
	// A player looks for them every pickUpTicks, within pickUpDistance: the floor of a hole that they stand by.
	pickUpTicks, pickUpDistance = 2, 2 * protocol.Metre
	// One is seen for settleDropTicks before it is taken, and a thrown one has thrownTicks to get away.
	settleDropTicks, thrownTicks = 6, 2 * protocol.TicksPerSecond
	// The speeds at which they leave: up, out from a block, and from a hand.
	hopSpeed, scatterSpeed, throwSpeed = 4 * perSecond, perSecond, 12 * perSecond
	perSecond                          = protocol.Metre / protocol.StepsPerSecond
)

// The rules of water, sand and creative tools.
const (
	// natureTicks is how long water and sand take over a block.
	natureTicks = 3
	// One tick looks at natureLooks places and makes natureChanges at most: about a slice's work.
	natureLooks, natureChanges = 512, 128
	// maxAwake bounds the places that wait. Past it, water stays as it is until it is disturbed again.
	maxAwake = 1 << 17
	// maxStirred is the most blocks on the faces of a fill that sets things moving.
	maxStirred = 4096
	// retryTicks is how long the world keeps still after a failure to save.
	retryTicks = 5 * protocol.TicksPerSecond
	// A player can undo maxUndos edits, of maxUndoBlocks in all: several of the largest spheres.
	maxUndos, maxUndoBlocks = 256, 16384
)

// Cells are held this far around an entity: for a player, past its reach even when it leads.
var (
	aroundPlayer   = terrain.View{Metres: 16, Detail: terrain.MinDetail}
	aroundCreature = terrain.View{Metres: terrain.MinView, Detail: terrain.MinDetail}
)
