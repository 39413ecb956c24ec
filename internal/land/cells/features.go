package cells

import (
	"fmt"

	"terrace.example/terrace/internal/land/base"
	"terrace.example/terrace/internal/land/features"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/terrain"
)

// NewGenerator returns the one that a world's edits lie on: its own, with the features that it has saved. So it needs
// no mods, but it should follow [store.Store.UseBlocks] if there are any.
func NewGenerator(world store.Store) (terrain.Generator, error) {
	ledger, err := readLedger(world)
	if err != nil {
		return nil, err
	}
	return newGenerator(world, "", ledger)
}

func newGenerator(world store.Store, kernel string, ledger features.Ledger) (terrain.Generator, error) {
	info := world.Info()
	info.Recipe.Kernel = kernel
	land, err := base.NewGenerator(info)
	if err != nil {
		return nil, err
	}
	return withFeatures(world, land, ledger)
}

func withFeatures(world store.Store, land terrain.Generator, ledger features.Ledger) (terrain.Generator, error) {
	info := world.Info()
	return features.Over(land, features.World{
		Seed: info.Recipe.Seed, Ledger: ledger, Block: world.BlockWithID, OresOnly: info.Base != nil,
	})
}

func readLedger(world store.Store) (features.Ledger, error) {
	saved, err := world.Features()
	if err != nil {
		return features.Ledger{}, err
	}
	return features.Decode(saved)
}

// nextLedger returns the one that a world has once its mods declare some features, and whether that is a new one.
func nextLedger(world store.Store, declared []features.Feature) (_ features.Ledger, isNew bool, err error) {
	ledger, err := readLedger(world)
	if err != nil || ledger.Has(declared) {
		return ledger, false, err
	}
	edited, err := world.EditedColumns()
	if err != nil {
		return ledger, false, err
	}
	return ledger.Next(declared, edited), true, nil
}

// Declare saves the features that a world's mods declare, for all of its land that has not been edited. No cache may
// be open, and nothing may edit the world meanwhile.
func Declare(world store.Store, declared []features.Feature) error {
	ledger, isNew, err := nextLedger(world, declared)
	if !isNew {
		return err
	}
	if err := world.SaveFeatures(ledger.Encode()); err != nil {
		return fmt.Errorf("cannot save the mods' ores, plants and structures: %w", err)
	}
	return nil
}

// Adopt is [Declare] and then [NewGenerator], for a caller that has the world's own generator already.
func Adopt(world store.Store, land terrain.Generator, declared []features.Feature) (terrain.Generator, error) {
	if err := Declare(world, declared); err != nil {
		return nil, err
	}
	ledger, err := readLedger(world)
	if err != nil {
		return nil, err
	}
	return withFeatures(world, land, ledger)
}

// Features returns the generator of the mods' ores, plants and structures, or nil if no land has any.
func (c *Cache) Features() *features.Generator {
	added, _ := c.gen.(*features.Generator)
	return added
}

// Generates reports whether some features are just those that the land has where it has not been edited.
func (c *Cache) Generates(declared []features.Feature) bool {
	var ledger features.Ledger
	if added := c.Features(); added != nil {
		ledger = added.Ledger()
	}
	return ledger.Has(declared)
}
