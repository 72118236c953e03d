// Assay prepares text corpora, trains a baseline and scores classifiers.
// Run "assay help" for its commands.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/assay/assay/internal/front/cli"
)

// cleanUpTime is how long an interrupted job has to remove its staged files. It
// cannot be waited for, since it may be blocked on a pipe.
const cleanUpTime = 500 * time.Millisecond

func main() {
	paceCollector()
	// With SIGPIPE caught, a closed pipe is an error that cleans up like any other.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)

	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan int, 1)
	go func() { ended <- cli.Main(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr) }()
	select {
	case code := <-ended:
		os.Exit(code)
	case received := <-signals:
		cancel()
		select {
		case <-ended:
		case <-time.After(cleanUpTime):
		}
		number, _ := received.(syscall.Signal)
		os.Exit(128 + int(number))
	}
}
