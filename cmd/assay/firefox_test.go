package main

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/assay/assay/internal/testenv"
)

// A firefox is a headless one, driven by its Marionette protocol: JSON arrays, each after its length and a colon.
type firefox struct {
	t *testing.T
	*bufio.ReadWriter
}

// firefoxPreferences let the system choose a port, and keep the browser off the network.
const firefoxPreferences = `user_pref("marionette.port", 0);
user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
`

func newFirefox(t *testing.T) firefox {
	if testing.Short() {
		t.Skip("a browser takes seconds to start")
	}
	program, profile := testenv.Program(t, "firefox-esr", "firefox"), filepath.Dir(writeFile(t, "user.js", firefoxPreferences))
	ctx, stop := context.WithTimeout(context.Background(), 3*time.Minute)
	cmd := exec.CommandContext(ctx, program, "--headless", "--marionette", "--no-remote", "--profile", profile)
	cmd.Env = append(os.Environ(), "HOME="+profile)
	t.Cleanup(func() {
		stop()
		_ = cmd.Wait() // it has quit, or was killed
	})
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	var port []byte
	for len(port) == 0 && ctx.Err() == nil {
		time.Sleep(100 * time.Millisecond)
		port, _ = os.ReadFile(filepath.Join(profile, "MarionetteActivePort"))
	}
	if len(port) == 0 {
		t.Fatal("Firefox did not start")
	}
	connection, err := new(net.Dialer).DialContext(ctx, "tcp", "127.0.0.1:"+strings.TrimSpace(string(port)))
	if err != nil {
		t.Fatal(err)
	}
	f := firefox{t, bufio.NewReadWriter(bufio.NewReader(connection), bufio.NewWriter(connection))}
	f.receive() // its greeting
	f.call("WebDriver:NewSession", nil)
	t.Cleanup(func() { // a killed browser leaves processes that still write to the profile
		defer connection.Close()
		f.call("Marionette:Quit", nil)
		_ = cmd.Wait()
	})
	return f
}

func (f firefox) receive() []byte {
	f.t.Helper()
	var length int
	_, err := fmt.Fscanf(f, "%d:", &length)
	message := make([]byte, length)
	if err == nil {
		_, err = io.ReadFull(f, message)
	}
	if err != nil {
		f.t.Fatal(err)
	}
	return message
}

func (f firefox) call(command string, parameters map[string]any) string {
	f.t.Helper()
	if parameters == nil {
		parameters = map[string]any{}
	}
	request, _ := json.Marshal([]any{0, 1, command, parameters})
	fmt.Fprintf(f, "%d:%s", len(request), request)
	if err := f.Flush(); err != nil {
		f.t.Fatal(err)
	}
	var failure, result map[string]any
	if err := json.Unmarshal(f.receive(), &[]any{new(int), new(int), &failure, &result}); err != nil || failure != nil {
		f.t.Fatalf("%s: %v %v", command, err, failure)
	}
	return fmt.Sprint(result["value"])
}

func (f firefox) eval(expression string) string {
	f.t.Helper()
	return f.call("WebDriver:ExecuteScript", map[string]any{"script": "return (\n" + expression + "\n)", "args": []string{}})
}

func TestPageInFirefox(t *testing.T) {
	f, file := newFirefox(t), example(t, "model-a.csv")
	f.call("WebDriver:SetWindowRect", map[string]any{"width": 500, "height": 800}) // about its narrowest
	f.call("WebDriver:Navigate", map[string]any{"url": "file://" + writePage(t, "eval", file, "--by", "length")})
	if faults := f.eval(findUnreadable); faults != "" {
		t.Error(faults)
	}
	if got := f.eval(`getComputedStyle(document.querySelector("#slices table")).display`); got != "grid" {
		t.Errorf("a wide table is laid out as %q, and not stacked", got)
	}
	f.eval(`document.querySelector("[data-go]").click()`)
	flags := f.eval(`document.querySelector("#flags").innerText`)
	got, want := f.eval(`document.querySelector("[data-stop=f1]").innerText`), atThreshold(t, "pos", flags, file)["f1"]
	if got != want || flags == "--threshold 0.5" {
		t.Errorf("the best F1 is %s at %s, where eval has %s", got, flags, want)
	}
}
