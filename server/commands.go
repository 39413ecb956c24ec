package server

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"terrace.example/terrace/internal/sim"
	"terrace.example/terrace/internal/suggest"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// command is a row of the console's table.
type command struct {
	// usage is the name, and a word for each argument.
	usage string
	// public is set if any player may use it in chat.
	public bool
	run    func(*Server, *call) (string, error)
}

func commands() []command {
	return []command{
		{"getblock X Y Z", false, (*Server).getBlock},
		{"setblock X Y Z BLOCK", false, (*Server).setBlock},
		{"fill X1 Y1 Z1 X2 Y2 Z2 BLOCK", false, (*Server).fill},
		{"surface X Z", false, (*Server).surface},
		{"tp NAME X Y Z", false, (*Server).teleport},
		{"where NAME", false, (*Server).where},
		{"time HH:MM", false, (*Server).setTime},
		{"list", true, (*Server).list},
		{"status", false, (*Server).printStatus},
		{"help", true, (*Server).help},
		{"stop", false, (*Server).requestStop},
	}
}

// call is one run of a command. Reading an argument notes the first that is wrong in err.
type call struct {
	order
	args []string
	err  error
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
	if len(c.args) == 0 {
		return "", errors.New("no command; type help for the list")
	}
	typed := c.word()
	var names []string
	for _, row := range commands() {
		name, _, _ := strings.Cut(row.usage, " ")
		switch names = append(names, name); {
		case !strings.EqualFold(name, typed):
		case c.guest && !row.public:
			return "", fmt.Errorf("only the host may use %s", name)
		case len(c.args) != strings.Count(row.usage, " "):
			return "", fmt.Errorf("usage: %s", row.usage)
		default:
			return row.run(s, c)
		}
	}
	hint := suggest.Closest(typed, names)
	if hint == "" {
		hint = "; type help for the list"
	}
	return "", fmt.Errorf("unknown command %.40q%s", typed, hint)
}

func (c *call) word() string {
	word := c.args[0]
	c.args = c.args[1:]
	return word
}

func (c *call) fail(err error) {
	if c.err == nil {
		c.err = err
	}
}

func (c *call) coordinate() int32 {
	word := c.word()
	n, err := strconv.ParseInt(word, 10, 64)
	if errors.Is(err, strconv.ErrSyntax) {
		c.fail(fmt.Errorf("%.40q is not a whole number", word))
	} else if n < -terrain.Edge || n > terrain.Edge {
		c.fail(fmt.Errorf("%.40s is outside the world, which spans ±%d", word, terrain.Edge))
	}
	return int32(n)
}

func (c *call) blockPos() terrain.BlockPos {
	return terrain.BlockPos{X: c.coordinate(), Y: c.coordinate(), Z: c.coordinate()}
}

func (c *call) block() terrain.Block {
	block, err := sim.BlockNamed(c.word())
	c.fail(err)
	return block
}

func (c *call) position() protocol.Vec {
	var metres [3]float64
	for axis := range metres {
		var err error
		word := c.word()
		if metres[axis], err = strconv.ParseFloat(word, 64); err != nil {
			c.fail(fmt.Errorf("%.40q is not a number", word))
		}
	}
	pos, err := protocol.VecOf(metres)
	c.fail(err)
	return pos
}

// withPlayer runs use on the lane, with the player of a name.
func (s *Server) withPlayer(name string, use func(*sim.Entity) string) (string, error) {
	o, err := ask(s, "run a command", func(answer func(outcome)) {
		if p := s.accounts[protocol.Account(name)]; p != nil {
			answer(outcome{result: use(p.entity)})
		} else {
			answer(outcome{err: fmt.Errorf("nobody called %.40q is online", name)})
		}
	})
	return o.result, errors.Join(err, o.err)
}

func (s *Server) teleport(c *call) (string, error) {
	name, to := c.word(), c.position()
	if c.err != nil {
		return "", c.err
	}
	return s.withPlayer(name, func(e *sim.Entity) string { return s.apply(sim.Teleport{ID: e.ID, To: to}) })
}

func (s *Server) where(c *call) (string, error) {
	return s.withPlayer(c.word(), func(e *sim.Entity) string {
		var words []string
		for _, l := range e.Body.Pos {
			words = append(words, strings.TrimSuffix(strings.TrimRight(strconv.FormatFloat(l.Metres(), 'f', 3, 64), "0"), "."))
		}
		return strings.Join(words, " ")
	})
}

func (s *Server) setTime(c *call) (string, error) {
	dayTick, err := protocol.ParseTimeOfDay(c.word())
	if err != nil {
		return "", err
	}
	return ask(s, "run a command", func(answer func(string)) {
		s.dayOffset = (dayTick + protocol.DayTicks - s.world.Tick()%protocol.DayTicks) % protocol.DayTicks
		s.tellAll(&protocol.Clock{DayOffset: s.dayOffset})
		s.saver.keepTime(dayTick)
		answer("")
	})
}

func (s *Server) list(*call) (string, error) {
	var names []string
	for _, p := range s.Players() {
		names = append(names, p.Name)
	}
	return strings.Join(names, " "), nil
}

func (s *Server) printStatus(*call) (string, error) {
	text, err := json.Marshal(s.Status())
	return string(text), err
}

func (s *Server) help(c *call) (string, error) {
	var usages []string
	for _, row := range commands() {
		if row.public || !c.guest {
			usages = append(usages, row.usage)
		}
	}
	return strings.Join(usages, "; "), nil
}

func (s *Server) requestStop(c *call) (string, error) {
	c.done("", s.settle())
	s.stop()
	return "", errLater
}
