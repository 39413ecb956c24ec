package runtime

import (
	"cmp"
	"log/slog"
	"math"
	goruntime "runtime"
	"time"
)

// Config sets up a runtime. Its zero value works.
type Config struct {
	// Cores is how much CPU the program may use, such as 1.5. The default is the GOMAXPROCS that Go chose
	// at the start, which follows a container's quota in whole cores. If it is set to less than the
	// machine has, background work on Linux also rests enough to keep the process under it: a container that
	// passes its quota is stopped whole, with its urgent work.
	Cores float64
	// Foreground is the number of workers kept for tiers 0 and 1. The default is half the
	// cores, and at least two.
	Foreground int
	// Background is the number of workers for tier 2. The default is one for each core, or one
	// fewer on systems where a checkpoint cannot yield.
	Background int
	// Logger receives warnings and health lines. The default discards them.
	Logger *slog.Logger
	// HealthEvery is the interval between health lines. Zero prints none.
	HealthEvery time.Duration
	// TierNames is what the log calls each tier, beside its number.
	TierNames [Tiers]string
	// Hints gives advice by task name, for warnings that blame that task. The advice under the empty
	// name is for all other tasks.
	Hints map[string]string
	// Clock, if set, replaces real time. No worker starts: call [Runtime.RunOne].
	Clock *ManualClock
}

// startingCores is read before the program can have set GOMAXPROCS to [Config.Procs].
var startingCores = goruntime.GOMAXPROCS(0)

var defaultTierNames = [Tiers]string{"urgent", "normal", "background"}

func (c Config) withDefaults() Config {
	if !(c.Cores > 0) {
		c.Cores = float64(startingCores)
	}
	c.Cores = min(c.Cores, float64(goruntime.NumCPU()))
	cores := c.wholeCores()
	c.Foreground = cmp.Or(max(c.Foreground, 0), max(2, cores/2))
	if !canYield {
		cores = max(1, cores-1)
	}
	c.Background = cmp.Or(max(c.Background, 0), cores)
	c.Logger = cmp.Or(c.Logger, slog.New(slog.DiscardHandler))
	for tier, name := range c.TierNames {
		c.TierNames[tier] = cmp.Or(name, defaultTierNames[tier])
	}
	return c
}

func (c Config) wholeCores() int { return int(math.Ceil(c.Cores)) }

// Procs is the GOMAXPROCS that this configuration needs. With fewer, a woken foreground
// worker and the network poller wait for Go's scheduler to preempt background work.
func (c Config) Procs() int {
	c = c.withDefaults()
	return c.Foreground + c.Background
}

// Cores returns how much CPU the runtime is sized for: see [Config].
func (rt *Runtime) Cores() float64 { return rt.config.Cores }
