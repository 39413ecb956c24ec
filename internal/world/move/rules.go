package move

import (
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

const (
	metre = protocol.Metre
	// perSecond turns metres a second into a velocity, and perSecond2 likewise an acceleration.
	perSecond  = protocol.StepsPerSecond
	perSecond2 = perSecond * perSecond
)

// The rules of the game. Server and prediction must agree on every one.
const (
	// Reach is how far from the eye a player can dig or place: enough to roof a house from its floor.
	Reach = 6 * metre
	// EyeHeight is a little under the top of the head.
	EyeHeight = 162 * metre / 100

	// walkSpeed crosses a cell in about seven seconds.
	walkSpeed = 43 * metre / 10 / perSecond
	// sprintSpeed is half as fast again.
	sprintSpeed = 65 * metre / 10 / perSecond
	// sneakSpeed is slow enough to build a bridge backwards.
	sneakSpeed = 13 * metre / 10 / perSecond
	// swimSpeed makes a river an obstacle but not a wall.
	swimSpeed = 25 * metre / 10 / perSecond
	// miredSpeed still crosses two blocks of lava before it kills.
	miredSpeed = 12 * metre / 10 / perSecond
	// climbSpeed takes a ladder at about half a walk.
	climbSpeed = 24 * metre / 10 / perSecond
	// flySpeed suits building.
	flySpeed = 11 * metre / perSecond
	// travelSpeed, flying with sprint held, reaches the horizon in five minutes.
	travelSpeed = MaxFlySpeed * metre / perSecond
	// MaxFlySpeed is that in metres a second.
	MaxFlySpeed = 50

	// gravity is about three times the earth's, so that a jump feels brisk.
	gravity = 28 * metre / perSecond2
	// jumpSpeed clears one block and not two.
	jumpSpeed = 83 * metre / 10 / perSecond
	// fallSpeed is the fastest fall.
	fallSpeed = 60 * metre / perSecond
	// sinkSpeed is how fast an idle swimmer goes down.
	sinkSpeed = 8 * metre / 10 / perSecond
	// A body swims in water that is wadeDepth above its feet, unless that is a film of wadeLevel or less.
	wadeDepth, wadeLevel = metre / 3, 2
	// stepHeight takes a slab in its stride, but not a block.
	stepHeight = 6 * metre / 10
	// sneakDrop lets a sneaker step down from a carpet, but not from a slab.
	sneakDrop = 2 * metre / 5
	// overhang is how far a fence reaches above its own block, so a step looks that much lower. On a level floor
	// that takes in no more blocks.
	overhang = terrain.MaxCollision*metre/16 - metre

	// Speed closes on what the controls ask by one part in this many each step: quickly on the
	// ground, and slowly enough in the air that a jump commits.
	groundGrip = 8
	fluidGrip  = 14
	airGrip    = 30
)

// Size is a body's extent around the middle of its feet.
type Size struct{ HalfWidth, Height protocol.Length }

// PlayerSize lets a player through a doorway one block wide and two high.
var PlayerSize = Size{3 * metre / 10, 18 * metre / 10}
