// Package placement decides where a window goes on a desktop, and remembers where it was.
//
//	last := placement.Load(path)
//	bounds := desktop.Fit(last.Bounds, usualSize)
//	err := placement.Save(path, placement.Place{Bounds: bounds})
//
// All is in the desktop's own units, and a window's bounds leave out its frame.
package placement

import "image"

// Desktop is the room that there is for a window.
type Desktop struct {
	// WorkAreas is each monitor, less its task bars. The primary monitor is first.
	WorkAreas []image.Rectangle
	Frame     Frame
}

// Frame is the thickness of a window's title bar and borders.
type Frame struct{ Left, Top, Right, Bottom int }

const (
	// leastEdge is the least width or height of a window that is worth bringing back.
	leastEdge = 160
	// firstShare is the most of a work area's width and height that a first window takes.
	firstShare = 0.9
)

// Fit returns bounds that lie, with their frame, inside one work area. They are as near as can be to the last ones.
// If the last ones are on no monitor, their size goes to the middle of the primary. If they are empty, the usual size
// does, made smaller in proportion if it must be.
func (d Desktop) Fit(last image.Rectangle, usual image.Point) image.Rectangle {
	rooms := d.rooms()
	remembered := min(last.Dx(), last.Dy()) >= leastEdge
	switch {
	case len(rooms) == 0:
		return image.Rectangle{Max: usual}
	case !remembered:
		return centre(shrink(usual, rooms[0].Size()), rooms[0])
	}
	room, most := rooms[0], 0
	for _, other := range rooms {
		if shared := other.Intersect(last); shared.Dx()*shared.Dy() > most {
			room, most = other, shared.Dx()*shared.Dy()
		}
	}
	size := image.Pt(min(last.Dx(), room.Dx()), min(last.Dy(), room.Dy()))
	if most == 0 {
		return centre(size, room)
	}
	farthest := room.Max.Sub(size)
	corner := image.Pt(min(max(last.Min.X, room.Min.X), farthest.X), min(max(last.Min.Y, room.Min.Y), farthest.Y))
	return image.Rectangle{Min: corner, Max: corner.Add(size)}
}

// rooms returns the work areas less the frame, and leaves out any that could hold no window.
func (d Desktop) rooms() (rooms []image.Rectangle) {
	for _, area := range d.WorkAreas {
		area.Min = area.Min.Add(image.Pt(d.Frame.Left, d.Frame.Top))
		area.Max = area.Max.Sub(image.Pt(d.Frame.Right, d.Frame.Bottom))
		if min(area.Dx(), area.Dy()) >= leastEdge {
			rooms = append(rooms, area)
		}
	}
	return rooms
}

// shrink returns a size of the same shape that leaves a margin in a room.
func shrink(size, room image.Point) image.Point {
	width, height := float64(size.X), float64(size.Y)
	by := min(1, firstShare*float64(room.X)/width, firstShare*float64(room.Y)/height)
	return image.Pt(int(width*by+0.5), int(height*by+0.5))
}

func centre(size image.Point, room image.Rectangle) image.Rectangle {
	corner := room.Min.Add(room.Size().Sub(size).Div(2))
	return image.Rectangle{Min: corner, Max: corner.Add(size)}
}
