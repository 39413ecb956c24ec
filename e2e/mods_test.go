package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"terrace.example/terrace/internal/bots/bot"
)

const exampleMods = "../examples/mods"

// rewrite replaces some text in a mod's script.
func rewrite(t *testing.T, mod, from, to string) {
	t.Helper()
	file := filepath.Join(mod, "init.lua")
	script, err := os.ReadFile(file)
	check(t, err)
	if !strings.Contains(string(script), from) {
		t.Fatalf("%s lacks %q", file, from)
	}
	check(t, os.WriteFile(file, []byte(strings.Replace(string(script), from, to, 1)), 0o600))
}

func wantSound(t *testing.T, mod string) {
	t.Helper()
	said := run(t, "mod", "check", mod)
	if !strings.HasPrefix(said, filepath.Base(mod)+" ") || !strings.Contains(said, " is sound") {
		t.Errorf("checking %s gave %q", mod, said)
	}
}

func TestNewModIsSoundUntilItIsBroken(t *testing.T) {
	world := t.TempDir()
	mod := filepath.Join(world, "mods", "bell")
	run(t, "mod", "new", mod)
	wantSound(t, mod)
	start(t, "terraced", "mod", "check", world).fails("give one of its mods, such as " + mod)
	check(t, os.WriteFile(filepath.Join(mod, "init.lua"), []byte("local rings = 0\nrings = = 1\n"), 0o600))
	start(t, "terraced", "mod", "check", mod).fails("bell/init.lua:2: unexpected symbol")
}

func TestEveryExampleModIsSound(t *testing.T) {
	mods, err := os.ReadDir(exampleMods)
	check(t, err)
	for _, mod := range mods {
		wantSound(t, filepath.Join(exampleMods, mod.Name()))
	}
}

// buyAtStall has a bot open the form of the example shop's stall at 2,0,0, and buy what it offers first.
func (p *process) buyAtStall() {
	p.t.Helper()
	p.send(`[{"cmd":"use","at":[2,0,0]}]`)
	p.answerForm("Welcome!", "buy")
	p.answerForm("You bought 1", "") // no button, which closes it
}

// answerForm presses a button of the bot's next form, which must start with some text.
func (p *process) answerForm(text, button string) {
	p.t.Helper()
	form := p.event(func(e bot.Event) bool { return e.Type == "form" || e.Type == "rejected" })
	if len(form.Fields) == 0 || !strings.HasPrefix(form.Fields[0].Label, text) {
		p.t.Fatalf("got %+v; want a form that says %q", form, text)
	}
	p.send(fmt.Sprintf(`[{"cmd":"answer","form":%d,"button":%q}]`, form.Form, button))
}

func TestBotShopsAmongAllTheExamplesBeforeAndAfterAReload(t *testing.T) {
	world := t.TempDir()
	check(t, os.CopyFS(filepath.Join(world, "mods"), os.DirFS(exampleMods)))
	srv, address := serve(t, world, "--generator", "flat")
	if mods := srv.ask("mods"); strings.Contains(mods, "stopped") {
		t.Fatal(mods)
	}
	srv.expect("setblock 2 0 0 stall", "ok")
	srv.expect("protect owner 2 0 0 2 0 0", "ok") // a stall serves visitors
	amy := join(t, address, "amy", "--view", "32")
	amy.buyAtStall()

	rewrite(t, filepath.Join(world, "mods", "shop"), `{"bread", 4}`, `{"bread", 10}`)
	if answer := srv.ask("reload"); !strings.HasPrefix(answer, "ok") {
		t.Fatal(answer)
	}
	amy.buyAtStall()

	if carried := srv.ask("inventory amy"); !strings.Contains(carried, " 2 bread") {
		t.Errorf("amy carries %q", carried)
	}
	amy.send(`[{"cmd":"chat","text":"/balance"}]`)
	balance := amy.event(func(e bot.Event) bool { return strings.HasSuffix(e.Text, " coins") })
	if balance.Text != "ok you have 86 coins" {
		t.Errorf("after paying 4 and 10 of her 100 coins, amy is told %q", balance.Text)
	}
}
