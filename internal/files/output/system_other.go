//go:build !unix || aix || solaris

package output

import "io/fs"

func identity(fs.FileInfo) uint64 { return 0 }

func holdFolder(string) (release func(), held bool) { return func() {}, true }
