package pretrained

import "github.com/assay/assay/notice"

// What is refused rather than approximated.
var (
	unsupportedStage = notice.Define(notice.Failure, "tokenizer_unsupported_stage",
		"the {stage} {type:q} is not supported. assay has the stages of BERT, MPNet, RoBERTa, GPT-2, XLM-RoBERTa and T5",
		"不支持 {stage} {type:q}。assay 支持 BERT、MPNet、RoBERTa、GPT-2、XLM-RoBERTa 和 T5 所用的处理步骤")
	unsupportedSetting = notice.Define(notice.Failure, "tokenizer_unsupported_setting",
		"{stage} has {setting} {value:q}, which is not supported",
		"{stage} 的 {setting} 为 {value:q}，这不受支持")
	unsupportedField = notice.Define(notice.Failure, "tokenizer_unsupported_field",
		"the setting {field:q} is not supported, and might change the ids",
		"不支持设置项 {field:q}，它可能会改变编号")
	unsupportedPairing = notice.Define(notice.Failure, "tokenizer_unsupported_pairing",
		"a {model} model with the pre_tokenizer {type:q} is not supported",
		"不支持 {model} 模型搭配 pre_tokenizer {type:q}")
)

// Files that are damaged, or something else.
var (
	badJSON = notice.Define(notice.Failure, "tokenizer_bad_json",
		"the JSON is damaged or cut short, at byte {offset#}", "JSON 在第 {offset#} 字节处损坏或被截断")
	badValue = notice.Define(notice.Failure, "tokenizer_bad_value",
		"the tokenizer is damaged: the value of {field:q} is not valid", "分词器已损坏：{field:q} 的值无效")
	badCharsMap = notice.Define(notice.Failure, "tokenizer_bad_charsmap",
		"the tokenizer is damaged: its precompiled_charsmap cannot be read", "分词器已损坏：无法读取 precompiled_charsmap")
	badMerge = notice.Define(notice.Failure, "tokenizer_bad_merge",
		"the tokenizer is damaged: the merge {merge:q} has a token that the vocabulary lacks",
		"分词器已损坏：合并规则 {merge:q} 用到了词表中没有的词元")
	lacksToken = notice.Define(notice.Failure, "tokenizer_lacks_token",
		"the tokenizer is damaged: its vocabulary lacks the unknown token {token:q}", "分词器已损坏：词表中缺少未知词元 {token:q}")
	tooLarge = notice.Define(notice.Failure, "tokenizer_too_large",
		"this is too large for a tokenizer. The limits are 64 MiB, 1,048,576 tokens of up to 1,024 bytes (12 MiB in all), "+
			"65,536 added tokens, and 16 steps or 2 MiB in a stage",
		"作为分词器，这个文件太大了。上限为 64 MiB、1,048,576 个词元（每个至多 1,024 字节，共 12 MiB）、"+
			"65,536 个附加词元，每个处理步骤至多 16 步或 2 MiB")
	notTokenizer = notice.Define(notice.Failure, "tokenizer_not_one",
		"this is neither a tokenizer.json nor a BERT vocab.txt. Name one of those, or the model's folder",
		"这既不是 tokenizer.json，也不是 BERT 的 vocab.txt。请指定其中之一，或模型所在的文件夹")
	notText = notice.Define(notice.Failure, "tokenizer_not_text",
		"this is not UTF-8 text. For a SentencePiece model, name the tokenizer.json that Transformers' save_pretrained writes",
		"这不是 UTF-8 文本。若是 SentencePiece 模型，请指定 Transformers 的 save_pretrained 所写的 tokenizer.json")
	lfsPointer = notice.Define(notice.Failure, "tokenizer_lfs_pointer",
		"this is only Git LFS's pointer to the file. Run git lfs pull", "这只是 Git LFS 的指针文件。请运行 git lfs pull")
	ownVocabulary = notice.Define(notice.Failure, "tokenizer_own_vocabulary",
		"this is a vocabulary of assay's, not a pretrained tokenizer: give it as {--vocab}",
		"这是 assay 的词表，不是预训练分词器：请用 {--vocab} 指定它")
	notBERT = notice.Define(notice.Failure, "tokenizer_not_bert",
		"this is not a BERT vocab.txt, since no line is {token:q}. Give a plain list of tokens as {--vocab}",
		"这不是 BERT 的 vocab.txt，因为没有一行是 {token:q}。普通的词元列表请用 {--vocab} 指定")
	noFiles = notice.Define(notice.Failure, "tokenizer_no_files",
		"{folder} has neither a tokenizer.json nor a vocab.txt. Transformers' save_pretrained writes the first",
		"{folder} 中既没有 tokenizer.json，也没有 vocab.txt。Transformers 的 save_pretrained 可以写出前者")
	notCached = notice.Define(notice.Failure, "tokenizer_not_cached",
		"{name} is no file or folder, its tokenizer is not in the cache {cache}, and HF_HUB_OFFLINE or TRANSFORMERS_OFFLINE forbids a download",
		"{name} 不是文件或文件夹，缓存 {cache} 中也没有它的分词器，而 HF_HUB_OFFLINE 或 TRANSFORMERS_OFFLINE 禁止下载")
	notOnHub = notice.Define(notice.Failure, "tokenizer_not_on_hub",
		"{name} is no file or folder, and the hub has no tokenizer.json or vocab.txt under that name",
		"{name} 不是文件或文件夹，hub 上这个名称下也没有 tokenizer.json 或 vocab.txt")
)

// What had to be assumed.
var (
	assumedLower = notice.Define(notice.Note, "tokenizer_assumed_lower",
		"text is put in lower case, as BERT's is by default (do_lower_case in a tokenizer_config.json beside the file chooses)",
		"按 BERT 的默认做法，文本会转为小写（可在同目录的 tokenizer_config.json 中用 do_lower_case 指定）")
	assumedCased = notice.Define(notice.Note, "tokenizer_assumed_cased",
		"case is kept, since {count#} tokens start with a capital (do_lower_case in a tokenizer_config.json beside the file chooses)",
		"有 {count#} 个词元以大写字母开头，因此保留大小写（可在同目录的 tokenizer_config.json 中用 do_lower_case 指定）")
	filesDisagree = notice.Define(notice.Warning, "tokenizer_files_disagree",
		"tokenizer_config.json says otherwise about {setting}. These ids follow tokenizer.json; Transformers may follow the other",
		"tokenizer_config.json 对 {setting} 的设置与此不同。这里的编号以 tokenizer.json 为准，而 Transformers 可能以前者为准")
)
