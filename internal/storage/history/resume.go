package history

import (
	"encoding/json"
	"fmt"

	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/world/areas"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
)

// ReadResume reads what a world's simulation carries on from.
func ReadResume(world store.Store) (sim.Resume, error) {
	info := world.Info()
	resume := sim.Resume{
		Revision: protocol.Revision(info.Revision),
		Digest:   info.Digest,
		DayTick:  protocol.Tick(info.DayTick),
	}
	saved, err := world.Data(sim.AreaPrefix)
	if err != nil {
		return resume, err
	}
	resume.Areas = make([]areas.Area, len(saved))
	for i, d := range saved {
		if err := json.Unmarshal(d.Value, &resume.Areas[i]); err != nil {
			return resume, fmt.Errorf("the protected area %s is damaged; restore a backup: %w", d.Key, err)
		}
	}
	for _, prefix := range sim.ResumedPrefixes {
		data, err := world.Data(prefix)
		if err != nil {
			return resume, err
		}
		for _, d := range data {
			resume.Data = append(resume.Data, sim.Datum(d))
		}
	}
	return resume, nil
}
