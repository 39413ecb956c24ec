package sim

import "terrace.example/terrace/internal/world/mods"

func (tx *Tx) orderPlayers(orders []mods.PlayerOrder) {}
