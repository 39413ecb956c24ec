package server_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"terrace.example/terrace/client"
	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/bots/bot"
	"terrace.example/terrace/protocol"
)

// customer is a bot that is given commands as JSON, and keeps the last event about a form.
type customer struct {
	*rig
	body bot.Body
	news bot.Event
}

// customer returns a bot that plays until its connection or the test ends.
func (r *rig) customer(name string) *customer {
	body, player := bot.New(name), r.join(client.Config{Name: name})
	idle := func(ctx context.Context, _ bot.Body) error {
		<-ctx.Done()
		return nil
	}
	go func() { _ = body.Play(r.Context(), r.config.Runtime, player, idle) }()
	r.pass(0)
	return &customer{rig: r, body: body}
}

// do gives a command, and returns its refusal once the form that follows it has had time to come.
func (c *customer) do(format string, args ...any) error {
	command := bot.Command{ID: []byte("1")}
	c.check(json.Unmarshal(fmt.Appendf(nil, format, args...), &command))
	c.check(c.body.Do(c.Context(), command))
	c.pass(time.Second)
	o, err := c.body.Observe(c.Context())
	c.check(err)
	err = fmt.Errorf("there is no answer among %+v", o.Events)
	for _, event := range o.Events {
		switch event.Type {
		case "form", "form_closed":
			c.news = event
		case "done":
			err = nil
		case "rejected":
			err = errors.New(event.Reason)
		}
	}
	return err
}

func (c *customer) trade(button, values, want string) {
	c.Helper()
	c.check(c.do(`{"cmd":"answer","form":%d,"button":%q,"values":{%s}}`, c.news.Form, button, values))
	if got := c.news.Fields[0].Label; got != want {
		c.Errorf("the shop says %q, want %q", got, want)
	}
}

func TestBotBuysAndSellsAtTheShopWithSharedMoney(t *testing.T) {
	config := modded(t, nil, "money", "shop")
	config.Mode = game.Survival
	simulate(t, config, func(r *rig) {
		c := r.customer("a")
		r.run("setblock 2 0 0 stall")
		r.check(c.do(`{"cmd":"use","at":[2,0,0]}`))
		first := c.news
		told, _ := json.Marshal(first)
		for _, want := range []string{
			`{"type":"form","form":1,"title":"Shop","fields":[{"label":"Welcome! You have 100 coins."},`,
			`{"list":"item","default":"bread","options":[{"name":"bread",`,
			`{"text":"count","label":"How many","default":"1","length":2},{"button":"buy","label":"Buy"}`,
		} {
			if !strings.Contains(string(told), want) {
				t.Errorf("the event lacks %s: %s", want, told)
			}
		}
		c.trade("buy", ``, "You bought 1 for 4. You have 96 coins.")
		c.trade("buy", `"item":"iron_pickaxe","count":2`, "That costs 120. You have 96 coins.")
		c.trade("buy", `"item":"apple","count":"-1"`, "Type a number from 1 to 99. You have 96 coins.")
		c.trade("buy", `"item":"apple","count":5`, "You bought 5 for 10. You have 86 coins.")
		c.trade("sell", `"item":"apple","count":6`, "You have too few to sell. You have 86 coins.")
		c.trade("sell", `"item":"apple","count":2`, "You sold 2 for 2. You have 88 coins.")

		const answer = `{"cmd":"answer","form":%d,"button":"buy","values":{%s}}`
		r.refused(c.do(answer, first.Form, ``), "has changed")
		r.refused(c.do(answer, c.news.Form, `"item":"chest"`), `no option "chest"`)
		r.refused(c.do(answer, c.news.Form, `"count":100`), "at most 2 characters")
		r.refused(c.do(answer, c.news.Form, `"count":"`+strings.Repeat("1", 3000)+`"`), "2048 bytes")
		other := r.join(client.Config{Name: "b"})
		r.refused(wait(func(done func(error)) { other.AnswerForm(c.news.Form, "buy", nil, done) }), "not open")
		r.run("pause")
		r.refused(c.do(answer, c.news.Form, ``), "paused")
		r.run("resume")
		r.check(c.do(`{"cmd":"answer","form":%d}`, c.news.Form))
		if c.news.Type != "form_closed" {
			t.Errorf("the last news is %+v", c.news)
		}
		r.replay()
		r.restart()
		a := r.join(client.Config{Name: "a"})
		r.refused(say(a, "/pay a 89"), "only 88 coins")
		if apples := game.Count(new(a.Game().Inventory)[:], "apple"); apples != 3 {
			t.Errorf("a has %d apples", apples)
		}
	})
}

func TestDeathEndsAFormAndReloadEndsTheNext(t *testing.T) {
	config := modded(t, map[string]string{"m": `
		terrace.on("join", function(player, reloading)
			if not reloading then terrace.show_form(player, {title = "alive"}) end
		end)
		terrace.add_command{name = "ask", run = function()
			terrace.show_form("a", {fields = {{button = "ok"}}})
		end}`})
	config.Mode = game.Survival
	simulate(t, config, func(r *rig) {
		a := r.join(client.Config{Name: "a"})
		hasForm := func(want bool) {
			t.Helper()
			r.pass(time.Second)
			if form := a.Form(); (form != nil) != want {
				t.Fatalf("the form is %+v", form)
			}
		}
		hasForm(true)
		r.run("tp a 0 60 0")
		r.pass(4 * time.Second)
		hasForm(false)
		r.run("ask")
		hasForm(true)
		old := a.Form()
		r.check(os.WriteFile(filepath.Join(config.World, "mods", "m", "more.lua"), []byte("return 1"), 0o600))
		r.run("reload")
		hasForm(false)
		r.run("ask")
		hasForm(true)
		r.refused(wait(func(done func(error)) { a.AnswerForm(old.ID, "ok", nil, done) }), "not open")
		r.check(wait(func(done func(error)) { a.AnswerForm(a.Form().ID, "ok", nil, done) }))
		r.replay()
	})
}

func TestAnswersToFormsHaveARate(t *testing.T) {
	simulate(t, modded(t, nil), func(r *rig) {
		answers := []protocol.Message{&protocol.Hello{Name: "a"}}
		for id := range protocol.RequestID(250) {
			answers = append(answers, &protocol.FormAnswer{ID: id, Form: 1})
		}
		stream := r.raw("a", answers...)
		var last string
		for range answers[1:] {
			last = next[*protocol.Answer](r, stream).Refusal
		}
		r.refused(errors.New(last), "too fast")
	})
}
