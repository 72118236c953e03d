// Package phrase has the words of pages and figures in each language.
//
// A phrase is an English format string whose verbs are all %s. The files in zh/,
// one for each page, map phrases to Chinese. Any page may use the phrases of any file.
package phrase

import (
	"cmp"
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"sync"

	"github.com/assay/assay/notice"
)

//go:embed zh/*.json
var files embed.FS

var chinese = sync.OnceValue(func() (catalog map[string]string) {
	paths, _ := fs.Glob(files, "zh/*.json") // a test reads each file
	for _, path := range paths {
		content, _ := files.ReadFile(path)
		_ = json.Unmarshal(content, &catalog)
	}
	return catalog
})

// In formats a phrase in a language.
func In(language notice.Language, format string, args ...string) string {
	if language == notice.Chinese {
		format = cmp.Or(chinese()[format], format)
	}
	values := make([]any, len(args))
	for i, arg := range args {
		values[i] = arg
	}
	return fmt.Sprintf(format, values...)
}
