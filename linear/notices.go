package linear

import "github.com/assay/assay/notice"

var (
	unevenLabels = notice.Define(notice.Failure, "baseline_label_count",
		"there are {texts} texts and {labels} labels", "有 {texts} 条文本，却有 {labels} 个标签")
	noRows = notice.Define(notice.Failure, "baseline_no_rows",
		"there are no rows to train on", "没有可用于训练的行")
	noLabels = notice.Define(notice.Failure, "baseline_no_labels",
		"no row has a label", "没有任何一行带标签")
	oneClass = notice.Define(notice.Failure, "baseline_one_class",
		"every row has the label {label:q}, and a classifier needs at least two classes",
		"所有行的标签都是 {label:q}，而分类器至少需要两个类别")
	tooManyClasses = notice.Define(notice.Failure, "baseline_class_limit",
		"there are {classes} classes, and the baseline takes up to {limit}. Are these the labels: {labels}",
		"有 {classes} 个类别，而基线模型最多支持 {limit} 个。这些真的是标签吗：{labels}")
	labelNotUTF8 = notice.Define(notice.Failure, "baseline_label_bytes",
		"the label {label} is not UTF-8", "标签 {label} 不是 UTF-8")

	tooFewFolds = notice.Define(notice.Misuse, "baseline_few_folds",
		"cross-validation needs at least 2 folds, not {folds}", "交叉验证至少需要 2 折，而不是 {folds} 折")
	tooManyFolds = notice.Define(notice.Failure, "baseline_many_folds",
		"{folds} folds need as many distinct texts, and there are {texts}",
		"{folds} 折需要同样多条不同的文本，但只有 {texts} 条")
	unevenFolds = notice.Define(notice.Failure, "baseline_fold_count",
		"there are {texts} texts, and folds for {rows}", "有 {texts} 条文本，却给出了 {rows} 行的折号")
	withoutFold = notice.Define(notice.Failure, "baseline_without_fold",
		"without fold {fold}: {cause}", "去掉第 {fold} 折后：{cause}")

	unevenVectors = notice.Define(notice.Failure, "vectors_count",
		"there are {texts#text} and {vectors#vector}: each text needs one, in the same order",
		"有 {texts#} 条文本，却有 {vectors#} 个向量：每条文本都需要一个向量，且顺序相同")
	raggedVectors = notice.Define(notice.Failure, "vectors_ragged",
		"vector {row} has {width#number}, and the first has {first}", "第 {row} 个向量有 {width#} 个数，而第一个有 {first} 个")
	emptyVectors = notice.Define(notice.Failure, "vectors_empty",
		"the vectors hold no numbers", "向量中没有任何数")
	badVector = notice.Define(notice.Failure, "vectors_row",
		"vector {row}: {cause}", "第 {row} 个向量：{cause}")
	notFinite = notice.Define(notice.Failure, "vector_not_finite",
		"number {place} is {value}, and a vector must be finite", "第 {place} 个数是 {value}，而向量的值必须是有限的")
	needsVectors = notice.Define(notice.Failure, "vectors_needed",
		"the model was trained with a vector of {width#number} for each text, and needs them here too, "+
			"from the same embedding model: add {--vectors}",
		"该模型训练时每条文本都配有一个 {width#} 维向量，预测时也需要来自同一嵌入模型的向量：请加上 {--vectors}")
	takesNoVectors = notice.Define(notice.Failure, "vectors_unwanted",
		"the model was trained without vectors, and cannot use them: leave out {--vectors}, or train with it",
		"该模型训练时没有用向量，因此无法使用向量：请去掉 {--vectors}，或在训练时加上它")
	wrongWidth = notice.Define(notice.Failure, "vectors_width",
		"the model was trained on vectors of {wanted#number}, and these have {width}: use the same embedding model",
		"该模型是用 {wanted#} 维向量训练的，而这些向量是 {width} 维：请使用同一个嵌入模型")

	emptyModel = notice.Define(notice.Failure, "model_empty",
		"the model is empty: get one from Train or Load", "模型是空的：请通过 Train 或 Load 获得模型")
	cutsMisfit = notice.Define(notice.Failure, "model_cuts_misfit",
		"its cuts do not fit its classes", "其阈值与类别不符")
	damaged = notice.Define(notice.Failure, "model_damaged",
		"the model is damaged: {cause}", "模型已损坏：{cause}")
)
