package layout

import (
	"path/filepath"
	"slices"
	"strings"
)

// WithoutSharedFolder shortens paths, wherever they stand, to what tells them apart.
// There must be at least one.
func WithoutSharedFolder(paths []string) *strings.Replacer {
	folder, _ := filepath.Split(strings.TrimRight(paths[0], "/"))
	for folder != "" && slices.ContainsFunc(paths, func(path string) bool { return !strings.HasPrefix(path, folder) }) {
		folder, _ = filepath.Split(folder[:len(folder)-1])
	}
	var pairs []string
	for _, path := range paths {
		pairs = append(pairs, path, strings.TrimPrefix(path, folder))
	}
	return strings.NewReplacer(pairs...)
}
