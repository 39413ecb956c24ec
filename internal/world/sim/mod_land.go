package sim

import "terrace.example/terrace/internal/land/features"

// Features returns the ores, plants and structures that the mods declare. The simulation makes no use of them, as its
// cells come to it as commands.
func (w *World) Features() []features.Feature { return w.mods.Features() }
