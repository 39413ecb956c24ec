package launch

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"log/slog"
	"os"
	"slices"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/storage/config"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/server"
	"terrace.example/terrace/terrain"
)

// ServerConfig returns what a world's settings ask of any server, even one that a window starts. Where
// it listens and what it contacts are left to the caller. The reload command calls read for newer settings.
func ServerConfig(
	rt *runtime.Runtime, log *slog.Logger, dir string, flags terrain.Recipe,
	set config.Settings, read func() (config.Settings, error),
) server.Config {
	setup := configOf(dir, set)
	setup.Runtime, setup.Logger, setup.Recipe = rt, log, set.Recipe(flags)
	setup.Reload = func() (_ server.Config, answer string, err error) {
		newer, err := read()
		if err != nil {
			return server.Config{}, "", err
		}
		set, answer = set.Reloaded(newer)
		return configOf(dir, set), answer, nil
	}
	return setup
}

// configOf takes settings that have passed their Check.
func configOf(dir string, set config.Settings) server.Config {
	ranks, _ := set.ParseRanks()
	return server.Config{
		World: dir, MOTD: set.MOTD,
		Ranks: ranks, PvP: set.PvP, Difficulty: set.GameDifficulty(), ClaimBudget: config.Count(set.ClaimBudget),
		Marks:       server.Marks(slices.Index(config.MarkChoices, config.Choice(set.Marks))),
		KeepHistory: set.KeepHistory.Duration(),
		Mode:        set.GameMode(), KeepMode: set.Mode == "",
		MaxPlayers: set.MaxPlayers, MaxPerAddress: set.MaxPerAddress, AllowList: set.AllowList,
		MaxWatchers: config.Count(set.MaxWatchers), AlwaysWatchable: config.Choice(set.Watchers) == "always",
		MaxMobs: config.Count(set.MaxMobs), EntityRadius: set.EntityRadius,
		MaxView: set.MaxView, MaxFlySpeed: set.MaxFlySpeed,
		BackupEvery: set.BackupEvery.Duration(), BackupDir: set.Backups(dir), BackupsKept: set.BackupsKept,
	}
}

// Host starts a server, and gives a new world its settings' file, with the mode that it was made in.
func Host(ctx context.Context, setup server.Config) (*server.Server, error) {
	fresh := setup.Store == "" && !store.Exists(setup.World)
	srv, err := server.StartContext(ctx, setup)
	if _, missing := os.Stat(setup.World); err != nil || missing != nil { // a world in a database needs no folder
		return srv, err
	}
	err = config.WriteDefaults(setup.World)
	if err == nil && fresh && setup.Mode != game.Creative {
		err = config.Set(setup.World, "mode", setup.Mode.String())
	}
	if err != nil {
		setup.Logger.Warn("cannot write terrace.toml", "error", err.Error())
	}
	return srv, nil
}

// NewWorld says how to make a world, if its folder does not have one yet.
type NewWorld struct {
	Recipe terrain.Recipe
	// Mode, if set, takes the place of the world's own.
	Mode string
	// Difficulty, if set, becomes the world's own.
	Difficulty string
}

// hostHere starts a server on loopback, in which the launcher's player has every privilege.
func (l Launcher) hostHere(ctx context.Context, dir string, w NewWorld) (*server.Server, error) {
	read := func() (config.Settings, error) {
		set, err := config.Load(dir)
		set.Mode = cmp.Or(w.Mode, set.Mode)
		if err == nil {
			_, err = set.Check()
		}
		return set, err
	}
	set, err := read()
	if err != nil {
		return nil, err
	}
	set.Difficulty = cmp.Or(w.Difficulty, set.Difficulty)
	if _, err := set.Check(); err != nil {
		return nil, err
	}
	setup := ServerConfig(l.Player.Runtime, l.Player.Logger, dir, w.Recipe, set, read)
	setup.Operator = l.Player.Key.Public().(ed25519.PublicKey)
	srv, err := Host(ctx, setup)
	if err != nil {
		return nil, err
	}
	if w.Difficulty != "" {
		if err := config.Set(dir, "difficulty", set.GameDifficulty().String()); err != nil {
			setup.Logger.Warn("cannot write terrace.toml", "error", err.Error())
		}
	}
	setup.Logger.Info("playing", "world", dir, "seed", srv.Recipe().Seed, "address", srv.Addr().String())
	return srv, nil
}
