package console

import (
	"terrace.example/terrace/server/internal/host"
)

// modCommand returns the action that passes a command's words to the mod that added it.
func modCommand(added host.ModCommand) action {
	return func(c *call) (string, error) {
		start := func(done func(string, error)) {
			c.Host.Do(host.RunCommand, func(tx *host.Tx) { tx.AskMod(added, c.author(), c.args.words, done) })
		}
		if c.by != nil {
			start(c.done)
			return "", errLater
		}
		// The operator's console waits, as a script's next line may count on this one.
		f := newFuture()
		start(f.set)
		return f.await(c.console.ctx)
	}
}

func listMods(c *call) (string, error) {
	return c.ask(func(tx *host.Tx) (string, error) {
		var rows []string
		for _, m := range tx.World().ModStatuses() {
			if m.Version != "" {
				m.Name += " " + m.Version
			}
			if m.Fault != "" {
				m.Name += " (stopped: " + m.Fault + ")"
			}
			rows = append(rows, m.Name)
		}
		return c.tellList("Mods:", rows, "This server has no mods."), nil
	})
}
