package scikit

import "github.com/assay/assay/notice"

func refusal(code, english, chinese string) *notice.Kind {
	return notice.Define(notice.Failure, "scikit_"+code, english, chinese)
}

func warning(code, english, chinese string) *notice.Kind {
	return notice.Define(notice.Warning, "scikit_"+code, english, chinese)
}

var (
	unknownFunction = refusal("unknown_function", "there is no function {name:q}", "没有名为 {name:q} 的函数")
	unequalLengths  = refusal("unequal_lengths",
		"inconsistent numbers of samples: y_true has {rows#}, and {other} has {count#}",
		"样本数不一致：y_true 有 {rows#} 个，而 {other} 有 {count#} 个")
	noRows       = refusal("no_rows", "the input is empty, so there is nothing to score", "输入为空，无从评分")
	noWeight     = refusal("no_weight", "every weight in {--sample-weight} is zero", "{--sample-weight} 中的权重全为零")
	mixedTargets = refusal("mixed_targets",
		"this is a mix of targets: one is a multilabel-indicator matrix, and the other has one class a row",
		"目标类型不一致：一个是多标签指示矩阵，另一个每行只有一个类别")
	unequalWidths = refusal("unequal_widths",
		"y_true has {truth#column} of indicators, and y_pred has {pred#}", "y_true 有 {truth#} 列指示值，而 y_pred 有 {pred#} 列")
	noLabels      = refusal("no_labels", "{--labels} is empty: give at least one label", "{--labels} 为空：请至少给出一个标签")
	noTrueLabel   = refusal("no_true_label", "none of {--labels} is a true class ({classes})", "{--labels} 中没有任何真实类别（{classes}）")
	noSuchColumns = refusal("no_such_columns",
		"{--labels} has {labels}, but those of an indicator matrix are its {width#column}, numbered from 0",
		"{--labels} 含有 {labels}，但指示矩阵的标签是它的 {width#} 列，从 0 起编号")
	unlistedTruths  = refusal("unlisted_truths", "y_true has {classes}, which {--labels} lacks", "y_true 含有 {classes}，而 {--labels} 中没有")
	unorderedLabels = refusal("unordered_labels",
		"{--labels} must be unique and ordered, as the columns are: {sorted}", "{--labels} 必须像各列一样有序且不重复：{sorted}")
	labelsOfIndicators = refusal("labels_of_indicators",
		"y_true is a matrix of indicators, which takes no {--labels}", "y_true 是指示矩阵，不能再给出 {--labels}")
	needsOneLabel = refusal("needs_one_label",
		"{function} needs one class a row: a multilabel-indicator matrix is not supported",
		"{function} 要求每行一个类别，不支持多标签指示矩阵")
	needsOneScore = refusal("needs_one_score",
		"{function} needs a 1d array with the score of the positive class here, not {columns#column}. "+
			"If y_true lacks some classes, list them all in {--labels}",
		"此处 {function} 需要正类分数的一维数组，而不是 {columns#} 列。若 y_true 缺少某些类别，请在 {--labels} 中列出全部类别")
	needsTwoClasses = refusal("needs_two_classes",
		"{function} is for binary targets, and the classes are {classes}", "{function} 只适用于二分类，而类别有 {classes}")
	needsMoreClasses = refusal("needs_more_classes",
		"there is only one label ({classes}). List all the classes in {--labels}", "只有一个标签（{classes}）。请在 {--labels} 中列出全部类别")
	needsMultilabel = refusal("needs_multilabel",
		"values of single samples need multilabel-indicator matrices", "按样本计算需要多标签指示矩阵")
	columnsForClasses = refusal("columns_for_classes",
		"the scores have {columns#column}, and need one for each of {count#class} ({classes})",
		"分数有 {columns#} 列，而 {count#} 个类别（{classes}）各需一列")
	binaryOfMulticlass = refusal("binary_of_multiclass",
		"the target is multiclass ({classes}), so {--average binary} cannot work. Choose micro, macro, weighted or None",
		"目标是多分类（{classes}），不能用 {--average binary}。请选择 micro、macro、weighted 或 None")
	binaryOfMultilabel = refusal("binary_of_multilabel",
		"the target is multilabel-indicator, so {--average binary} cannot work. Choose micro, macro, weighted, samples or None",
		"目标是多标签，不能用 {--average binary}。请选择 micro、macro、weighted、samples 或 None")
	unsuitedAverage = refusal("unsuited_average", "{--average $average} does not apply here", "此处不能用 {--average $average}")
	unknownPositive = refusal("unknown_positive",
		"{--pos-label}{positive} is not a valid label: the classes are {classes}", "{--pos-label}{positive} 不是有效的标签：类别有 {classes}")
	noPositive = refusal("no_positive",
		"y_true has {classes}, so say with {--pos-label} which class is positive", "y_true 含有 {classes}，请用 {--pos-label} 指明正类")
	positiveOfColumns = refusal("positive_of_columns",
		"each column speaks for its own class, so leave {--pos-label} at 1", "每一列对应各自的类别，{--pos-label} 应保持为 1")
	namesForClasses = refusal("names_for_classes",
		"{--target-names} has {names#name} for {classes#class}. Say with {--labels} which classes they name",
		"{--target-names} 有 {names#} 个名称，而类别有 {classes#} 个。请用 {--labels} 指明它们对应的类别")
	notProbabilities = refusal("not_probabilities",
		"probabilities lie in [0, 1], and these run from {low} to {high}", "概率应在 [0, 1] 内，而这些值从 {low} 到 {high}")
	needsDistributions = refusal("needs_distributions",
		"a multiclass AUC needs probabilities that sum to 1 in each row. {@eval} takes any scores",
		"多分类 AUC 要求每行的概率之和为 1。{@eval} 可接受任意分数")
	needsMultiClass = refusal("needs_multi_class",
		"with more than two classes, give {--multi-class ovr} or {--multi-class ovo}",
		"类别多于两个时，请给出 {--multi-class ovr} 或 {--multi-class ovo}")
	partialOfMulticlass  = refusal("partial_of_multiclass", "{--max-fpr} is for two classes only", "{--max-fpr} 只适用于二分类")
	partialWithoutWeight = refusal("partial_without_weight", "{--max-fpr} needs weight in both classes", "{--max-fpr} 要求两个类别都有权重")
	weightedPairs        = refusal("weighted_pairs",
		"{--multi-class ovo} takes no {--sample-weight}", "{--multi-class ovo} 不接受 {--sample-weight}")
	unaveragedPairs = refusal("not_implemented", "{--multi-class ovo} needs an {--average}", "{--multi-class ovo} 需要 {--average}")
)

// Codes with "undefined" become UndefinedMetricWarning in Python. Those of the
// rates begin as scikit-learn's do, since programs filter them by their first words.
var (
	undefinedPrecision = warning("undefined_precision",
		"Precision is ill-defined for {where}, with nothing predicted, and counts as 0. {--zero-division} sets another value",
		"{where}没有任何预测，精确率无定义，按 0 计。可用 {--zero-division} 另设取值")
	undefinedRecall = warning("undefined_recall",
		"Recall is ill-defined for {where}, with nothing true, and counts as 0. {--zero-division} sets another value",
		"{where}没有任何真实标注，召回率无定义，按 0 计。可用 {--zero-division} 另设取值")
	undefinedFScore = warning("undefined_f_score",
		"F-score is ill-defined for {where}, with nothing true or predicted, and counts as 0. {--zero-division} sets another value",
		"{where}既无真实标注也无预测，F 值无定义，按 0 计。可用 {--zero-division} 另设取值")
	undefinedJaccard = warning("undefined_jaccard",
		"Jaccard is ill-defined for {where}, with nothing true or predicted, and counts as 0. {--zero-division} sets another value",
		"{where}既无真实标注也无预测，Jaccard 系数无定义，按 0 计。可用 {--zero-division} 另设取值")
	ofPositive = warning("of_positive", "the positive class", "正类")
	ofClasses  = warning("of_classes", "the labels [{classes}]", "标签 [{classes}] ")
	ofRows     = warning("of_rows", "some samples", "部分样本")

	undefinedKappa = warning("undefined_kappa",
		"kappa is undefined, since no two labels are left to disagree on. {--replace-undefined-by} gives its value",
		"没有两个可供分歧的标签，kappa 无定义，取 {--replace-undefined-by} 的值")
	undefinedRatios = warning("undefined_ratios",
		"both likelihood ratios are undefined, since no sample is of the positive class", "没有正类样本，两个似然比均无定义")
	undefinedPositiveRatio = warning("undefined_positive_ratio",
		"the positive likelihood ratio is undefined without a false positive. {--replace-undefined-by} gives its value",
		"没有假阳性，阳性似然比无定义，取 {--replace-undefined-by} 的值")
	undefinedNegativeRatio = warning("undefined_negative_ratio",
		"the negative likelihood ratio is undefined without a true negative. {--replace-undefined-by} gives its value",
		"没有真阴性，阴性似然比无定义，取 {--replace-undefined-by} 的值")
	undefinedFPR  = warning("undefined_fpr", "no sample is negative, so the false positive rate is NaN", "没有负样本，假阳性率为 NaN")
	undefinedTPR  = warning("undefined_tpr", "no sample is positive, so the true positive rate is NaN", "没有正样本，真阳性率为 NaN")
	undefinedAUC  = warning("undefined_auc", "Only one class is present in y_true, which leaves its AUC NaN", "y_true 只有一个类别，AUC 为 NaN")
	undefinedD2   = warning("undefined_d2", "D² needs two samples or more, and is NaN", "D² 至少需要两个样本，结果为 NaN")
	undefinedTopK = warning("undefined_top_k",
		"the top {k} of {classes#class} always hold the truth, so the score says nothing",
		"{classes#} 个类别中的前 {k} 个必然包含真实类别，该分数没有意义")

	oneClass = warning("one_class",
		"there is a single label, so the confusion matrix has one cell. {--labels} can list the others",
		"只有一个标签，混淆矩阵只有一格。可用 {--labels} 列出其余标签")
	onlyPredicted = warning("only_predicted",
		"y_pred has classes that y_true lacks ({classes}), and the mean leaves them out", "y_pred 含有 y_true 中没有的类别（{classes}），求平均时不计")
	noPositiveRows = warning("no_positive_rows",
		"no sample is positive, so recall counts as 1 at every threshold", "没有正样本，各阈值下的召回率均按 1 计")
	namesForLabels = warning("names_for_labels",
		"{--target-names} has {names#name} for {labels#label}", "{--target-names} 有 {names#} 个名称，而标签有 {labels#} 个")
	sortedLabels = warning("sorted_labels",
		"the columns are taken in sorted order ({sorted}), not in that of {--labels}", "各列按排序后的顺序（{sorted}）对应，而非 {--labels} 的顺序")
	unnormalised = warning("unnormalised", "some rows of probabilities do not sum to one", "有些行的概率之和不为 1")
)
