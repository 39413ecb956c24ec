package server

import (
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/protocol"
)

// spot is a [store.Place] in the protocol's units.
type spot struct {
	Pos    protocol.Vec
	Look   protocol.Look
	Flying bool
}

// spotOf returns nil for nil, which is the place of a player who has never been here.
func spotOf(p *store.Place) *spot {
	if p == nil {
		return nil
	}
	return &spot{
		Pos:    protocol.Vec{protocol.Length(p.Pos[0]), protocol.Length(p.Pos[1]), protocol.Length(p.Pos[2])},
		Look:   protocol.Look{Yaw: protocol.Angle(p.Yaw), Pitch: protocol.Angle(p.Pitch)},
		Flying: p.Flying,
	}
}

func storedPlaces(spots map[string]spot) map[string]store.Place {
	places := make(map[string]store.Place, len(spots))
	for account, s := range spots {
		places[account] = store.Place{
			Pos:    [3]int64{int64(s.Pos[0]), int64(s.Pos[1]), int64(s.Pos[2])},
			Yaw:    int16(s.Look.Yaw),
			Pitch:  int16(s.Look.Pitch),
			Flying: s.Flying,
		}
	}
	return places
}
