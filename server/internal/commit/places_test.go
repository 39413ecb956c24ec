package commit

import (
	"errors"
	"testing"

	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// interrupted is a store that calls a function before it saves places.
type interrupted struct {
	store.Store
	before func() error
}

func (s *interrupted) SaveState(places map[string]store.Place, dayTick store.Tick) error {
	if err := s.before(); err != nil {
		return err
	}
	return s.Store.SaveState(places, dayTick)
}

func TestPlaceIsKeptUntilThatVeryPlaceIsSaved(t *testing.T) {
	opened, err := store.Open(t.TempDir(), terrain.Recipe{Generator: "flat"})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = opened.Close() }()
	world := &interrupted{Store: opened}
	places := NewPlaces(world)
	expect := func(in *Places, want Place) {
		t.Helper()
		if got, err := in.Last("ADA"); err != nil || got == nil || *got != want {
			t.Fatalf("the place is %v, %v; want %v", got, err, want)
		}
	}
	first := Place{Pos: protocol.Vec{1, -2, 3}, Look: protocol.Look{Yaw: 4, Pitch: -5}, Flying: true}
	second := Place{Pos: protocol.Vec{6, 7, 8}}

	places.Keep("ada", first)
	world.before = func() error { return errors.New("the disk is full") }
	if err := places.Save(); err == nil {
		t.Fatal("a failure was not reported")
	}
	expect(places, first)

	world.before = func() error {
		places.Keep("ada", second)
		return nil
	}
	if err := places.Save(); err != nil {
		t.Fatal(err)
	}
	expect(NewPlaces(world), first)
	expect(places, second)
}
