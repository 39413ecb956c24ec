// Package marks draws the places that a player is shown the way to, such as their bed, a pin or a friend, and puts
// places and ways into words.
//
//	all := []marks.Mark{{Kind: marks.Bed, Name: "Your bed", Pos: marks.MiddleOf(bed)}}
//	k := &marks.Marker{UI: u, Room: u.Bounds()}
//	k.DrawHorizon(frame, all, self, yaw)
package marks
