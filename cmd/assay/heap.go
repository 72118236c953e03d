package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// paceCollector lets a small heap grow to about 24 MiB between collections, or a
// command that streams would collect at every few blocks. It lets a large one grow
// by only a quarter: that is mostly numbers, which the collector need not scan.
func paceCollector() {
	const floor, room, least, most = 24 << 20, 32 << 20, 25, 500
	if os.Getenv("GOGC") != "" {
		return
	}
	var pace func(percent int)
	pace = func(percent int) {
		debug.SetGCPercent(percent)
		runtime.AddCleanup(new([64]byte), func(struct{}) { // runs after the next collection
			live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
			metrics.Read(live)
			size := int64(live[0].Value.Uint64()) + 1
			growth := max(floor-size, min(size, room))
			pace(int(min(max(100*growth/size, least), most)))
		}, struct{}{})
	}
	pace(most)
}
