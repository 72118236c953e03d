package answers

import (
	"regexp"
	"strings"
	"sync"
)

func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

const (
	answerNouns = `answer|label|labels|class|classification|category|sentiment|polarity|intent|topic|emotion|prediction|verdict|` +
		`result|output|response|rating|conclusion`
	chineseAnswerNouns = `答案|回答|标签|类别|分类|情感|情绪|倾向|极性|意图|主题|预测|结果|结论|输出`
)

// These match folded text.
var (
	answerName = pattern(`^(?:(?:the|my|final|overall|correct|predicted|` + answerNouns + `) )*(?:` + answerNouns + `)(?: is)?$` +
		`|^(?:最终|总体|整体|` + chineseAnswerNouns + `)*(?:` + chineseAnswerNouns + `)[是为]?$`)
	// An opening has only words that cannot turn its meaning.
	sentenceOpening = pattern(`^[*_"]*(?:(?:the|this|that|my|its|it|i|of|in|for|given|would|final|overall,?|so,?|therefore,?|correct|` +
		`review|text|tweet|message|article|sentence|query|comment|movie|expressed|classify|say|think|` + answerNouns + `) )+` +
		`(?:is classified as|is|be|as|it's) |^it's ` +
		`|^(?:这|该|此|条|篇|个|段|句|则|的|话|新闻|文本|文章|评论|内容|最终|总体|整体|应该|应|我认为|` + chineseAnswerNouns + `)*(?:是|为|属于)`)
	refusal = pattern(`\b(?:cannot|can['’]?t|can not|unable|sorry|won['’]t|not (?:able|sure|certain)|unsure|unclear|` +
		`don['’]t know|do not know|no idea|as an ai)\b|无法|不能|抱歉|对不起|不确定|不知道`)
	negation = pattern(`\b(?:not|no|non|never|neither|nor|without|except|but|opposite|wrong|incorrect|unlikely|least|exclude[ds]?|` +
		`rejected|ruled out|options?|choices?|examples?|alternatives?|reasons?|reasoning|explanation|rationale|confidence|probability|` +
		`note|text|input|review|question)\b|n['’]t\b|[不非没无否]|错误|排除|选项|例如|理由|原因|解释|置信|文本|问题`)
	retraction = pattern(`^(?:no|not|wait|actually|or|maybe|不|或)\b|\b(?:wait|actually|is wrong|is incorrect|on second thought)\b`)

	numbering   = pattern(`^\s*\(?(\d{1,2}|[A-Za-z])[.)]\s+`)
	aside       = pattern(`\([^()]*\)`)
	reasonStart = pattern(`(?i)[.!][*_"]*\s+|[。！]|[:：]|\s+[-–—]\s+|—|\s*[(（]|[,，]?\s*(?:\bbecause\b|\bsince\b|因为)`)
)

func namesTheAnswer(key string) bool { return answerName().MatchString(key) }

func refuses(folded string) bool { return refusal().MatchString(folded) }

// cutLeadIn parts "Sentiment: positive" at its colon. The lead-in comes back folded, without what it has in brackets.
func cutLeadIn(line string) (leadIn, rest string, found bool) {
	const mostWords = 12
	at := strings.IndexAny(line, ":：")
	if at < 0 {
		return "", "", false
	}
	leadIn = aside().ReplaceAllString(fold(line[:at]), "")
	rest = strings.TrimLeft(line[at:], ":：")
	announces := sentenceOpening().FindString(leadIn+" ") == leadIn+" "
	isNeutral := len(words(leadIn)) <= mostWords && !negation().MatchString(leadIn) && !refuses(leadIn)
	return leadIn, rest, announces || isNeutral
}

// cutReason parts a statement from a reason on the same line: some words that neither take it back nor refuse.
func cutReason(text string) (statement, reason string, found bool) {
	const fewestWords = 3
	at := reasonStart().FindStringIndex(text)
	if at == nil {
		return "", "", false
	}
	reason = fold(text[at[1]:])
	return text[:at[0]], reason, len(words(reason)) >= fewestWords && !refuses(reason) && !retraction().MatchString(reason)
}
