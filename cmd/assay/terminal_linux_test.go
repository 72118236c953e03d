package main

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/assay/assay/internal/show/layout"
)

// inTerminal starts assay with a new pseudo-terminal as its stdout and stderr.
// The screen ends when the program does.
func inTerminal(t *testing.T, columns uint16, args ...string) (stdin io.WriteCloser, screen *os.File) {
	t.Helper()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	fd, err := unix.Open("/dev/ptmx", unix.O_RDWR|unix.O_NOCTTY|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
	check(err)
	screen = os.NewFile(uintptr(fd), "screen")
	check(unix.IoctlSetPointerInt(fd, unix.TIOCSPTLCK, 0))
	check(unix.IoctlSetWinsize(fd, unix.TIOCSWINSZ, &unix.Winsize{Row: 40, Col: columns}))
	number, err := unix.IoctlGetUint32(fd, unix.TIOCGPTN)
	check(err)
	terminal, err := os.OpenFile(fmt.Sprintf("/dev/pts/%d", number), os.O_RDWR|unix.O_NOCTTY, 0)
	check(err)
	defer terminal.Close()

	cmd := exec.Command("assay", args...)
	cmd.Stdout, cmd.Stderr, cmd.Env = terminal, terminal, append(os.Environ(), "TERM=xterm", "NO_COLOR=1", "GORACE=atexit_sleep_ms=0")
	stdin, err = cmd.StdinPipe()
	check(err)
	check(cmd.Start())
	check(screen.SetReadDeadline(time.Now().Add(time.Minute)))
	t.Cleanup(func() {
		stdin.Close()
		check(cmd.Wait())
		screen.Close()
	})
	return stdin, screen
}

var colourCode = regexp.MustCompile("\x1b\\[[0-9;]*m")

func TestTablesFitTheTerminal(t *testing.T) {
	const columns = 60
	rows := "truth,pred,text\n体育,体育,a\n房产与家居,体育," + strings.Repeat("很长的文本", 30) + "\nnews,房产与家居,b\n"
	_, screen := inTerminal(t, columns, "eval", writeFile(t, "p.csv", rows))
	shown, _ := io.ReadAll(screen) // Linux ends it with an error
	var supportEnds []int
	for line := range strings.SplitSeq(string(shown), "\r\n") {
		isTable := strings.Contains(line, "  ")
		if isTable && layout.Width(line) > columns {
			t.Errorf("too wide: %q", line)
		}
		if strings.HasSuffix(line, "support") || strings.HasSuffix(line, "         1") && strings.Contains(line, ".") {
			supportEnds = append(supportEnds, layout.Width(line))
		}
	}
	if len(supportEnds) != 4 || supportEnds[1] != supportEnds[0] || supportEnds[2] != supportEnds[0] || supportEnds[3] != supportEnds[0] || colourCode.Match(shown) {
		t.Errorf("the header and the classes end at %v in:\n%s", supportEnds, shown)
	}
}

func TestLongWorkShowsABar(t *testing.T) {
	stdin, screen := inTerminal(t, 80, "eval")
	if _, err := io.WriteString(stdin, "truth,pred\n"+strings.Repeat("a,a\nb,a\n", 1<<19)); err != nil {
		t.Fatal(err)
	}
	// The input stays open until a bar has been drawn over itself.
	var shown []byte
	for buffer := make([]byte, 1<<10); !strings.Contains(string(shown), "\x1b["); {
		n, err := screen.Read(buffer)
		if shown = append(shown, buffer[:n]...); err != nil {
			t.Fatalf("no bar: %v, after %q", err, shown)
		}
	}
	stdin.Close()
	rest, _ := io.ReadAll(screen)
	_, report, found := strings.Cut(string(rest), "precision    recall")
	if !found || strings.Contains(report, "\x1b") || colourCode.Match(append(shown, rest...)) {
		t.Errorf("the screen has %q, then %q", shown, rest)
	}
}
