package sim

import (
	"slices"

	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/internal/world/areas"
	"terrace.example/terrace/internal/world/mods"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

func (w *World) orderBulk(orders []mods.BulkOrder) {
	for _, order := range orders {
		order.Release()
	}
}

// DueModBulk returns the fill or the copy that the server is to make for a mod, or nil. It stays the same until a
// [ModBulkDone] has its ticket.
func (w *World) DueModBulk() *mods.Bulk { return w.mods.DueBulk() }

// ModBulkDone ends a mod's fill or copy, whose blocks are on disk unless there is a refusal.
type ModBulkDone struct {
	Ticket  uint64
	Blocks  int
	Refusal string
}

func (c ModBulkDone) apply(w *World) { w.mods.BulkDone(c.Ticket, c.Blocks, c.Refusal) }

func (m *modded) Cell(pos terrain.CellPos) *terrain.Cell {
	if c := (*World)(m).cell(pos); c != nil && c.ground != nil {
		return c.ground.Cell()
	}
	return nil
}

func (m *modded) AreasAt(at terrain.BlockPos) (list []mods.Area) {
	decides := m.areas.At(at)
	for _, a := range slices.Backward(m.areas.Touching(terrain.BoxOf(at, at))) {
		place := len(list)
		if a == decides {
			place = 0
		}
		area := mods.Area{Name: a.Name, Owner: a.Owner, Claim: a.Kind == areas.Claim, Box: a.Box}
		list = slices.Insert(list, place, area)
	}
	return list
}

func (m *modded) AreaWork(box terrain.Box) (scanned, touching int) {
	// A search of a box that is no wider than this is sure to go by the grid of areas, which spares it the claims.
	const narrow = 256
	claims, scanned, _ := m.areas.Counts()
	if box.Max.X-box.Min.X > narrow || box.Max.Z-box.Min.Z > narrow {
		scanned += claims
	}
	return scanned, len(m.areas.Touching(box))
}

func (m *modded) Forbids(player string, box terrain.Box) string {
	if e := m.accounts[names.Account(player)]; e != nil && !e.Player.Privileges.Has(protocol.MayBuild) {
		return "you do not have the build privilege"
	}
	return (*World)(m).trespass(player, box)
}
