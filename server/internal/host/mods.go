package host

import (
	"errors"
	"time"

	"terrace.example/terrace/internal/world/mods"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/runtime"
)

// warnEvery keeps a slow mod from filling the log.
const warnEvery = time.Minute

// ModCommand is a command that a mod adds.
type ModCommand struct {
	mods.Command
	ModName string
}

func modCommandsOf(world *sim.World, sources []mods.Source) (commands []ModCommand) {
	for _, c := range world.ModCommands() {
		commands = append(commands, ModCommand{c, sources[c.Mod].Name})
	}
	return commands
}

// ModCommands returns the commands that mods have added. They never change.
func (h *Host) ModCommands() []ModCommand { return h.modCommands }

// modding gives mods their turns, and hears what they report.
type modding struct {
	names []string
	// asked is the commands that wait for a mod's answer, by ticket.
	asked      map[uint64]func(result string, err error)
	lastTicket uint64
	// quietUntil is when each mod may next be warned of.
	quietUntil []runtime.Time
}

func newModding(sources []mods.Source) modding {
	m := modding{asked: map[uint64]func(string, error){}, quietUntil: make([]runtime.Time, len(sources))}
	for _, source := range sources {
		m.names = append(m.names, source.Name)
	}
	return m
}

// task is named for the mod, so that the runtime's warnings can blame it.
func (m *modding) task(mod int) Task { return Task{"mod " + m.names[mod], tierWorld} }

func (m *modding) schedule(h *Host, due mods.Due) {
	turn := h.bind(m.task(due.Mod), func(tx *Tx) { tx.apply(sim.ModTurn{Mod: due.Mod}) })
	turn.Deadline = h.config.Runtime.After(protocol.TickPeriod * (1 - time.Duration(due.Waited)))
	h.config.Runtime.Submit(turn)
}

func (m *modding) hear(tx *Tx, r *mods.Report) {
	log, name, done := tx.host.config.Log, m.names[r.Mod], m.asked[r.Ticket]
	delete(m.asked, r.Ticket)
	switch r.Kind {
	case mods.Printed:
		log.Info("a mod printed", "event", "mod_printed", "mod", name, "text", r.Text)
	case mods.Stopped:
		log.Error("a mod has stopped; mend it and restart", "event", "mod_stopped",
			"mod", name, "error", r.Text, "traceback", r.Traceback)
	case mods.Slow:
		if now := tx.host.config.Runtime.Now(); now >= m.quietUntil[r.Mod] {
			m.quietUntil[r.Mod] = now.Add(warnEvery)
			task := m.task(r.Mod)
			log.Warn("a mod is slow", "event", "mod_slow",
				"tier", int(task.Tier), "task", task.Name, "mod", name, "hint", r.Text)
		}
	case mods.Abandoned:
		log.Warn("some of a mod's work could not be done", "event", "mod_abandoned", "mod", name, "reason", r.Text)
	case mods.Answered:
		tx.whenSaved(func(err error) { done(r.Text, err) })
	case mods.Refused:
		done("", errors.New(r.Text))
	}
}

// AskMod starts one of a mod's commands, for a player or, with no name, the console. The lane calls
// done once the mod has refused, or has answered and what it did is on disk.
func (tx *Tx) AskMod(command, player string, words []string, done func(result string, err error)) {
	m := &tx.modding
	m.lastTicket++
	ticket := m.lastTicket
	m.asked[ticket] = done
	err := tx.Apply(sim.ModCommand{Ticket: ticket, Player: player, Name: command, Words: words})
	if err != nil {
		delete(m.asked, ticket)
		done("", err)
	}
}
