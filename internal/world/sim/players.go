package sim

import (
	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/internal/world/mods"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// Player is the part of an entity that a client steers.
type Player struct {
	Privileges protocol.Privileges
	Mode       game.Mode
	account    string
	// modPrivileges may name some that no mod has just now.
	modPrivileges mods.PrivilegeList

	Epoch protocol.Epoch
	Step  protocol.Step
	// Agreed is the last step of this epoch that the client predicted rightly.
	Agreed protocol.Step

	// credit is how many steps it may take, as of when the world had refilled so many.
	credit   int
	refilled int64
	// behind is how far its steps lag the ticks, in sixteenths of a step, as they arrive unevenly.
	behind   int
	silent   int  // ticks since it last took a step
	hurried  bool // its credit was low at the last tick
	disputed bool // the client has its body wrong
	missing  protocol.Neighbours
	waits    int // how many of its steps have lately waited for ground that only its client lacked

	kit    kit
	digest uint64 // of the kit
	fresh  bool   // none has been saved
	held   game.Slot
	// attire is the part of its guise that its kit decides.
	attire  protocol.Guise
	journal journal
	// journalIsStale is set until it has been told where its graves and the spawn now are.
	journalIsStale bool
	sleep          sleep
	riding         riding
	dig            *dig
	chest          *blockData // the one that they have open
	past           past
	// hearing is its latest deed that mods could not be asked about at once, and waiting is those after it.
	hearing *hearing
	waiting []waitingDeed
	// These are the mods' latest answers about the block that it stands in, and about its blow at a creature.
	trod, struck *verdict

	peak protocol.Length // the top of its fall
	air  uint8
	// hunger is the seconds since it last lost a point of food.
	hunger int
	// lived counts its ticks, and sets the rhythm of what it does every so often.
	lived protocol.Tick
	// arriving is set until it has safe ground where it was sent, and cushioned until it lands if there was none.
	arriving, cushioned bool
	// homing is set if that was to its bed.
	homing bool
	// footing is where it last stood out of harm's way.
	footing protocol.Vec
	// region is the one that it counts as being in, for scheduled ticks.
	region  terrain.CellPos
	spared  protocol.Tick // until when nothing hunts it
	death   string
	it      bool
	itUntil protocol.Tick
	// fightingUntil is when it may next teleport by itself, after a blow between players.
	fightingUntil protocol.Tick
}

// Shown returns the body and the look as others should see them at the end of a tick. One tick may bring a player
// two batches of steps and the next none; this evens out its pace along the ground.
func (e *Entity) Shown() (protocol.Body, protocol.Look) {
	body := e.Body
	switch p := e.Player; {
	case p == nil:
	case p.sleep.on:
		return p.sleep.shown()
	case body.Ride == protocol.OnGlider && (body.Stance&protocol.Held != 0 || p.silent > patience):
		body.Velocity = protocol.Vec{} // it keeps its speed while it hangs there
	default:
		body.Pos[0] += body.Velocity[0] * protocol.Length(p.behind) / 16
		body.Pos[2] += body.Velocity[2] * protocol.Length(p.behind) / 16
	}
	return body, e.Look
}

// Join adds a player.
type Join struct {
	Name       string
	Body       protocol.Body
	Look       protocol.Look
	Privileges protocol.Privileges
	// ModPrivileges is those of their privileges that mods have added.
	ModPrivileges mods.PrivilegeList
	// OtherMode is set for a player whose mode is not the world's.
	OtherMode bool
	// Kit and Journal are the values under the player's [KitKey] and [JournalKey], if there are any.
	Kit, Journal []byte
}

func (c Join) apply(w *World) {
	mode := w.modeOf(c.OtherMode)
	saved, kit, err := readKit(c.Kit, mode)
	if err != nil {
		w.refuse(nil, 0, "your saved inventory is damaged; ask the operator to restore a backup")
		return
	}
	admitted := w.admits(c.Name, c.Privileges)
	if !admitted {
		return
	}
	p := &Player{Privileges: c.Privileges, Mode: mode, account: names.Account(c.Name), kit: kit}
	p.modPrivileges = c.ModPrivileges
	p.credit, p.refilled = firstCredit, w.refilled
	e := &Entity{Kind: protocol.Player, Name: c.Name, Body: c.Body, Look: c.Look, Player: p}
	if w.Border().Excludes(e.Body.Pos.Block()) {
		e.Body = protocol.Body{Pos: w.spawn.At}
	}
	w.restoreCondition(e, saved.Condition)
	p.arriving = p.survival() && e.Body == protocol.Body{Pos: w.spawn.At}
	p.region = regionOf(e.Body.Pos.Block())
	w.attend(p.region, 1)
	w.accounts[p.account] = e
	w.add(e)
	w.equip(e)
	p.fresh = c.Kit == nil
	w.openJournal(e, c.Journal)
	w.resumeRide(e)
	w.mods.Joined(e.ID, e.Name)
}

// Knock asks the mods whether a player may join, ahead of a journey. It is refused if they may not.
type Knock struct {
	Name       string
	Privileges protocol.Privileges
}

func (c Knock) apply(w *World) { w.admits(c.Name, c.Privileges) }

// admits asks the mods whether a player may join, and refuses the command if not.
func (w *World) admits(name string, privileges protocol.Privileges) bool {
	reason := w.mods.Before(mods.Happening{Kind: mods.Join, Name: name, Admin: privileges.Has(protocol.MayAdmin)})
	if reason != "" {
		w.refuse(nil, 0, reason)
	}
	return reason == ""
}

// Teleport moves a player, within the border. Input that is on its way is then ignored, so there is no snap back.
type Teleport struct {
	ID protocol.EntityID
	To protocol.Vec
}

func (c Teleport) apply(w *World) {
	if w.Border().Excludes(c.To.Block()) {
		w.refuse(nil, 0, beyondBorder)
		return
	}
	if e := w.player(c.ID); e != nil {
		w.getUp(e)
		w.dismount(e)
		e.Body = protocol.Body{Pos: c.To, Stance: e.Body.Stance & protocol.Flying}
		e.Player.peak = c.To[1]
		e.Player.arriving, e.Player.cushioned, e.Player.homing = false, false, false
		e.Player.footing = c.To
		e.Player.resync()
		w.moved(e)
		w.findMissing(e)
		w.emit(Event{Kind: Teleported, Entity: e})
		w.emit(Event{Kind: Corrected, Entity: e})
	}
}

func (w *World) tickPlayer(e *Entity) {
	w.tickSteps(e)
	if (w.tick+protocol.Tick(e.ID))%spawnTicks == 0 {
		w.populate(e)
	}
	w.play(e)
}

// play is the part of a player's tick that is not movement.
func (w *World) play(e *Entity) {
	p := e.Player
	p.lived++
	if region := regionOf(e.Body.Pos.Block()); region != p.region {
		w.attend(region, 1)
		w.attend(p.region, -1)
		p.region = region
	}
	if p.arriving {
		w.arrive(e)
	}
	w.catchFall(e)
	w.tickRide(e)
	w.approach(e)
	w.noteFooting(e)
	w.refreshJournal(e)
	w.checkChest(e)
	w.catchUp(e)
	if p.dig != nil {
		w.tickDig(e)
	}
	if w.tick >= p.itUntil {
		w.setIt(e, false)
	}
	if p.survival() && !p.dead() && p.lived%protocol.TicksPerSecond == 0 {
		w.tickVitals(e)
	}
	if p.survival() && p.lived%burnTicks == 0 {
		w.burn(e)
	}
	w.tread(e)
	w.stepOn(e)
	w.mods.Locate(e.ID, e.Name, e.Body.Pos.Block())
	if w.drops > 0 && !p.dead() && p.lived%pickUpTicks == 0 && w.maySave() {
		w.pickUp(e)
	}
	if p.lived%protocol.TicksPerSecond == 0 && w.maySave() {
		w.collectDebt(e)
	}
}
