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

// loaded is how far around each kind of entity cells are held: for a player, past its reach even
// when it leads.
var loaded = [protocol.EntityKinds]terrain.View{
	protocol.Player: {Metres: 16, Detail: terrain.MinDetail},
	protocol.Mob:    {Metres: terrain.MinView, Detail: terrain.MinDetail},
}
