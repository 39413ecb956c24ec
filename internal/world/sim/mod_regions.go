package sim

import "terrace.example/terrace/internal/world/mods"

func (w *World) orderBulk(orders []mods.BulkOrder) {}
