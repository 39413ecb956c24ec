package console

import (
	"cmp"
	"fmt"
	"log/slog"
	"slices"
	"strings"

	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/internal/text/suggest"
	"terrace.example/terrace/internal/world/mods"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/server/internal/host"
)

// row is one form of a command. A command with several has a row for each.
type row struct {
	// usage is the name, and a word for each word of the arguments. One in brackets may be left out, and
	// one that ends in dots stands for any number. Among several forms, a plain word after the name chooses one.
	usage string
	// needs is the privilege that a player must have to use it in chat.
	needs protocol.Privileges
	about string
	run   action
}

// command is a row in a table.
type command struct {
	row
	// topic is the heading that it is listed under.
	topic string
	// needsAdded is the privilege of a mod's that it needs, if any. The simulation checks that.
	needsAdded string
}

func (r *row) name() string {
	name, _, _ := strings.Cut(r.usage, " ")
	return name
}

// keyword returns the plain word after the name, as in "area add", or nothing.
func (r *row) keyword() string {
	if words := strings.Fields(r.usage); len(words) > 1 && words[1] == strings.ToLower(words[1]) {
		return words[1]
	}
	return ""
}

// takes reports whether the usage allows so many words after the name.
func (r *row) takes(words int) bool {
	most := strings.Count(r.usage, " ")
	least := most - strings.Count(r.usage, "[")
	return words >= least && (words <= most || strings.Contains(r.usage, "..."))
}

// Table is the commands of one server, with the forms of each side by side. It never changes.
type Table []command

func (t *Table) add(topic string, rows []row) {
	for _, r := range rows {
		*t = append(*t, command{row: r, topic: topic})
	}
}

// ownPrefix before a name always means the server's own command.
const ownPrefix = "terrace:"

// olderThanMods is the commands that no mod has ever been able to replace. None may be added: a mod keeps its
// command's name when the server gains one of the same.
const olderThanMods = `help getblock setblock fill import surface list tp where give say time pause resume tickrate hash
	status backup stop kick ban unban bans allow disallow allowed protect unprotect areas grant revoke privileges
	resetkey who rollback unrollback worlds find world send mods`

// NewTable returns the server's own commands, and then those of its mods.
func NewTable(added []host.ModCommand, log *slog.Logger) Table {
	table := builtIn()
	for _, m := range added {
		if slices.Contains(strings.Fields(olderThanMods), m.Name) {
			log.Warn("a mod's command has the name of one of the server's, and is left out",
				"mod", m.ModName, "command", m.Name)
			continue
		}
		if own, unknown := table.find(m.Name); unknown == nil {
			for i := range own {
				own[i].usage = ownPrefix + own[i].usage
			}
			log.Info("a mod's command has the name of one of the server's, which is renamed",
				"mod", m.ModName, "command", m.Name, "renamed", own[0].name())
		}
		table = append(table, command{row{m.Usage, m.Needs, m.Help, modCommand(m)}, modsTopic, m.NeedsAdded})
	}
	return table
}

// find returns the forms of a command, as a part of the table.
func (t Table) find(typed string) (Table, error) {
	for first := range t {
		if !strings.EqualFold(t[first].name(), typed) {
			continue
		}
		end := first + 1
		for end < len(t) && t[end].name() == t[first].name() {
			end++
		}
		return t[first:end], nil
	}
	if name, ok := strings.CutPrefix(strings.ToLower(typed), ownPrefix); ok && !strings.Contains(name, ":") {
		return builtIn().find(name)
	}
	known := make([]string, len(t))
	for i := range t {
		known[i] = t[i].name()
	}
	hint := cmp.Or(suggest.Closest(typed, known), "; type help for the list")
	return nil, fmt.Errorf("unknown command %.40q%s", typed, hint)
}

// allowed returns the rows that some privileges allow.
func (t Table) allowed(privileges protocol.Privileges) Table {
	return slices.DeleteFunc(slices.Clone(t), func(c command) bool { return !privileges.Has(c.needs) })
}

// granted leaves out the commands that need a mod's privilege which is not among some.
func (t Table) granted(privileges protocol.Privileges, added mods.PrivilegeList) Table {
	return slices.DeleteFunc(slices.Clone(t), func(c command) bool {
		return c.needsAdded != "" && !privileges.Has(protocol.MayAdmin) && !added.Has(c.needsAdded)
	})
}

// choose returns the one of a command's forms that some words are meant for, and the words that it is to read.
// If they fit none, it returns a form that some privileges allow, if any does, and the usage as an error.
func (t Table) choose(words []string, privileges protocol.Privileges) (*row, []string, error) {
	forms, rest := t, words
	if len(t) > 1 && len(words) > 0 {
		if i := slices.IndexFunc(t, func(c command) bool { return strings.EqualFold(c.keyword(), words[0]) }); i >= 0 {
			forms, rest = t[i:i+1], words[1:]
		}
	}
	for i := range forms {
		needsKeyword := len(forms) > 1 && forms[i].keyword() != ""
		if !needsKeyword && forms[i].takes(len(words)) {
			return &forms[i].row, rest, nil
		}
	}
	if open := forms.allowed(privileges); len(open) > 0 {
		forms = open
	}
	return &forms[0].row, nil, fmt.Errorf("usage: %s", strings.Join(forms.Usages(protocol.AllPrivileges), ", or "))
}

// Usages lists the commands that some privileges allow, as many as a client can be sent.
func (t Table) Usages(privileges protocol.Privileges) (usages []string) {
	for _, row := range t {
		if privileges.Has(row.needs) && len(usages) < protocol.MaxCommands {
			usages = append(usages, names.Printable(row.usage))
		}
	}
	return usages
}

// plainName returns the name that a line starts with, in lower case and without [ownPrefix].
func plainName(line string) string {
	for name := range strings.FieldsSeq(strings.TrimPrefix(line, "/")) {
		return strings.TrimPrefix(strings.ToLower(name), ownPrefix)
	}
	return ""
}

// Cost returns how many lines of chat a player's command counts as. More is asked for those that load terrain,
// search the history, prod another player or take back many blocks.
func (t Table) Cost(line string) int {
	switch plainName(line) {
	case "spawn", "home", "tpa", "tpaccept", "friend", "audit", "seen", "reload", "undo", "redo", "locate":
		forms, err := t.find(strings.Fields(strings.TrimPrefix(line, "/"))[0])
		if err == nil && forms[0].topic != modsTopic {
			return 5
		}
	}
	return 1
}
