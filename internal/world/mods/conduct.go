package mods

// declaredPrivileges is the privileges that mods have added.
type declaredPrivileges struct{}

// eventState is what events keep between calls.
type eventState struct{}

// PlayerWorld is what mods may ask about players.
type PlayerWorld interface{}

// PlayerOrder changes a player.
type PlayerOrder struct{}
