package label

import (
	"slices"
	"strings"

	"github.com/assay/assay/notice"
)

var lookAlike = notice.Define(notice.Warning, "labels_look_alike",
	"these labels look alike, and are separate classes: {labels}", "这些标签看起来相同，但被当作不同的类别：{labels}")

// LookAlikes warns of each group of [Twins], up to twenty.
func LookAlikes(labels []string) (warnings []notice.Notice) {
	const most = 20
	groups := Twins(labels)
	for _, twins := range groups[:min(len(groups), most)] {
		warnings = append(warnings, lookAlike.With(twins))
	}
	return warnings
}

// joiners are what tools put between the labels of a row, the least ambiguous first.
var joiners = []string{",", ";", "|", "，", "；", "、", "#", "+", "&", "/", " "}

// Joiner finds what joins several labels in one, as # does in delivery#service,
// and returns the labels that are joined. The sign of it is that their parts
// occur alone too. It returns "" if there is none.
func Joiner(labels []string) (joiner string, joined []string) {
	alone := make(map[string]bool, len(labels))
	for _, l := range labels {
		alone[l] = true
	}
	isAlone := func(part string) bool { return alone[strings.TrimSpace(part)] }
	for _, joiner := range joiners {
		for _, l := range labels {
			if !strings.Contains(l, joiner) {
				continue
			}
			parts := strings.Split(l, joiner)
			all := !slices.ContainsFunc(parts, func(part string) bool { return !isAlone(part) })
			// Names such as "very good", "Sci/Tech" and "C#" have these characters too.
			some := !strings.Contains("+&/ ", joiner) && !slices.Contains(parts, "") && slices.ContainsFunc(parts, isAlone)
			if all || some {
				joined = append(joined, l)
			}
		}
		if len(joined) > 0 {
			return joiner, joined
		}
	}
	return "", nil
}
