package bot

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/bots/pathfind"
	"terrace.example/terrace/internal/text/suggest"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// Command is one thing that a program asks its player to do. The schema describes its fields.
type Command struct {
	ID     json.RawMessage   `json:"id,omitempty"`
	Cmd    string            `json:"cmd"`
	Dir    []float64         `json:"dir,omitempty"`
	Jump   bool              `json:"jump,omitempty"`
	Sprint bool              `json:"sprint,omitempty"`
	Sneak  bool              `json:"sneak,omitempty"`
	Fly    bool              `json:"fly,omitempty"`
	To     []float64         `json:"to,omitempty"`
	Near   float64           `json:"near,omitempty"`
	At     []float64         `json:"at,omitempty"`
	Block  string            `json:"block,omitempty"`
	Text   string            `json:"text,omitempty"`
	Back   bool              `json:"back,omitempty"`
	Item   string            `json:"item,omitempty"`
	Slot   game.Slot         `json:"slot,omitempty"`
	Into   *game.Slot        `json:"into,omitempty"`
	Count  *int              `json:"count,omitempty"`
	Target protocol.EntityID `json:"target,omitempty"`
	Radius int               `json:"radius,omitempty"`
	Look   []float64         `json:"look,omitempty"`

	Form   protocol.FormID            `json:"form,omitempty"`
	Button string                     `json:"button,omitempty"`
	Values map[string]json.RawMessage `json:"values,omitempty"`

	err error // why it could not be read
}

// parse reads a line's commands. One that is malformed comes back with its error, and its ID if that
// could be read.
func parse(line string) []Command {
	var items []json.RawMessage
	if err := json.Unmarshal([]byte(line), &items); err != nil || items == nil {
		const example = `[{"cmd":"chat","text":"hi"}]`
		err := fmt.Errorf("a line must be a JSON array of commands, such as %s, and %.40q is not", example, line)
		return []Command{{err: err}}
	}
	commands := make([]Command, len(items))
	for i, item := range items {
		decoder := json.NewDecoder(bytes.NewReader(item))
		decoder.DisallowUnknownFields()
		if err := decoder.Decode(&commands[i]); err != nil {
			commands[i].err = fmt.Errorf("bad command: %w", err)
		}
	}
	return commands
}

func (c *Command) place() (terrain.BlockPos, error) {
	if len(c.At) != 3 {
		return terrain.BlockPos{}, fmt.Errorf(`%s needs "at": [X,Y,Z]`, c.Cmd)
	}
	at, err := protocol.VecOf([3]float64(c.At))
	return at.Block(), err
}

func (c *Command) goal() (pathfind.Goal, error) {
	to, goal := c.To, pathfind.Goal{AnyHeight: len(c.To) == 2, Near: c.Near}
	if goal.AnyHeight {
		to = []float64{to[0], 0, to[1]}
	}
	if len(to) != 3 || c.Near < 0 {
		return goal, errors.New(`goto needs "to": [X,Y,Z] or [X,Z], and "near" cannot be negative`)
	}
	at, err := protocol.VecOf([3]float64(to))
	goal.At = at.Block()
	return goal, err
}

func (c *Command) controls() (protocol.Controls, error) {
	if c.Dir == nil {
		c.Dir = []float64{0, 0}
	}
	if len(c.Dir) != 2 {
		return protocol.Controls{}, errors.New(`move needs "dir": [DX,DZ]`)
	}
	var buttons protocol.Buttons
	for button, held := range map[protocol.Buttons]bool{
		protocol.Jump: c.Jump, protocol.Sprint: c.Sprint, protocol.Sneak: c.Sneak, protocol.Fly: c.Fly,
	} {
		if held {
			buttons |= button
		}
	}
	scale := max(math.Abs(c.Dir[0]), math.Abs(c.Dir[1]), 1)
	return protocol.Toward(c.Dir[0]/scale, c.Dir[1]/scale, buttons), nil
}

func (c *Command) look() (protocol.Look, error) {
	if len(c.Look) != 2 || math.Abs(c.Look[1]) > 90 {
		return protocol.Look{}, fmt.Errorf(`%s needs "look": [YAW,PITCH], with a pitch from -90 to 90`, c.Cmd)
	}
	return protocol.Look{Yaw: protocol.AngleOf(c.Look[0]), Pitch: protocol.AngleOf(c.Look[1])}, nil
}

func (c *Command) count() int { return *cmp.Or(c.Count, new(game.MaxStack)) }

// order is a command on its way to the client.
type order struct {
	*Command
	*Bot
	at terrain.BlockPos
}

// done ends the command. Its success is an event only if it has an ID.
func (o *order) done(err error) { o.answer(o.ID, nil, err) }

// tell ends a command that asked for something. Its result is an event even if it has no ID.
func (o *order) tell(result Event, err error) { o.answer(o.ID, &result, err) }

// verb is a row of the table of commands. Run calls done or tell, now or later, unless it returns an error.
type verb struct {
	name   string
	placed bool // it needs At
	run    func(*order) error
}

// always makes a verb's run of a function that returns no error, and answers only through done.
func always(run func(*order)) func(*order) error {
	return func(o *order) error {
		run(o)
		return nil
	}
}

var verbs = []verb{
	{"move", false, func(o *order) error {
		controls, err := o.controls()
		if err == nil {
			o.legs.hold(controls, o.done)
		}
		return err
	}},
	{"goto", false, func(o *order) error {
		goal, err := o.goal()
		if err == nil {
			o.legs.walkTo(goal, o.done)
		}
		return err
	}},
	{"dig", true, always(func(o *order) { o.client.Dig(o.at, o.done) })},
	{"place", true, always(func(o *order) { o.client.Edit(o.at, o.Block, o.done) })},
	{"chat", false, always(func(o *order) { o.client.Say(o.Text, o.done) })},
	{"peek", true, func(o *order) error {
		block, lod, held := o.client.Peek(o.at)
		if !held {
			return fmt.Errorf("this client holds no cell at %v: it is out of view, or has not arrived", o.at)
		}
		name := o.client.Game().Catalogue.ShortName(block.Item())
		o.tell(Event{Block: name, State: block.Info().State, LOD: &lod}, nil)
		return nil
	}},
	{"find", false, find},
	{"select", false, always(func(o *order) { o.client.Select(o.Slot, o.done) })},
	{"craft", false, func(o *order) error {
		g := o.client.Game()
		recipe, err := g.Catalogue.RecipeFor(o.Item, &g.Inventory, o.client.Stations())
		if err == nil {
			o.client.Craft(recipe, o.done)
		}
		return err
	}},
	{"eat", false, always(func(o *order) { o.client.Eat(o.done) })},
	{"use", true, always(func(o *order) { o.client.Operate(o.at, o.done) })},
	{"write", true, always(func(o *order) { o.client.WriteSign(o.at, o.Back, o.Text, o.done) })},
	{"read", true, always(func(o *order) {
		o.client.ReadSign(o.at, func(sign protocol.Sign, err error) {
			o.tell(Event{Front: sign.Front, Back: sign.Back}, err)
		})
	})},
	{"answer", false, answerForm},
	{"close", false, always(func(o *order) { o.client.CloseChest(o.done) })},
	{"transfer", false, always(func(o *order) {
		o.client.Move(o.Slot, *cmp.Or(o.Into, new(game.Across)), o.count(), o.done)
	})},
	{"throw", false, always(func(o *order) { o.client.Throw(o.Slot, o.count(), o.done) })},
	{"strike", false, always(func(o *order) { o.client.Strike(o.Target, o.done) })},
	{"apply", false, func(o *order) error {
		if o.At == nil {
			o.client.UseInAir(o.done)
			return nil
		}
		at, err := o.place()
		if err == nil {
			o.client.UseItem(at, o.done)
		}
		return err
	}},
	{"tend", false, always(func(o *order) { o.client.Tend(o.Target, o.done) })},
	{"look", false, func(o *order) error {
		look, err := o.look()
		if err == nil {
			o.client.Face(look)
			o.done(nil)
		}
		return err
	}},
	{"shoot", false, func(o *order) error {
		look, err := o.look()
		if err == nil {
			o.client.Face(look)
			o.client.Shoot(look, game.DrawTicks*protocol.TickPeriod, o.done)
		}
		return err
	}},
	{"wake", false, always(func(o *order) { o.client.Wake(o.done) })},
	{"pin", true, always(func(o *order) { o.client.Pin(o.Text, o.at, o.done) })},
	{"unpin", false, always(func(o *order) { o.client.Unpin(o.Text, o.done) })},
	{"journal", false, always(func(o *order) { o.tell(Event{Journal: journalOf(o.client.Journal())}, nil) })},
	{"respawn", false, always(func(o *order) { o.client.Respawn(o.done) })},
	{"conjure", false, always(func(o *order) { o.client.Conjure(o.Slot, o.Item, o.done) })},
	{"undo", false, always(func(o *order) { o.client.Undo(o.done) })},
	{"redo", false, always(func(o *order) { o.client.Redo(o.done) })},
	{"tree", true, always(func(o *order) { o.client.GrowTree(o.at, o.done) })},
	{"sphere", true, always(func(o *order) { o.client.Sphere(o.at, o.Radius, o.Block, o.done) })},
}

func verbNames() (names []string) {
	for _, v := range verbs {
		names = append(names, v.name)
	}
	return names
}

// obey starts a command. It is answered now or later, unless this returns an error.
func (b *Bot) obey(c *Command) (err error) {
	if c.err != nil {
		return c.err
	}
	i := slices.IndexFunc(verbs, func(v verb) bool { return v.name == c.Cmd })
	if i < 0 {
		return fmt.Errorf("unknown cmd %.40q%s", c.Cmd, suggest.Closest(c.Cmd, verbNames()))
	}
	o := &order{Command: c, Bot: b}
	if verbs[i].placed {
		o.at, err = c.place()
		if err != nil {
			return err
		}
	}
	return verbs[i].run(o)
}
