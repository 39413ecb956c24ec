package store

import (
	"context"
	"errors"
	"time"
)

// Standby is a node that is willing to wait for a world.
type Standby struct {
	// Addresses is where players will find it, for the owner to tell them.
	Addresses []string
	// Waiting is told what it waits for, whenever that changes.
	Waiting func(why string)
	// Away, if set, is told instead while the database cannot be reached.
	Away func(why string)
}

func (s *Standby) tell(why error) {
	if s.Away != nil && errors.Is(why, ErrAway) {
		s.Away(why.Error())
	} else {
		s.Waiting(why.Error())
	}
}

// standBy lists a node's addresses for a length of time. With zero, it takes them off the list.
func (l *lease) standBy(ctx context.Context, standby *Standby, length time.Duration) {
	const list = `INSERT INTO terrace.standbys VALUES (?, ?, now() + make_interval(secs => ?))
		ON CONFLICT (world, address) DO UPDATE SET expires = excluded.expires`
	_ = l.briefly(ctx, leaseCall, func(db *executor) error { // it is done again at each look
		for _, address := range standby.Addresses {
			if err := db.exec(list, l.id, address, length.Seconds()); err != nil {
				return err
			}
		}
		return db.exec("DELETE FROM terrace.standbys WHERE expires <= now()")
	})
}
