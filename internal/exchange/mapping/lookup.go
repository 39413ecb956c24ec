package mapping

// Knowing returns the built-in table, for a world whose blocks a function finds. It reads no file.
func Knowing(named Lookup) *Table { return &Table{named: named} }
