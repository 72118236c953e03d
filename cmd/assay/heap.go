package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// paceCollector lets a small heap grow to about 24 MiB between collections, and
// leaves a larger one at Go's own pace. Otherwise a command that streams would
// collect at every few blocks, and a short one would collect for nothing.
func paceCollector() {
	const floor, usual, most = 24 << 20, 100, 500
	if os.Getenv("GOGC") != "" {
		return
	}
	var pace func(percent int)
	pace = func(percent int) {
		debug.SetGCPercent(percent)
		runtime.AddCleanup(new([64]byte), func(struct{}) { // runs after the next collection
			live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
			metrics.Read(live)
			pace(min(max(int(100*floor/(live[0].Value.Uint64()+1))-100, usual), most))
		}, struct{}{})
	}
	pace(most)
}
