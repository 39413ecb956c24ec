package host

import "terrace.example/terrace/protocol"

// SendSound is the task of [Tx.SendSound].
var SendSound = Task{Name: "send a sound", Tier: tierWorld}

// SendSound answers a request for a piece of a mod's sound, unless the server is overloaded. The client asks again.
func (tx *Tx) SendSound(p *Player, want *protocol.WantSound) {
	if !tx.publisher.load.refusing() {
		tx.players.tell(p, tx.world.SoundPiece(want))
	}
}
