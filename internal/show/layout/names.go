package layout

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// narrowest is the fewest cells to which a name is shortened.
const narrowest = 8

// Distinct shortens each name to at most width cells, and keeps the part that
// tells it from the others. Different names stay different, in a width of 8 or more.
func Distinct(names []string, width int) []string {
	short := make([]string, len(names))
	alike, isCut := map[string][]string{}, false
	for i, name := range names {
		short[i] = Shorten(name, width)
		isCut = isCut || short[i] != name
	}
	if !isCut {
		return short
	}
	for i, name := range names {
		alike[short[i]] = append(alike[short[i]], name)
	}
	apart := map[string]string{}
	for _, group := range alike {
		slices.Sort(group)
		group = slices.Compact(group)
		if len(group) == 1 {
			continue
		}
		for i, name := range setApart(group, width) {
			apart[group[i]] = name
		}
	}
	for i, name := range names {
		if other, ok := apart[name]; ok && short[i] != name {
			short[i] = other
		}
	}
	return numbered(short, names, width)
}

// setApart shortens sorted names that start alike, by leaving out what they share after their first few cells.
func setApart(names []string, width int) []string {
	first, last := names[0], names[len(names)-1]
	shared := 0
	for shared < len(first) && first[shared] == last[shared] {
		shared++
	}
	for shared > 0 && !utf8.RuneStart(last[shared]) {
		shared--
	}
	widest := 0
	for _, name := range names {
		widest = max(widest, Width(name[shared:]))
	}
	head := widths.Truncate(first, width/3, "") + "…"
	room := width - Width(head)
	context := lastCells(first[:shared], max(room-widest, room/4))
	rests := make([]string, len(names))
	for i, name := range names {
		rests[i] = context + name[shared:]
	}
	if room >= narrowest {
		rests = Distinct(rests, room)
	}
	for i, rest := range rests {
		rests[i] = Shorten(head+rest, width)
	}
	return rests
}

// lastCells is the end of s that fits in width cells.
func lastCells(s string, width int) string {
	start := len(s)
	for start > 0 {
		r, size := utf8.DecodeLastRuneInString(s[:start])
		width -= max(widths.RuneWidth(r), 1)
		if width < 0 {
			break
		}
		start -= size
	}
	return s[start:]
}

// numbered is the last resort for different names whose short forms are equal: the later ones end in #2, #3...
func numbered(short, names []string, width int) []string {
	taken, given, last := map[string]bool{}, map[string]string{}, map[string]int{}
	for i, name := range names {
		if short[i] == name {
			taken[name], given[name] = true, name
		}
	}
	for i, name := range names {
		if _, ok := given[name]; !ok {
			form := short[i]
			for taken[form] {
				last[short[i]]++
				number := "#" + strconv.Itoa(last[short[i]]+1)
				form = Shorten(short[i], width-len(number)) + number
			}
			taken[form], given[name] = true, form
		}
		short[i] = given[name]
	}
	return short
}

// BriefPaths gives the files' names or, if two of those are equal, the paths without the folder that all share.
func BriefPaths(paths []string) []string {
	brief, owners, clash := make([]string, len(paths)), map[string]string{}, false
	for i, path := range paths {
		brief[i] = filepath.Base(path)
		owner, isTaken := owners[brief[i]]
		clash = clash || isTaken && owner != path
		owners[brief[i]] = path
	}
	if clash {
		folder := sharedFolder(paths)
		for i, path := range paths {
			brief[i] = strings.TrimPrefix(path, folder)
		}
	}
	return brief
}

// WithoutSharedFolder shortens paths, wherever they stand, to what tells them apart.
// There must be at least one.
func WithoutSharedFolder(paths []string) *strings.Replacer {
	folder := sharedFolder(paths)
	var pairs []string
	for _, path := range paths {
		pairs = append(pairs, path, strings.TrimPrefix(path, folder))
	}
	return strings.NewReplacer(pairs...)
}

func sharedFolder(paths []string) string {
	folder, _ := filepath.Split(strings.TrimRight(paths[0], "/"))
	for folder != "" && slices.ContainsFunc(paths, func(path string) bool { return !strings.HasPrefix(path, folder) }) {
		folder, _ = filepath.Split(folder[:len(folder)-1])
	}
	return folder
}
