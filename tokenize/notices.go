package tokenize

import "github.com/assay/assay/notice"

var (
	unknownKind = notice.Define(notice.Failure, "tokens_unknown_kind",
		"unknown kind of token {kind:q}: choose chars, words, keras, space or chinese",
		"未知的分词方式 {kind:q}：请选择 chars、words、keras、space 或 chinese")
	dictionaryUnused = notice.Define(notice.Failure, "tokens_dictionary_unused",
		"a dictionary needs chinese tokens, not {kind}", "词典只用于 chinese 分词，而不是 {kind}")
	chineseNotLinked = notice.Define(notice.Failure, "tokens_chinese_not_linked",
		`chinese tokens need this import: _ "github.com/assay/assay/tokenize/chinese"`,
		`chinese 分词需要导入：_ "github.com/assay/assay/tokenize/chinese"`)
)

// The parts of a tokenizer's description.
var (
	kindIs          = notice.Define(notice.Note, "tokens_kind", "{kind}", "{kind}")
	withPunctuation = notice.Define(notice.Note, "tokens_punctuation", "punctuation", "保留标点")
	inLowerCase     = notice.Define(notice.Note, "tokens_lower", "lower case", "转为小写")
	inNFKC          = notice.Define(notice.Note, "tokens_nfkc", "NFKC", "NFKC")
	withoutHTML     = notice.Define(notice.Note, "tokens_strip_html", "HTML removed", "去除 HTML")
	endsTrimmed     = notice.Define(notice.Note, "tokens_trim_end", "ends trimmed", "去除末尾空白")
	withStopwords   = notice.Define(notice.Note, "tokens_stopwords", "stop words: {words}", "停用词 {words} 个")
	withDictionary  = notice.Define(notice.Note, "tokens_dictionary", "dictionary words: {words}", "词典词 {words} 个")
)
