package lua

func (s *Sandbox) tableLibrary() []Builtin {
	return []Builtin{
		{"concat", s.concat},
		{"getn", func(a Args) int { return a.Return(Number(s.length(a.Table(1)))) }},
		{"insert", s.insert},
		{"maxn", s.maxIndex},
		{"remove", s.remove},
		{"sort", s.sort},
		{"unpack", s.unpack},
	}
}

func (s *Sandbox) concat(a Args) int {
	t, separator := a.Table(1), ""
	if a.Get(2) != nil {
		separator = a.String(2)
	}
	var parts []string
	for i, last := a.Integer(3, 1), a.Integer(4, s.length(t)); i <= last; i++ {
		v := s.at(t, i)
		s.Charge(1)
		if !isText(v) {
			s.Fail("invalid value (%s) at index %d in table for 'concat'", typeName(v), i)
		}
		parts = append(parts, s.text(v))
	}
	return a.Return(s.join(parts, separator))
}

func (s *Sandbox) insert(a Args) int {
	t := a.Table(1)
	end := s.length(t) + 1
	at := end
	if a.Count() == 3 {
		at = a.integer(2)
	} else if a.Count() != 2 {
		s.Fail("wrong number of arguments to 'insert'")
	}
	for i := end; i > at; i-- {
		s.Charge(i & 1)
		s.setAt(t, i, s.at(t, i-1))
	}
	s.setAt(t, at, a.Get(a.Count()))
	return 0
}

func (s *Sandbox) remove(a Args) int {
	t := a.Table(1)
	last := s.length(t)
	at := a.Integer(2, last)
	if at < 1 || at > last {
		return a.Return(nil)
	}
	removed := s.at(t, at)
	for i := at; i < last; i++ {
		s.Charge(i & 1)
		s.setAt(t, i, s.at(t, i+1))
	}
	s.setAt(t, last, nil)
	return a.Return(removed)
}

func (s *Sandbox) maxIndex(a Args) int {
	var most Number
	for key := range s.Pairs(a.Table(1)) {
		if n, ok := key.(Number); ok {
			most = max(most, n)
		}
	}
	return a.Return(most)
}
