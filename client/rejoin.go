package client

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"net"
	"slices"
	"strings"
	"time"

	"terrace.example/terrace/protocol"
	"terrace.example/terrace/runtime"
)

const (
	// The pause between rounds of tries doubles from firstPause to lastPause. Up to half of it is left
	// out by chance, so that a full server's players do not all return at once.
	firstPause, lastPause = 100 * time.Millisecond, time.Second
	// tryTime keeps a frozen server from using up the time that its standby should get.
	tryTime = 5 * time.Second
)

// Rejoining returns why the connection was lost while the client tries to get it back, or else nil.
func (c *Client) Rejoining() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.Err() != nil {
		return nil
	}
	return c.link.lost()
}

// unreachable returns why nothing can be sent now, or nil.
func (c *Client) unreachable() error {
	if lost := c.link.lost(); lost != nil {
		return cmp.Or(c.Err(), fmt.Errorf("%w; rejoining", lost))
	}
	return c.Err()
}

// patience returns how long to seek the world. One that the player was sent to is always sought.
func (c *Client) patience() time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.notices.whereabouts.Elsewhere {
		return max(c.config.Rejoin, 2*tryTime)
	}
	return c.config.Rejoin
}

// stayJoined replaces each link that is lost, until the client ends.
func (c *Client) stayJoined() {
	for config := c.config; ; {
		old := c.link // only this goroutine changes it
		select {
		case <-c.life.Done():
			return
		case <-old.life.Done():
		}
		if c.patience() <= 0 {
			c.end(old.lost())
			return
		}
		old.close()
		old.wait()
		if err := c.rejoin(&config, old); err != nil {
			c.end(err)
			return
		}
	}
}

// rejoin seeks the world where it was, and wherever its server said that it might be. It leaves in
// config the address that answered.
func (c *Client) rejoin(config *Config, old *link) error {
	lost, until := old.lost(), c.rt.After(c.patience())
	c.config.Logger.Warn("rejoining", "event", "rejoining", "reason", lost.Error())
	where := c.abandon(fmt.Errorf("%w, so this may or may not have been done", lost))
	addresses, key := where.Addresses, ed25519.PublicKey(where.Key)
	for i, address := range addresses {
		if host, _, err := net.SplitHostPort(config.Address); err == nil && strings.HasPrefix(address, ":") {
			addresses[i] = net.JoinHostPort(host[strings.Index(host, "@")+1:], address[1:])
		}
	}
	if !where.Elsewhere {
		// The address that was just lost is tried last.
		addresses = slices.DeleteFunc(addresses, func(a string) bool { return a == config.Address })
		addresses = append(addresses, config.Address)
		key = old.control.Peer
	}
	try := *config
	try.At = nil
	try.Trust = func(address string, remote net.Addr, theirs ed25519.PublicKey) error {
		switch {
		case theirs.Equal(key):
			return nil
		case config.Trust != nil && address == config.Address && !where.Elsewhere:
			return config.Trust(address, remote, theirs)
		}
		return fmt.Errorf("the server at %s does not have the world's key", address)
	}
	err := errors.New("the server gave no address")
	for pause := firstPause; c.rt.Now() < until; pause = min(2*pause, lastPause) {
		for _, address := range addresses {
			try.Address = address
			ctx, cancel := context.WithTimeout(c.life, tryTime)
			l, welcome, failure := connect(ctx, try)
			cancel()
			if failure == nil {
				config.Address = try.Address
				c.enter(l, welcome)
				c.config.Logger.Info("rejoined", "event", "rejoined", "address", try.Address)
				return nil
			}
			err = failure
			if errors.As(err, new(refusal)) {
				return fmt.Errorf("%w, and rejoining was refused: %w", lost, err)
			}
		}
		if !c.sleep(pause - rand.N(pause/2)) {
			break
		}
	}
	return fmt.Errorf("%w, and rejoining for %v failed: %w", lost, c.patience(), err)
}

// abandon answers everything that was waiting for the server, and returns where to seek it.
func (c *Client) abandon(err error) protocol.Whereabouts {
	c.mu.Lock()
	defer c.mu.Unlock()
	requests, waiters := c.requests, c.self.waiters
	c.requests, c.self.waiters = map[protocol.RequestID]func(error){}, nil
	c.afterLag("apply updates", func() {
		for _, id := range slices.Sorted(maps.Keys(requests)) {
			if done := requests[id]; done != nil {
				done(err)
			}
		}
		for _, w := range waiters {
			w.done(err)
		}
	})
	return c.notices.whereabouts
}

// sleep waits by the runtime's clock, and reports whether the client is still alive.
func (c *Client) sleep(d time.Duration) bool {
	woken, at := make(chan struct{}), c.rt.After(d)
	c.rt.Submit(runtime.Task{
		Name: "rejoin", Tier: tierInput, Lane: c.lane, NotBefore: at, Deadline: at.Add(dueInput),
		Run: func(*runtime.Turn) { close(woken) },
	})
	select {
	case <-woken:
		return true
	case <-c.life.Done():
		return false
	}
}
