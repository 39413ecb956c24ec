package hud

// either returns one of two values. Both are worked out, whichever is chosen.
func either[T any](is bool, yes, no T) T {
	if is {
		return yes
	}
	return no
}
