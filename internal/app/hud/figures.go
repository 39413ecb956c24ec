package hud

import (
	"fmt"

	"terrace.example/terrace/internal/app/screen"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/internal/text/words"
	"terrace.example/terrace/internal/view/display"
	"terrace.example/terrace/terrain"
)

// drawFigures draws those that a key shows, and returns their place.
func (p *play) drawFigures(f display.Frame) ui.Rect {
	place := ui.Rect{X: screen.Margin, Y: screen.Margin}
	for _, line := range p.figureLines(f) {
		p.ui.Tag(place.X, place.Bottom(), line, ui.Note.In(ui.Ink))
		place.W = max(place.W, p.ui.Measure(line, ui.Note)+2*ui.Gap)
		place.H += ui.Note.Leading()
	}
	return place
}

// figureLines returns the figures that a key shows, for finding faults.
func (p *play) figureLines(f display.Frame) []string {
	stats, pos, minutes := p.client.Stats(), p.client.Self().Pos, int(p.timeOfDay()*24*60)
	lines := []string{
		fmt.Sprintf("%.2f, %.2f, %.2f   yaw %.0f  pitch %.0f   %02d:%02d",
			pos[0], pos[1], pos[2], p.yaw, p.pitch, minutes/60, minutes%60),
		fmt.Sprintf("frame %.1f ms (%.0f a second)", f.Time.Seconds()*1000, 1/f.Time.Seconds()),
		fmt.Sprintf("view %d m, detail %d: %d cells, %d quads drawn, %d cells to come",
			p.client.View().Metres, p.view.Detail, f.Cells, f.Quads, stats.PendingCells),
		fmt.Sprintf("path: %s; %.1f MB in, %s, %s", stats.Path, float64(stats.BytesIn)/1e6,
			words.Count(len(f.Entities), "entity"), words.Count(stats.Mismatches, "mismatch")),
	}
	lines = append(lines, machineLines(f.Machine, !p.deck.InPage())...)
	for tier, counts := range p.config.Runtime.Stats().Tiers {
		lines = append(lines, fmt.Sprintf("tier %d: %d queued, %d done, %d late, p99 %.1f ms late",
			tier, counts.Queued, counts.Done, counts.Late, counts.LatenessP99.Seconds()*1000))
	}
	if p.aim.block != terrain.Air {
		lines = append(lines, fmt.Sprintf("%v at %v", p.aim.block, p.aim.At))
	}
	return lines
}

// machineLines returns the figures of the graphics driver, and the sound's failure if there is one.
func machineLines(m display.Machine, countsErrors bool) []string {
	drawing := fmt.Sprintf("quality %s, render scale %.0f%%", m.Quality, 100*m.Scale)
	if countsErrors {
		drawing += fmt.Sprintf(", %d GL errors", m.GLErrors)
	}
	if m.GLErrors > 0 {
		drawing += ", the last " + m.LastGLError
	}
	lines := []string{"driver: " + m.Driver, drawing}
	if m.SoundErr != nil {
		lines = append(lines, "sound: "+names.Printable(m.SoundErr.Error()))
	}
	return lines
}
