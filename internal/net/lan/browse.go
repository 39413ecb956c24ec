package lan

import (
	"context"
	"net/netip"
	"time"

	"golang.org/x/net/dns/dnsmessage"
)

// A browser asks after a pause that doubles from one of these to the other. The first is just over
// answerEvery, so that a question which came too soon after another's is answered the next time.
const firstPause, longestPause = answerEvery + 100*time.Millisecond, 16 * time.Second

// Browse passes on each entry that it hears, one at a time and perhaps often, until ctx ends. It then
// returns [ErrNoNetwork] if it never had one.
func Browse(ctx context.Context, kind Kind, found func(Entry)) error {
	socket, err := openSocket(netip.Addr{})
	if err != nil {
		return err
	}
	defer socket.close()
	socket.listen(func(h heard) {
		if h.Response && h.from.Port() == mdnsPort {
			for _, entry := range entries(h.Message, kind, h.from.Addr()) {
				found(entry)
			}
		}
	})
	question := dnsmessage.Message{Questions: []dnsmessage.Question{kind.question()}}
	err = ErrNoNetwork
	for pause := firstPause; ; pause = min(2*pause, longestPause) {
		for _, on := range socket.attach() {
			socket.multicast(question, on)
			err = nil
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return err
		}
	}
}
