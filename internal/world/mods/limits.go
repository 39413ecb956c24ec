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
	maxKeys      = 1 << 16
	maxKey       = 200
	maxValue     = 64 << 10
	maxData      = 16 << 20

	// While the effects of maxQueued calls wait, a mod makes no more calls. While maxBacklog calls wait
	// to be made or applied, players are refused whatever the mod listens for.
	maxQueued  = 16
	maxBacklog = 4096
	// patience is how long a mod waits for a cell; a damaged one never arrives.
	patience = 30 * protocol.TicksPerSecond

	// What one mod's folder may hold. All of it goes in every replay.
	maxMods      = 64
	maxFiles     = 1024
	maxScript    = 512 << 10
	maxModFolder = 8 << 20
)

// What the API costs, in instructions, including the work that the server then does.
const (
	callCost    = 50
	lookupCost  = 10
	blockCost   = 60
	cellCost    = 200
	writeCost   = 60
	moveCost    = 200
	stackCost   = 200
	messageCost = 400
	// mistakeCost is for finding the name that was probably meant.
	mistakeCost = 5000
)
