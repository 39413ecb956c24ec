package mods

import (
	"slices"
	"strings"

	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/internal/world/lua"
)

func dataAPI() subject {
	return subject{title: "Saved data", functions: []function{
		{
			name: "set", takes: "key: string, value: any", run: (*mod).put,
			does: "Saves a number, string, boolean or table of those with the world. `nil` deletes it.",
		},
		{name: "get", takes: "key: string", gives: "any", run: (*mod).get, does: "Gives the saved value, or `nil`."},
		{
			name: "keys", takes: "prefix?: string, after?: string", gives: "string[]", run: (*mod).keys,
			does: "Gives, in order, up to 1,000 keys that start with `prefix` and sort after `after`.",
		},
	}}
}

// data is what a mod has saved, as it sees it: with the changes that the world has yet to apply.
type data struct {
	sorted []*Datum
	bytes  int
	// consulted is set once the mod has read or changed any of it.
	consulted bool
}

func newData(saved []Datum) data {
	var d data
	for _, datum := range saved {
		d.sorted = append(d.sorted, &datum)
		d.bytes += datum.size()
	}
	slices.SortFunc(d.sorted, func(a, b *Datum) int { return strings.Compare(a.Key, b.Key) })
	return d
}

func (d Datum) size() int {
	if d.Value == nil {
		return 0
	}
	return len(d.Key) + len(d.Value)
}

func (d *data) find(key string) (int, bool) {
	d.consulted = true
	return slices.BinarySearchFunc(d.sorted, key, func(datum *Datum, key string) int {
		return strings.Compare(datum.Key, key)
	})
}

func (d *data) get(key string) Datum {
	if i, found := d.find(key); found {
		return *d.sorted[i]
	}
	return Datum{Key: key}
}

func (d *data) set(datum Datum) {
	d.bytes += datum.size() - d.get(datum.Key).size()
	switch i, found := d.find(datum.Key); {
	case found && datum.Value == nil:
		d.sorted = slices.Delete(d.sorted, i, i+1)
	case found:
		d.sorted[i] = &datum
	case datum.Value != nil:
		d.sorted = slices.Insert(d.sorted, i, &datum)
	}
}

// key reads an argument as a key, or the start of one, and returns it as the world stores it.
func (m *mod) key(a lua.Args, i int) string {
	key := a.String(i)
	if len(key) > maxKey || names.Printable(key) != key {
		a.Refuse(i, "a key is up to %d bytes of UTF-8, with no control characters", maxKey)
	}
	m.box.Charge(2*lookupCost + len(key))
	return m.source.Prefix() + key
}

func (m *mod) get(a lua.Args) int {
	if datum := m.data.get(m.key(a, 1)); datum.Value != nil {
		m.influence++
		return a.Return(m.box.Decode(datum.Value))
	}
	return a.Return(lua.Nil)
}

func (m *mod) put(a lua.Args) int {
	datum := Datum{Key: m.key(a, 1)}
	if a.Get(2) != lua.Nil {
		datum.Value = m.box.Encode(a.Get(2))
	}
	before := m.data.get(datum.Key)
	switch {
	case slices.Equal(datum.Value, before.Value):
		return 0
	case len(datum.Value) > maxValue:
		m.box.Fail("the value takes more than %d KiB; spread it over several keys", maxValue>>10)
	case before.Value == nil && len(m.data.sorted) >= maxKeys, m.data.bytes+datum.size()-before.size() > maxData:
		m.box.Fail("a mod may save at most %d keys and %d MiB; set some to nil", maxKeys, maxData>>20)
	}
	m.limit(len(m.effects.Data), maxWrites, "changes of data")
	m.pay(writeCost + len(datum.Value)/8)
	if before.Value == nil || datum.Value == nil {
		m.box.Charge(len(m.data.sorted) / 128) // for moving the keys after it
	}
	m.data.set(datum)
	m.effects.Data = append(m.effects.Data, datum)
	m.effects.onRevert(func() { m.data.set(before) })
	return 0
}

// keysAtOnce is the most that terrace.keys returns.
const keysAtOnce = 1000

func (m *mod) keys(a lua.Args) int {
	own := m.source.Prefix()
	prefix := own
	if a.Get(1) != lua.Nil {
		prefix = m.key(a, 1)
	}
	from := prefix
	if a.Get(2) != lua.Nil {
		from = max(from, m.key(a, 2)+"\x00")
	}
	var keys []lua.Value
	first, _ := m.data.find(from)
	for _, datum := range m.data.sorted[first:min(first+keysAtOnce, len(m.data.sorted))] {
		if !strings.HasPrefix(datum.Key, prefix) {
			break
		}
		m.box.Charge(2)
		m.influence++
		keys = append(keys, m.box.Text(datum.Key[len(own):]))
	}
	return a.Return(m.box.List(keys...))
}
