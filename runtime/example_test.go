package runtime_test

import (
	"fmt"
	"time"

	"terrace.example/terrace/runtime"
)

// Tasks on a lane share state without a mutex, and Close waits for all that were accepted.
func Example() {
	rt := runtime.New(runtime.Config{})
	lane, sum := rt.NewLane(), 0
	for i := 1; i <= 100; i++ {
		rt.Submit(runtime.Task{Name: "add", Lane: lane, Run: func(*runtime.Turn) { sum += i }})
	}
	fmt.Println(rt.Close(), sum)
	// Output: <nil> 5050
}

// The tier decides first, and the deadline within it.
func ExampleRuntime_Submit() {
	rt := runtime.New(runtime.Config{Clock: &runtime.ManualClock{}})
	submit := func(name string, tier runtime.Tier, due time.Duration) {
		rt.Submit(runtime.Task{Name: name, Tier: tier, Deadline: rt.After(due), Run: func(*runtime.Turn) {
			fmt.Println(name)
		}})
	}
	submit("scenery", runtime.Background, 5*time.Second)
	submit("ground", runtime.Background, time.Millisecond)
	submit("input", 0, time.Second)
	rt.RunAll()
	// Output:
	// input
	// ground
	// scenery
}

// A loop that is held up makes up its turns.
func ExampleRuntime_Every() {
	var clock runtime.ManualClock
	rt := runtime.New(runtime.Config{Clock: &clock})
	ticks := 0
	rt.Every(50*time.Millisecond, runtime.Task{Name: "tick", Tier: 1, Run: func(*runtime.Turn) { ticks++ }})
	clock.Advance(199 * time.Millisecond)
	rt.RunAll()
	fmt.Println(ticks)
	// Output: 4
}

// A long task learns at a checkpoint that nobody wants it any more.
func ExampleTurn_Checkpoint() {
	rt := runtime.New(runtime.Config{})
	started := make(chan struct{})
	search := rt.Submit(runtime.Task{Name: "search", Tier: runtime.Background, Run: func(turn *runtime.Turn) {
		close(started)
		for turn.Checkpoint() {
			// A slice of the work goes here.
		}
		fmt.Println("gave up")
	}})
	<-started
	search.Cancel()
	fmt.Println(rt.Close())
	// Output:
	// gave up
	// <nil>
}
