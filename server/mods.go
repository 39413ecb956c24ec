package server

import (
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/zeebo/xxh3"

	"terrace.example/terrace/internal/world/digest"
	"terrace.example/terrace/internal/world/mods"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/runtime"
)

// modding is the server's side of the mods. The lane owns it, but for names, which never changes.
type modding struct {
	names []string
	// asked is the commands that wait for a mod's answer, by ticket.
	asked      map[uint64]func(result string, err error)
	lastTicket uint64
	warned     map[int]runtime.Time
}

func (s *Server) readMods() ([]mods.Source, error) {
	sources, err := mods.Read(s.config.World)
	info := s.store.Info()
	for i := 0; i < len(sources) && err == nil; i++ {
		m := &sources[i]
		m.Seed = digest.Mix(xxh3.HashString(info.Recipe.Seed+"/"+m.Name), uint64(info.Revision))
		m.Data, err = savedData[mods.Datum](s, m.Prefix())
		s.mods.names = append(s.mods.names, m.Name)
	}
	s.mods.asked, s.mods.warned = map[uint64]func(string, error){}, map[int]runtime.Time{}
	return sources, err
}

// scheduleMod gives a mod a task of its own name, so that the runtime's warnings can blame it.
func (s *Server) scheduleMod(due mods.Due) {
	s.rt.Submit(runtime.Task{
		Name: s.modTask(due.Mod), Tier: tierWorld, Lane: s.lane, Deadline: s.rt.After(protocol.TickPeriod * (1 - time.Duration(due.Waited))),
		Run: func(*runtime.Turn) { s.apply(sim.ModTurn{Mod: due.Mod}) },
	})
}

func (s *Server) modTask(mod int) string { return "mod " + s.mods.names[mod] }

// warnEvery keeps a slow mod from filling the log.
const warnEvery = time.Minute

func (s *Server) hearMod(r *mods.Report) {
	name, done := s.mods.names[r.Mod], s.mods.asked[r.Ticket]
	delete(s.mods.asked, r.Ticket)
	switch r.Kind {
	case mods.Printed:
		s.log.Info("a mod printed", "event", "mod_printed", "mod", name, "text", r.Text)
	case mods.Stopped:
		s.log.Error("a mod has stopped; mend it and restart", "event", "mod_stopped", "mod", name, "error", r.Text)
	case mods.Slow:
		if now := s.rt.Now(); now >= s.mods.warned[r.Mod] {
			s.mods.warned[r.Mod] = now.Add(warnEvery)
			s.log.Warn("a mod is slow", "event", "mod_slow", "tier", int(tierWorld), "task", s.modTask(r.Mod), "mod", name, "hint", r.Text)
		}
	case mods.Abandoned:
		s.log.Warn("some of a mod's work could not be done", "event", "mod_abandoned", "mod", name, "reason", r.Text)
	case mods.Answered:
		s.whenSaved(func(err error) { done(r.Text, err) })
	case mods.Refused:
		done("", errors.New(r.Text))
	}
}

// withModCommands adds those of the mods to the server's own.
func (s *Server) withModCommands(rows []command) []command {
	rows = append(rows, command{"mods", 0, "list the mods, and say why any has stopped", (*Server).listMods})
	for _, m := range s.world.ModCommands() {
		if slices.ContainsFunc(rows, func(row command) bool { return row.name() == m.Name }) {
			s.log.Warn("a mod's command has the name of one of the server's, and is left out", "mod", s.mods.names[m.Mod], "command", m.Name)
			continue
		}
		rows = append(rows, command{m.Usage, m.Needs, m.Help, func(s *Server, c *call) (string, error) {
			if c.by != nil {
				s.onLane("run a command", tierInput, func() { s.askMod(m.Name, c, c.done) })
				return "", errLater
			}
			// A script's next line may count on it.
			return s.onLaneUntilDone(func(done func(string, error)) { s.askMod(m.Name, c, done) })
		}})
	}
	return rows
}

func (s *Server) askMod(name string, c *call, done func(string, error)) {
	s.mods.lastTicket++
	ticket := s.mods.lastTicket
	s.mods.asked[ticket] = done
	if refusal := s.apply(sim.ModCommand{Ticket: ticket, Player: c.author(), Name: name, Words: c.args}); refusal != "" {
		delete(s.mods.asked, ticket)
		done("", errors.New(refusal))
	}
}

func (s *Server) listMods(*call) (string, error) {
	return s.query(func() (string, error) {
		var rows []string
		for _, m := range s.world.ModStatuses() {
			if m.Fault != "" {
				m.Name += " (stopped: " + m.Fault + ")"
			}
			rows = append(rows, m.Name)
		}
		return strings.Join(rows, "; "), nil
	})
}
