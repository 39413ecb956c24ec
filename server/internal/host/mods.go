package host

import (
	"errors"
	"slices"
	"time"

	"terrace.example/terrace/internal/world/mods"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/runtime"
)

const (
	// warnEvery keeps a slow mod from filling the log.
	warnEvery = time.Minute
	// answerPatience is how long a mod has to answer a command. It is real time, as the world may be paused or slow.
	answerPatience = 10 * time.Second
)

var giveUpOnMod = Task{Name: "give up on a mod's command", Tier: tierWorld}

// ModCommand is a command that a mod adds.
type ModCommand struct {
	mods.Command
	ModName string
}

// ModCommands returns the commands that mods have added. They must not be changed.
func (h *Host) ModCommands() []ModCommand { return h.edition.Load().commands }

// is reports whether two commands are the same to whoever types them.
func (c ModCommand) is(other ModCommand) bool {
	c.Mod = other.Mod
	return c == other
}

// modding gives mods their turns, and hears what they report.
type modding struct {
	names []string
	// asked is the commands that wait for a mod's answer, by ticket.
	asked      map[uint64]askedCommand
	lastTicket uint64
	// quietUntil is when each mod may next be warned of.
	quietUntil []runtime.Time
	// stoppages tells admins of each mod that has stopped.
	stoppages []string
	// onIdle, if set, is called once the mods have no more to do.
	onIdle func()
	// held is what waits for a reload to end.
	held held
	bulk modBulk
}

type askedCommand struct {
	done    func(result string, err error)
	timeout runtime.Handle
}

func newModding(sources []mods.Source) modding {
	m := modding{asked: map[uint64]askedCommand{}}
	m.adopt(sources)
	return m
}

// adopt forgets what it knows of any earlier mods.
func (m *modding) adopt(sources []mods.Source) {
	m.names, m.stoppages = nil, nil
	m.quietUntil = make([]runtime.Time, len(sources))
	for _, source := range sources {
		m.names = append(m.names, source.Name)
	}
}

// task is named for the mod, so that the runtime's warnings can blame it.
func (m *modding) task(mod int) Task {
	name := "mod " + m.names[mod]
	return Task{Name: name, Tier: tierWorld, cause: name}
}

func (m *modding) schedule(h *Host, due mods.Due) {
	turn := h.bind(m.task(due.Mod), func(tx *Tx) {
		tx.apply(sim.ModTurn{Mod: due.Mod})
		if m.onIdle != nil {
			m.whenIdle(tx, m.onIdle)
		}
	})
	turn.Deadline = h.config.Runtime.After(protocol.TickPeriod * (1 - time.Duration(due.Waited)))
	h.config.Runtime.Submit(turn)
}

// whenIdle calls then once the mods have had all the turns that they want. Only one such call may wait.
func (m *modding) whenIdle(tx *Tx, then func()) {
	m.onIdle = then
	if tx.world.ModsIdle() {
		m.onIdle = nil
		then()
	}
}

func (m *modding) hear(tx *Tx, r *mods.Report) {
	log, name := tx.host.config.Log, m.names[r.Mod]
	switch r.Kind {
	case mods.Printed:
		log.Info("a mod printed", "event", "mod_printed", "mod", name, "text", r.Text)
	case mods.Stopped:
		log.Error("a mod has stopped; mend it and reload", "event", "mod_stopped",
			"mod", name, "error", r.Text, "traceback", r.Traceback, "refusing", r.Guarded.String())
		tx.host.gauges.setMods(tx.world)
		m.announceStop(tx, r)
	case mods.Failed:
		log.Error("a call into a mod failed, and was undone", "event", "mod_failed",
			"mod", name, "error", r.Text, "traceback", r.Traceback, "left_out", r.LeftOut)
	case mods.Slow:
		if now := tx.host.config.Runtime.Now(); now >= m.quietUntil[r.Mod] {
			m.quietUntil[r.Mod] = now.Add(warnEvery)
			task := m.task(r.Mod)
			log.Warn("a mod is slow", "event", "mod_slow",
				"tier", int(task.Tier), "task", task.Name, "mod", name, "hint", r.Text)
		}
	case mods.Abandoned:
		log.Warn("some of a mod's work could not be done", "event", "mod_abandoned",
			"mod", name, "reason", r.Text, "left_out", r.LeftOut)
	case mods.Answered:
		done := m.take(r.Ticket)
		tx.whenSaved(func(err error) { done(r.Text, err) })
	case mods.Refused:
		done := m.take(r.Ticket)
		done("", errors.New(r.Text))
	}
}

// take ends the wait for a command, and returns the function that answers it.
func (m *modding) take(ticket uint64) func(result string, err error) {
	asked := m.asked[ticket]
	delete(m.asked, ticket)
	asked.timeout.Cancel()
	return asked.done
}

func (m *modding) announceStop(tx *Tx, r *mods.Report) {
	text := "the mod " + m.names[r.Mod] + " has stopped: " + r.Text + "; mend it and reload"
	if r.Guarded != 0 {
		text += ". Until then, only admins may: " + r.Guarded.String()
	}
	m.stoppages = append(m.stoppages, text)
	for _, p := range tx.players.byID {
		m.warn(tx, p, text)
	}
}

// warn sends a player some lines, if they are an admin.
func (m *modding) warn(tx *Tx, p *Player, lines ...string) {
	if p.Privileges().Has(protocol.MayAdmin) {
		for _, line := range lines {
			tx.players.notify(p.entity, line)
		}
	}
}

// AskMod starts one of a mod's commands, for a player or, with no name, the console. The lane calls
// done once the mod has refused or has run out of time, or has answered and what it did is on disk.
func (tx *Tx) AskMod(command ModCommand, player string, words []string, done func(result string, err error)) {
	tx.afterReload(func(tx *Tx) {
		if slices.ContainsFunc(tx.host.ModCommands(), command.is) {
			tx.askMod(command.Name, player, words, done)
		} else {
			done("", errors.New("a reload has just changed that command; try again"))
		}
	})
}

func (tx *Tx) askMod(command, player string, words []string, done func(result string, err error)) {
	m := &tx.modding
	m.lastTicket++
	ticket := m.lastTicket
	rt := tx.host.config.Runtime
	timeout := tx.host.bind(giveUpOnMod, func(tx *Tx) { tx.apply(sim.ModGiveUp{Ticket: ticket}) })
	timeout.NotBefore = rt.After(answerPatience)
	timeout.Deadline = timeout.NotBefore.Add(dueIn)
	m.asked[ticket] = askedCommand{done, rt.Submit(timeout)}
	err := tx.Apply(sim.ModCommand{Ticket: ticket, Player: player, Name: command, Words: words})
	if err != nil {
		m.take(ticket)
		done("", err)
	}
}
