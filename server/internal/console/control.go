package console

import (
	"fmt"
	"strings"
	"time"

	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/server/internal/host"
)

// changeClock applies a command that changes the world's clock, and so leaves no record to wait for.
func changeClock(c *call, command sim.Command) (string, error) {
	return c.ask(func(tx *host.Tx) (string, error) { return "", tx.Apply(command) })
}

func setTime(c *call, dayTick protocol.Tick) (string, error) {
	c.tell("The time of day is set.")
	return changeClock(c, sim.SetTime{DayTick: dayTick})
}

func pause(c *call) (string, error) {
	c.tell("The world is paused.")
	return changeClock(c, sim.Pause{On: true})
}

func resume(c *call) (string, error) {
	c.tell("The world goes on.")
	return changeClock(c, sim.Pause{On: false})
}

func setRate(c *call, hz int) (string, error) {
	c.tell("The world runs at %s a second.", count(hz, "tick"))
	return changeClock(c, sim.SetRate{Hz: hz})
}

func hash(c *call) (string, error) {
	return c.ask(func(tx *host.Tx) (string, error) {
		digest := tx.World().Hash().String()
		c.tell("The world's hash is %s.", digest)
		return digest, nil
	})
}

func status(c *call) (string, error) {
	now := c.Host.Gauges().Read()
	c.tell("The world has %s online, and %s loaded.", count(now.Players, "player"), count(now.CellsLoaded, "cell"))
	c.tell("The slowest ticks take %.1f ms of the 50 allowed.", now.BeatP99.Seconds()*1000)
	encoded, err := c.Server.StatusJSON()
	return string(encoded), err
}

// stalledAfter is how long the world may go without a beat.
const stalledAfter = 5 * time.Second

func health(c *call) (string, error) {
	if still := c.Host.SinceBeat(); still > stalledAfter {
		return "", fmt.Errorf("the world has not ticked for %v", still.Round(time.Second))
	}
	c.tell("The world is ticking.")
	return "", nil
}

func reload(c *call, part string) (string, error) {
	withMods := part == ""
	if !withMods && !strings.EqualFold(part, "settings") {
		return "", fmt.Errorf("%.40q cannot be reloaded by itself; type reload, or reload settings", part)
	}
	result, err := c.Server.Reload(withMods)
	c.tell("Reloaded: %s.", result)
	return result, err
}

func backUp(c *call, dir string) (string, error) {
	c.tell("The backup is in %s.", dir)
	return "", c.Server.BackUp(dir)
}

// stop answers before it stops the server, as no answer is waited for after that.
func stop(c *call) (string, error) {
	c.setter.AwaitAnswered()
	c.tell("The server is stopping.")
	c.done("", nil)
	c.Server.Stop()
	return "", errLater
}
