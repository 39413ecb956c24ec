package console

import (
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/server/internal/host"
)

// changeClock applies a command that changes the world's clock, and so leaves no record to wait for.
func changeClock(c *call, command sim.Command) (string, error) {
	return c.ask(func(tx *host.Tx) (string, error) { return "", tx.Apply(command) })
}

func setTime(c *call, dayTick protocol.Tick) (string, error) {
	return changeClock(c, sim.SetTime{DayTick: dayTick})
}

func pause(c *call) (string, error) { return changeClock(c, sim.Pause{On: true}) }

func resume(c *call) (string, error) { return changeClock(c, sim.Pause{On: false}) }

func setRate(c *call, hz int) (string, error) { return changeClock(c, sim.SetRate{Hz: hz}) }

func hash(c *call) (string, error) {
	return c.ask(func(tx *host.Tx) (string, error) { return tx.World().Hash().String(), nil })
}

func status(c *call) (string, error) {
	encoded, err := c.Server.StatusJSON()
	return string(encoded), err
}

func backUp(c *call, dir string) (string, error) {
	return "", c.Server.BackUp(dir)
}

// stop answers before it stops the server, as no answer is waited for after that.
func stop(c *call) (string, error) {
	c.setter.AwaitAnswered()
	c.done("", nil)
	c.Server.Stop()
	return "", errLater
}
