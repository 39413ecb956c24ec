package runtime

import (
	"sync"
	"time"
)

const (
	// quotaShare is how much of the quota the process may have used before background work rests. The
	// remainder is for a burst of urgent work.
	quotaShare = 0.85
	// quotaMemory is the longest that unused CPU is saved up, or that a debt is owed. It is short beside the
	// 100 ms over which Linux enforces a quota.
	quotaMemory = 10 * time.Millisecond
	// quotaEvery is how often the process's use is read, as that is a system call.
	quotaEvery = time.Millisecond
)

// quota says how long background work must rest for the process to stay within some cores. Any
// goroutine may use it.
type quota struct {
	cores float64
	used  func() time.Duration // all the CPU time that the process has taken

	mu       sync.Mutex
	readAt   Time
	lastUsed time.Duration
	// paidAt is when the CPU that has been taken will have been earned.
	paidAt Time
}

func (q *quota) rest(now Time) time.Duration {
	q.mu.Lock()
	defer q.mu.Unlock()
	if now.Sub(q.readAt) >= quotaEvery {
		used := q.used()
		cost := time.Duration(float64(used-q.lastUsed) / (quotaShare * q.cores))
		q.paidAt = min(max(q.paidAt.Add(cost), now.Add(-quotaMemory)), now.Add(quotaMemory))
		q.readAt, q.lastUsed = now, used
	}
	return max(q.paidAt.Sub(now), 0)
}
