package figure

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/image/font/sfnt"

	"github.com/assay/assay/internal/files/input"
)

// A Font is a typeface from a file.
type Font struct{ face *sfnt.Font }

// ReadFont reads a TrueType or OpenType file. Of a collection it takes the font
// for simplified Chinese, or else the first.
func ReadFont(path string) (*Font, error) {
	const largest = 256 << 20
	if info, err := os.Stat(path); err == nil && (!info.Mode().IsRegular() || info.Size() > largest) {
		return nil, largeFont.Err(path, largest>>20)
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, input.At(path, 0, err)
	}
	collection, err := sfnt.ParseCollection(content)
	var chosen *sfnt.Font
	for i := 0; err == nil && i < collection.NumFonts(); i++ {
		var face *sfnt.Font
		if face, err = collection.Font(i); err != nil {
			break
		}
		family, _ := face.Name(nil, sfnt.NameIDFamily)
		if strings.HasSuffix(family, " SC") {
			return &Font{face}, nil
		}
		chosen = cmp.Or(chosen, face)
	}
	if chosen == nil {
		return nil, notAFont.Err(path, err)
	}
	return &Font{chosen}, nil
}

// installedCJK finds Noto Sans CJK where the system keeps fonts, or returns nil.
func installedCJK() *Font {
	home, _ := os.UserHomeDir()
	folders := []string{
		filepath.Join(home, ".fonts"), filepath.Join(home, ".local", "share", "fonts"),
		filepath.Join(home, "Library", "Fonts"), "/Library/Fonts",
		filepath.Join(home, "AppData", "Local", "Microsoft", "Windows", "Fonts"),
		filepath.Join(cmp.Or(os.Getenv("WINDIR"), `C:\Windows`), "Fonts"),
	}
	for _, data := range filepath.SplitList(cmp.Or(os.Getenv("XDG_DATA_DIRS"), "/usr/local/share:/usr/share")) {
		folders = append(folders, filepath.Join(data, "fonts"))
	}
	names := []string{"NotoSansCJK-Regular", "NotoSansCJK", "NotoSansCJKsc-Regular", "NotoSansSC-Regular"}
	var found *Font
	for i := 0; i < len(folders) && found == nil; i++ {
		_ = filepath.WalkDir(folders[i], func(path string, _ fs.DirEntry, _ error) error { // most of the folders do not exist
			if slices.Contains(names, strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))) {
				found, _ = ReadFont(path)
			}
			if found != nil {
				return fs.SkipAll
			}
			return nil
		})
	}
	return found
}
