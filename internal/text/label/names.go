package label

import (
	"fmt"
	"strconv"
	"strings"
)

// ParseNames binds class names to ids. Either each line is a name, whose id is
// its position from 0, or each is an id and a name, in either order, around a
// tab, comma, colon, semicolon or space. Blank lines at the end are ignored.
func ParseNames(lines []string) (map[string]string, error) {
	for len(lines) > 0 && strings.TrimSpace(lines[len(lines)-1]) == "" {
		lines = lines[:len(lines)-1]
	}
	if len(lines) == 0 {
		return nil, fmt.Errorf("there are no class names")
	}
	names, ok := pairedNames(lines)
	if !ok {
		names = make(map[string]string, len(lines))
		for i, line := range lines {
			if names[strconv.Itoa(i)] = strings.TrimSpace(line); names[strconv.Itoa(i)] == "" {
				return nil, fmt.Errorf("name %d is blank, so the ids of the later ones are in doubt", i+1)
			}
		}
	}
	seen := make(map[string]bool, len(names))
	for _, name := range names {
		if seen[name] {
			return nil, fmt.Errorf("the name %q is given to two classes", name)
		}
		seen[name] = true
	}
	return names, nil
}

// pairedNames reads lines that each hold a distinct id and a name. "1 star" is
// a name, so a space separates only where the ids start at 0.
func pairedNames(lines []string) (map[string]string, bool) {
	for _, separator := range []string{"\t", ",", ":", ";", " "} {
		names, rows := map[string]string{}, 0
		for _, line := range lines {
			if line = strings.TrimSpace(line); line == "" {
				continue
			}
			rows++
			id, name, _ := strings.Cut(line, separator)
			if _, ok := Number(Canonical(id)); !ok {
				if at := strings.LastIndex(line, separator); at > 0 && separator != " " {
					name, id = line[:at], line[at+1:]
				}
			}
			if _, ok := Number(Canonical(id)); ok && strings.TrimSpace(name) != "" {
				names[Canonical(id)] = strings.TrimSpace(name)
			}
			if len(names) < rows {
				break
			}
		}
		if _, fromZero := names["0"]; len(names) == rows && (fromZero || separator != " ") {
			return names, true
		}
	}
	return nil, false
}

// IDs reverses names. A name that is also an id stays that id.
func IDs(names map[string]string) map[string]string {
	ids := make(map[string]string, len(names))
	for id, name := range names {
		if _, isID := names[name]; !isID {
			ids[name] = id
		}
	}
	return ids
}
