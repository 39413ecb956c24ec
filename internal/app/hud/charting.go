package hud

import "terrace.example/terrace/internal/app/chart"

// startCharting has the land charted until the game ends. The deck waits for the last save before it closes.
func (p *play) startCharting() {
	warn := func(err error) { p.chartFailure.Store(&err) }
	config := chart.Config{Client: p.client, Runtime: p.config.Runtime, Name: p.config.Name, Warn: warn}
	if !p.config.Watching && !p.config.Unattended {
		config.Shelf = p.config.Maps
	}
	p.keeper = chart.NewKeeper(config)
	p.deck.Background(func() func() {
		p.keeper.Run(p.deck.Context())
		return p.tellChartFailure
	})
}

func (p *play) tellChartFailure() {
	if err := p.chartFailure.Swap(nil); err != nil {
		p.deck.Warn(*err)
	}
}
