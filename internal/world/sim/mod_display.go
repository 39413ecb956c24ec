package sim

import "terrace.example/terrace/internal/world/mods"

func (w *World) orderDisplay(orders []mods.DisplayOrder) {}
