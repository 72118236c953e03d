// Package prose puts numbers and lists into sentences.
package prose

import (
	"fmt"
	"strconv"
	"strings"
)

// Count writes n with thousands separators and its English noun, if it has one: "1 row", "25,000 rows".
func Count[N int | int64](n N, noun string) string {
	digits := strconv.FormatInt(int64(n), 10)
	for i := len(digits) - 3; i > 0 && digits[i-1] != '-'; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	switch {
	case noun == "":
		return digits
	case n == 1:
		return digits + " " + noun
	case strings.HasSuffix(noun, "s"):
		return digits + " " + noun + "es"
	}
	return digits + " " + noun + "s"
}

// List gives the first few items, and how many more there are.
func List(items []string) string { return list(items, ", ", " and %d more") }

// ChineseList is List in Chinese.
func ChineseList(items []string) string { return list(items, "、", "，另有 %d 个") }

func list(items []string, separator, more string) string {
	const shown = 12
	var parts []string
	for _, item := range items[:min(len(items), shown)] {
		parts = append(parts, Brief(item))
	}
	text := strings.Join(parts, separator)
	if len(items) > shown {
		text += fmt.Sprintf(more, len(items)-shown)
	}
	return text
}

// Brief cuts a text that is too long to quote.
func Brief(text string) string {
	const longest = 40
	if runes := []rune(text); len(runes) > longest {
		return string(runes[:longest]) + "…"
	}
	return text
}
