package mods

import (
	"cmp"
	"slices"

	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/protocol"
)

// roster is the players who are in the world.
type roster struct {
	list      []player // in order of joining, and so of ID
	byAccount map[string]protocol.EntityID
}

type player struct {
	id   protocol.EntityID
	name string
}

func rosterOf(residents []Resident) roster {
	r := roster{byAccount: make(map[string]protocol.EntityID, len(residents))}
	for _, p := range residents {
		r.add(p.ID, p.Name)
	}
	return r
}

func (r *roster) add(id protocol.EntityID, name string) {
	if r.byAccount == nil {
		r.byAccount = map[string]protocol.EntityID{}
	}
	r.list = append(r.list, player{id, name})
	r.byAccount[names.Account(name)] = id
}

func (r *roster) remove(id protocol.EntityID, name string) {
	r.list = slices.DeleteFunc(r.list, func(p player) bool { return p.id == id })
	if account := names.Account(name); r.byAccount[account] == id {
		delete(r.byAccount, account)
	}
}

// find returns a player's place in the list, if they are in it.
func (r *roster) find(id protocol.EntityID) (int, bool) {
	byID := func(p player, id protocol.EntityID) int { return cmp.Compare(p.id, id) }
	return slices.BinarySearchFunc(r.list, id, byID)
}

func (r *roster) has(id protocol.EntityID) bool {
	_, found := r.find(id)
	return found
}

// nameOf returns how the player with an account spells their name, or nothing if they are not online.
func (r *roster) nameOf(account string) string {
	if i, found := r.find(r.byAccount[account]); found {
		return r.list[i].name
	}
	return ""
}
