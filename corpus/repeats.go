package corpus

import (
	"maps"
	"slices"
	"strings"

	"github.com/assay/assay/internal/text/deal"
	"github.com/assay/assay/internal/text/label"
	"github.com/assay/assay/notice"
)

// A Place says where a row is, and how it is labelled.
type Place struct {
	File   string   `json:"file"`
	Line   int      `json:"line"`
	Labels []string `json:"labels,omitempty"`
}

// A Repeat is a text that a corpus holds more than once, byte for byte.
type Repeat struct {
	Text     string  `json:"text"` // its first 80 characters
	Conflict bool    `json:"conflict"`
	Places   []Place `json:"places"`
}

// A Leakage tells what the corpus To has from the corpus From.
type Leakage struct {
	From      string   `json:"from"`
	To        string   `json:"to"`
	Texts     int      `json:"texts"`      // distinct texts in both
	Rows      int      `json:"rows"`       // rows of To whose text is in From
	Conflicts int      `json:"conflicts"`  // those of them that From has under other labels
	NewLabels []string `json:"new_labels"` // of To, that From lacks
	Leaks     []Leak   `json:"leaks"`      // one for each of Rows
}

// A Leak is a row whose text an earlier corpus has too. An empty text is none.
type Leak struct {
	Text     string `json:"text"` // its first 80 characters
	Conflict bool   `json:"conflict"`
	From     Place  `json:"from"` // the first copy there or, in a conflict, one with other labels
	To       Place  `json:"to"`
}

type hashedRows struct {
	rows   []Row
	prints []deal.Fingerprint
}

func hashRows(rows []Row) hashedRows {
	prints := make([]deal.Fingerprint, len(rows))
	for i, row := range rows {
		prints[i] = deal.FingerprintOf(row.Text)
	}
	return hashedRows{rows, prints}
}

// A textIndex finds the texts of a corpus that are empty, repeated, or in an earlier corpus.
type textIndex struct {
	texts   map[deal.Fingerprint]firstCopy
	origins []Place // a new one whenever the file changes, and for each set of labels within a file
	current map[string]int32
	repeats map[int32]*Repeat // by the number of the text
	dissent map[int32]Place   // the first copy whose labels differ from those of the first
	labels  map[string]bool
	empty   []Place
	earlier []*textIndex
	leakage []Leakage // from each of earlier
	leaked  int       // the rows that any of earlier has
	// disputed has the texts whose copies differ in their labels. All the corpora share it.
	disputed map[deal.Fingerprint]bool
}

// A firstCopy is a Place without pointers, for the collector need not scan those.
type firstCopy struct {
	line   int
	origin int32
	number int32 // of the text, in order of appearance
}

func newTextIndex(earlier []*textIndex) *textIndex {
	x := &textIndex{
		texts: map[deal.Fingerprint]firstCopy{}, current: map[string]int32{}, repeats: map[int32]*Repeat{},
		dissent: map[int32]Place{}, labels: map[string]bool{}, empty: []Place{}, earlier: earlier,
	}
	x.disputed = map[deal.Fingerprint]bool{}
	for _, from := range earlier {
		x.disputed = from.disputed
		x.leakage = append(x.leakage, Leakage{Leaks: []Leak{}})
	}
	return x
}

func (x *textIndex) add(batch hashedRows) error {
	for i, row := range batch.rows {
		place := Place{row.File, row.Line, row.Labels}
		for _, l := range row.Labels {
			x.labels[l] = true
		}
		empty := strings.TrimSpace(row.Text) == ""
		if empty {
			x.empty = append(x.empty, place)
		}
		first, repeated := x.texts[batch.prints[i]]
		if repeated {
			x.addRepeat(first, batch.prints[i], row.Text, place)
		} else {
			x.texts[batch.prints[i]] = firstCopy{row.Line, x.origin(place), int32(len(x.texts))}
		}
		if !empty {
			x.addLeaks(batch.prints[i], row.Text, place, repeated)
		}
	}
	return nil
}

func (x *textIndex) addLeaks(id deal.Fingerprint, text string, place Place, repeated bool) {
	found := false
	for k, from := range x.earlier {
		there, ok := from.texts[id]
		if !ok {
			continue
		}
		found = true
		other := from.copyUnlike(there, place.Labels)
		conflict := len(other.Labels) > 0 && len(place.Labels) > 0 && !slices.Equal(other.Labels, place.Labels)
		x.leakage[k].add(Leak{opening(text), conflict, other, place}, repeated)
		if conflict {
			x.disputed[id] = true
		}
	}
	if found {
		x.leaked++
	}
}

func (x *textIndex) origin(p Place) int32 {
	key := setKey(p.Labels)
	origin, ok := x.current[key]
	if !ok || x.origins[origin].File != p.File {
		origin = int32(len(x.origins))
		x.origins, x.current[key] = append(x.origins, p), origin
	}
	return origin
}

func (x *textIndex) place(c firstCopy) Place {
	p := x.origins[c.origin]
	p.Line = c.line
	return p
}

func (x *textIndex) addRepeat(first firstCopy, id deal.Fingerprint, text string, place Place) {
	r := x.repeats[first.number]
	if r == nil {
		r = &Repeat{Text: opening(text), Places: []Place{x.place(first)}}
		x.repeats[first.number] = r
	}
	r.Places = append(r.Places, place)
	if !r.Conflict && !slices.Equal(place.Labels, r.Places[0].Labels) {
		r.Conflict, x.dissent[first.number], x.disputed[id] = true, place, true
	}
}

// copyUnlike returns a copy of a text whose labels are not these, or else the first.
func (x *textIndex) copyUnlike(first firstCopy, labels []string) Place {
	place := x.place(first)
	other, disputed := x.dissent[first.number]
	if disputed && slices.Equal(place.Labels, labels) {
		return other
	}
	return place
}

func (l *Leakage) add(leak Leak, repeated bool) {
	l.Leaks = append(l.Leaks, leak)
	l.Rows++
	if !repeated {
		l.Texts++
	}
	if leak.Conflict {
		l.Conflicts++
	}
}

func (l *Leakage) warnings() (warnings []notice.Notice) {
	if l.Rows > 0 {
		warnings = append(warnings, leaked.With(l.To, l.Rows, l.From, l.Conflicts))
	}
	if len(l.NewLabels) > 0 {
		warnings = append(warnings, newLabels.With(l.To, l.From, l.NewLabels))
	}
	return warnings
}

// leakageFrom completes the comparison with one of the earlier corpora.
func (x *textIndex) leakageFrom(earlier int, from, to string) Leakage {
	l, known := x.leakage[earlier], x.earlier[earlier].labels
	l.From, l.To, l.NewLabels = from, to, []string{}
	for class := range x.labels {
		if len(known) > 0 && !known[class] {
			l.NewLabels = append(l.NewLabels, class)
		}
	}
	label.Sort(l.NewLabels)
	return l
}

func (x *textIndex) describe(p *Profile) {
	p.Empty, p.Repeats, p.Conflicts = x.empty, []Repeat{}, len(x.dissent)
	for _, number := range slices.Sorted(maps.Keys(x.repeats)) {
		r := x.repeats[number]
		p.Repeats = append(p.Repeats, *r)
		p.Duplicates += len(r.Places) - 1
	}
}

// opening copies the start of a text.
func opening(text string) string {
	left := 80
	for at := range text {
		if left == 0 {
			return text[:at] + "…"
		}
		left--
	}
	return strings.Clone(text)
}
