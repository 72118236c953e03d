package answers

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
)

const thinkingTags = `think|thinking|thought|reasoning|analysis|scratchpad`

var (
	thinkingStart = pattern(`(?i)<(?:` + thinkingTags + `)>|\[think\]`)
	thinkingEnd   = pattern(`(?i)</(?:` + thinkingTags + `)>|\[/think\]`)
	tagged        = pattern(`(?is)<(?:` + answerNouns + `|b|strong)>(.*?)</[a-z]+>`)
	boxed         = pattern(`\\boxed\{(?:\\text(?:bf)?\{)?([^{}]*)\}`)
	fenced        = pattern("(?s)^\\s*```(?:[A-Za-z]*[ \\t\\r]*\\n|json)?(.*?)```")
	fencedJSON    = pattern("(?s)```json\\s*(.*?)```")
)

// afterReasoning removes a reasoning block, whose opening tag some servers leave
// out. It reports whether the block ended, before the model ran out of tokens.
func afterReasoning(answer string) (_ string, finished bool) {
	ends := thinkingEnd().FindAllStringIndex(answer, -1)
	if ends == nil {
		return answer, !thinkingStart().MatchString(answer)
	}
	before, after := "", answer[ends[len(ends)-1][1]:]
	if start := thinkingStart().FindStringIndex(answer[:ends[0][0]]); start != nil {
		before = answer[:start[0]]
	}
	return before + "\n" + after, !thinkingStart().MatchString(after)
}

// unwrap returns what a fence, tags or JSON hold as the answer, or nil if there is no such wrapper.
func unwrap(answer string) (inner []string) {
	trimmed := strings.TrimSpace(answer)
	if strings.HasPrefix(trimmed, "{") || strings.HasPrefix(trimmed, "[") {
		for _, text := range []string{trimmed, strings.ReplaceAll(trimmed, "'", `"`)} { // the second as Python prints it
			var value json.RawMessage
			if json.NewDecoder(strings.NewReader(text)).Decode(&value) == nil && endsLine(text[len(value):]) {
				return append([]string{}, valuesOf(value)...)
			}
		}
	}
	if match := fenced().FindStringSubmatch(answer); match != nil {
		return match[1:]
	}
	for _, match := range slices.Concat(
		fencedJSON().FindAllStringSubmatch(answer, -1), boxed().FindAllStringSubmatch(answer, -1), taggedAnswers(answer),
	) {
		inner = append(inner, match[1])
	}
	return inner
}

func endsLine(rest string) bool {
	line, _, _ := strings.Cut(rest, "\n")
	return strings.TrimSpace(line) == ""
}

// taggedAnswers finds <answer>…</answer>. Bold text counts only if it is all that there is.
func taggedAnswers(answer string) [][]string {
	return slices.DeleteFunc(tagged().FindAllStringSubmatch(answer, -1), func(match []string) bool {
		isBold := strings.HasPrefix(match[0], "<b>") || strings.HasPrefix(match[0], "<strong>")
		return isBold && match[0] != strings.TrimRight(strings.TrimSpace(answer), ".")
	})
}

// valuesOf returns a list's items or, of an object, the values whose keys name the
// answer. If none does, it is the one value whose key could be a lead-in.
func valuesOf(value json.RawMessage) (texts []string) {
	var items []json.RawMessage
	var members map[string]json.RawMessage
	if json.Unmarshal(value, &items) != nil && json.Unmarshal(value, &members) == nil {
		keys := slices.Sorted(maps.Keys(members))
		named := slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return !namesTheAnswer(bareKey(fold(key))) })
		neutral := slices.DeleteFunc(keys, func(key string) bool { return negation().MatchString(bareKey(fold(key))) })
		if len(named) == 0 && len(neutral) == 1 {
			named = neutral
		}
		for _, key := range named {
			items = append(items, members[key])
		}
	}
	for _, item := range items {
		text := string(item)
		_ = json.Unmarshal(item, &text) // what is not a string stays as it is written
		texts = append(texts, text)
	}
	return texts
}
