package server

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"terrace.example/terrace/internal/text/suggest"
	"terrace.example/terrace/protocol"
)

// command is a row of the console's table.
type command struct {
	// usage is the name, and a word for each argument. One in brackets may be left out, and one that
	// ends in dots takes the rest of the line.
	usage string
	// needs is what a player must have to use it in chat.
	needs protocol.Privileges
	about string
	run   func(*Server, *call) (string, error)
}

func (c command) name() string {
	name, _, _ := strings.Cut(c.usage, " ")
	return name
}

func (c command) takes(args int) bool {
	most := strings.Count(c.usage, " ")
	return args >= most-strings.Count(c.usage, "[") && (args <= most || strings.Contains(c.usage, "..."))
}

func (s *Server) commandTable() []command {
	return s.withModCommands(slices.Concat(
		[]command{{"help [COMMAND]", 0, "list the commands, or explain one", (*Server).help}},
		blockCommands(),
		playerCommands(),
		controlCommands(),
		moderationCommands(),
		historyCommands(),
		networkCommands(),
	))
}

// errLater means that the command will call done itself.
var errLater = errors.New("answered later")

func (s *Server) obey(o order) {
	result, err := s.dispatch(&call{order: o, args: strings.Fields(strings.TrimPrefix(o.line, "/"))})
	if !errors.Is(err, errLater) {
		o.done(result, err)
	}
}

func (s *Server) dispatch(c *call) (string, error) {
	if !c.more() {
		return "", errors.New("no command; type help for the list")
	}
	switch row, err := s.command(c.word()); {
	case err != nil:
		return "", err
	case !c.privileges().Has(row.needs):
		return "", fmt.Errorf("you do not have the %v privilege, which %s needs", row.needs, row.name())
	case !row.takes(len(c.args)):
		return "", fmt.Errorf("usage: %s", row.usage)
	default:
		if row.name() != "setblock" {
			s.awaitSetting()
		}
		return row.run(s, c)
	}
}

func (s *Server) command(typed string) (command, error) {
	var names []string
	for _, row := range s.commands {
		if strings.EqualFold(row.name(), typed) {
			return row, nil
		}
		names = append(names, row.name())
	}
	return command{}, fmt.Errorf("unknown command %.40q%s", typed, cmp.Or(suggest.Closest(typed, names), "; type help for the list"))
}

// usages lists the commands that some privileges allow.
func (s *Server) usages(privileges protocol.Privileges) (usages []string) {
	for _, row := range s.commands {
		if privileges.Has(row.needs) && len(usages) < protocol.MaxCommands {
			usages = append(usages, protocol.Printable(row.usage))
		}
	}
	return usages
}

func (s *Server) help(c *call) (string, error) {
	if !c.more() {
		return strings.Join(s.usages(c.privileges()), "; "), nil
	}
	row, err := s.command(strings.TrimPrefix(c.word(), "/"))
	if row.needs != 0 {
		row.about += fmt.Sprintf(" (a player needs the %v privilege)", row.needs)
	}
	return row.usage + ": " + row.about, err
}

// aside runs a command that may take seconds. The console waits for it, as a script's next line may count
// on it; a player's runs by itself, so that it holds nobody else up.
func (s *Server) aside(c *call, run func() error) (string, error) {
	if c.by == nil {
		return "", run()
	}
	if c.by.busy.Swap(true) {
		return "", errors.New("your last command is still running; wait for it")
	}
	s.joined.Go(func() {
		err := run()
		c.by.busy.Store(false)
		c.done("", err)
	})
	return "", errLater
}
