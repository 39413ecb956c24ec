package mods

// declaredPrivileges is the privileges that mods have added.
type declaredPrivileges struct{}

// eventState is what events keep between calls.
type eventState struct {
	// date is in seconds since 1970.
	date int64
	// chat is the line that vetoes are being asked about, or nil.
	chat *Happening
	// What is left of the allowances for asking about players' blows, and about all else that the world does to them.
	blowsLeft, hazardsLeft int
	shutDown               bool
}

// PlayerWorld is what mods may ask about players.
type PlayerWorld interface{}

// PlayerOrder changes a player.
type PlayerOrder struct{}
