//go:build unix

// Stopwatch runs a command, and writes its seconds and peak memory in bytes to a file:
//
//	stopwatch FILE COMMAND...
//
// A process inherits the peak of the one that starts it, which must therefore be as small as this.
package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"runtime"
	"syscall"
	"time"
)

func main() {
	if log.SetFlags(0); len(os.Args) < 3 {
		log.Fatal("usage: stopwatch FILE COMMAND...")
	}
	cmd := exec.Command(os.Args[2], os.Args[3:]...)
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	start := time.Now()
	if err := cmd.Run(); err != nil {
		log.Fatal(err)
	}
	seconds := time.Since(start).Seconds()
	peak := cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss
	if runtime.GOOS != "darwin" {
		peak *= 1024
	}
	if err := os.WriteFile(os.Args[1], fmt.Appendln(nil, seconds, peak), 0o644); err != nil {
		log.Fatal(err)
	}
}
