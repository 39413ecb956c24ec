package mods

// declaredSounds is the sounds that mods have added.
type declaredSounds struct{}

// displayState is what mods have put on screens.
type displayState struct{}

// DisplayOrder changes what players see or hear.
type DisplayOrder struct{}

func displayAPI() subject { return subject{title: "Text, marks, sounds and particles"} }
