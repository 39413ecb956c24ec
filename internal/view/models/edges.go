package models

import (
	"slices"

	"terrace.example/terrace/terrain"
)

// edgesOf returns the edges of the shape that some boxes make together, each as a box with no thickness.
func edgesOf(boxes []terrain.Extent) (edges []terrain.Extent) {
	var stops [3][]uint8 // where any box starts or ends
	for axis := range stops {
		for _, b := range boxes {
			stops[axis] = append(stops[axis], b.Min[axis], b.Max[axis])
		}
		slices.Sort(stops[axis])
		stops[axis] = slices.Compact(stops[axis])
	}
	for along := range stops {
		u, v := (along+1)%3, (along+2)%3
		for _, atU := range stops[u] {
			for _, atV := range stops[v] {
				var line terrain.Extent
				line.Min[u], line.Min[v] = atU, atV
				line.Max = line.Min
				edges = appendCreases(edges, boxes, line, along, stops[along])
			}
		}
	}
	return edges
}

// appendCreases appends the stretches of a line, between some stops along an axis, at which the shape has an edge.
func appendCreases(edges, boxes []terrain.Extent, line terrain.Extent, along int, stops []uint8) []terrain.Extent {
	goesOn := false
	for i := 1; i < len(stops); i++ {
		line.Min[along], line.Max[along] = stops[i-1], stops[i]
		creased := isCrease(boxes, line.Min, along)
		if creased && goesOn {
			edges[len(edges)-1].Max = line.Max
		} else if creased {
			edges = append(edges, line)
		}
		goesOn = creased
	}
	return edges
}

// isCrease reports whether the four quarters around a line are neither all alike nor two halves.
func isCrease(boxes []terrain.Extent, start [3]uint8, along int) bool {
	var filled [4]bool
	for quarter := range filled {
		p := [3]int{int(start[0]), int(start[1]), int(start[2])}
		p[(along+1)%3] -= quarter & 1
		p[(along+2)%3] -= quarter >> 1
		filled[quarter] = slices.ContainsFunc(boxes, func(b terrain.Extent) bool { return holds(b, p) })
	}
	flatOneWay := filled[0] == filled[1] && filled[2] == filled[3]
	flatTheOther := filled[0] == filled[2] && filled[1] == filled[3]
	return !flatOneWay && !flatTheOther
}

func holds(b terrain.Extent, p [3]int) bool {
	for axis, at := range p {
		if at < int(b.Min[axis]) || at >= int(b.Max[axis]) {
			return false
		}
	}
	return true
}
