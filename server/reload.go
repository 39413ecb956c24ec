package server

import (
	"errors"
	"fmt"

	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/server/internal/console"
	"terrace.example/terrace/server/internal/gate"
	"terrace.example/terrace/server/internal/host"
)

// settings returns the host's part of what may change while the server runs.
func (c Config) settings() host.Settings {
	amongFriends := c.AllowList || c.Operator != nil
	return host.Settings{
		Options: sim.Options{
			MaxMobs: c.MaxMobs, PvP: c.PvP, Difficulty: c.Difficulty, ClaimBudget: max(c.ClaimBudget, 0),
		},
		MaxPlayers: c.MaxPlayers, MOTD: c.MOTD,
		NoMarks:    c.Marks == MarkNobody,
		AllFriends: c.Marks == MarkEveryone || c.Marks == MarkAuto && amongFriends,
		// A watcher sees no more than a stranger who joined would.
		PublicMarks: c.Marks == MarkEveryone || c.Marks == MarkAuto && amongFriends && !c.AllowList,
	}
}

// policy returns the gate's part.
func (c Config) policy() gate.Policy {
	ranks := map[string]protocol.Rank{}
	for name, rank := range c.Ranks {
		ranks[names.Account(name)] = rank
	}
	return gate.Policy{
		Mode: c.Mode, MaxPerAddress: c.MaxPerAddress, AllowList: c.AllowList, Operator: c.Operator, Ranks: ranks,
		MaxWatchers: max(c.MaxWatchers, 0), AlwaysWatchable: c.AlwaysWatchable,
	}
}

// reload takes up the configuration as it is now, and perhaps the mods. If either has a mistake, nothing changes.
func (s *Server) reload(withMods bool) (string, error) {
	select {
	case s.reloading <- struct{}{}:
	case <-s.stopping.Done():
		return "", host.ErrStopping
	}
	defer func() { <-s.reloading }()
	if !withMods {
		return s.takeUp(nil)
	}
	mods, err := s.host.LoadMods()
	if err != nil {
		return "", s.reloadFailed("mods", err, "the mods and the settings stay as they were")
	}
	return s.takeUp(mods)
}

// takeUp puts the settings in force, and then the next mods, if there are any.
func (s *Server) takeUp(mods *host.NextMods) (string, error) {
	answer, err := s.reloadSettings()
	if err != nil {
		return "", s.reloadFailed("settings", err, "the settings stay as they were")
	}
	if mods != nil {
		if err := s.changeMods(mods); err != nil {
			return "", s.reloadFailed("mods", err, "the mods stay as they were")
		}
		answer += "; " + mods.Summary()
	}
	s.config.Logger.Info("reloaded", "event", "reloaded", "result", answer)
	return answer, nil
}

func (s *Server) reloadFailed(what string, cause error, outcome string) error {
	if errors.Is(cause, host.ErrStopping) {
		return cause
	}
	s.config.Logger.Warn("the "+what+" could not be read again", "event", "reload_failed", "error", cause.Error())
	return fmt.Errorf("%w; %s", cause, outcome)
}

func (s *Server) reloadSettings() (answer string, err error) {
	if s.config.Reload == nil {
		return "this server has no file of settings", nil
	}
	next, answer, err := s.config.Reload()
	if err != nil {
		return "", err
	}
	next.World, next.Mode, next.Operator = s.config.World, s.config.Mode, s.config.Operator
	next = next.withDefaults()
	_, err = host.Ask(s.host, host.RunCommand, func(tx *host.Tx) (host.None, error) {
		tx.Configure(next.settings())
		return nil, nil
	})
	if err != nil {
		return "", err
	}
	s.accounts.SetPolicy(next.policy())
	s.scheduleChores(next)
	return answer, nil
}

// changeMods waits for any bulk edit to end, as that holds blocks whose definitions may change.
func (s *Server) changeMods(next *host.NextMods) error {
	if !next.Differ() {
		return nil
	}
	return s.console.BetweenBulkEdits(s.stopping, func() error {
		return s.host.ChangeMods(next, func(added []host.ModCommand) host.Usages {
			s.commands.Set(console.NewTable(added, s.config.Logger))
			return s.commands.Usages
		})
	})
}
