//go:build !amd64 || purego

package learn

func eightLanes() kernels[[8]float32] { return eightLanesInGo }

func prefetch[T any]([]T) {}
