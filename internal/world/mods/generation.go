package mods

// declaredLand is the ores, plants and structures that mods have added.
type declaredLand struct{}

func generationAPI() subject { return subject{title: "Ores, plants and structures"} }
