package swarm

import (
	"fmt"
	"io"
)

// Result is what a run measured, from when the last player had joined.
type Result struct {
	Joined  int `json:"joined"`
	Refused int `json:"refused"`
	Dropped int `json:"dropped"`
	// Reason is why the first player was refused or dropped.
	Reason     string  `json:"reason,omitempty"`
	Inputs     int     `json:"inputs"`
	InputP50   float64 `json:"input_p50_ms"`
	InputP99   float64 `json:"input_p99_ms"`
	TicksPerS  float64 `json:"ticks_per_s"`
	KBPerSMean float64 `json:"kb_per_s_mean"`
	KBPerSMax  float64 `json:"kb_per_s_max"`
	Mismatches int     `json:"mismatches"`
	// JoinTime is how many seconds it took them all to join.
	JoinTime float64 `json:"join_s"`
	// PendingCells is how many the median player lacked at the end.
	PendingCells int `json:"pending_cells"`
}

// Describe prints the result for people.
func (r *Result) Describe(w io.Writer) {
	_, _ = fmt.Fprintf(w, "joined     %d in %g s (%d refused, %d dropped) %s\n",
		r.Joined, r.JoinTime, r.Refused, r.Dropped, r.Reason)
	_, _ = fmt.Fprintf(w, "input      p50 %g ms, p99 %g ms, of %d changes\n", r.InputP50, r.InputP99, r.Inputs)
	_, _ = fmt.Fprintf(w, "ticks      %g a second\n", r.TicksPerS)
	_, _ = fmt.Fprintf(w, "snapshots  mean %g KB/s, at most %g\n", r.KBPerSMean, r.KBPerSMax)
	_, _ = fmt.Fprintf(w, "mismatches %d\n", r.Mismatches)
}
