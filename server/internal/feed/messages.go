package feed

import "terrace.example/terrace/protocol"

// maxEarly is how many messages may wait for the stream. It covers the pieces that a copy starts with.
const maxEarly = 8

// Send puts a message that is no cell on the stream. It never blocks: if the client is too far behind, the message
// is lost.
func (f *Feed) Send(m protocol.Message) {
	frame := protocol.Encode(nil, m)
	f.mu.Lock()
	defer f.mu.Unlock()
	if len(f.early) < maxEarly {
		f.early = append(f.early, frame)
	}
	f.sendEarly()
}

func (f *Feed) sendEarly() {
	if f.stream == nil || len(f.early) == 0 {
		return
	}
	for _, frame := range f.early {
		f.stream.Queue(frame)
	}
	f.early = nil
	f.stream.Flush()
}
