package host

import (
	"terrace.example/terrace/internal/world/contents"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// maxSignReads bounds the requests for signs' text that wait for the disk.
const maxSignReads = 1024

// signRead is a client's request for signs' text. It is served from the store, so it costs the lane nothing.
type signRead struct {
	session *Session
	request *protocol.ReadSigns
}

// ReadSigns answers a client's request, now or later. It does not block.
func (h *Host) ReadSigns(s *Session, request *protocol.ReadSigns) {
	select {
	case h.signReads <- signRead{s, request}:
	default:
		s.Send(&protocol.Answer{ID: request.ID, Refusal: diskIsBehind})
	}
}

func (h *Host) serveSignReads() {
	for {
		select {
		case read := <-h.signReads:
			h.serveSignRead(read)
		case <-h.ctx.Done():
			return
		}
	}
}

func (h *Host) serveSignRead(read signRead) {
	signs := &protocol.Signs{ID: read.request.ID}
	for _, at := range read.request.At {
		value, err := h.config.Store.Datum(contents.SignKey(at))
		if err != nil {
			read.session.Send(&protocol.Answer{ID: signs.ID, Refusal: "the server cannot read its signs; try again"})
			return
		}
		sign, _ := contents.DecodeSign(value) // damaged text reads as none
		signs.Read = append(signs.Read, protocol.Sign{At: at, Front: sign.Front, Back: sign.Back})
	}
	read.session.Send(signs)
	read.session.Send(&protocol.Answer{ID: signs.ID})
}

// showSigns tells those who follow a cell that a record, now saved, has changed the text of a sign in it.
func (tx *Tx) showSigns(saved *sim.Record) {
	told := map[terrain.CellPos]bool{}
	for _, entry := range saved.Trail {
		cell := entry.At.Cell(0)
		if !contents.IsSignKey(entry.Key) || told[cell] {
			continue
		}
		told[cell] = true
		for _, f := range tx.host.feeds.Following(cell) {
			if p := tx.players.byFeed[f]; p != nil {
				tx.players.tell(p, &protocol.SignsChanged{Cell: cell})
			}
		}
	}
}
