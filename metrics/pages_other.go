//go:build !linux

package metrics

func preferHugePages[E item]([]E) {}
