package mods

import (
	"slices"

	"terrace.example/terrace/internal/world/clip"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// maxAskedBlocks is the largest bulk edit that mods are asked about a block at a time.
const maxAskedBlocks = 4096

// vetBulk goes on checking an edit in a player's name, and reports whether that is over. It asks only the mods that
// know nothing of fills. The others are asked when the server reserves the box.
func (s *Set) vetBulk(work *bulkWork) (refusal string, decided bool) {
	if work.Player == "" {
		return "", true
	}
	if work.inquiry == nil {
		switch reason := s.world.Forbids(work.Player, work.Box); {
		case reason != "" || !slices.ContainsFunc(s.mods, (*mod).judgesBlocksOnly):
			return reason, true
		case work.Box.Volume() > maxAskedBlocks || work.cellCount() > maxCells:
			return tooLarge, true
		case !work.pollCells(s):
			return "", false
		case !work.cells.arrived():
			return notArrived, true
		}
		coming, err := s.outcomeOf(&work.Bulk)
		if err != nil {
			return err.Error(), true
		}
		work.inquiry = &Inquiry{Questions: s.questionsOf(&work.Bulk, coming)}
	}
	decided = s.Pursue(work.inquiry)
	return work.inquiry.Refusal, decided
}

// pollCells asks for the cells that the edit changes or reads, and reports whether the wait for them is over.
func (w *bulkWork) pollCells(s *Set) bool {
	if !w.cells.held {
		w.cells.cells = slices.Collect(w.Box.Cells())
		if w.From != nil {
			w.cells.cells = slices.AppendSeq(w.cells.cells, w.From.Cells())
		}
	}
	return w.cells.poll(s)
}

// outcomeOf returns the blocks that an edit puts in its box. Its cells must have arrived.
func (s *Set) outcomeOf(b *Bulk) (*clip.Clip, error) {
	if b.From != nil {
		copied, err := clip.New(clip.SizeOf(*b.From))
		if err != nil {
			return nil, err
		}
		take := copied.From(b.From.Min)
		for pos := range b.From.Cells() {
			take(pos, s.world.Cell(pos))
		}
		return b.shaped(copied), nil
	}
	block, err := s.catalogue.BlockNamed(b.Block)
	if err != nil {
		return nil, err
	}
	filled, err := clip.New(clip.SizeOf(b.Box))
	if err != nil {
		return nil, err
	}
	for at := range filled.Size().Places() {
		filled.Set(at, block)
	}
	return filled, nil
}

// questionsOf returns a dig and a placing for each block that an edit changes, as a sphere has.
func (s *Set) questionsOf(b *Bulk, coming *clip.Clip) (questions []Happening) {
	admin := false
	if id := s.players.byAccount[b.Author]; id != 0 {
		_, has := s.world.Player(id)
		admin = has.Has(protocol.MayAdmin)
	}
	ask := func(kind Kind, at terrain.BlockPos, block terrain.Block) {
		question := Happening{Kind: kind, Name: b.Player, Admin: admin, At: at, Block: block, inFill: true}
		questions = append(questions, question)
	}
	for place := range coming.Size().Places() {
		at, after := b.Box.Min.Offset(place.X, place.Y, place.Z), coming.At(place)
		before, _ := s.world.Block(at)
		if before == after || after == terrain.Air && b.From != nil && !b.Air {
			continue
		}
		if after == terrain.Air || !before.Has(terrain.Replaceable) {
			ask(Dig, at, before)
		}
		if after != terrain.Air {
			ask(Place, at, after)
		}
	}
	return questions
}
