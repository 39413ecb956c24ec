package console

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/text/files"
	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/internal/text/spans"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// args is the words of a command that have not been read yet.
type args struct {
	words []string
	known *game.Catalogue
	// from is the player whose place ~ stands for, if any. Locate finds them, and origin keeps what it found.
	from   string
	locate func(name string) (protocol.Vec, error)
	origin *protocol.Vec
}

func (a *args) more() bool { return len(a.words) > 0 }

// next takes a word, which is empty if none is left.
func (a *args) next() string {
	if !a.more() {
		return ""
	}
	first := a.words[0]
	a.words = a.words[1:]
	return first
}

// reader takes one argument, of one word or several, or says what is wrong with it.
type reader[T any] func(*args) (T, error)

// action reads a command's arguments, and runs it.
type action func(*call) (string, error)

// with1 makes the action of a command that has one argument. with2 and with3 are alike, and report the
// first argument that is wrong.
func with1[A any](readA reader[A], run func(*call, A) (string, error)) action {
	return func(c *call) (string, error) {
		a, err := readA(&c.args)
		if err != nil {
			return "", err
		}
		return run(c, a)
	}
}

func with2[A, B any](readA reader[A], readB reader[B], run func(*call, A, B) (string, error)) action {
	return func(c *call) (string, error) {
		a, errA := readA(&c.args)
		b, errB := readB(&c.args)
		if err := cmp.Or(errA, errB); err != nil {
			return "", err
		}
		return run(c, a, b)
	}
}

func with3[A, B, C any](
	readA reader[A], readB reader[B], readC reader[C], run func(*call, A, B, C) (string, error),
) action {
	return func(c *call) (string, error) {
		first, errA := readA(&c.args)
		second, errB := readB(&c.args)
		third, errC := readC(&c.args)
		if err := cmp.Or(errA, errB, errC); err != nil {
			return "", err
		}
		return run(c, first, second, third)
	}
}

// optional makes a reader give its type's zero value when no word is left.
func optional[T any](read reader[T]) reader[T] {
	return func(a *args) (value T, err error) {
		if !a.more() {
			return value, nil
		}
		return read(a)
	}
}

// word reads any one word.
func word(a *args) (string, error) { return a.next(), nil }

// text reads all the words that are left, if any.
func text(a *args) (string, error) {
	joined := strings.Join(a.words, " ")
	a.words = nil
	return joined, nil
}

// path reads all the words that are left as a file's name, with or without the quotes that a shell would want.
func path(a *args) (string, error) {
	typed, err := text(a)
	return files.Expand(strings.Trim(typed, `"'`)), err
}

// validName reads a name that a player could have.
func validName(a *args) (string, error) { return names.Check(a.next()) }

func block(a *args) (terrain.Block, error) { return a.known.BlockNamed(a.next()) }

func timeOfDay(a *args) (protocol.Tick, error) { return protocol.ParseTimeOfDay(a.next()) }

// span reads a length of time, such as 10m, 2h or 3d.
func span(a *args) (time.Duration, error) { return spans.Parse(a.next()) }

func tickRate(a *args) (int, error) {
	typed := a.next()
	hz, err := strconv.Atoi(typed)
	if err != nil {
		return 0, fmt.Errorf("%.40q is not a tick rate; give a whole number from 1 to %d", typed, protocol.MaxRate)
	}
	return hz, nil
}

// amount is so many of an item.
type amount struct {
	item  string
	count int
}

// items reads an item, and then a count if there is one. The most is what a whole inventory holds.
func items(a *args) (amount, error) {
	item, err := a.known.ItemNamed(a.next())
	if err != nil || !a.more() {
		return amount{item.Name, 1}, err
	}
	most := game.InventorySlots * item.StackLimit()
	count, err := strconv.Atoi(a.next())
	if err != nil || count < 1 || count > most {
		return amount{}, fmt.Errorf("the count of %s is from 1 to %d", item.Name, most)
	}
	return amount{item.Name, count}, nil
}
