package store

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"testing"
	"time"

	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, dir string) *database {
	t.Helper()
	s, err := Open(dir, terrain.Recipe{})
	check(t, err)
	t.Cleanup(func() { _ = s.Close() })
	return s.(*database)
}

func refusal(t *testing.T, dir string, recipe terrain.Recipe, want string) {
	t.Helper()
	if _, err := Open(dir, recipe); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

func TestEverythingIsThereAfterReopening(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "my wörld #1?%20")
	s := open(t, dir)
	cell, key := terrain.NewCell(terrain.Keep), make([]byte, 32)
	cell.Set(1, 2, 3, 13)
	records := []Record{
		{Revision: 1, Time: time.UnixMilli(5), Author: "ada", Changes: []terrain.Change{{At: terrain.BlockPos{X: -33}, Before: 2, After: 3}}},
		{Revision: 2, Time: time.UnixMilli(6), Changes: []terrain.Change{{Bulk: &terrain.BulkChange{Before: cell.Pack(), After: cell.Pack()}}, {Before: 4}}},
	}
	patch, place := Patch{Pos: terrain.CellPos{X: -2, Y: 7}, Cell: cell.Pack(), Outline: &Outline{Placed: 1, Block: 13}}, Place{protocol.Vec{1, -2, 3}, protocol.Look{Yaw: -4}, true}
	err := s.Claim("Ada", key)
	check(t, errors.Join(err, s.Append(records), s.Fold([]Patch{patch}, 1), s.SaveState(map[string]Place{"ada": place}, 77), s.Close()))

	seed := s.Info().Recipe.Seed
	s = open(t, dir)
	unfolded, err1 := s.Unfolded()
	patches, err2 := s.Patches(patch.Pos.Column())
	outlines, err3 := s.Outlines(terrain.BoxOf(patch.Pos.Origin(), patch.Pos.Origin()))
	got, err4 := s.Place("ADA")
	check(t, errors.Join(err1, err2, err3, err4))
	if !reflect.DeepEqual(unfolded, records[1:]) || !reflect.DeepEqual(patches[0].Cell, patch.Cell) || *outlines[0].Outline != *patch.Outline || *got != place {
		t.Errorf("got %+v, %+v, %+v, %+v", unfolded, patches, outlines, got)
	}
	if info := s.Info(); info.Revision != 2 || info.DayTick != 77 || info.Recipe.Seed != seed || seed == "" {
		t.Errorf("info is %+v", info)
	}
	if err := s.Claim("ada", []byte("another key")); !errors.Is(err, ErrNameTaken) {
		t.Errorf("another key got %v", err)
	}
}

func TestRefusesASecondProcessAnotherSeedAndANewerFormat(t *testing.T) {
	dir := t.TempDir()
	s := open(t, dir)
	refusal(t, dir, terrain.Recipe{}, "process "+strconv.Itoa(os.Getpid())+" has it open")
	check(t, s.Close())
	refusal(t, dir, terrain.Recipe{Seed: "another"}, "that cannot change")
	refusal(t, dir, terrain.Recipe{Generator: "flat"}, "that cannot change")
	s = open(t, dir)
	err := s.write(func(s *session) error { return s.exec("PRAGMA user_version = 99") })
	check(t, errors.Join(err, s.Close()))
	refusal(t, dir, terrain.Recipe{}, "format 99")
}

func TestFailedAppendLeavesNothing(t *testing.T) {
	s := open(t, t.TempDir())
	record := Record{Revision: 1, Changes: []terrain.Change{{}}}
	if s.Append([]Record{record, record}) == nil {
		t.Fatal("a revision was saved twice")
	}
	if records, err := s.Unfolded(); len(records) != 0 || err != nil {
		t.Errorf("got %v, %v", records, err)
	}
}
