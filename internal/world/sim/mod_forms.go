package sim

import "terrace.example/terrace/internal/world/mods"

func (w *World) orderForms(orders []mods.FormOrder) {}
