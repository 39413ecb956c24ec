package server

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strconv"

	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
)

func controlCommands() []command {
	return []command{
		{"time HH:MM", protocol.MayAdmin, "set the time of day", (*Server).setTime},
		{"pause", protocol.MayAdmin, "stop the world; connections, chat and terrain go on", pausing(true)},
		{"resume", protocol.MayAdmin, "start the world again", pausing(false)},
		{"tickrate HZ", protocol.MayAdmin, "run the world slower or faster; 20 is normal", (*Server).setRate},
		{"hash", protocol.MayAdmin, "give a digest of the edits, entities and inventories", (*Server).printHash},
		{"status", protocol.MayAdmin, "give the server's health as JSON", (*Server).printStatus},
		{"backup DIR...", protocol.MayAdmin, "copy the world to a new folder, while play goes on", (*Server).backup},
		{"stop", protocol.MayAdmin, "tell the players, save and exit", (*Server).requestStop},
	}
}

// perform applies one command for the console.
func (s *Server) perform(command sim.Command) (string, error) {
	return s.query(func() (string, error) { return "", refused(s.apply(command)) })
}

// applySaved applies one command, and returns once what it did is on disk. No task may call it.
func (s *Server) applySaved(command sim.Command) error {
	failure, err := ask(s, "run a command", func(answer func(error)) {
		if refusal := s.apply(command); refusal != "" {
			answer(refused(refusal))
		} else {
			s.whenSaved(answer)
		}
	})
	return cmp.Or(err, failure)
}

func (s *Server) setTime(c *call) (string, error) {
	dayTick, err := protocol.ParseTimeOfDay(c.word())
	if err != nil {
		return "", err
	}
	return s.perform(sim.SetTime{DayTick: dayTick})
}

func pausing(on bool) func(*Server, *call) (string, error) {
	return func(s *Server, _ *call) (string, error) { return s.perform(sim.Pause{On: on}) }
}

func (s *Server) setRate(c *call) (string, error) {
	word := c.word()
	hz, err := strconv.Atoi(word)
	if err != nil {
		return "", fmt.Errorf("%.40q is not a tick rate; give a whole number from 1 to %d", word, protocol.MaxRate)
	}
	return s.perform(sim.SetRate{Hz: hz})
}

func (s *Server) printHash(*call) (string, error) {
	return s.query(func() (string, error) { return s.world.Hash().String(), nil })
}

func (s *Server) printStatus(*call) (string, error) {
	text, err := json.Marshal(s.Status())
	return string(text), err
}

func (s *Server) requestStop(c *call) (string, error) {
	c.done("", s.settle())
	s.stop()
	return "", errLater
}
