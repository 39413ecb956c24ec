package mods

import (
	"terrace.example/terrace/internal/world/lua"
	"terrace.example/terrace/protocol"
)

// The budgets. Input waits for at most one call, and 100,000 instructions take about 3 ms.
var (
	loadBudget = lua.Budget{Instructions: 10_000_000, Bytes: maxMemory}
	callBudget = lua.Budget{Instructions: 100_000, Bytes: 1 << 20}
	// A veto runs while a player waits for the answer, and several mods may have one.
	vetoBudget = lua.Budget{Instructions: 20_000, Bytes: 256 << 10}
)

const (
	maxMemory = 32 << 20

	// All mods together may start turns until they have used turnAllowance in a tick, and vetoes
	// until vetoAllowance. Turns then wait, and what would be put to a veto is refused.
	turnAllowance = 200_000
	vetoAllowance = 100_000
	// Inquiries share inquiryAllowance a tick, and one may use inquiryBudget: over 800 for each block of the
	// largest sphere.
	inquiryAllowance = 100_000
	inquiryBudget    = 2_000_000
	// Vetoes have harmAllowance a tick for players' blows, and as much for all else that befalls players unasked. So a
	// crowd that burns keeps nobody from digging, and one that talks shields nobody in a fight.
	harmAllowance = 50_000
	// A turn goes on to further calls or effects until it has used turnLength.
	turnLength = 5000
	// A mod is slow when it uses slowShare instructions a tick, over slowTicks.
	slowShare = 50_000
	slowTicks = 2 * protocol.TicksPerSecond

	// What one call may do. Each is carried out in one go, and sent to every player near it.
	maxBlocks   = 1024
	maxCells    = 64
	maxWrites   = 1024
	maxMessages = 64
	maxStacks   = 256

	// What one mod may have.
	maxCommands  = 64
	maxListeners = 64
	maxTimers    = 1024
	maxLoads     = 64
	maxLongJobs  = 8
	maxExports   = 256
	maxKeys      = 1 << 16
	maxKey       = 200
	maxValue     = 64 << 10
	maxData      = 16 << 20

	// While the effects of maxQueued calls wait, a mod makes no more calls. While maxBacklog calls wait
	// to be made or applied, players are refused whatever the mod listens for.
	maxQueued  = 16
	maxBacklog = 4096
	// They are also refused that while its effects would wait longer than maxDelay for its rates.
	maxDelay = 10 * protocol.TicksPerSecond
	// When the server stops, a mod still hears of maxLastJobs events besides the players' leaving.
	maxLastJobs = 64
	// A mod is stopped when a timer fails by itself maxFailures times in a row.
	maxFailures = 10
	// patience is how long a mod waits for a cell; a damaged one never arrives.
	patience = 30 * protocol.TicksPerSecond

	// What one mod's folder may hold. All of it goes in every replay.
	maxMods      = 64
	maxFiles     = 8192
	maxScript    = 512 << 10
	maxModFolder = 8 << 20
	// maxMedia is for its models, structures and sounds, besides that.
	maxMedia = 16 << 20
)

const second = protocol.TicksPerSecond

// rates is the work that one mod may leave to the server. Each burst covers many of the largest calls.
var rates = [workKinds]rate{
	changingBlocks: {"blocks changed", 100_000, 10_000, second},
	showingBlocks:  {"changed blocks sent to players", 1_000_000, 250_000, second},
	// A changed cell is made again at every level of detail. Changes close in time share that work, so a cell
	// counts once a second.
	foldingCells: {"cells changed", 512, 64, second},
	loadingCells: {"cells loaded", 2048, 256, second},
	savingBytes:  {"bytes saved", 2 * maxData, 256 << 10, second},
	movingStacks: {"stacks given or taken", 4096, 512, second},
	sendingBytes: {"bytes of chat", 1 << 20, 128 << 10, second},
	sendingForms: {"bytes of forms", 8 << 20, 1 << 20, second},
	loggingBytes: {"bytes of log", 512 << 10, 32 << 10, second},
}

// complaintRate is how many of a mod's failures are logged.
var complaintRate = rate{"failures", 10, 1, 5 * second}

// What is counted against the rates besides a call's own bytes and cells.
const (
	rowBytes          = 128 // for a saved key
	lineBytes         = 128 // for a line of the log or of chat
	frameBytes        = 32  // for each reader of a line of chat
	showingOverhead   = 8   // changed blocks, for each player who is sent some
	cellsAroundPlayer = 8   // for a teleport to where nothing is loaded
)

// What the API costs, in instructions, including the work that the lane then does.
const (
	callCost    = 50
	lookupCost  = 10
	blockCost   = 60
	cellCost    = 200
	writeCost   = 60
	moveCost    = 200
	stackCost   = 200
	messageCost = 400
	longJobCost = 500
	// failureCost is for the traceback, and for undoing the call.
	failureCost = 1000
	// mistakeCost is for finding the name that was probably meant.
	mistakeCost = 5000
)
