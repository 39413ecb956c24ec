package cli

import "terrace.example/terrace/runtime"

// tierNames is what the log calls the tiers of the server's and the client's tasks.
var tierNames = [runtime.Tiers]string{"input", "world", "terrain"}

const shortOfCPU = "the machine is short of CPU; stop other programs, or give this one more cores"

// hints is the advice in warnings, by the task that they blame. It is for a host or a player.
var hints = map[string]string{
	"":               "this work wants more CPU than there is to spare; stop its cause, or add cores",
	"tick":           "the world has more to do than fits in a tick; lower max_players or max_mobs",
	"send snapshots": "telling players of one another takes too long; lower max_players or entity_radius",
	"apply input":    shortOfCPU + ", or lower max_players",
	"collect input":  shortOfCPU + ", or lower max_players",
	"load ground":    "players are outrunning the making of terrain; lower max_fly_speed, or add cores",
	"load scenery": "players want more terrain than the cores can make; " +
		"lower max_view or max_fly_speed, or add cores",
	"set blocks":          "the console sends edits faster than they can be made; send fewer, or use fill",
	"prepare a bulk edit": "large edits are waiting for one another; let one end before starting the next",
	"roll back":           "a large rollback is under way, and will end by itself",
	"fold edits":          "many edits are being worked into the far view, which will end by itself",
	"decode a cell":       "lower --view or --detail",
	"mesh a cell":         "lower --view or --detail",
	"draw a frame":        "lower --view, --detail or --size",
}
