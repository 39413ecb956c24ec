package cells

import (
	"sync"

	"terrace.example/terrace/terrain"
)

// Survey keeps level-0 cells packed, for an edit that must see beyond the cell that it paints. Any goroutine may use
// it, and the zero Survey is empty.
type Survey struct {
	mu     sync.Mutex
	packed map[terrain.CellPos]terrain.Packed
}

// Keep adds a cell.
func (s *Survey) Keep(pos terrain.CellPos, cell *terrain.Cell) {
	packed := cell.Pack()
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.packed == nil {
		s.packed = map[terrain.CellPos]terrain.Packed{}
	}
	s.packed[pos] = packed
}

// Cell returns a copy of a cell. One that was not kept is all [terrain.Keep].
func (s *Survey) Cell(pos terrain.CellPos) *terrain.Cell {
	s.mu.Lock()
	packed, kept := s.packed[pos]
	s.mu.Unlock()
	cell := terrain.NewCell(terrain.Keep)
	if kept {
		_ = packed.Unpack(cell) // this process packed it
	}
	return cell
}

// Around returns a function that reads the blocks in and beside one cell, at places that count from that cell's
// origin. Only one goroutine may call it.
func (s *Survey) Around(pos terrain.CellPos) func(x, y, z int) terrain.Block {
	var near [27]*terrain.Cell
	return func(x, y, z int) terrain.Block {
		i, j, k := (x+size)/size, (y+size)/size, (z+size)/size
		cell := &near[i+3*j+9*k]
		if *cell == nil {
			*cell = s.Cell(pos.Offset(int32(i-1), int32(j-1), int32(k-1)))
		}
		return (*cell).At((x+size)%size, (y+size)%size, (z+size)%size)
	}
}
