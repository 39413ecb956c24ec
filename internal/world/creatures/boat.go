package creatures

import "terrace.example/terrace/internal/world/sim"

// boat is one that nobody sits in.
var boat = sim.Species{Creature: body("boat", 120, 50, boatModel), Health: 1}
