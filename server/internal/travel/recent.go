package travel

// maxRecent is how many of its latest strings a [recentSet] is sure to hold. It holds at most twice as many.
const maxRecent = 1 << 14

// recentSet remembers the strings that were added lately.
type recentSet struct{ newer, older map[string]bool }

func (s *recentSet) add(text string) {
	if s.newer == nil || len(s.newer) == maxRecent {
		s.older = s.newer
		s.newer = map[string]bool{}
	}
	s.newer[text] = true
}

func (s *recentSet) has(text string) bool { return s.newer[text] || s.older[text] }
