package server_test

import (
	"context"
	"errors"
	"math"
	"slices"
	"testing"
	"time"

	"terrace.example/terrace/client"
	"terrace.example/terrace/internal/bots/bot"
	"terrace.example/terrace/internal/land/gauntlet"
	"terrace.example/terrace/internal/world/replay"
	"terrace.example/terrace/server"
	"terrace.example/terrace/terrain"
)

var inGauntlet = server.Config{Recipe: terrain.Recipe{Generator: "gauntlet"}}

// play gives a brain a new player, and returns when it is done.
func (r *rig) play(ctx context.Context, config client.Config, brain bot.Brain) error {
	body := bot.New(config.Name)
	config.OnChat, config.View = body.Hear, terrain.View{Metres: 96, Detail: 8}
	return body.Play(ctx, r.config.Runtime, r.join(config), brain)
}

// puppet runs a script that gives a bot commands. The function that do returns waits for the answer.
func (r *rig) puppet(config client.Config, script func(do func(bot.Command) func() error)) {
	r.check(r.play(r.Context(), config, func(ctx context.Context, body bot.Body) error {
		script(func(c bot.Command) func() error {
			c.ID = []byte("1")
			_ = body.Do(ctx, c)
			return func() error {
				for {
					o, err := body.Observe(ctx)
					i := slices.IndexFunc(o.Events, func(e bot.Event) bool { return e.ID != nil })
					if i >= 0 && o.Events[i].Type == "rejected" {
						return errors.New(o.Events[i].Reason)
					}
					if i >= 0 || err != nil {
						return err
					}
				}
			}
		})
		return nil
	}))
}

func walkTo(p gauntlet.Place) bot.Command {
	return bot.Command{Cmd: "goto", To: []float64{float64(p[0]), float64(p[1]), float64(p[2])}}
}

func TestGotoWalksFromTheHubThroughEveryRoom(t *testing.T) {
	for _, room := range gauntlet.Rooms {
		simulate(t, inGauntlet, func(r *rig) {
			laggy := client.Config{Name: "a", Lag: 50 * time.Millisecond, Loss: 0.05}
			r.puppet(laggy, func(do func(bot.Command) func() error) {
				for _, stop := range []gauntlet.Place{room.World(room.Start), room.World(room.Goal)} {
					err := do(walkTo(stop))()
					feet := r.clients[0].Self().Confirmed.Pos.Block()
					if err != nil || feet != at(stop[0], stop[1], stop[2]) {
						t.Errorf("%s: on the way to %v it stopped at %v: %v", room.Name, stop, feet, err)
					}
				}
			})
		})
	}
}

func TestGotoPlansAgainAndGivesUpWhereThereIsNoWay(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		r.puppet(client.Config{Name: "a"}, func(do func(bot.Command) func() error) {
			answer := do(walkTo(gauntlet.Place{30, 0, 0}))
			r.pass(time.Second)
			r.run("fill 12 0 -9 12 2 9 brick")
			if err := answer(); err != nil || r.clients[0].Self().Confirmed.Pos.Block() != at(30, 0, 0) {
				t.Errorf("it is at %v: %v", r.clients[0].Self().Pos, err)
			}
			answer = do(walkTo(gauntlet.Place{50, 0, 0}))
			r.run("fill 48 0 -2 52 3 2 brick", "fill 49 0 -1 51 2 1 air")
			r.refused(answer(), "no way to 50,0,0")
			r.refused(do(walkTo(gauntlet.Place{30, 9, 0}))(), "nothing to stand on")
			if err := do(bot.Command{Cmd: "goto", To: []float64{-400, 100}})(); err != nil {
				t.Errorf("beyond its view: %v", err)
			}
		})
	})
}

func TestBuiltInBotExploresBuildsAndPlaysTag(t *testing.T) {
	simulate(t, recorded(t, server.Config{}), func(r *rig) {
		person := r.join(client.Config{Name: "person"})
		r.run("tp person 9 0 9")
		ctx, stop := context.WithTimeout(r.Context(), 50*time.Second)
		defer stop()
		r.check(r.play(ctx, client.Config{Name: "rover"}, bot.Rover(1)))
		pos, it := r.clients[1].Self().Pos, person.Game().It
		placed := slices.DeleteFunc(r.replay(), func(e replay.Event) bool { return e.Type != "placed" })
		if !it || math.Hypot(pos[0], pos[2]) < 30 || len(placed) < 8 {
			t.Errorf("it got to %v and placed %d blocks; the person is it: %v", pos, len(placed), it)
		}
	})
}
