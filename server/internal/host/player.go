package host

import (
	"fmt"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/internal/world/move"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/server/internal/commit"
	"terrace.example/terrace/terrain"
)

// Player is the half of a connected player that the lane owns. Outside a callback, keep only its Session.
type Player struct {
	*Session

	entity  *sim.Entity
	place   commit.Place    // as of the last beat
	cell    terrain.CellPos // the one that its feed was last told of
	ack     protocol.Tick   // the newest snapshot that the client has
	earlier uint32          // which it had before that
	heard   protocol.Tick   // the beat at which ack last went up
	// unflushed is set while block changes wait in the control stream.
	unflushed bool
	// recipes is those that the client is known to have, which its deeds give by number.
	recipes []game.Recipe
	// recipient belongs to the broadcast while that is busy.
	recipient recipient

	profile, savedProfile Profile
	sights                sights
	visit                 visit
	correspondent         string
}

// ID returns that of the player's entity.
func (p *Player) ID() protocol.EntityID { return p.entity.ID }

// Pos returns where the player is.
func (p *Player) Pos() protocol.Vec { return p.entity.Body.Pos }

// Possessions returns all that they carry, wear or sit in.
func (p *Player) Possessions() []game.Stack { return p.entity.Player.Possessions() }

func (p *Player) notePlace() {
	body := &p.entity.Body
	if cell := body.Pos.Block().Cell(0); cell != p.cell {
		p.cell = cell
		p.Feed.Locate(cell)
	}
	if body.Ride == protocol.OnGlider {
		p.Feed.Lead(move.Approaching(body))
	}
	p.place = commit.Place{
		Pos: body.Pos, Look: p.entity.Look, Flying: body.Stance&protocol.Flying != 0, Address: p.Address,
	}
}

// PlayerNamed returns the player of a name, in any letter case, or an error that says that there is none.
func (tx *Tx) PlayerNamed(name string) (*Player, error) {
	if p := tx.players.byAccount[names.Account(name)]; p != nil {
		return p, nil
	}
	return nil, NotOnline(name)
}

// NotOnline returns the error for a name that nobody who is online has.
func NotOnline(name string) error { return fmt.Errorf("nobody called %.40q is online", name) }

// PlayerOf returns a session's player, or nil if it has not joined yet or has left.
func (*Tx) PlayerOf(s *Session) *Player { return s.player }

// Submit applies a command that a player sent, after any reload that is under way. The answer goes to that player.
func (tx *Tx) Submit(command sim.Command) {
	switch act, _ := command.(sim.Act); {
	case act.Deed == protocol.Craft && tx.players.byID[act.By] != nil:
		p := tx.players.byID[act.By]
		known := p.recipes
		tx.afterReload(func(tx *Tx) { tx.craft(p, act, known) })
	case tx.modding.held.on:
		tx.afterReload(func(tx *Tx) { tx.apply(command) })
	default:
		tx.apply(command)
	}
}

// Refuse answers a player's request with the reason why nothing was done.
func (tx *Tx) Refuse(p *Player, request protocol.RequestID, reason string) {
	tx.players.answer(p.entity, request, reason)
}

// Notify tells everyone something, as the server.
func (tx *Tx) Notify(text string) { tx.players.notify(nil, text) }

// Tell tells one player something, as the server.
func (tx *Tx) Tell(p *Player, text string) { tx.players.notify(p.entity, text) }

// ShowChat shows everyone a line that someone has said.
func (tx *Tx) ShowChat(line protocol.Chat) {
	safe := names.Printable
	tx.players.tellAll(&protocol.Chat{From: safe(line.From), Text: safe(line.Text), Prefix: safe(line.Prefix)})
}

// passOnChat gives a player's line to the log, to everyone here and to the other worlds.
func (tx *Tx) passOnChat(by *sim.Entity, text string) {
	line := protocol.Chat{From: by.Name, Text: text, Prefix: tx.players.byID[by.ID].Standing().Prefix}
	tx.host.config.Log.Info("chat", "event", "chat", "name", by.Name, "text", text)
	tx.ShowChat(line)
	tx.host.config.OnChat(line)
}

// Whisper shows a line to one player alone, from another or, with nil, from the console. It never passes
// through the simulation, so no mod, replay or trace has it.
func (tx *Tx) Whisper(from, to *Player, text string) {
	line := &protocol.Chat{Text: names.Printable(text), To: to.Name}
	if from != nil {
		line.From = from.Name
		from.correspondent, to.correspondent = to.Name, from.Name
	}
	tx.players.tell(to, line)
	if from != nil && from.Prose {
		tx.players.tell(from, line)
	}
}

// Correspondent names the last player with whom this one has had a private word, if any.
func (p *Player) Correspondent() string { return p.correspondent }
