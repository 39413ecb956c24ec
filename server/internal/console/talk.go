package console

import (
	"errors"

	"terrace.example/terrace/server/internal/host"
)

var errSelf = errors.New("that is you; name another player")

func say(c *call, line string) (string, error) {
	c.tellNothing() // they hear it with everyone else
	return c.ask(func(tx *host.Tx) (string, error) {
		tx.Notify(line)
		return "", nil
	})
}

func whisper(c *call, name, line string) (string, error) {
	if c.by == nil {
		return c.askAbout(name, func(tx *host.Tx, to *host.Player) error {
			tx.Whisper(nil, to, line)
			return nil
		})
	}
	return c.askAsPlayer(func(tx *host.Tx, p *host.Player) error { return c.whisperTo(tx, p, name, line) })
}

func reply(c *call, line string) (string, error) {
	return c.askAsPlayer(func(tx *host.Tx, p *host.Player) error {
		if p.Correspondent() == "" {
			return errors.New("there is no message to answer; use /msg NAME TEXT")
		}
		return c.whisperTo(tx, p, p.Correspondent(), line)
	})
}

func (c *call) whisperTo(tx *host.Tx, from *host.Player, name, line string) error {
	to, err := otherToAddress(tx, from, name)
	if err != nil {
		return err
	}
	c.tellNothing() // they see the line itself
	tx.Whisper(from, to, line)
	return nil
}

// otherToAddress returns the player whom another is about to write to or prod, unless that one is muted.
func otherToAddress(tx *host.Tx, from *host.Player, name string) (*host.Player, error) {
	if err := from.Standing().CheckVoice(); err != nil {
		return nil, err
	}
	to, err := tx.PlayerNamed(name)
	if to == from {
		return nil, errSelf
	}
	return to, err
}
