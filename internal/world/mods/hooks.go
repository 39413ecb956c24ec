package mods

import (
	"slices"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/world/contents"
	"terrace.example/terrace/internal/world/lua"
	"terrace.example/terrace/internal/world/manual"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

func hookAPI() subject {
	return subject{
		title: "What blocks and items do",
		text: "A block's or an item's `on_` function is called just after its event, unless the block has gone by " +
			"then or the event could not be saved. " +
			"A `can_` function is called before, with the budget of a `before` function, and may return " +
			"`false` and a reason.\n\n" +
			"A use is answered once all that `on_use` did is saved. If that returns `false` and a reason, the player " +
			"is told the reason, and what it did still stands. In another's area only a `public` block or item " +
			"works, so a shop or a teleporter should say `public = true`.\n\n" +
			"`on_add`, `on_neighbour`, `on_timer` and `on_random` wait behind what players cause. A mod gets up to " +
			"128 of them a tick. A fill, a paste and the generator call none, and start no timer.\n\n" +
			"A block's data and timer are saved, outlast a change of its state, and go when it goes. An undo or a " +
			"rollback brings the data back, and a copy leaves it behind. Each mod has its own data. A block that " +
			"is dug spills its slots, but `set_block` spills nothing: they stay if the new block has slots, and are " +
			"otherwise gone.\n\n" +
			"If a block or its slots change between a call and its saving, so that what the call did no longer " +
			"fits, none of that is done. So no item is ever made twice.",
		functions: slices.Concat(memoFunctions(), blockTimerFunctions(), slotFunctions()),
		records:   []*manual.Record{stackRecord},
		loaded:    (*Set).indexHooks,
		ticked:    (*Set).tickHooks,
		left:      func(s *Set, id protocol.EntityID) { delete(s.hooks.steps, id) },
	}
}

// Hook is one of the functions that a block or an item may have.
type Hook uint8

// The hooks, in the order of hookFields.
const (
	OnUse Hook = iota
	OnPlace
	OnDig
	OnAdd
	OnNeighbour
	OnTimer
	OnRandom
	OnStep
	OnSlots
	CanDig
	CanPut
	CanTake
	OnEat
	hookCount
)

// These are parts of the hooks' types.
const (
	aBlockPlace = "x: integer, y: integer, z: integer"
	aRefusal    = ": false?, string?"
	aSlotRule   = "fun(player: string, " + aBlockPlace + ", slot: integer, item: string)" + aRefusal
)

var hookFields = [hookCount]manual.Field{
	OnUse: {
		Name: "on_use", Type: "fun(player: string, " + aBlockPlace + ")" + aRefusal,
		Means: "a right click, or a bot's `use`",
	},
	OnPlace: {Name: "on_place", Type: "fun(player: string, " + aBlockPlace + ")", Means: "a player has placed it"},
	OnDig: {
		Name: "on_dig", Type: "fun(player: string?, " + aBlockPlace + ", data: any)",
		Means: "it was dug, or lost its support; during this call `block_data` still gives its data",
	},
	OnAdd: {
		Name: "on_add", Type: "fun(" + aBlockPlace + ")",
		Means: "it has come there by hand, by a tool, by `set_block`, by `setblock` or by an undo",
	},
	OnNeighbour: {
		Name: "on_neighbour", Type: "fun(" + aBlockPlace + ")",
		Means: "it, or any of the six blocks beside it, has changed; changes close in time share one call",
	},
	OnTimer: {
		Name: "on_timer", Type: "fun(" + aBlockPlace + ", elapsed: number): boolean?",
		Means: "its timer has run out, `elapsed` seconds after it started; `true` starts it again",
	},
	OnRandom: {
		Name: "on_random", Type: "fun(" + aBlockPlace + ")",
		Means: "called about once a minute while a player is close, unless the mod is behind",
	},
	OnStep: {
		Name: "on_step", Type: "fun(player: string, " + aBlockPlace + ")",
		Means: "a player has stepped or landed on it, or in it",
	},
	OnSlots: {
		Name: "on_slots", Type: "fun(player: string?, " + aBlockPlace + ")",
		Means: "a player, or another mod, has changed what its slots hold",
	},
	CanDig: {
		Name: "can_dig", Type: "fun(player: string, " + aBlockPlace + ")" + aRefusal,
		Means: "whether a player may dig it; a sphere then spares it, but it still breaks with its support",
	},
	CanPut:  {Name: "can_put", Type: aSlotRule, Means: "whether a player may put an item in a slot"},
	CanTake: {Name: "can_take", Type: aSlotRule, Means: "whether a player may take an item from a slot"},
	OnEat:   {Name: "on_eat", Type: "fun(player: string)", Means: "a player has eaten it, which they can even if full"},
}

// The fields of add_block and add_item that this file reads.
var (
	blockHookFields = slices.Concat(hookFields[:OnEat], []manual.Field{
		{Name: "public", Type: "boolean", Means: "anyone may use it or step on it, even in another's area"},
		{Name: "timer", Type: "number", Means: "seconds for a timer that starts when it is added or rolled back"},
		{
			Name: "slots", Type: "integer",
			Means: "how many stacks it holds, up to 27; with no `on_use`, a right click opens them; not for a door, " +
				"a bed, a tall plant, a sign or what is replaceable",
		},
		{Name: "public_slots", Type: "boolean", Means: "anyone may change its slots, even in another's area"},
	})
	itemHookFields = []manual.Field{
		{
			Name: "on_use", Type: "fun(player: string, x: integer?, y: integer?, z: integer?)" + aRefusal,
			Means: "a right click with it on that block, or with no place in the air; a bot's `apply`",
		},
		hookFields[OnEat],
		{Name: "public", Type: "boolean", Means: "anyone may use it, even on a block in another's area"},
	}
)

// Hooks is what a mod's block or item does.
type Hooks struct {
	// Public lets anyone use it anywhere, and PublicSlots does the same for its slots.
	Public, PublicSlots bool
	Slots               int
	// Timer, unless it is zero, starts when the block comes.
	Timer protocol.Tick

	name string
	mod  *mod
	run  [hookCount]*lua.Function
}

// Has reports whether the mod has given a function for a hook.
func (h *Hooks) Has(hook Hook) bool { return h.run[hook] != nil }

// Mod returns what the world keeps their mod's timers under.
func (h *Hooks) Mod() string { return h.mod.savedName() }

// declaredHooks is those of the blocks and items that have any.
type declaredHooks []*Hooks

// hookState is what they keep between calls.
type hookState struct {
	byName map[string]*Hooks
	chores []chores // by mod
	// callers is the requests that have not been answered, and owed counts them by player.
	callers []*Caller
	owed    map[protocol.EntityID]int
	steps   map[protocol.EntityID]step
	// billedPages is the pages of timers that have been paid for in this tick.
	billedPages map[terrain.BlockPos]bool
	// dug is set during a call of on_dig.
	dug *callback
}

// HookWorld is what they need of the simulation.
type HookWorld interface {
	// Memo returns what a mod keeps at a place, loaded or not, and MemoUse how many memos and bytes it has.
	Memo(mod string, at terrain.BlockPos) contents.Memo
	MemoUse(mod string) (count, bytes int)
	// TimerLeft returns how long the timer at a place has to run, if there is one.
	TimerLeft(terrain.BlockPos) (protocol.Tick, bool)
	// TimerPage returns the page that a timer at a place is saved on, and how many ticks that has.
	TimerPage(terrain.BlockPos) (page terrain.BlockPos, ticks int)
	// BlockTimers counts those of a mod's blocks.
	BlockTimers(mod string) int
	SlotCount(terrain.Block) int
	// Slots returns those at a place, and how many players have them open, if they have been read. A loaded block
	// that has none gives empty ones.
	Slots(terrain.BlockPos) (slots game.Chest, viewers int, ok bool)
	// SlotsAreRead reports whether those of all the blocks in a loaded cell have been read.
	SlotsAreRead(terrain.CellPos) bool
	// Strained reports whether the disk is so far behind that work which can wait should.
	Strained() bool
	// Answer tells a player, who may have left, why a request is refused or, with no refusal, that it is done.
	Answer(player protocol.EntityID, request protocol.RequestID, refusal string)
}

// addBlockHooks reads the hooks of a block, and reports whether players can use it.
func (m *mod) addBlockHooks(name string, f fields) (usable bool) {
	h := m.readHooks(name, f)
	h.PublicSlots = f.flag("public_slots")
	h.Slots = int(f.numberOr("slots", 0, 1, game.ChestSlots))
	if f.has("timer") {
		h.Timer = ticksOf(f.number("timer", 0, maxSeconds))
	}
	switch {
	case h.Timer > 0 && !h.Has(OnTimer):
		m.box.Fail("a block with a timer needs a function called on_timer")
	case h.Slots == 0 && (h.Has(OnSlots) || h.Has(CanPut) || h.Has(CanTake) || h.PublicSlots):
		m.box.Fail("on_slots, can_put, can_take and public_slots are for a block with slots, as in slots = 9")
	case h.Slots > 0 && slices.Contains([]string{"door", "bed", "tall_plant", "sign"}, f.text("shape")):
		m.box.Fail("a %s cannot have slots", f.text("shape"))
	case h.Has(CanDig) && (f.flag("replaceable") || f.text("shape") == "vine"):
		m.box.Fail("a vine or a replaceable block cannot have can_dig, as water and sand take its place without asking")
	}
	m.declareHooks(h)
	return h.Has(OnUse) || h.Slots > 0
}

// addItemHooks reads the hooks of an item, and reports whether players can use it.
func (m *mod) addItemHooks(name string, f fields) (usable bool) {
	h := m.readHooks(name, f)
	if h.Has(OnEat) && !f.has("food") {
		m.box.Fail("an item with on_eat needs some food, as in food = 1")
	}
	m.declareHooks(h)
	return h.Has(OnUse)
}

func (m *mod) readHooks(name string, f fields) *Hooks {
	h := &Hooks{Public: f.flag("public"), name: name, mod: m}
	for hook, field := range hookFields {
		h.run[hook] = m.keep(f.function(field.Name))
	}
	return h
}

func (m *mod) declareHooks(h *Hooks) {
	if *h != (Hooks{name: h.name, mod: m}) {
		m.set.addedHooks = append(m.set.addedHooks, h)
	}
}

func (s *Set) indexHooks() {
	s.hooks = hookState{
		byName: map[string]*Hooks{}, chores: make([]chores, len(s.mods)), billedPages: map[terrain.BlockPos]bool{},
		owed: map[protocol.EntityID]int{}, steps: map[protocol.EntityID]step{},
	}
	for _, h := range s.addedHooks {
		if _, added := s.catalogue.Item(h.name); added && s.hooks.byName[h.name] == nil {
			s.hooks.byName[h.name] = h
		}
	}
}

// HooksOf returns those of a mod's block or item, by its ID, or nil if it has none.
func (s *Set) HooksOf(name string) *Hooks { return s.hooks.byName[name] }

func (s *Set) tickHooks() {
	clear(s.hooks.billedPages)
	s.sweepCallers()
	for _, m := range s.mods {
		m.tickChores()
	}
}

// handOverHooks ends what the hooks have under way, when other mods take the place of these. Their chores pass to
// those, but for timers, which ring again by themselves.
func (s *Set) handOverHooks(next *Set) {
	for _, c := range s.hooks.callers {
		c.answer(reloading)
	}
	for i := range s.hooks.chores {
		q := &s.hooks.chores[i]
		for _, c := range q.waiting {
			if h := next.HooksOf(c.name); h != nil && h.Has(c.hook) && c.timer == nil {
				c.Hooks = h
				h.mod.addChore(c)
			}
		}
		q.cell.release(s.world)
	}
}
