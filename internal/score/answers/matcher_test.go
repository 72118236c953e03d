package answers_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/assay/assay/internal/score/answers"
)

func matcher(t testing.TB, classes string, spellings map[string]string) *answers.Matcher {
	m, err := answers.NewMatcher(strings.Split(classes, "|"), spellings)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

const sentiments = "positive|negative|neutral"

var cases = []struct {
	classes, want string
	answers       []string
}{
	{sentiments, "positive", []string{
		"positive", "Positive.", " POSITIVE!\r\n", "ｐｏｓｉｔｉｖｅ", `"positive"`, "“Positive.”", "**positive**", "`positive`", "_Positive_",
		"# Positive", "- positive", "> positive", "1. Positive", "[positive]", "<b>positive</b>", "【positive】。",
		"Sentiment: positive", "**Sentiment:** Positive", "**Sentiment**: *positive*.", "Sentiment (positive/negative): positive",
		"Sentiment:\npositive", "## Answer\n\npositive", "类别：positive", "The sentiment of this review is positive.",
		"The sentiment of the review is: positive", "I would classify this as **positive**", "Tone: positive",
		"<think>It could be negative.\nnegative</think>\n\npositive", "not negative</think>positive", "<answer>positive</answer>",
		`So $\boxed{\text{positive}}$`, "```\npositive\n```", "```positive```", "```json\n{\"label\": \"positive\"}\n```",
		`{"sentiment": "Positive", "reason": "not negative", "confidence": 0.9}`, `{'label': 'positive'}`, `["positive"]`,
		`{"result": {"label": "positive"}}`, `{"tone": "positive", "explanation": "negative"}`, "Here it is:\n```json\n{\"label\":\"positive\"}\n```",
		"Positive\n\nThe review is not negative at all.", "Positive. The reviewer loved the film.", "positive because the acting is praised",
		"Label: positive\nReason: nothing negative", "The start is negative, the end is warm.\nFinal answer: positive",
	}},
	{sentiments, "", []string{
		"", " \n", "not positive", "Not positive.", "non-positive", "Sentiment: not positive", "Not: positive", "It is not positive",
		"positive or negative", "positive, negative", "Positive/Negative", "positive\nnegative", "- positive\n- negative", "1. positive\n2. negative",
		"positive: negative", "Positive: no", "positive: 0.1", "Positive. No wait, that is wrong.", "Positive. But it is mostly negative.",
		"I cannot say whether it is positive", "I'm sorry, I can't help with that.", "I can't decide:\npositive", "Nothing is positive",
		"<think>so it is positive", "<think>positive</think>", `["positive", "negative"]`, `{"label": "mixed", "reason": "positive"}`,
		`{"label": null}`, `{"reason": "positive"}`, `{"positive": 0.2, "negative": 0.8}`, `["positive"] or ["negative"]`, "{}", "positively",
		"Label: positive\nLabel: negative", "positive\nFinal answer: mixed", "mixed\npositive", "Options: positive", "~~positive~~", "!positive",
		"It is not <b>positive</b>", "<answer>positive</answer><answer>neutral</answer>", "❌ positive", "very positive", "Reason: positive",
	}},
	{"体育|财经|非体育", "体育", []string{"体育。", "类别：体育", "「体育」", "这条新闻属于体育类", "答案是：**体育**", "体育\n理由：与财经无关", `{"类别":"体育"}`}},
	{"体育|财经", "", []string{"不是体育", "非体育", "体育、财经", "体育或财经", "抱歉，我无法判断", "不属于：体育", "体育。也可能是财经"}},
	{"card_arrival|card_linking|reverted_card_payment?", "card_arrival", []string{"Card arrival", "card-arrival.", `card\_arrival`}},
	{"card_arrival|reverted_card_payment?", "reverted_card_payment?", []string{"reverted card payment", "Intent: reverted_card_payment?"}},
	{"-1|0|1", "-1", []string{"-1.", "Answer: -1", "**-1**", `{"label": -1}`}},
	{"-1|0|1", "1", []string{"1.", "1.0", "Rating (-1 to 1): 1"}},
	{"1|2|5", "", []string{".5", "1.5", "1-2", "1. 2", "-1", "1/2", "15"}},
	{"C|C#|C++", "C#", []string{"c#.", "**C#**"}},
	{"yes|no", "", []string{"No, I cannot help with that.", "No. I cannot answer this question.", "no idea", "yes and no"}},
	{"positive|not positive", "not positive", []string{"Not positive."}},
	{"US|us", "US", []string{"US"}},
	{"US|us", "", []string{"Us"}},
}

func TestRead(t *testing.T) {
	for _, c := range cases {
		m := matcher(t, c.classes, nil)
		for _, answer := range c.answers {
			if got := m.Read(answer); got != c.want {
				t.Errorf("%q is read as %q, not as %q", answer, got, c.want)
			}
		}
	}
}

func TestSpellingsWin(t *testing.T) {
	m := matcher(t, sentiments, map[string]string{"good": "Positive", "not positive": "negative", "neutral": ""})
	for answer, want := range map[string]string{"**Good.**": "positive", "Label: not positive": "negative", "Neutral": "", "negative": "negative"} {
		if got := m.Read(answer); got != want {
			t.Errorf("%q is read as %q, not as %q", answer, got, want)
		}
	}
	if _, err := answers.NewMatcher([]string{"a"}, map[string]string{"x": "b"}); err == nil {
		t.Error("a spelling of no class is accepted")
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range cases[:3] {
		for _, answer := range c.answers {
			f.Add(answer)
		}
	}
	m := matcher(f, sentiments, nil)
	f.Fuzz(func(t *testing.T, answer string) {
		if got := m.Read(answer); got != "" && !slices.Contains(strings.Split(sentiments, "|"), got) {
			t.Errorf("%q is read as %q", answer, got)
		}
	})
}
