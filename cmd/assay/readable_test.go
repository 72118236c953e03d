package main

import (
	_ "embed"
	"fmt"
	"html"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/assay/assay/internal/testenv"
)

//go:embed testdata/unreadable.js
var findUnreadable string

const (
	phone, desktop = 390, 1280
	longLabel      = "balance_not_updated_after_cheque_or_cash_deposit"
	unfold         = `document.querySelectorAll("details.folded").forEach((details) => (details.open = true))`
	showAll        = `document.querySelectorAll(".more input").forEach((input) => (input.checked = true))`
)

// predictions are right four times in five, with a probability for each class.
func predictions(rows int, seed uint64, classes ...string) string {
	noise, i := rand.New(rand.NewPCG(seed, 0)), 0
	return randomRows("text,source,truth,pred,"+strings.Join(classes, ","), rows, func(r *rand.Rand) string {
		truth, source := r.IntN(len(classes)), r.IntN(3)
		pred, confidence := truth, 0.51+0.48*noise.Float64()
		if noise.Float64() < 0.1*float64(1+source) {
			pred = noise.IntN(len(classes))
		}
		scores := slices.Repeat([]string{fmt.Sprintf("%.6f", (1-confidence)/float64(len(classes)-1))}, len(classes))
		scores[pred], i = fmt.Sprintf("%.6f", confidence), i+1
		return fmt.Sprintf("row %d of some words,site %d,%s,%s,%s", i, source, classes[truth], classes[pred], strings.Join(scores, ","))
	})
}

func numbered(format string, n int) (names []string) {
	for i := range n {
		names = append(names, fmt.Sprintf(format, i))
	}
	return names
}

// leakyCorpora have 60 leaks, and a text with five copies under one label and a sixth under another.
func leakyCorpora(t *testing.T) (train, test string) {
	shared := strings.Join(numbered("a text that both corpora have as their number %d,"+longLabel+"\n", 60), "")
	dir := t.TempDir()
	for name, rows := range map[string]string{
		"train": strings.Repeat("a fine film,good\n", 5) + "a fine film,odd\n ,good\n" + shared,
		"test":  "a new text,good\n" + shared,
	} {
		path := filepath.Join(dir, name, "data.csv")
		if err := os.Mkdir(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte("text,label\n"+rows), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return filepath.Join(dir, "train", "data.csv"), filepath.Join(dir, "test", "data.csv")
}

// A specimen is a kind of page. Some have a table that must scroll on a phone.
type specimen struct {
	name    string
	args    []string
	scrolls bool
}

func specimens(t *testing.T) []specimen {
	file := func(rows int, seed uint64, classes ...string) string {
		return writeFile(t, fmt.Sprintf("bert_base_uncased_learning_rate_3e-5_seed%d.csv", seed), predictions(rows, seed, classes...))
	}
	news := strings.Fields("体育 娱乐 家居 房产 教育 时尚 时政 游戏 科技 财经")
	train, test := leakyCorpora(t)
	sets := writeFile(t, "sets.csv", "truth,prob_a,prob_b\na;b,0.9,0.8\na,0.4,0.1\nb,0.2,0.7\n")
	answers := writeFile(t, "answers.csv", "truth,pred\npositive,Positive.\nnegative,**negative**\nnegative,Sentiment: positive\n"+
		"neutral,As a language model I cannot say whether any of these 12 reviews is good\n")
	systems := []string{"compare", "--metric", "mcc"}
	for i, name := range numbered("system_%d", 4) {
		for seed := range 2 {
			systems = append(systems, "--system", name+"="+file(100, uint64(2*i+seed), "a", "b", "c"))
		}
	}
	return []specimen{
		{name: "two classes", args: []string{"eval", example(t, "model-a.csv"), "--by", "length"}},
		{name: "ten classes", args: []string{"eval", file(13_000, 1, news...)}},
		{name: "wide matrix", args: []string{"eval", file(600, 1, append(numbered("intent_%d", 19), longLabel)...)}, scrolls: true},
		{name: "forty classes", args: []string{"eval", file(1600, 1, append(numbered("intent_%d", 39), longLabel)...),
			"--min-confidence", "0.6", "--find-slices"}},
		{name: "many digits", args: []string{"eval", example(t, "model-a.csv"), "--digits", "10"}, scrolls: true},
		{name: "multi-label", args: []string{"eval", sets, "--multilabel"}},
		{name: "comparison", args: []string{"compare", file(300, 1, "a", "b", "c"), file(300, 2, "a", "b", "c"), file(300, 3, "a", "b", "c")}},
		{name: "systems", args: systems},
		{name: "tuning", args: []string{"tune", file(600, 1, news...), "--maximize", "macro.f1", "--calibrate", "-o", writeFile(t, "rule.json", "")}},
		{name: "answers", args: []string{"eval", answers, "--answers", "--unknown", "neutral"}},
		{name: "audit", args: []string{"audit", train, test, example(t, "reviews.csv")}},
		{name: "survey", args: []string{"explore", train, test}},
	}
}

// settle lets the page's observers see a change.
func (b browser) settle() {
	b.t.Helper()
	b.await(`new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => done(""))))`)
}

func (b browser) view(width int64, scheme string) {
	b.t.Helper()
	b.check(chromedp.Do(b.ctx, chromedp.EmulateViewport(width, 800)))
	features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}
	_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features})
	b.check(err)
	b.settle()
}

// inEveryView calls check for each kind of page, in both languages and at both widths.
// Each language, and each width, is seen once in light and once in dark.
func inEveryView(t *testing.T, check func(b browser, s specimen, width int64)) {
	tab := newBrowser(t)
	for _, s := range specimens(t) {
		for language, schemes := range map[string][2]string{"en": {"light", "dark"}, "zh": {"dark", "light"}} {
			tab.open(writePage(t, append(s.args, "--lang", language)...))
			tab.eval(unfold)
			for i, width := range []int64{phone, desktop} {
				t.Run(fmt.Sprintf("%s/%s/%d", s.name, language, width), func(t *testing.T) {
					b := browser{t, tab.ctx}
					b.view(width, schemes[i])
					check(b, s, width)
				})
			}
		}
	}
}

func TestNoNumberIsClipped(t *testing.T) {
	inEveryView(t, func(b browser, s specimen, width int64) {
		b.eval(showAll)
		for _, unit := range []string{"#shares", "[name=unit]"} {
			b.eval(fmt.Sprintf("document.querySelector(%q)?.click()", unit))
			b.settle()
			if faults := b.eval(findUnreadable); faults != "" {
				b.t.Error(faults)
			}
		}
		scrolls := b.eval(`document.querySelector(".overflows") !== null`) == "true"
		if scrolls != (s.scrolls && width == phone) {
			b.t.Errorf("a table scrolls: %v", scrolls)
		}
	})
}

func TestClippedNumbersAreFound(t *testing.T) {
	b := newBrowser(t)
	path := writePage(t, "eval", writeFile(t, "p.csv", predictions(600, 1, numbered("intent_%d", 20)...)))
	for style, want := range map[string]string{
		".cue { display: none !important }":                     "#confusion is clipped",
		"tr > :first-child { position: static !important }":     "#confusion is clipped",
		".tiles dd { width: 2em }":                              "is broken",
		".tiles dd { width: 2em; overflow-wrap: normal }":       "spills out of its cell",
		"#measures { height: 5em; overflow: auto }":             "#measures is clipped",
		"#classes { position: relative; left: 3em !important }": "#classes is clipped",
	} {
		b.open(path)
		b.eval(fmt.Sprintf(`document.head.appendChild(document.createElement("style")).textContent = %q`, style))
		b.view(phone, "light")
		if got := b.eval(findUnreadable); !strings.Contains(got, want) {
			t.Errorf("with %s the faults are %q, want %q", style, got, want)
		}
	}
}

func TestAxeFindsNoSeriousViolation(t *testing.T) {
	axe, err := os.ReadFile(os.Getenv("ASSAY_AXE"))
	if err != nil {
		testenv.Missing(t, "needs ASSAY_AXE to name axe.min.js, of the npm package axe-core")
	}
	inEveryView(t, func(b browser, _ specimen, _ int64) {
		if b.eval("typeof axe") == "undefined" {
			b.eval("function () {\n" + string(axe) + "\n}.call(window)")
		}
		// Contrast takes most of the time. The language does not change it, and English is seen in light and in dark.
		violations := b.await(`axe.run({
			resultTypes: ["violations"], preload: false, rules: { "color-contrast": { enabled: document.documentElement.lang === "en" } },
		}).then(({ violations, passes }) =>
			passes.length < 10 ? "axe checked too little" : violations
				.filter((v) => v.impact === "serious" || v.impact === "critical")
				.map((v) => v.id + ": " + v.nodes[0].html + " " + v.nodes[0].failureSummary).join("\n"))`)
		if violations != "" {
			b.t.Error(violations)
		}
	})
}

// A notebook shows a page as the srcdoc of a frame.
func testInNotebook(b browser) {
	page := readPage(b.t, "eval", example(b.t, "model-a.csv"))
	frame := `<iframe style="width:100%;height:600px;border:0" srcdoc="` + html.EscapeString(page) + `"></iframe>`
	b.open(writeFile(b.t, "notebook.html", "<!doctype html><h1>Notebook</h1>"+frame))
	defer func() { b.check(chromedp.Do(b.ctx, chromedp.ResetViewport())) }()
	for _, width := range []int64{phone, desktop} { // the frame has to shrink too
		b.view(width, "light")
		b.settle()
		const spare = `frames[0].innerHeight - Math.ceil(frames[0].document.body.getBoundingClientRect().bottom)`
		if got := b.eval(spare); got != "0" {
			b.t.Errorf("at %d pixels the frame is %s taller than the page", width, got)
		}
	}
	if got := b.eval(`getComputedStyle(document.querySelector("h1")).fontSize`); got != "32px" {
		b.t.Errorf("the notebook's heading has the size %s", got)
	}
}

func testEveryFindingCanBeReached(b browser) {
	train, test := leakyCorpora(b.t)
	b.open(writePage(b.t, "explore", train, test))
	b.click("#corpus-1 summary")
	b.shows("#corpus-1 details", "odd: data.csv:7\ngood: data.csv:2, data.csv:3, data.csv:6 and 2 more")
	b.click("#leakage-1 summary")
	b.click("#leakage-1 .more input")
	b.shows("#leakage-1", "their number 59")
	b.shows("#leakage-1", "train/data.csv:68, test/data.csv:62")
}
