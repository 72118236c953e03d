package main

import (
	"context"
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/assay/assay/internal/testenv"
)

// A browser is a tab of headless Chromium. The test fails if a page logs
// anything, throws, or asks for more than its own file.
type browser struct {
	t   *testing.T
	ctx context.Context
}

func newBrowser(t *testing.T) browser {
	if testing.Short() {
		t.Skip("a browser takes seconds to start")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(testenv.Program(t, "chromium", "chromium-browser", "google-chrome")),
		chromedp.WindowSize(1200, 900), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	for _, flag := range []string{"disable-background-networking", "disable-component-update", "disable-sync", "disable-quic", "no-first-run"} {
		options = append(options, chromedp.Flag(flag, true))
	}
	ctx, stopClock := context.WithTimeout(context.Background(), 15*time.Minute)
	ctx, stopBrowser := chromedp.NewExecAllocator(ctx, options...)
	var mu sync.Mutex
	var faults []string
	files := 0
	ctx, closeTab := chromedp.NewContext(ctx, chromedp.WithListener(func(event any) {
		mu.Lock()
		defer mu.Unlock()
		switch e := event.(type) {
		case *network.EventRequestWillBeSent:
			if strings.HasPrefix(e.Request.URL, "file:") && e.Type == network.ResourceTypeDocument {
				files++
			} else {
				faults = append(faults, "a request for "+e.Request.URL)
			}
		case *log.EventEntryAdded:
			faults = append(faults, e.Entry.Text)
		case *runtime.EventExceptionThrown:
			faults = append(faults, (&chromedp.ExceptionError{ExceptionDetails: e.ExceptionDetails}).Error())
		case *runtime.EventConsoleAPICalled:
			faults = append(faults, fmt.Sprintf("a call of console.%s", e.Type))
		}
	}))
	t.Cleanup(func() {
		closeTab()
		stopBrowser()
		stopClock()
		mu.Lock()
		defer mu.Unlock()
		if len(faults) > 0 || files == 0 {
			t.Errorf("the browser opened %d files, and saw %q", files, faults)
		}
	})
	return browser{t, ctx}
}

func (b browser) check(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

func (b browser) open(path string) {
	b.t.Helper()
	b.check(chromedp.Do(b.ctx, chromedp.Navigate("file://"+path)))
}

func (b browser) click(selector string) {
	b.t.Helper()
	b.check(chromedp.Do(b.ctx, chromedp.Click(chromedp.CSS(selector))))
}

func (b browser) press(selector, keys string) {
	b.t.Helper()
	b.check(chromedp.Do(b.ctx, chromedp.Focus(chromedp.CSS(selector)), chromedp.KeyEvent(keys)))
}

func (b browser) eval(expression string) string {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+expression+"\n)"))
	b.check(err)
	return value
}

// await returns the string that a promise gives.
func (b browser) await(promise string) string {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[string](promise, func(p *runtime.EvaluateParams) { p.AwaitPromise = new(true) }))
	b.check(err)
	return value
}

// text is what a reader sees of the first element that matches.
func (b browser) text(selector string) string {
	b.t.Helper()
	return b.eval(fmt.Sprintf("document.querySelector(%q).innerText", selector))
}

func (b browser) shows(selector, want string) {
	b.t.Helper()
	if got := b.text(selector); !strings.Contains(got, want) {
		b.t.Errorf("%s shows %q, want %q", selector, got, want)
	}
}

func TestPageInBrowser(t *testing.T) {
	b := newBrowser(t)
	for name, test := range map[string]func(browser){
		"slider": testSlider, "cells and sorting": testCells, "hostile labels": testHostileLabels,
		"no script": testWithoutScript, "notebook": testInNotebook, "findings": testEveryFindingCanBeReached,
	} {
		t.Run(name, func(t *testing.T) { test(browser{t, b.ctx}) })
	}
}

func testSlider(b browser) {
	file := example(b.t, "model-a.csv")
	b.open(writePage(b.t, "eval", file))
	b.shows("#flags", "--threshold 0.5")
	cursors := func() [2]string {
		return [2]string{b.eval(`document.querySelector("#roc .cursor").getAttribute("d")`), b.eval(`document.querySelector("#pr .cursor").getAttribute("d")`)}
	}
	for _, keys := range []string{kb.ArrowRight, kb.PageDown + kb.PageDown, kb.End, kb.Home} {
		before := cursors()
		b.press("#threshold", keys)
		if after := cursors(); after[0] == before[0] || after[1] == before[1] {
			b.t.Errorf("the points on the curves went from %q to %q", before, after)
		}
		for key, want := range atThreshold(b.t, "pos", b.text("#flags"), file) {
			if got := b.text("[data-stop=" + key + "]"); got != want {
				b.t.Errorf("at %s the page has %s %s, and eval %s", b.text("#flags"), key, got, want)
			}
		}
	}
	b.click("#copy")
	b.click("[data-go]:last-of-type")
	b.shows("#flags", "--threshold 0.5")
}

func testCells(b browser) {
	file := writeFile(b.t, "p.csv", "truth,pred,text\na,a,first\na,a,again\na,a,more\na,b,second\nb,a,third\nb,b,fourth\n")
	b.open(writePage(b.t, "eval", file))
	const cell = "#confusion tr:nth-child(3) td:nth-child(2)"
	b.click(cell + " button")
	if got := b.text("#samples"); !strings.Contains(got, "third") || strings.Contains(got, "second") {
		b.t.Errorf("the cell of truth b and prediction a shows %q", got)
	}
	b.press(cell+" button", kb.ArrowRight)
	b.shows("#samples", "fourth")
	const look = `(({ outlineStyle, boxShadow }) => outlineStyle + " " + boxShadow)(getComputedStyle(document.querySelector(".heat [aria-pressed=true]")))`
	focused := b.eval(look)
	b.click("#shares")
	if selected := b.eval(look); selected == focused {
		b.t.Errorf("a cell looks the same with the focus and without: %s", selected)
	}
	b.shows(cell, "50%")
	for _, first := range []string{"b", "a"} {
		b.click("#classes th:last-child button")
		b.shows("#classes tbody td", first)
	}
}

// The page's own policy would stop an injected script, so that is switched off.
func testHostileLabels(b browser) {
	_, err := chromedp.Call(b.ctx, page.SetBypassCSP, page.SetBypassCSPParams{Enabled: true})
	b.check(err)
	defer chromedp.Call(b.ctx, page.SetBypassCSP, page.SetBypassCSPParams{}) //nolint:errcheck // the next step would fail too
	const hostile = `</script><img src=x onerror=ran=1>'"`
	quoted := `"` + strings.ReplaceAll(hostile, `"`, `""`) + `"`
	rows := strings.ReplaceAll("id,truth,pred,score,text,group\n1,H,H,0.9,H,H\n2,H,ok,0.4,H,H\nH,ok,H,0.6,H,b\n4,ok,ok,0.1,H,b\n", "H", quoted)
	file, other := writeFile(b.t, "<img src=x onerror=ran=1>.csv", rows), writeFile(b.t, "other.csv", rows)
	for _, args := range [][]string{
		{"explore", file, other, "--label", "truth"},
		{"compare", file, other, "--positive", hostile},
		{"eval", file, "--positive", hostile, "--by", "group"},
	} {
		b.open(writePage(b.t, args...))
		b.shows("main", hostile)
		if got := b.eval(`[window.ran, document.images.length]`); got != ",0" {
			b.t.Errorf("%s: ran, images = %s", args[0], got)
		}
	}
	b.click("#confusion td.right button")
	b.shows("#samples", hostile)
	b.press("#threshold", kb.End)
	b.shows("[data-stop=tp]", atThreshold(b.t, hostile, b.text("#flags"), file)["tp"])

	svg := writeFile(b.t, "figure.svg", "")
	runAssay(b.t, "curve", "roc", file, "--positive", hostile, "-o", svg)
	b.open(svg)
	if got := b.eval(`[window.ran, document.documentElement.localName, document.documentElement.textContent]`); !strings.HasPrefix(got, ",svg,") || !strings.Contains(got, hostile) {
		b.t.Errorf("ran, root, text = %s", got)
	}
}

func testWithoutScript(b browser) {
	disable := func(off bool) {
		_, err := chromedp.Call(b.ctx, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: off})
		b.check(err)
	}
	disable(true)
	b.open(writePage(b.t, "eval", example(b.t, "model-a.csv")))
	disable(false)
	if b.eval(`document.querySelector("#threshold").checkVisibility()`) != "false" {
		b.t.Error("a slider that cannot work is shown")
	}
	b.shows("#roc", "AUC 0.9839")
	b.shows("[data-stop=tp]", "95")
	b.shows("#samples", "Truth pos, predicted neg: 5 rows")
}
