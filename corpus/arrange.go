package corpus

import (
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/notice"
)

// arrange finds the texts among t's files, and the split and class of each.
// The layout is [wrappers/][split/]class/text.
func (t *tree) arrange(e input.Encoding) ([]file, error) {
	if err := t.decodePaths(e); err != nil {
		return nil, err
	}
	// Of two members with one path the later counts, as when an archive is unpacked.
	slices.Reverse(t.files)
	slices.SortStableFunc(t.files, func(a, b file) int { return strings.Compare(a.path, b.path) })
	t.files = slices.CompactFunc(t.files, func(a, b file) bool { return a.path == b.path })

	files, root := t.unwrap(t.files, 0)
	groups, loose := folders(files, root)
	if !slices.ContainsFunc(groups, func(g folder) bool { return isSplit(g, root) }) {
		if len(groups) > 1 && !slices.ContainsFunc(groups, func(g folder) bool { return splitNamed(g.name) == "" }) {
			return nil, t.noClasses(files)
		}
		return t.onlyTexts(t.classify(files, root, "")), nil
	}
	t.pass(loose)
	var texts []file
	for _, g := range groups {
		if split := splitNamed(g.name); split != "" {
			texts = append(texts, t.classify(g.files, root+len(g.name)+1, split)...)
		} else {
			t.passed = append(t.passed, g.files[0].path[:root]+g.name+"/")
		}
	}
	return t.onlyTexts(texts), nil
}

// unwrap goes down through folders that hold nothing but the corpus, such as
// the one that an archive unpacks to.
func (t *tree) unwrap(files []file, root int) ([]file, int) {
	groups, loose := folders(files, root)
	if len(groups) != 1 {
		return files, root
	}
	only := groups[0]
	inside := root + len(only.name) + 1
	inner, _ := folders(only.files, inside)
	holdsSplits := slices.ContainsFunc(inner, func(g folder) bool { return isSplit(g, inside) })
	isClass := len(inner) == 0 && (root > 0 || t.format == "folder")
	if isClass || isSplit(only, root) && !holdsSplits {
		return files, root
	}
	t.pass(loose)
	return t.unwrap(only.files, inside)
}

// decodePaths reads the names in a folder or a tar archive that cannot be UTF-8.
func (t *tree) decodePaths(e input.Encoding) error {
	for i, f := range t.files {
		if utf8.ValidString(f.path) {
			continue
		}
		decoded, err := e.DecodeName(f.path)
		if err != nil {
			return input.At(t.name, 0, badName.Err(f.path, err))
		}
		t.files[i].path = decoded
	}
	return nil
}

type folder struct {
	name  string
	files []file
}

// folders groups sorted files by the folder that follows the first root bytes
// of their paths. Loose files have none.
func folders(files []file, root int) (groups []folder, loose []file) {
	for i, f := range files {
		name, _, inFolder := strings.Cut(f.path[root:], "/")
		if last := len(groups) - 1; !inFolder {
			loose = append(loose, f)
		} else if last >= 0 && groups[last].name == name {
			groups[last].files = files[i-len(groups[last].files) : i+1]
		} else {
			groups = append(groups, folder{name, files[i : i+1]})
		}
	}
	return groups, loose
}

func (g folder) hasFolders(root int) bool {
	return slices.ContainsFunc(g.files, func(f file) bool { return strings.Contains(f.path[root+len(g.name)+1:], "/") })
}

// isSplit tells a folder of class folders from a class that is called "test".
func isSplit(g folder, root int) bool { return splitNamed(g.name) != "" && g.hasFolders(root) }

// splitNamed is the split that a folder's name stands for, or "".
func splitNamed(name string) string {
	switch strings.ToLower(name[strings.LastIndexAny(name, "-_. ")+1:]) {
	case "train", "training":
		return Train
	case "val", "valid", "validation", "dev":
		return Validation
	case "test", "testing":
		return Test
	}
	return ""
}

// classify gives files the class of their folder below root. Without any such
// folder they are texts without labels.
func (t *tree) classify(files []file, root int, split string) []file {
	groups, loose := folders(files, root)
	if len(groups) == 1 && groups[0].hasFolders(root) { // such as train/train/
		t.pass(loose)
		return t.classify(groups[0].files, root+len(groups[0].name)+1, split)
	}
	if len(groups) == 0 {
		groups, loose = []folder{{"", loose}}, nil
	}
	t.pass(loose)
	texts := make([]file, 0, len(files))
	for _, g := range groups {
		for _, f := range g.files {
			f.split, f.class, f.below = split, g.name, root
			texts = append(texts, f)
		}
	}
	return texts
}

// onlyTexts passes over tables, archives and pictures and, where most files
// end in .txt, every file that does not.
func (t *tree) onlyTexts(files []file) []file {
	txt := 0
	for _, f := range files {
		if extension(f.path) == ".txt" {
			txt++
		}
	}
	mostlyTxt := 2*txt >= len(files)
	return slices.DeleteFunc(files, func(f file) bool {
		ext := extension(f.path)
		stray := mostlyTxt && ext != ".txt" || slices.Contains(notTexts, ext)
		if stray {
			t.passed = append(t.passed, f.path)
		}
		return stray
	})
}

var notTexts = strings.Fields(".csv .tsv .jsonl .parquet .arrow .feather .xlsx .npy .npz " +
	".gz .zst .bz2 .xz .zip .tar .pdf .doc .docx .png .jpg .jpeg")

func extension(name string) string { return strings.ToLower(path.Ext(name)) }

func (t *tree) pass(files []file) {
	for _, f := range files {
		t.passed = append(t.passed, f.path)
	}
}

func (t *tree) passedNotices() []notice.Notice {
	if len(t.passed) == 0 {
		return nil
	}
	slices.Sort(t.passed)
	return []notice.Notice{passedOver.With(slices.Compact(t.passed)).About(t.name)}
}

func (t *tree) noClasses(files []file) error {
	if len(files) == 0 {
		return input.At(t.name, 0, noTexts.Err())
	}
	paths := make([]string, len(files))
	for i, f := range files {
		paths[i] = f.path
	}
	return input.At(t.name, 0, noClassFolders.Err(paths))
}
