package console

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// This file has the readers of places. In all of them ~ is where the sender is, and ~5 is five metres on from there.

var errNoPlace = errors.New("only a player has a place; give numbers")

// here returns the place that ~ stands for. It is looked up once.
func (a *args) here() (protocol.Vec, error) {
	if a.origin == nil {
		if a.from == "" {
			return protocol.Vec{}, errNoPlace
		}
		at, err := a.locate(a.from)
		if err != nil {
			return at, err
		}
		a.origin = &at
	}
	return *a.origin, nil
}

// offset takes the next word. If it starts with ~, it returns the rest, and where that counts from on an axis.
func (a *args) offset(axis int) (typed string, from protocol.Length, err error) {
	typed, relative := strings.CutPrefix(a.next(), "~")
	if !relative {
		return typed, 0, nil
	}
	here, err := a.here()
	return cmp.Or(typed, "0"), here[axis], err
}

// coordinate reads a whole number that is within the world.
func coordinate(a *args) (int32, error) { return wholeNumber(a.next(), 0) }

func wholeNumber(typed string, from int32) (int32, error) {
	n, err := strconv.ParseInt(typed, 10, 64)
	if errors.Is(err, strconv.ErrSyntax) {
		return 0, fmt.Errorf("%.40q is not a whole number", typed)
	}
	if n < -terrain.Edge-int64(from) || n > terrain.Edge-int64(from) {
		return 0, fmt.Errorf("%.40s is outside the world, which spans ±%d", typed, terrain.Edge)
	}
	return int32(n + int64(from)), nil
}

// along reads a block's place on one axis.
func (a *args) along(axis int) (int32, error) {
	typed, from, err := a.offset(axis)
	if err != nil {
		return 0, err
	}
	return wholeNumber(typed, from.Block())
}

// blockPos reads three coordinates.
func blockPos(a *args) (terrain.BlockPos, error) {
	x, errX := a.along(0)
	y, errY := a.along(1)
	z, errZ := a.along(2)
	return terrain.BlockPos{X: x, Y: y, Z: z}, cmp.Or(errX, errY, errZ)
}

// column reads an X and a Z.
func column(a *args) (terrain.BlockPos, error) {
	x, errX := a.along(0)
	z, errZ := a.along(2)
	return terrain.BlockPos{X: x, Z: z}, cmp.Or(errX, errZ)
}

// ownBlock reads nothing, and gives the block that the sender stands in.
func ownBlock(a *args) (terrain.BlockPos, error) {
	here, err := a.here()
	return here.Block(), err
}

// box reads two opposite corners.
func box(a *args) (terrain.Box, error) {
	from, errFrom := blockPos(a)
	to, errTo := blockPos(a)
	return terrain.BoxOf(from, to), cmp.Or(errFrom, errTo)
}

// land reads two opposite columns, as a box of every height.
func land(a *args) (terrain.Box, error) {
	from, errFrom := column(a)
	to, errTo := column(a)
	from.Y, to.Y = -terrain.Edge, terrain.Edge
	return terrain.BoxOf(from, to), cmp.Or(errFrom, errTo)
}

// position reads three numbers of metres, which may have fractions.
func position(a *args) (protocol.Vec, error) {
	var metres [3]float64
	for axis := range metres {
		typed, from, err := a.offset(axis)
		if err != nil {
			return protocol.Vec{}, err
		}
		n, err := strconv.ParseFloat(typed, 64)
		if err != nil {
			return protocol.Vec{}, fmt.Errorf("%.40q is not a number", typed)
		}
		metres[axis] = from.Metres() + n
	}
	return protocol.VecOf(metres)
}

// moved reads the name of a player who is to be moved. The console has no place, so its ~ is that player's.
func moved(a *args) (string, error) {
	name := a.next()
	a.from = cmp.Or(a.from, name)
	return name, nil
}

// sender reads nothing, and gives the name of the player who typed the command.
func sender(a *args) (string, error) {
	if a.from == "" {
		return "", errors.New("usage: tp NAME X Y Z, or tp NAME NAME2")
	}
	return a.from, nil
}

func radius(a *args) (int32, error) {
	typed := a.next()
	n, err := strconv.ParseInt(typed, 10, 32)
	if err != nil {
		return 0, fmt.Errorf("%.40q is not a radius; give a whole number of metres up to %d", typed, terrain.Edge)
	}
	return int32(n), nil
}
