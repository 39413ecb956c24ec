package mods

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/internal/world/lua"
	"terrace.example/terrace/internal/world/manual"
	"terrace.example/terrace/protocol"
)

func commandAPI() subject {
	return subject{
		title: "Commands",
		text: "A command has 10 seconds to answer. After that its caller gets an error, and the work that it has " +
			"begun goes on. A command that starts a `terrace.load` and returns nothing is answered by that load's " +
			"function.\n\nA mod cannot take the name of one of the server's commands, unless the server gained that " +
			"name later, as it did `home` and `summon`. The server's own is then `terrace:home`.",
		functions: []function{{
			name: "add_command", takes: "command: Command", declare: (*mod).addCommand,
			does: "Adds a command to the chat and the console.",
		}, {
			name: "add_privilege", takes: "privilege: Privilege", declare: (*mod).addPrivilege,
			does: "Adds a privilege, for `grant` and `revoke` to give and take. A rank may list it in its " +
				"`mod_privileges`. Accounts keep it while the mod is away. A mod may add 16.",
		}},
		records: []*manual.Record{commandRecord, privilegeRecord},
	}
}

var commandRecord = &manual.Record{Name: "Command", Fields: []manual.Field{
	{Name: "name", Type: "string", Required: true, Means: "what is typed"},
	{Name: "arguments", Type: "string", Means: "a word for each, such as `NAME [REASON...]`"},
	{Name: "help", Type: "string", Means: "what `help` says of it"},
	{Name: "privilege", Type: "string", Means: "the one that it needs, of the server's or those added so far"},
	{
		Name: "run", Type: "fun(player: string?, ...: string): string|false|nil, string?", Required: true,
		Means: "gets the player and each word, and returns a reply, or `false` and a reason; the console is `nil`",
	},
}}

// Command is one that a mod adds to the chat and the console.
type Command struct {
	Mod  int
	Name string
	// Usage is the name, and a word for each argument, as for the server's own commands.
	Usage string
	Help  string
	Needs protocol.Privileges
	// NeedsAdded is the privilege of a mod's that it needs instead, if any. [Set.Obey] checks that one.
	NeedsAdded string
}

// Commands returns those of all the mods that loaded. They never change.
func (s *Set) Commands() []Command { return s.commands }

var commandName = regexp.MustCompile(`^[a-z][a-z0-9_-]{0,31}$`)

const commandNameRule = "use up to 32 lower-case letters, digits, hyphens or underscores"

// maxWords is the most arguments that a command's function gets. The last then has the rest of the line.
const maxWords = 200

func (m *mod) addCommand(a lua.Args) {
	f := m.fields(a.Table(1), commandRecord)
	c := Command{Mod: m.index, Name: f.text("name"), Help: cmp.Or(f.text("help"), "from the mod "+m.source.Name)}
	c.Usage = strings.Join(append([]string{c.Name}, strings.Fields(f.text("arguments"))...), " ")
	run, ok := f.values["run"].(*lua.Function)
	switch {
	case !commandName.MatchString(c.Name):
		m.box.Fail("%.40q cannot be a command's name; %s", c.Name, commandNameRule)
	case slices.ContainsFunc(m.set.commands, func(other Command) bool { return other.Name == c.Name }):
		m.box.Fail("a mod has added a command called %s already", c.Name)
	case len(m.handlers) == maxCommands:
		m.box.Fail("a mod may add at most %d commands", maxCommands)
	case len(c.Usage) > maxAbout || len(c.Help) > maxAbout:
		m.box.Fail("a command's arguments and help are at most %d bytes each", maxAbout)
	case !ok:
		m.box.Fail("a command needs a function called run")
	}
	if name := f.text("privilege"); name != "" {
		c.Needs, c.NeedsAdded = m.privilegeNamed(name)
	}
	if c.NeedsAdded != "" {
		c.Help += " (a player needs the " + c.NeedsAdded + " privilege)"
	}
	c.Usage, c.Help = names.Printable(c.Usage), names.Printable(c.Help)
	m.set.commands = append(m.set.commands, c)
	m.handlers[c.Name] = m.keep(run)
}

// Obey queues a command, typed by a player or, with no name, at the console. The ticket must not be
// zero. Exactly one [Report] will carry it.
func (s *Set) Obey(ticket uint64, player, command string, words []string) {
	i := slices.IndexFunc(s.commands, func(c Command) bool { return c.Name == command })
	if i < 0 {
		return // only in a replay whose mod no longer loads
	}
	switch m := s.mods[s.commands[i].Mod]; {
	case !s.mayRun(player, &s.commands[i]):
		m.refuse(ticket, "you do not have the "+s.commands[i].NeedsAdded+" privilege, which "+command+" needs")
	case m.box == nil:
		m.refuse(ticket, m.stopped())
	case len(m.jobs) >= maxBacklog:
		m.refuse(ticket, Busy)
	default:
		args := func() []lua.Value { return commandArgs(player, words) }
		j := job{run: m.handlers[command], args: args, since: s.tick, ticket: ticket, provoked: player != ""}
		m.jobs = append(m.jobs, j)
	}
}

// GiveUp fails a command that has had no answer. If it has not begun it never will, and otherwise its work goes on.
func (s *Set) GiveUp(ticket uint64) {
	for _, m := range s.mods {
		if i := slices.IndexFunc(m.jobs, func(j job) bool { return j.ticket == ticket }); i >= 0 {
			m.jobs = slices.Delete(m.jobs, i, i+1)
			m.refuse(ticket, "the mod "+m.source.Name+" did not get to that command, so nothing was done; try again")
		}
		for _, l := range m.loads {
			m.detach(&l.then.ticket, ticket)
		}
		for _, e := range m.queued {
			e.mod.detach(&e.ticket, ticket)
		}
	}
}

// detach takes a ticket away from some work that is under way, if that holds it, and fails its command.
func (m *mod) detach(held *uint64, ticket uint64) {
	if *held == ticket {
		*held = 0
		m.refuse(ticket, "the mod "+m.source.Name+" has not answered in time; what it has begun goes on")
	}
}

func commandArgs(player string, words []string) []lua.Value {
	args := []lua.Value{lua.Nil}
	if player != "" {
		args[0] = lua.String(player)
	}
	for i, word := range words {
		if i == maxWords-1 {
			return append(args, lua.String(strings.Join(words[i:], " ")))
		}
		args = append(args, lua.String(word))
	}
	return args
}

// answer takes a command's reply from the results of the call under way.
func (m *mod) answer(results []lua.Value) {
	switch reason, refused := m.objection(results); {
	case refused:
		m.effects.reply = Report{Kind: Refused, Text: reason}
	case m.effects.heir != nil && len(results) == 0:
		m.effects.heir.then.ticket, m.effects.ticket = m.effects.ticket, 0
	default:
		m.effects.reply = Report{Kind: Answered, Text: textOf(results)}
	}
}

// refuse fails the command with a ticket, if there is one.
func (m *mod) refuse(ticket uint64, reason string) {
	if ticket != 0 {
		m.report(Refused, reason, ticket)
	}
}
