package transport

import (
	"net"
	"sync"
	"time"
)

// SpliceChunk is the most that a splice holds in each direction.
const SpliceChunk = 16 << 10

// Splice copies between two connections until either ends, and closes both. Pace is told the size
// of each piece before it is passed on, and may wait, or end the splice with an error.
func Splice(a, b net.Conn, pace func(bytes int) error) {
	pump := func(to, from net.Conn) {
		for buffer := make([]byte, SpliceChunk); ; {
			n, err := from.Read(buffer)
			if n > 0 && err == nil {
				err = pace(n)
				if err == nil {
					_, err = to.Write(buffer[:n])
				}
			}
			if err != nil {
				break
			}
		}
		// Last words in the other direction have a moment to arrive.
		_ = closeWrite(to)
		last := time.Now().Add(lingerTime)
		_, _ = a.SetDeadline(last), b.SetDeadline(last)
	}
	var both sync.WaitGroup
	both.Go(func() { pump(a, b) })
	pump(b, a)
	both.Wait()
	_, _ = a.Close(), b.Close()
}
