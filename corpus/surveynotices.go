package corpus

import "github.com/assay/assay/notice"

// Of exploring.
var (
	noTokenizer = notice.Define(notice.Misuse, "explore_no_tokenizer",
		"there is no tokenizer. Make one with tokenize.New",
		"没有分词器。请用 tokenize.New 创建")
	leaked = notice.Define(notice.Warning, "explore_leaked",
		"{to}: the text of {rows#row} is also in {from}, {conflicts#} of them under another label",
		"{to}：有 {rows#} 行的文本也出现在 {from} 中，其中 {conflicts#} 行的标签不同")
	newLabels = notice.Define(notice.Warning, "explore_new_labels",
		"{to} has labels that {from} lacks: {labels}",
		"{to} 中有 {from} 所没有的标签：{labels}")
)

// Of splitting.
var (
	badShares = notice.Define(notice.Misuse, "split_bad_shares",
		"the shares for validation and test must not be negative, and must leave a share for training, as in {--val 0.1} {--test 0.2}",
		"验证集和测试集的比例不能为负，且须给训练集留出比例，例如 {--val 0.1} {--test 0.2}")
	tooFewTexts = notice.Define(notice.Failure, "split_too_few_texts",
		"there are too few different texts ({texts}) to leave any for the {part} part",
		"不同的文本太少（{texts} 条），无法分给 {part} 部分")
	tooFewGroups = notice.Define(notice.Failure, "split_too_few_groups",
		"the rows that must stay together form too few groups ({groups}) to put every class in train and leave any for the {part} part",
		"必须放在一起的行只构成 {groups} 组，无法既让训练集包含每个类别，又分给 {part} 部分")
	noFormat = notice.Define(notice.Misuse, "split_no_format",
		"rows in memory have no format to be written in. Use Partition",
		"内存中的行没有可供写出的格式。请改用 Partition")
	unlikeFiles = notice.Define(notice.Failure, "split_unlike_files",
		"these differ in their format or their columns, so their rows cannot be written to one file",
		"这些文件的格式或列不同，它们的行无法写入同一个文件")
	bundled = notice.Define(notice.Note, "split_groups",
		"{rows#row} form {groups#group}, and each group stays in one part",
		"{rows#} 行构成 {groups#} 组，每组都整体分到同一部分")
	withoutGroup = notice.Define(notice.Warning, "split_without_group",
		"{--group} is blank in {rows#row}, each of which counts as a group of its own",
		"有 {rows#} 行的 {--group} 为空，每行各算一组")
	offShare = notice.Define(notice.Warning, "split_off_share",
		"{file} has {got:.1%} of the rows in place of {share:.1%}, since rows that belong together stay so and train gets every class",
		"{file} 占全部行的 {got:.1%}，而不是 {share:.1%}，因为同组的行不能分开，且训练集须包含每个类别")
)
