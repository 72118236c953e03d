package label

import (
	"cmp"
	"encoding/json"
	"iter"
	"maps"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"
)

// Names are what class ids are shown as. The zero value has none. JSON has them as an object.
type Names struct {
	// ByPlace names the ids 0, 1, 2 and so on, in a fifth of a map's memory. Without it, ByID counts.
	ByPlace []string
	ByID    map[string]string
}

// NamesOf holds the names by place if their ids are 0, 1, 2 and so on.
func NamesOf(byID map[string]string) Names {
	byPlace := make([]string, len(byID))
	for id, name := range byID {
		place, ok := placeOf(id)
		if !ok || place >= len(byPlace) || name == "" {
			return Names{ByID: byID}
		}
		byPlace[place] = name
	}
	return Names{ByPlace: byPlace}
}

// placeOf reads an id that is written as [strconv.Itoa] would.
func placeOf(id string) (place int, ok bool) {
	if id != "0" && (id == "" || id[0] < '1' || id[0] > '9') {
		return 0, false
	}
	place, err := strconv.Atoi(id)
	return place, err == nil
}

// Len is the number of ids that have a name.
func (n Names) Len() int { return cmp.Or(len(n.ByPlace), len(n.ByID)) }

// Has reports whether id has a name.
func (n Names) Has(id string) bool { return n.find(id) != "" }

// Of returns the name of id, or else id itself.
func (n Names) Of(id string) string { return cmp.Or(n.find(id), id) }

func (n Names) find(id string) string {
	if len(n.ByPlace) == 0 {
		return n.ByID[id]
	}
	if place, ok := placeOf(id); ok && place < len(n.ByPlace) {
		return n.ByPlace[place]
	}
	return ""
}

// IDs lists those that have a name, in the order of [Sort].
func (n Names) IDs() []string {
	if len(n.ByPlace) > 0 {
		return Places(len(n.ByPlace))
	}
	ids := slices.Collect(maps.Keys(n.ByID))
	Sort(ids)
	return ids
}

// InOrder lists the names in the order of their ids.
func (n Names) InOrder() []string {
	if len(n.ByPlace) > 0 {
		return slices.Clone(n.ByPlace)
	}
	names := n.IDs()
	for i, id := range names {
		names[i] = n.ByID[id]
	}
	return names
}

// All yields each id with its name, in no fixed order.
func (n Names) All() iter.Seq2[string, string] {
	if len(n.ByPlace) == 0 {
		return maps.All(n.ByID)
	}
	return func(yield func(string, string) bool) {
		for place, name := range n.ByPlace {
			if !yield(strconv.Itoa(place), name) {
				return
			}
		}
	}
}

// Map is from ids to names, or nil if there are none.
func (n Names) Map() map[string]string {
	if len(n.ByPlace) == 0 {
		return n.ByID
	}
	return maps.Collect(n.All())
}

// Reversed is from names to ids. A name that is also an id stays that id.
func (n Names) Reversed() map[string]string {
	ids := make(map[string]string, n.Len())
	for id, name := range n.All() {
		if !n.Has(name) {
			ids[name] = id
		}
	}
	return ids
}

// Equal reports whether the same ids have the same names.
func (n Names) Equal(other Names) bool {
	for id, name := range n.All() {
		if other.find(id) != name {
			return false
		}
	}
	return n.Len() == other.Len()
}

// MarshalJSON writes an object in the order of the ids, or null.
func (n Names) MarshalJSON() ([]byte, error) {
	if n.Len() == 0 {
		return []byte("null"), nil
	}
	text := []byte("{")
	for _, id := range n.IDs() {
		text, _ = jsontext.AppendQuote(text, id) // which mends invalid UTF-8, as encoding/json does
		text, _ = jsontext.AppendQuote(append(text, ':'), n.find(id))
		text = append(text, ',')
	}
	text[len(text)-1] = '}'
	return text, nil
}

// UnmarshalJSON reads what MarshalJSON writes.
func (n *Names) UnmarshalJSON(data []byte) error {
	var byID map[string]string
	err := json.Unmarshal(data, &byID)
	*n = NamesOf(byID)
	return err
}

// Places returns the ids from 0 up to n.
func Places(n int) []string {
	places := make([]string, n)
	for i := range places {
		places[i] = strconv.Itoa(i)
	}
	return places
}
