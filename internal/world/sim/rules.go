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
	// firstCredit leaves room to bank the time of a short outage, which the steps after it then spend.
	firstCredit = maxCredit * 2 / 3
	// Under lowCredit a client is told to slow its clock, or its input would wait for every refill. One
	// message may hold two ticks' steps, and key changes borrow up to two more.
	lowCredit = 4 * protocol.StepsPerTick
	// A backlog of more than maxBacklog beyond the credit is dropped, as after the server was stopped.
	maxBacklog = maxCredit / 2
	// maxWaits is how many steps a client may wait for ground that the server has: enough for a slow link.
	maxWaits = 10 * protocol.StepsPerSecond
	// patience is how many ticks without input pass before the server steps a player itself.
	patience = protocol.TicksPerSecond
	// maxUnconfirmed bounds the edits that wait for the disk: three seconds of the busiest server.
	maxUnconfirmed = 1 << 16

	// Cells are loaded around where an entity will be in leadSteps, at most maxLead away.
	leadSteps = protocol.StepsPerSecond / 2
	maxLead   = 8 * protocol.Metre
	// A client is warned of a placeholder that its body will come within warningMargin of in warningSteps: a
	// beat and a round trip. At any speed, that is short of the cells that are held.
	warningSteps, warningMargin = protocol.StepsPerSecond / 6, 2 * protocol.Metre

	// saveTicks is how often the world saves what changes all the time: its age, and where creatures are.
	saveTicks = 5 * protocol.TicksPerSecond
	// retryTicks is how long the world keeps still after a failure to save.
	retryTicks = 5 * protocol.TicksPerSecond
)

// The rules that all creatures share. Those of one kind are in its row.
const (
	// Every spawnTicks, each player wakes up to maxWoken dormant creatures, and may send a scout for wild ones.
	spawnTicks = protocol.TicksPerSecond
	maxWoken   = 64
	// Only about maxScouting players do the latter each time, as looking around in a crowd is costly.
	maxScouting = 100
	// A search that is settled by what is within closeDistance need not go on to nearDistance.
	closeDistance = 16 * protocol.Metre
	// footingTicks is how long a scout has to find ground.
	footingTicks = 5 * protocol.TicksPerSecond
	// Within nearDistance of a player, a wild creature stays and a dormant one wakes.
	nearDistance = 96 * protocol.Metre
	// A kept one goes dormant beyond dormantDistance, so that pacing about does not wake it again and again.
	dormantDistance = 112 * protocol.Metre
	// maxKept bounds the creatures that are read when a world opens.
	maxKept = 1 << 16
	// Night is from 19:30 to 05:00.
	dusk, dawn = protocol.DayTicks * 39 / 48, protocol.DayTicks * 10 / 48

	// runningPace lets a player get away from a creature, and catch one.
	runningPace = 100
	// A creature stops chasing or fleeing a player who is beyond giveUpDistance.
	giveUpDistance = 32 * protocol.Metre
	// Nothing chases a player for graceTicks after they respawn, so that they can get away.
	graceTicks = 30 * protocol.TicksPerSecond
	// A creature catches a player within touchDistance, at most every touchTicks.
	touchDistance = 12 * protocol.Metre / 10
	touchTicks    = protocol.TicksPerSecond * 3 / 2
	// itTicks is how long a player is "it" if they cannot pass it on.
	itTicks = 60 * protocol.TicksPerSecond
	// strikeReach allows for the target being drawn a little in the past, and strikeTicks is a brisk click.
	strikeReach, strikeTicks = 5 * protocol.Metre, 6
	// gestureTicks is how long a swing or a hurt shows.
	gestureTicks = protocol.TicksPerSecond / 4
)

// The rules of survival.
const (
	// Each whole metre of a fall beyond safeFall takes a point of health.
	safeFall = 3 * protocol.Metre
	// For fightTicks after a blow between players, neither can teleport away.
	fightTicks = 10 * protocol.TicksPerSecond
	// safeReach is how far from an unsafe spawn a player may be put, in blocks: within the cells that they hold.
	safeReach = 9
	// drowningDamage is taken each second that there is no air left.
	drowningDamage = 2
	// Every burnTicks, a body in lava takes moltenDamage, and one in flames fireDamage.
	burnTicks, moltenDamage, fireDamage = protocol.TicksPerSecond * 2 / 5, 3, 1
	// A point of food lasts hungerSeconds, so a full stomach lasts a day.
	hungerSeconds = 60
	// Every healSeconds, one who is wellFed gains a point of health, for healingHunger seconds of food.
	// One with no food loses a point, down to the last.
	healSeconds, wellFed, healingHunger = 4, 14, 20
)

// The rules of land.
const (
	// maxAreas bounds those that moderators make, and maxClaims the players' own. All are read when a world opens.
	maxAreas, maxClaims = 4096, 32768
	// maxClaimsEach keeps a budget from being scattered in specks that block everyone else.
	maxClaimsEach = 16
	// maxMembers bounds an area's members, and those whom one player trusts.
	maxMembers = 64
)

// The rules of things on the ground.
const (
	// maxDrops bounds the piles that are read when a world opens. Past it, the oldest goes.
	maxDrops = 4096
	// Piles of one item and one author merge within mergeDistance, up to maxPile.
	mergeDistance, maxPile = protocol.Metre, 1 << 20
	// maxPickedUp is how many piles a player takes at once.
	maxPickedUp = 64
	// dropTicks is how long one lasts with a player near: a day.
	dropTicks = protocol.DayTicks
	// One at rest looks every restTicks whether it still has a floor.
	restTicks = 10
	// A player looks for them every pickUpTicks, within pickUpDistance: the floor of a hole that they stand by.
	pickUpTicks, pickUpDistance = 2, 2 * protocol.Metre
	// One is seen for shownTicks before it is taken, and a thrown one has thrownTicks to get away.
	shownTicks, thrownTicks = 6, 2 * protocol.TicksPerSecond
	// The speeds at which they leave: up, out from a block, and from a hand.
	hopSpeed, scatterSpeed, throwSpeed = 4 * perSecond, perSecond, 12 * perSecond
	perSecond                          = protocol.Metre / protocol.StepsPerSecond
)

// The rules of blocks' behaviours.
const (
	// One tick of the world runs up to maxTicksAtOnce scheduled ticks, and starts no more once they have made
	// maxNaturalChanges. One slice runs sliceTicks of them, so that input passes between.
	maxTicksAtOnce, maxNaturalChanges, sliceTicks = 512, 128, 96
	// maxScheduled bounds the ticks that wait, all of which are read when a world opens. Past it, the oldest
	// of those that wait for a player is forgotten.
	maxScheduled = 1 << 17
	// hinderedTicks is how long a tick waits to run again, if a place that it needs is being filled.
	hinderedTicks = 3
	// maxCatchUp is how much of its lateness a chain of ticks makes up.
	maxCatchUp = protocol.TicksPerSecond
	// Ticks borrow up to maxBorrowed cells that no entity holds, for loanTicks at a time.
	maxBorrowed, loanTicks = 256, 5 * protocol.TicksPerSecond
	// maxFetchesAtOnce is how many blocks' data one command asks the server for.
	maxFetchesAtOnce = 256
	// randomTicksPerCell reaches each block about once a minute, in up to maxRandomCells cells a tick.
	randomTicksPerCell, maxRandomCells = 27, 128
	// maxReactions bounds the changes that one record's own changes can set off at once.
	maxReactions = 4096
	// maxNotifiedFaces is the most blocks on the faces of a fill that sets things moving.
	maxNotifiedFaces = 4096
	// Up to maxWaitingFills of those wait for their cells to load, if they touch no more than maxFillCells.
	maxWaitingFills, maxFillCells = 16, 64
	// maxBlockData is the most bytes of a block's own data. A full chest takes about 2,000.
	maxBlockData = 16 << 10
)

// A player can undo maxUndos edits, of maxUndoBlocks in all: several of the largest spheres.
const maxUndos, maxUndoBlocks = 256, 16384

// Cells are held this far around an entity: for a player, past its reach even when it leads.
var (
	aroundPlayer   = terrain.View{Metres: 16, Detail: terrain.MinDetail}
	aroundCreature = terrain.View{Metres: terrain.MinView, Detail: terrain.MinDetail}
)
