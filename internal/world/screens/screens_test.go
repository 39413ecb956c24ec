package screens

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"terrace.example/terrace/protocol"
)

// viewer is what a player has been sent.
type viewer struct {
	items           map[protocol.DisplayKey]protocol.DisplayItem
	sounds          []string
	messages, bytes int
}

// rig has each player at as many metres east as their ID.
type rig struct {
	Set
	viewers map[protocol.EntityID]*viewer
}

func newRig(players int) *rig {
	r := &rig{viewers: map[protocol.EntityID]*viewer{}}
	for id := range players {
		r.join(protocol.EntityID(id + 1))
	}
	return r
}

func (r *rig) join(id protocol.EntityID) {
	if r.Join(id) {
		r.viewers[id] = &viewer{items: map[protocol.DisplayKey]protocol.DisplayItem{}}
	}
}

func eastByID(id protocol.EntityID) protocol.Vec {
	return protocol.Vec{protocol.Length(id) * protocol.Metre}
}

func (r *rig) pass(ticks int) {
	for range ticks {
		for _, post := range r.Tick(eastByID) {
			frame := protocol.Encode(nil, post.Message)
			if _, err := protocol.Decode(frame); err != nil {
				panic(err)
			}
			if post.To != Everyone {
				r.viewers[post.To].receive(post.Message, len(frame))
				continue
			}
			for _, v := range r.viewers {
				v.receive(post.Message, len(frame))
			}
		}
	}
}

func (v *viewer) receive(message protocol.Message, bytes int) {
	v.messages++
	v.bytes += bytes
	switch m := message.(type) {
	case *protocol.Display:
		for _, key := range m.Gone {
			delete(v.items, key)
		}
		for _, item := range m.Shown {
			v.items[item.DisplayKey] = item
		}
	case *protocol.Cues:
		for _, cue := range m.Sounds {
			v.sounds = append(v.sounds, cue.Name)
		}
	}
}

// show returns a change. Its texts are one item's, or a sidebar's title and lines.
func show(to protocol.EntityID, key protocol.DisplayKey, texts ...string) Change {
	key.Own = to != Everyone
	c := Change{To: to, Key: key}
	for i, text := range texts {
		c.Items = append(c.Items, protocol.DisplayItem{DisplayKey: key, Text: text})
		key.Kind, key.Line = protocol.SidebarLine, uint8(i)
	}
	return c
}

func TestEveryPlayerEndsUpWithWhatWasLastShown(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		type slot struct {
			to  protocol.EntityID
			key protocol.DisplayKey
		}
		r, latest := newRig(1), map[slot]Change{}
		number := func(most int) int { return rapid.IntRange(0, most).Draw(t, "number") }
		t.Repeat(map[string]func(*rapid.T){
			"join": func(*rapid.T) { r.join(protocol.EntityID(1 + number(2))) },
			"pass": func(*rapid.T) { r.pass(number(4)) },
			"drop": func(*rapid.T) {
				mod := uint8(number(2))
				r.Drop(mod)
				maps.DeleteFunc(latest, func(s slot, _ Change) bool { return s.key.Mod == mod })
			},
			"show": func(*rapid.T) {
				keys := []protocol.DisplayKey{
					{}, {Kind: protocol.TopText}, {Kind: protocol.WorldMark, Name: "a"},
					{Kind: protocol.WorldMark, Name: "b"},
				}
				key := keys[number(3)]
				key.Mod = uint8(number(2))
				texts := []string{strings.Repeat("x", 1000*number(2)), "y", fmt.Sprint(number(1))}
				if key.Kind != protocol.SidebarTitle {
					texts = texts[:1]
				}
				c := show(protocol.EntityID(number(1)), key, texts[:number(len(texts))]...)
				r.Change(c)
				latest[slot{c.To, c.Key}] = c
			},
		})
		r.pass(100)
		for id, v := range r.viewers {
			want := map[protocol.DisplayKey]protocol.DisplayItem{}
			for _, c := range latest {
				for _, item := range c.Items {
					if c.To == Everyone || c.To == id {
						want[item.DisplayKey] = item
					}
				}
			}
			if !maps.Equal(v.items, want) {
				t.Fatalf("player %d has %v, and not %v", id, v.items, want)
			}
		}
	})
}

func TestSidebarSetEveryTickSendsOnlyItsChangesFiveTimesASecond(t *testing.T) {
	r := newRig(1000)
	for tick := range 3 * protocol.TicksPerSecond {
		if tick == protocol.TicksPerSecond {
			r.viewers[7].messages, r.viewers[7].bytes = 0, 0
		}
		clock := fmt.Sprint(min(tick, 2*protocol.TicksPerSecond-4))
		r.Change(show(Everyone, protocol.DisplayKey{}, "Scores", strings.Repeat("x", 40), clock))
		r.pass(1)
	}
	if v := r.viewers[7]; v.messages != 5 || v.bytes > 5*24 {
		t.Errorf("a second of changes and a second of none took %d messages and %d bytes", v.messages, v.bytes)
	}
}

func TestTextGoesWhenItsTimeIsUpUnlessItWasReplaced(t *testing.T) {
	r := newRig(1)
	for _, kind := range []protocol.DisplayKind{protocol.TitleText, protocol.TopText} {
		c := show(Everyone, protocol.DisplayKey{Kind: kind}, "soon gone")
		c.Ticks = 20
		r.Change(c)
	}
	r.Change(show(Everyone, protocol.DisplayKey{Kind: protocol.TopText}, "stays"))
	r.pass(20)
	before := len(r.viewers[1].items)
	r.pass(1)
	if after := len(r.viewers[1].items); before != 2 || after != 1 {
		t.Errorf("there were %d texts, and then %d", before, after)
	}
}

func TestFloodFromEveryModStaysWithinAPlayersStream(t *testing.T) {
	r := newRig(1)
	for tick := range protocol.TicksPerSecond {
		for mod := range uint8(64) {
			r.Play(Cue{Mod: mod, Sound: &protocol.SoundCue{Name: strings.Repeat("s", 32)}})
			r.Play(Cue{Mod: mod, Particles: &protocol.ParticleCue{}})
			for mark := range 2 * 8 {
				key := protocol.DisplayKey{Mod: mod, Kind: protocol.WorldMark, Name: fmt.Sprint(mark / 2)}
				r.Change(show(protocol.EntityID(mark%2), key, strings.Repeat("x", 190)+fmt.Sprint(tick)))
			}
		}
		r.pass(1)
	}
	if sent := r.viewers[1].bytes; sent > 72<<10 {
		t.Errorf("a second took %d bytes", sent)
	}
}

func TestSoundReachesThoseInRangeThoughAnotherModIsNoisy(t *testing.T) {
	r := newRig(1000)
	for range 2000 {
		r.Play(Cue{Sound: &protocol.SoundCue{Name: "noise"}})
	}
	r.Play(Cue{Mod: 1, Sound: &protocol.SoundCue{Name: "bell", At: eastByID(500), Range: 10}})
	r.pass(2 * protocol.TicksPerSecond)
	for id, want := range map[protocol.EntityID]bool{489: false, 490: true, 510: true, 511: false} {
		if heard := r.viewers[id].sounds; strings.Contains(fmt.Sprint(heard), "bell") != want || len(heard) > 10 {
			t.Errorf("player %d heard %v", id, heard)
		}
	}
}

// BenchmarkTick has 1,000 players, and includes encoding what they are sent.
func BenchmarkTick(b *testing.B) {
	scores := func(r *rig, to protocol.EntityID, tick int) {
		r.Change(show(to, protocol.DisplayKey{}, "Scores", "Red", "Blue", fmt.Sprint(tick)))
	}
	for name, load := range map[string]func(r *rig, tick int){
		"idle":           func(*rig, int) {},
		"shared sidebar": func(r *rig, tick int) { scores(r, Everyone, tick) },
		"own sidebars": func(r *rig, tick int) {
			for id := range protocol.EntityID(1000) {
				scores(r, id+1, tick)
			}
		},
		"sounds": func(r *rig, _ int) {
			for id := range protocol.EntityID(1000) {
				r.Play(Cue{Sound: &protocol.SoundCue{Name: "click", At: eastByID(id), Range: 24}})
			}
		},
	} {
		b.Run(name, func(b *testing.B) {
			r, frame := newRig(1000), []byte(nil)
			for tick := 0; b.Loop(); tick++ {
				load(r, tick)
				for _, post := range r.Tick(eastByID) {
					frame = protocol.Encode(frame[:0], post.Message)
				}
			}
		})
	}
}
