package sim

import (
	"terrace.example/terrace/internal/world/mods"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// EventKind says what happened, and which fields of the [Event] are set.
type EventKind uint8

// The kinds of event.
const (
	Added             EventKind = iota // Entity is in the world
	Removed                            // Entity has left it, for whatever reason
	Corrected                          // Entity, a player, must be told its state
	Wanted                             // Cell is a placeholder until it arrives; Text names its player, if any
	Unwanted                           // Cell need not arrive after all
	Refused                            // Entity's Request changed nothing, for Reason
	Done                               // Entity's Request is done, with nothing to save
	Recorded                           // Record must be saved
	Changed                            // Change is to be shown, as Revision
	Confirmed                          // Record is saved, or if there is a Reason, undone
	Ticked                             // a tick has ended
	Retimed                            // the Clock has changed, other than by ticking
	Said                               // Entity says Text to everyone
	Told                               // Entity, or everyone if it is nil, is told Text by the server
	Quoted                             // as Told, but the words are a mod's
	BelongingsChanged                  // Entity's Belongings have changed
	VitalsChanged                      // Entity's Vitals have changed
	Died                               // Entity has died, as Text says
	Teleported                         // Entity has been put somewhere else
	DataNeeded                         // Supply is to be filled in from what is saved, and applied
	ModDue                             // a [ModTurn] is to be applied for Due
	Reported                           // a mod has a Report
	TermsChanged                       // Entity's Terms have changed
	JournalChanged                     // Entity's Journal has changed
	SpawnMoved                         // the Spawnpoint has changed
	Sent                               // Entity, or every player if it is nil, is sent Message
)

// Event is something that a command did.
type Event struct {
	Kind     EventKind
	Entity   *Entity
	Cell     terrain.CellPos
	Request  protocol.RequestID
	Reason   string
	Text     string
	Record   *Record
	Change   *terrain.Change
	Revision protocol.Revision
	Supply   *Supply
	Due      mods.Due
	Report   *mods.Report
	Message  protocol.Message
}
