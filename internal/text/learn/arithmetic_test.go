package learn

import (
	"math"
	"os/exec"
	"regexp"
	"testing"

	"github.com/assay/assay/internal/testenv"
)

func TestExpAndLogAgreeWithPackageMath(t *testing.T) {
	for x := 1e-9; x < 700; x *= 1.01 {
		if got, want := exp(-x), math.Exp(-x); math.Abs(got/want-1) > 1e-12 {
			t.Fatalf("exp(%v) = %v, want %v", -x, got, want)
		}
		if got, want := log(x), math.Log(x); math.Abs(got-want) > 1e-12 {
			t.Fatalf("log(%v) = %v, want %v", x, got, want)
		}
	}
}

// The compiler fuses wherever it may on arm64, so its listing shows a missing conversion.
func TestNoFusedMultiplyAdd(t *testing.T) {
	if testing.Short() {
		t.Skip("compiles for another CPU")
	}
	build := exec.Command(testenv.Program(t, "go"), "build", "-gcflags=-S", ".")
	build.Env = append(build.Environ(), "GOOS=linux", "GOARCH=arm64", "CGO_ENABLED=0")
	listing, err := build.CombinedOutput()
	if err != nil || !regexp.MustCompile(`\tFMUL[SD]\t`).Match(listing) {
		t.Fatalf("no listing (%v): %.500s", err, listing)
	}
	for _, fused := range regexp.MustCompile(`\w+\.go:\d+\)\tFN?M(ADD|SUB)[SD]`).FindAll(listing, -1) {
		t.Errorf("(%s", fused)
	}
}
