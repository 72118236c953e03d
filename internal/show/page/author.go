package page

import (
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/assay/assay/internal/show/layout"
	"github.com/assay/assay/internal/show/phrase"
	"github.com/assay/assay/notice"
)

// An author puts results into words and numbers of one language.
type author struct {
	Options
	brief map[string]string // the names and paths that are shown shorter
}

func newAuthor(o Options) *author {
	o.Digits = max(o.Digits, 4)
	a := &author{o, map[string]string{}}
	a.distinguishPaths(o.Paths)
	return a
}

// t formats the page's own words.
func (a *author) t(format string, args ...string) string {
	return phrase.In(a.Language, format, args...)
}

// distinguish makes name keep what tells each of these names from the others.
func (a *author) distinguish(names []string) {
	for i, short := range layout.Distinct(names, longestName) {
		if short != names[i] {
			a.brief[names[i]] = short
		}
	}
}

// distinguishPaths also drops the folder that they share or, if some are still absolute, all that it can.
func (a *author) distinguishPaths(paths []string) {
	if len(paths) == 0 {
		return
	}
	withoutFolder, names := layout.WithoutSharedFolder(paths), make([]string, len(paths))
	for i, path := range paths {
		names[i] = withoutFolder.Replace(path)
	}
	if slices.ContainsFunc(names, filepath.IsAbs) {
		names = layout.BriefPaths(paths)
	}
	for i, short := range layout.Distinct(names, longestName) {
		a.brief[paths[i]] = short
	}
}

// name is how the page calls a class, a model or a file.
func (a *author) name(name string) string {
	if short, ok := a.brief[name]; ok {
		return short
	}
	return layout.Shorten(name, longestName)
}

// sentence words a notice with a full stop, and with a capital unless it starts with one of the user's names.
func (a *author) sentence(n notice.Notice) string {
	n = a.withBriefNames(n)
	worded := notice.Reader{Language: a.Language, Syntax: a.Syntax}.Word(n)
	if worded != "" && worded[0] < utf8.RuneSelf && !startsWithArgument(worded, n) {
		worded = strings.ToUpper(worded[:1]) + worded[1:]
	}
	last, _ := utf8.DecodeLastRuneInString(worded)
	if strings.ContainsRune("?？。", last) {
		return worded
	}
	return a.t("%s.", worded)
}

// withBriefNames returns a copy of n that calls things as the rest of the page does.
func (a *author) withBriefNames(n notice.Notice) notice.Notice {
	rename := func(text string) string {
		if short, ok := a.brief[text]; ok {
			return short
		}
		for _, path := range a.Paths { // such as "path:12" or "path (train)"
			rest, isPrefix := strings.CutPrefix(text, path)
			if isPrefix && strings.IndexAny(rest, ": /") == 0 {
				return a.brief[path] + rest
			}
		}
		return text
	}
	args := make(map[string]notice.Arg, len(n.Args))
	for key, arg := range n.Args {
		arg.Text, arg.List, arg.Notices = rename(arg.Text), slices.Clone(arg.List), slices.Clone(arg.Notices)
		if (key == "path" || key == "file") && filepath.IsAbs(arg.Text) {
			arg.Text = filepath.Base(arg.Text)
		}
		for i, item := range arg.List {
			arg.List[i] = rename(item)
		}
		for i, inner := range arg.Notices {
			arg.Notices[i] = a.withBriefNames(inner)
		}
		args[key] = arg
	}
	n.Args = args
	return n
}

func startsWithArgument(sentence string, n notice.Notice) bool {
	isFirstWord := func(text string) bool {
		rest, isPrefix := strings.CutPrefix(sentence, text)
		next, _ := utf8.DecodeRuneInString(rest)
		return text != "" && isPrefix && !unicode.IsLower(next)
	}
	for _, arg := range n.Args {
		isNested := slices.ContainsFunc(arg.Notices, func(inner notice.Notice) bool { return startsWithArgument(sentence, inner) })
		if isNested || isFirstWord(arg.Text) || slices.ContainsFunc(arg.List, isFirstWord) {
			return true
		}
	}
	return false
}

// sentences words the notices of one level, each once, up to a limit.
func (a *author) sentences(level notice.Level, notices []notice.Notice) (worded []string) {
	const most = 100
	seen := map[string]bool{}
	for _, n := range notice.AtLevel(level, notices) {
		sentence := a.sentence(n)
		if !seen[sentence] {
			seen[sentence], worded = true, append(worded, sentence)
		}
	}
	if len(worded) > most {
		worded = append(worded[:most], a.cut(most, len(worded)))
	}
	return worded
}

// paragraph joins those of the sentences that are not empty.
func (a *author) paragraph(sentences ...string) string {
	sentences = slices.DeleteFunc(sentences, func(s string) bool { return s == "" })
	if a.Language == notice.Chinese {
		return strings.Join(sentences, "")
	}
	return strings.Join(sentences, " ")
}

// lines joins those that are not empty.
func lines(all ...string) string {
	return strings.Join(slices.DeleteFunc(all, func(line string) bool { return line == "" }), "\n")
}
