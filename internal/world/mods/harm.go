package mods

// Spares asks the mods whether a player is to be spared some damage. If one cannot answer, a player's blow is
// stopped, so that no truce is broken, and any other damage is done, so that nobody is immortal.
func (s *Set) Spares(h Happening) bool {
	if h.Cause == ByPlayer {
		refused, unanswered := s.poll(h, &s.blowsLeft)
		return refused || unanswered
	}
	refused, _ := s.poll(h, &s.hazardsLeft)
	return refused
}

// Tolerates asks the mods about something that a player does with no request, such as standing on a pressure plate.
func (s *Set) Tolerates(h Happening) bool {
	refused, unanswered := s.poll(h, &s.hazardsLeft)
	return !refused && !unanswered
}

// poll calls vetoes until one refuses, and takes their instructions from an allowance. It also reports whether any
// has failed or could not be called.
func (s *Set) poll(h Happening, left *int) (refused, unanswered bool) {
	for _, m := range s.mods {
		unanswered = unanswered || m.box == nil && m.guarded.has(h.Kind) && !h.Admin
		for i := 0; i < len(m.vetoes[h.Kind]); i++ { // a mod that stops has no more
			if *left <= 0 || m.swamped() {
				unanswered = true
				break
			}
			out := m.askVeto(i, &h)
			*left -= out.used
			unanswered = unanswered || out.err != nil
			if _, objects := m.objection(out.results); objects {
				return true, unanswered
			}
		}
	}
	return false, unanswered
}
