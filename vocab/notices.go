package vocab

import (
	"fmt"

	"github.com/assay/assay/notice"
)

// Settings that cannot work.
var (
	unevenLabels = notice.Define(notice.Failure, "vocab_uneven_labels",
		"there are {texts} texts and {labels} labels", "有 {texts} 条文本，却有 {labels} 个标签")
	sizeTooSmall = notice.Define(notice.Failure, "vocab_size_too_small",
		"a size of {size} leaves no id after those of {reserved}",
		"大小为 {size} 时，{reserved} 之后没有剩余的编号")
	negativeSetting = notice.Define(notice.Failure, "vocab_negative_setting",
		"neither the size ({size}) nor the least count ({count}) may be negative",
		"大小（{size}）和最小次数（{count}）都不能是负数")
	notReserved = notice.Define(notice.Failure, "vocab_not_reserved",
		"{token:q} is not a reserved token", "{token:q} 不是保留词元")
	listedTwice = notice.Define(notice.Failure, "vocab_listed_twice",
		"{name:q} is listed twice", "{name:q} 列出了两次")
	noReservedID = notice.Define(notice.Failure, "vocab_no_reserved_id",
		"the vocabulary has no id for {token} among its {ids}, and the settings need one",
		"词表的 {ids} 个编号中没有 {token}，而当前设置需要它")
	noUnknownID = notice.Define(notice.Failure, "vocab_no_unknown_id",
		"the vocabulary has no id for <UNK>, so unknown tokens can only be dropped",
		"词表中没有 <UNK> 的编号，因此未知词元只能丢弃")
)

// Files that cannot be written or read.
var (
	noTokens = notice.Define(notice.Failure, "vocab_no_tokens",
		"the vocabulary has no tokens", "词表中没有词元")
	unknownForm = notice.Define(notice.Failure, "vocab_unknown_form",
		"there is no form {form:q} of vocabulary", "没有 {form:q} 这种词表格式")
	fileTooLarge = notice.Define(notice.Failure, "vocab_file_too_large",
		"a vocabulary file may have at most {tokens} tokens and {size} MiB",
		"词表文件最多只能有 {tokens} 个词元、{size} MiB")
	tooLargeToWrite = notice.Define(notice.Failure, "vocab_too_large_to_write",
		"{limit}, and this has {tokens} tokens: choose a smaller size",
		"{limit}，而这里有 {tokens} 个词元：请选择更小的大小")
	notALine = notice.Define(notice.Failure, "vocab_not_aline",
		"the token {token:q} cannot be written as a line: save the vocabulary as JSON",
		"词元 {token:q} 无法写成一行：请把词表保存为 JSON")
	cannotSave = notice.Define(notice.Failure, "vocab_cannot_save",
		"{text:q} cannot be saved: it is not UTF-8", "{text:q} 不是 UTF-8，无法保存")
	isState = notice.Define(notice.Failure, "vocab_is_state",
		"this is a saved state, which merge turns into a vocabulary", "这是保存的状态，需要用 merge 把它变成词表")
	isKerasTokenizer = notice.Define(notice.Failure, "vocab_is_keras_tokenizer",
		"this is a whole Keras Tokenizer: save its word_index as JSON",
		"这是完整的 Keras Tokenizer：请把它的 word_index 保存为 JSON")
	isPretrained = notice.Define(notice.Failure, "vocab_is_pretrained",
		"this is a pretrained tokenizer, not a vocabulary: give it as {--tokenizer}",
		"这是预训练分词器，不是词表：请用 {--tokenizer} 指定它")
	notUTF8 = notice.Define(notice.Failure, "vocab_not_utf8",
		"a vocabulary must be UTF-8, and this is not", "词表必须是 UTF-8，而这个不是")
	badJSON = notice.Define(notice.Failure, "vocab_bad_json",
		"the JSON is damaged or cut short: {cause}", "JSON 已损坏或被截断：{cause}")
	otherVersion = notice.Define(notice.Failure, "vocab_other_version",
		"this vocabulary has format version {version} and this assay reads {known}: use a newer assay",
		"这个词表的格式版本是 {version}，而当前的 assay 只能读取版本 {known}：请使用更新的 assay")
	damaged = notice.Define(notice.Failure, "vocab_damaged",
		"the vocabulary is damaged: {cause}", "词表已损坏：{cause}")
	unevenCounts = notice.Define(notice.Failure, "vocab_uneven_counts",
		"it has {tokens} tokens and {counts} counts", "它有 {tokens} 个词元，却有 {counts} 个计数")
	reservedMoved = notice.Define(notice.Failure, "vocab_reserved_moved",
		"its reserved ids are not where its tokens have them", "保留编号与词元列表中的位置不符")
	severalWords = notice.Define(notice.Failure, "vocab_several_words",
		"a vocabulary has one token a line and nothing else, and this line has several words",
		"词表每行只能有一个词元，而这一行有好几个词")
	notAnIndex = notice.Define(notice.Failure, "vocab_not_an_index",
		"this JSON is neither assay's vocabulary nor an index from words to whole numbers: {cause}",
		"这个 JSON 既不是 assay 的词表，也不是从词到整数的索引：{cause}")
	badRanks = notice.Define(notice.Failure, "vocab_bad_ranks",
		"{words} words cannot have the ranks {least} to {most}",
		"{words} 个词的排名不可能是 {least} 到 {most}")
	sameNumber = notice.Define(notice.Failure, "vocab_same_number",
		"two words have the same number, so these are not ranks or ids. Are they counts?",
		"有两个词的数字相同，所以这些不是排名或编号。它们是词频吗？")
)

// What is assumed of a file without settings.
var (
	ranksPlusThree = notice.Define(notice.Note, "vocab_ranks_plus_three",
		"Keras's word index, so an id is a rank plus 3", "这是 Keras 的词索引，编号为排名加 3")
	numbersAreIDs = notice.Define(notice.Note, "vocab_numbers_are_ids",
		"the numbers start at 0, so they are the ids", "数字从 0 开始，因此直接用作编号")
	paddingAdded = notice.Define(notice.Note, "vocab_padding_added",
		"there is no token for padding, so the ids start at 1, after <PAD>",
		"没有用于填充的词元，因此编号从 1 开始，排在 <PAD> 之后")
	bothAdded = notice.Define(notice.Note, "vocab_both_added",
		"there is no token for padding, so the ids start at 2, after <PAD> and <UNK>",
		"没有用于填充的词元，因此编号从 2 开始，排在 <PAD> 和 <UNK> 之后")
	looksLikeBERT = notice.Define(notice.Warning, "vocab_looks_like_bert",
		"this is BERT's vocab.txt, whose ## pieces a plain vocabulary never finds. For the model's ids, give it as {--tokenizer}",
		"这是 BERT 的 vocab.txt，普通词表用不上其中的 ## 子词。要得到模型的编号，请用 {--tokenizer} 指定它")
)

// States.
var (
	stateDamaged = notice.Define(notice.Failure, "vocab_state_damaged",
		"the state is damaged: {cause}", "状态文件已损坏：{cause}")
	countsMisfit = notice.Define(notice.Failure, "vocab_counts_misfit",
		"its counts do not fit together", "其中的计数相互矛盾")
	countsTooLarge = notice.Define(notice.Failure, "vocab_counts_too_large",
		"the counts are too large to add", "计数太大，无法相加")
	settingsDiffer = notice.Define(notice.Failure, "vocab_settings_differ",
		"the settings differ: {setting} is {now}, and was {before} before. Count every shard with the same flags",
		"设置不一致：{setting} 现在是 {now}，之前是 {before}。请用相同的选项统计每个分片")
	notSet = notice.Define(notice.Note, "vocab_not_set",
		"not set", "未设置")
	setTo = notice.Define(notice.Note, "vocab_set_to",
		"{value}", "{value}")
)

// clip shortens a user's text for a message.
func clip(text string) string { return fmt.Sprintf("%.40s", text) }
