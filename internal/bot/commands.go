package bot

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"

	"terrace.example/terrace/internal/suggest"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// Command is one thing that a program asks its player to do.
type Command struct {
	// ID is any JSON value. A command that has one is answered by an event with the same.
	ID     json.RawMessage `json:"id"`
	Cmd    string          `json:"cmd"`
	Dir    []float64       `json:"dir"`
	Jump   bool            `json:"jump"`
	Sprint bool            `json:"sprint"`
	Sneak  bool            `json:"sneak"`
	Fly    bool            `json:"fly"`
	At     []float64       `json:"at"`
	Block  string          `json:"block"`
	Text   string          `json:"text"`

	err error // why it could not be read
}

// parse reads a line's commands. One that is malformed comes back with its error, and its ID if that
// could be read.
func parse(line string) []Command {
	var items []json.RawMessage
	if err := json.Unmarshal([]byte(line), &items); err != nil {
		return []Command{{err: fmt.Errorf(`a line must be a JSON array of commands, such as [{"cmd":"chat","text":"hi"}]: %w`, err)}}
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

func (c *Command) controls() (protocol.Controls, error) {
	if c.Dir == nil {
		c.Dir = []float64{0, 0}
	}
	if len(c.Dir) != 2 {
		return protocol.Controls{}, errors.New(`move needs "dir": [DX,DZ]`)
	}
	var buttons protocol.Buttons
	for button, held := range map[protocol.Buttons]bool{protocol.Jump: c.Jump, protocol.Sprint: c.Sprint, protocol.Sneak: c.Sneak, protocol.Fly: c.Fly} {
		if held {
			buttons |= button
		}
	}
	scale := max(math.Abs(c.Dir[0]), math.Abs(c.Dir[1]), 1)
	return protocol.Toward(c.Dir[0]/scale, c.Dir[1]/scale, buttons), nil
}

// obey starts a command. It calls done, now or later, unless it returns an error.
func (b *Bot) obey(c *Command, done func(Event, error)) error {
	answer := func(err error) { done(Event{}, err) }
	if c.err != nil {
		return c.err
	}
	switch c.Cmd {
	case "move":
		controls, err := c.controls()
		if err == nil {
			steer(b.client, controls, func() { answer(nil) })
		}
		return err
	case "chat":
		b.client.Say(c.Text, answer)
		return nil
	case "dig":
		c.Block = terrain.Air.String()
	case "place", "peek":
	default:
		return fmt.Errorf("unknown cmd %.40q%s", c.Cmd, suggest.Closest(c.Cmd, []string{"move", "dig", "place", "chat", "peek"}))
	}
	at, err := c.place()
	if err != nil {
		return err
	}
	if c.Cmd != "peek" {
		b.client.Edit(at, c.Block, answer)
		return nil
	}
	block, lod, held := b.client.Peek(at)
	if !held {
		return fmt.Errorf("this client holds no cell at %v: it is out of view, or has not arrived", at)
	}
	done(Event{Block: block.Info().Name, LOD: &lod}, nil)
	return nil
}
