package worldmap

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"terrace.example/terrace/internal/app/chart"
	"terrace.example/terrace/internal/app/marks"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/terrain"
)

// land is the sheets that a map shows.
type land struct {
	keeper *chart.Keeper
	// whole is the latest sheets of which none was missing. It stands in for a new zoom's until those are ready.
	whole []*chart.Sheet
}

func (l *land) draw(u *ui.UI, v *view) {
	sheets := l.keeper.Sheets(v.tiles())
	if !slices.Contains(sheets, nil) {
		l.whole = sheets
	} else if len(l.whole) > 0 && l.whole[0].Level != terrain.LOD(max(v.zoom, 0)) {
		sheets = l.whole
	}
	u.Fill(v.rect, ui.Well)
	v.drawSheets(u, sheets)
}

// close lets the keeper know that no sheets are wanted.
func (l *land) close() { l.keeper.Sheets(nil) }

// top returns the top block at a place, if the map shows land there.
func (l *land) top(pos mgl64.Vec3) (at terrain.BlockPos, ok bool) {
	at = marks.BlockOf(pos)
	for _, s := range l.whole {
		if s.Pos == chart.PosOf(at.X, at.Z, s.Level) {
			at.Y, ok = s.Height(at.X, at.Z)
		}
	}
	return at, ok
}
