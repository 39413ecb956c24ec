package hud

import (
	"terrace.example/terrace/client"
	"terrace.example/terrace/internal/app/chart"
	"terrace.example/terrace/internal/app/worldmap"
	"terrace.example/terrace/terrain"
)

// startCharting has the land charted until the game ends. The deck waits for the last save before it closes.
func (p *play) startCharting() {
	warn := func(err error) { p.chartFailure.Store(&err) }
	config := chart.Config{Client: p.client, Runtime: p.config.Runtime, Name: p.config.Name, Warn: warn}
	if !p.config.Watching && !p.config.Unattended {
		config.Shelf = p.config.Maps
	}
	keeper := chart.NewKeeper(config)
	p.worldMap = worldmap.New(worldmap.Config{
		Deck: p.deck, Client: p.client, Keeper: keeper, Watching: p.config.Watching,
		Marks: p.allMarks, Entities: func() []client.Entity { return p.entities },
		Refused: p.refused, DrawNotice: func(y float32) { p.drawNotice(y) },
	})
	p.deck.Background(func() func() {
		keeper.Run(p.deck.Context())
		return p.tellChartFailure
	})
}

func (p *play) tellChartFailure() {
	if err := p.chartFailure.Swap(nil); err != nil {
		p.deck.Warn(*err)
	}
}

func (p *play) showMap() {
	eye, yaw, pitch := p.deck.Window.Eye(p.client.Self()), p.yaw, p.pitch
	p.worldMap.Show(yaw, func() *terrain.BlockPos { return farAim(p.client, eye, yaw, pitch) })
}
