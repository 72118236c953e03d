package table

import (
	"archive/zip"
	"context"
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/assay/assay/internal/files/arrow"
	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/files/npy"
)

// open goes by the first bytes of f, and by its name only where they say nothing.
func (t *Table) open(ctx context.Context, f *input.File) error {
	switch {
	case f.Table != nil:
		return t.openMemory(f.Table)
	case f.IsFolder:
		return t.openFolder(ctx)
	case f.HasPrefix("PK\x03\x04"):
		return t.openZip(ctx, f)
	}
	return t.openUnpacked(f)
}

func (t *Table) openUnpacked(f *input.File) error {
	switch extension := f.Extension(); {
	case f.HasPrefix("PAR1\x15"):
		return t.openParquet(f)
	case f.HasPrefix(npy.Magic):
		return t.openArray(f)
	case f.HasPrefix(arrow.FileMagic + "\x00"), f.HasPrefix(arrow.StreamMagic):
		return t.openArrow(f)
	case f.HasPrefix("\xd0\xcf\x11\xe0"):
		return oldWorkbook.Err()
	case foreignFormat(f) != "":
		return foreign.Err(foreignFormat(f))
	case f.HasPrefix("version https://git-lfs"):
		return lfsPointer.Err()
	case f.IsTar(), f.HasPrefix("PK\x03\x04"):
		return packed.Err()
	case extension == ".parquet":
		return t.openParquet(f)
	case extension == ".npy":
		return t.openArray(f)
	case extension == ".npz":
		return t.openArchive(f)
	}
	return t.openText(f)
}

// The formats that people bring and that are not read, by their first bytes and by their endings.
var (
	foreignMagics = [][2]string{
		{"\x80\x02", "pickle"}, {"\x80\x03", "pickle"}, {"\x80\x04", "pickle"}, {"\x80\x05", "pickle"},
		{"\x89HDF", "HDF5"}, {"Obj\x01", "Avro"}, {"FEA1\x00", "Feather 1"}, {"SQLite format 3\x00", "SQLite"},
		{"X\n\x00\x00\x00", "RDS"}, {"RDX2\nX", "RData"}, {"RDX3\nX", "RData"}, {"$FL2@(#)", "SPSS"}, {"<stata_dta>", "Stata"},
		{"MATLAB 5.0 MAT", "MATLAB"}, {"%PDF-1.", "PDF"}, {"\x89PNG", "PNG"}, {"\xff\xd8\xff", "JPEG"},
		{"7z\xbc\xaf", "7-Zip"}, {"Rar!\x1a", "RAR"}, {"\x04\x22\x4d\x18", "LZ4"}, {"\xff\x06\x00\x00sNaPpY", "Snappy"},
		{"<?xml ", "XML"}, {"<!DOCTYPE html", "HTML"}, {"<!doctype html", "HTML"}, {"@relation ", "ARFF"}, {"@RELATION ", "ARFF"},
	}
	foreignEndings = map[string]string{
		".orc": "ORC", ".safetensors": "safetensors", ".tfrecord": "TFRecord", ".tfrecords": "TFRecord", ".joblib": "joblib",
		".pkl": "pickle", ".pickle": "pickle", ".arff": "ARFF", ".sas7bdat": "SAS", ".dta": "Stata", ".duckdb": "DuckDB",
		".snappy": "Snappy", ".deflate": "deflate", ".lz4": "LZ4", ".lzma": "LZMA", ".br": "Brotli",
	}
	foreignMembers = map[string]string{
		"data.pkl": "PyTorch", "content.xml": "OpenDocument", "workbook.bin": "Excel binary (xlsb)",
		"document.xml": "Word", "presentation.xml": "PowerPoint", "Document.iwa": "Numbers",
	}
)

func foreignFormat(f *input.File) string {
	for _, format := range foreignMagics {
		if f.HasPrefix(format[0]) {
			return format[1]
		}
	}
	return foreignEndings[f.Extension()]
}

// A ZipKind says what a zip file holds.
type ZipKind int

// The kinds of zip file.
const (
	ZipOfFiles ZipKind = iota
	ZipOfSheets
	ZipOfArrays
)

// ReadZip reads the directory of a zip file, of which nothing has been read yet.
func ReadZip(f *input.File) (*zip.Reader, ZipKind, error) {
	whole, err := f.Whole()
	if err != nil {
		return nil, 0, err
	}
	archive, err := zip.NewReader(whole, whole.Size())
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // nothing is unpacked
		return nil, 0, input.At(f.Name, 0, cutZip.Err(err))
	}
	arrays := 0
	for _, member := range archive.File {
		if member.Name == "xl/workbook.xml" || f.Extension() == ".xlsx" {
			return archive, ZipOfSheets, nil
		}
		if format := foreignMembers[path.Base(member.Name)]; format != "" && strings.Count(member.Name, "/") < 2 && f.Extension() != ".zip" {
			return nil, 0, input.At(f.Name, 0, foreign.Err(format))
		}
		if strings.HasSuffix(member.Name, ".npy") {
			arrays++
		}
	}
	if arrays > 0 && (arrays == len(archive.File) || f.Extension() == ".npz") {
		return archive, ZipOfArrays, nil
	}
	return archive, ZipOfFiles, nil
}

func (t *Table) openZip(ctx context.Context, f *input.File) error {
	archive, kind, err := ReadZip(f)
	switch {
	case err != nil:
		return err
	case kind == ZipOfSheets:
		return t.openWorkbook(ctx, f, archive)
	case kind == ZipOfArrays:
		return t.openArchive(f)
	}
	members := slices.DeleteFunc(slices.Clone(archive.File), func(m *zip.File) bool {
		return m.Mode().IsDir() || strings.HasPrefix(path.Base(m.Name), ".") || strings.HasPrefix(m.Name, "__MACOSX/")
	})
	if len(members) != 1 {
		names := make([]string, len(members))
		for i, m := range members {
			names[i] = m.Name
		}
		return severalMembers.Err(len(names), names)
	}
	const encrypted = 1
	if members[0].Flags&encrypted != 0 {
		return ErrPassword
	}
	content, err := members[0].Open()
	if err == nil {
		err = f.Enter(members[0].Name, content)
	}
	if err != nil {
		return err
	}
	return t.openUnpacked(f)
}

// ErrPassword reports an encrypted archive.
var ErrPassword = password.Err()
