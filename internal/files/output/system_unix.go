//go:build unix && !aix && !solaris

package output

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
	"time"
)

// identity is the same for every name of a file, and seldom the same for two files.
func identity(info fs.FileInfo) uint64 {
	if stat, ok := info.Sys().(*syscall.Stat_t); ok {
		return stat.Ino
	}
	return 0
}

// holdFolder keeps other runs from committing to dir until release is called.
// Where the file system has no locks, it does nothing.
func holdFolder(dir string) (release func(), held bool) {
	const patience, step = 5 * time.Second, 5 * time.Millisecond
	f, err := os.Open(dir)
	if err != nil {
		return func() {}, true
	}
	lock := func() error { return syscall.Flock(int(f.Fd()), syscall.LOCK_EX|syscall.LOCK_NB) }
	for waited := time.Duration(0); errors.Is(lock(), syscall.EWOULDBLOCK); waited += step {
		if waited > patience {
			f.Close()
			return nil, false
		}
		time.Sleep(step)
	}
	return func() { f.Close() }, true
}
