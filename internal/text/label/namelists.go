package label

import (
	"bytes"
	"encoding/json"
	"hash/maphash"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/assay/assay/notice"
)

// ParseNames binds class names to ids. Either each line is a name, whose id is
// its position from 0, or each is an id and a name, in either order, around a
// tab, comma, colon, semicolon or space. Blank lines at the end are ignored.
func ParseNames(lines []string) (Names, error) {
	for len(lines) > 0 && strings.TrimSpace(lines[len(lines)-1]) == "" {
		lines = lines[:len(lines)-1]
	}
	if names, ok := pairedNames(lines); ok {
		return checked(names)
	}
	return NamesByPlace(lines)
}

// NamesByPlace gives each name the id of its position, from 0. It takes over list.
func NamesByPlace(list []string) (Names, error) {
	for i, name := range list {
		list[i] = strings.TrimSpace(name)
		if list[i] == "" {
			return Names{}, blankName.Err(i + 1)
		}
	}
	return Names{ByPlace: list}, checkNames(list)
}

func checked(byID map[string]string) (Names, error) {
	names := NamesOf(byID)
	return names, checkNames(names.InOrder())
}

func checkNames(names []string) error {
	if len(names) == 0 {
		return noNames.Err()
	}
	// A million names may be given, and their hashes are cheaper to compare.
	seed, hashes := maphash.MakeSeed(), make([]uint64, 0, len(names))
	for _, name := range names {
		hashes = append(hashes, maphash.String(seed, name))
	}
	slices.Sort(hashes)
	if len(slices.Compact(hashes)) == len(names) {
		return nil
	}
	sorted := slices.Sorted(slices.Values(names))
	for i, name := range sorted[1:] {
		if name == sorted[i] {
			return nameTwice.Err(name)
		}
	}
	return nil
}

// ParseJSONNames reads a list of names, an object from ids to names or the
// reverse, or a model's config.json, which holds such an object.
func ParseJSONNames(content []byte) (Names, error) {
	var list []string
	if bytes.HasPrefix(bytes.TrimSpace(content), []byte("[")) && json.Unmarshal(content, &list) == nil {
		return ParseNames(list)
	}
	members, err := readMembers(content)
	if err != nil {
		return Names{}, namesBadJSON.Err()
	}
	for _, key := range []string{"id2label", "label2id"} {
		at := slices.IndexFunc(members, func(m member) bool { return m.key == key && (m.kind == '{' || m.kind == '[') })
		if at >= 0 {
			return ParseJSONNames([]byte(members[at].value))
		}
	}
	byID := !slices.ContainsFunc(members, func(m member) bool { _, isNumber := Number(m.key); return !isNumber })
	names := make(map[string]string, len(members))
	for _, m := range members {
		id, name := m.value, m.key
		if byID && m.kind == '"' {
			id, name = m.key, m.value
		}
		id, name = Canonical(id), strings.TrimSpace(name)
		if _, isNumber := Number(id); !isNumber || name == "" || names[id] != "" {
			return Names{}, namesBadJSON.Err()
		}
		names[id] = name
	}
	return checked(names)
}

// A member has the text of a string, and any other value as it is written.
type member struct {
	key, value string
	kind       jsontext.Kind
}

// readMembers reads an object in order. It may have a million members, and a map of them is slow.
func readMembers(content []byte) (members []member, err error) {
	decoder := jsontext.NewDecoder(bytes.NewBuffer(content), jsontext.AllowDuplicateNames(true))
	if start, err := decoder.ReadToken(); err != nil || start.Kind() != '{' {
		return nil, namesBadJSON.Err()
	}
	members = make([]member, 0, min(bytes.Count(content, []byte(":")), len(content)/8))
	for decoder.PeekKind() == '"' {
		var m member
		if m.key, err = readText(decoder); err != nil {
			return nil, err
		}
		m.kind = decoder.PeekKind()
		if m.value, err = readText(decoder); err != nil {
			return nil, err
		}
		members = append(members, m)
	}
	if _, err := decoder.ReadToken(); err != nil || len(bytes.TrimSpace(content[decoder.InputOffset():])) > 0 {
		return nil, namesBadJSON.Err()
	}
	return members, nil
}

func readText(decoder *jsontext.Decoder) (string, error) {
	if decoder.PeekKind() != '"' {
		value, err := decoder.ReadValue()
		return string(value), err
	}
	token, err := decoder.ReadToken()
	return token.String(), err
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

var (
	noNames   = notice.Define(notice.Failure, "names_none", "there are no class names", "没有类别名")
	blankName = notice.Define(notice.Failure, "names_blank",
		"name {number} is blank, so the ids of the later ones are in doubt", "第 {number} 个名称为空，其后各名称的编号因此无法确定")
	nameTwice    = notice.Define(notice.Failure, "names_twice", "the name {name:q} is given to two classes", "名称 {name:q} 同时用于两个类别")
	namesBadJSON = notice.Define(notice.Failure, "names_bad_json",
		"class names in JSON must be a list, an object of ids and names, or a config.json with id2label",
		"JSON 中的类别名必须是列表、由编号和名称组成的对象，或带有 id2label 的 config.json")
)
