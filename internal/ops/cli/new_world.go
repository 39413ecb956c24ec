package cli

import (
	"fmt"

	"terrace.example/terrace/internal/app/launch"
	"terrace.example/terrace/terrain"
)

// NewWorld is the flags that make a world.
type NewWorld struct {
	Seed      string `placeholder:"S" help:"Seed of a new world: any number or text. The default is random."`
	Generator string `placeholder:"G" help:"Generator of a new world: hills (the default), flat or gauntlet."`

	GeneratorVersion GeneratorVersion `placeholder:"N" help:"Version of that generator: the newest by default."`

	Mode string `placeholder:"creative|survival" help:"Mode of play, kept by a new world: creative by default."`
}

// GeneratorVersion is zero unless its flag is given.
type GeneratorVersion int

// Validate is called if the flag is given.
func (v GeneratorVersion) Validate() error {
	if v < 1 {
		return fmt.Errorf("there is no version %d; the first is 1, and the default is the newest", v)
	}
	return nil
}

// Recipe returns what the flags ask for.
func (n NewWorld) Recipe() terrain.Recipe {
	return terrain.Recipe{Seed: n.Seed, Generator: n.Generator, Version: int(n.GeneratorVersion)}
}

// Makes returns all that the flags ask for.
func (n NewWorld) Makes() launch.NewWorld { return launch.NewWorld{Recipe: n.Recipe(), Mode: n.Mode} }
