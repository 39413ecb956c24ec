package sim

// RulesVersion goes up whenever the same commands might give another world, or a command's fields
// change. Replays made under another version are read, but not verified.
const RulesVersion = 2

// Command is a change to the world. It is never altered once it has been applied, and encoding/gob
// can carry it, as a replay is written later, on another goroutine.
type Command interface{ apply(*World) }

// Commands has one of each kind, for replays.
var Commands = []Command{
	Resume{}, Suspend{}, Slice{}, Pause{}, SetRate{}, SetTime{}, Slow{}, SetOptions{}, SetSpawn{},
	Hold{}, Release{}, Arrive{},
	Knock{}, Join{}, Remove{}, Spawn{}, Summon{}, Refill{}, &Steer{}, Teleport{}, Travel{}, Grant{}, Say{},
	AddArea{}, RemoveAreas{}, ShareArea{}, Trust{}, Override{},
	Edit{}, Reserve{}, Bulk{}, ForgetEdit{}, Keep{}, Saved{}, NotSaved{},
	Act{}, WriteSign{}, Supply{}, Give{}, Pack{}, Unpack{},
	ModTurn{}, ModCommand{}, ModGiveUp{}, ModBulkDone{}, AnswerForm{}, SetDate{}, ChangeMods{}, SwapMods{},
}
