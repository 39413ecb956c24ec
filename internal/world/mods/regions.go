package mods

// regionState is the bulk edits that are under way.
type regionState struct{}

// RegionWorld is what boxes and areas need of the simulation.
type RegionWorld interface{}

// BulkOrder fills or copies a box.
type BulkOrder struct{}

func regionAPI() subject { return subject{title: "Boxes and areas"} }
