package console

import "terrace.example/terrace/server/internal/host"

// How many commands may wait behind a player's running one, and how many all players may have between them.
const maxQueued, maxOffered = 64, 4096

// Wait returns when no command is running, once the context has ended.
func (c *Console) Wait() {
	c.mu.Lock()
	clear(c.queues) // from here on, whoever takes the lock sees that the context has ended
	c.mu.Unlock()
	c.running.Wait()
}

// obeyOperator runs one of the operator's commands on the caller's goroutine, unless the server is stopping.
func (c *Console) obeyOperator(line string, setter *host.Setter, to future) {
	c.mu.Lock()
	stopping := c.ctx.Err() != nil
	if !stopping {
		c.running.Add(1)
	}
	c.mu.Unlock()
	if stopping {
		to.set("", host.ErrStopping)
		return
	}
	defer c.running.Done()
	c.obey(order{line: line, answer: to.put}, setter)
}

// enqueue has a player's command run after their earlier ones, and reports whether there was room. The queue
// is the account's, so joining again does not give a player a second.
func (c *Console) enqueue(o order) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	queue, running := c.queues[o.by.Account]
	if c.ctx.Err() != nil || len(queue) == maxQueued || c.offered == maxOffered {
		return false
	}
	c.offered++
	if running {
		c.queues[o.by.Account] = append(queue, o)
		return true
	}
	c.queues[o.by.Account] = nil
	c.running.Go(func() { c.obeyPlayer(o) })
	return true
}

// obeyPlayer runs a player's command, and then those that have come meanwhile. If the player has gone by the time
// of one of those, perhaps by a ban, it is refused.
func (c *Console) obeyPlayer(first order) {
	setter := c.config.Host.NewSetter()
	c.obey(first, setter)
	for {
		setter.AwaitApplied() // a later command may have another setter
		o, more := c.next(first.by.Account)
		switch {
		case !more:
			return
		case o.by.Dropped():
			o.answer(outcome{err: host.NotOnline(o.by.Name)})
		default:
			c.obey(o, setter)
		}
	}
}

// next ends an account's running command, and takes the one behind it, if any.
func (c *Console) next(account string) (o order, more bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.offered--
	queue := c.queues[account]
	if len(queue) == 0 || c.ctx.Err() != nil {
		delete(c.queues, account)
		return order{}, false
	}
	c.queues[account] = queue[1:]
	return queue[0], true
}
