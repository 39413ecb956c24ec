package server_test

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"terrace.example/terrace/client"
	"terrace.example/terrace/internal/bots/bot"
	"terrace.example/terrace/server"
)

// converse runs a script that gives a bot commands as JSON. Each returns the observation that has its answer.
func (r *rig) converse(name string, script func(ask func(command string) (bot.Event, bot.Observation))) {
	r.check(r.play(r.Context(), client.Config{Name: name}, func(ctx context.Context, body bot.Body) error {
		script(func(line string) (bot.Event, bot.Observation) {
			command := bot.Command{ID: []byte("1")}
			r.check(json.Unmarshal([]byte(line), &command))
			r.pass(time.Second) // for the cells, and what the script has just done
			r.check(body.Do(ctx, command))
			for {
				o, err := body.Observe(ctx)
				r.check(err)
				if i := slices.IndexFunc(o.Events, func(e bot.Event) bool { return e.ID != nil }); i >= 0 {
					return o.Events[i], o
				}
			}
		})
		return nil
	}))
}

func TestBotFindsBlocksNearestFirst(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		r.run("setblock 20 0 0 log", "setblock 0 3 -4 log", "setblock -7 0 7 log", "setblock 0 0 33 log",
			"setblock 9 0 0 slab", "setblock 3 0 0 slab:upper")
		r.converse("a", func(ask func(string) (bot.Event, bot.Observation)) {
			for fields, want := range map[string]string{
				`"block":"log","radius":32`:             `"found":[[0,3,-4],[-7,0,7],[20,0,0]]`,
				`"block":"log","radius":33`:             `[20,0,0],[0,0,33]]`,
				`"block":"log","count":1`:               `"found":[[0,3,-4]]`,
				`"block":"log","radius":4`:              `"found":[]`,
				`"block":"slab"`:                        `"found":[[3,0,0],[9,0,0]]`,
				`"block":"slab:lower"`:                  `"found":[[9,0,0]]`,
				`"block":"air","count":1`:               `"found":[[0,0,0]]`,
				`"block":"lgo"`:                         `unknown block`,
				`"radius":3`:                            `find needs a`,
				`"block":"log","radius":65`:             `from 1 to 64`,
				`"block":"log","radius":-1`:             `from 1 to 64`,
				`"block":"log","count":1025`:            `from 1 to 1024`,
				`"block":"brick","radius":64,"count":9`: `"found":[]`,
			} {
				event, _ := ask(`{"cmd":"find",` + fields + `}`)
				if line, _ := json.Marshal(event); !strings.Contains(string(line), want) {
					t.Errorf("%s gave %s, want %s", fields, line, want)
				}
			}
		})
	})
}

func TestBotObservesTheTimeOfDay(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		r.converse("a", func(ask func(string) (bot.Event, bot.Observation)) {
			r.run("pause", "time 18:00")
			if _, o := ask(`{"cmd":"peek","at":[0,0,0]}`); o.Time != "18:00" || o.TimeOfDay != 0.75 {
				t.Errorf("it is %s, or %g", o.Time, o.TimeOfDay)
			}
		})
	})
}
