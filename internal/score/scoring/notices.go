package scoring

import "github.com/assay/assay/notice"

func definer(level notice.Level) func(code, english, chinese string) *notice.Kind {
	return func(code, english, chinese string) *notice.Kind {
		return notice.Define(level, "scoring_"+code, english, chinese)
	}
}

var choice, warning, failure = definer(notice.Note), definer(notice.Warning), definer(notice.Failure)

// What was decided.
var (
	positiveByColumn = choice("positive_by_column",
		"the positive class is {class}, which the score column is named after ({--positive} chooses)",
		"正类是 {class}，因为得分列以它命名（可用 {--positive} 指定）")
	positiveByCustom = choice("positive_by_custom",
		"the positive class is {class}, as is usual ({--positive} chooses)", "按惯例，正类是 {class}（可用 {--positive} 指定）")
	positiveByPredictions = choice("positive_by_predictions",
		"the positive class is {class}, which is predicted where the score is high ({--positive} chooses)",
		"正类是 {class}，因为得分高的行被预测为它（可用 {--positive} 指定）")
	hintedConfidence = choice("hinted_confidence",
		"the score is read as the confidence in each row's own prediction, as with {--confidence}",
		"得分视为每行对自身预测的置信度，如同指定了 {--confidence}")
	takenAsConfidenceOfMany = choice("confidence_of_many",
		"the score is read as the confidence in each row's own prediction, which gives no AUC. "+
			"If it speaks for one class, name that with {--positive}",
		"得分视为每行对自身预测的置信度，因此没有 AUC。如果它是某一类别的得分，请用 {--positive} 指定该类别")
	predictedByHighest = choice("predicted_by_highest",
		"there are no predictions, so each row gets the class with its highest score", "没有预测，因此每行取得分最高的类别")
	predictedByHalf = choice("predicted_by_half",
		"there are no predictions and the scores are probabilities, so 0.5 and above is positive ({--threshold} chooses)",
		"没有预测，而得分是概率，因此 0.5 及以上判为正类（可用 {--threshold} 指定）")
	predictedBySign = choice("predicted_by_sign",
		"there are no predictions and the scores have both signs, so 0 and above is positive ({--threshold} chooses)",
		"没有预测，而得分有正有负，因此 0 及以上判为正类（可用 {--threshold} 指定）")
	predictedByThreshold = choice("predicted_by_threshold",
		"predictions are made from the scores with {--threshold $threshold}; those in the file are not used",
		"预测由得分按 {--threshold $threshold} 得出，不使用文件中的预测")
	predictedByRule = choice("predicted_by_rule",
		"predictions are made from the scores by the rule; those in the file are not used", "预测由得分按规则得出，不使用文件中的预测")
	restAsOne = choice("rest_as_one",
		"with one threshold for {classes} classes, all but {positive} are scored as one",
		"{classes} 个类别只有一个阈值，因此除 {positive} 外的类别合为一类评估")
)

// Doubts about the labels.
var (
	mayBeMissing = warning("may_be_missing",
		"{class} is scored as a class, but may stand for a missing label", "{class} 被当作一个类别评估，但它可能表示缺失的标签")
	mayBeLists = warning("may_be_lists",
		"labels such as {labels} are each scored as one class. If they list several, add {--multilabel}",
		"{labels} 这样的标签各被当作一个类别评估。如果它们列出的是多个类别，请加上 {--multilabel}")
	someFreeText = warning("some_free_text",
		"predictions such as {answers} are scored as classes of their own. If they are free text, add {--answers}",
		"{answers} 这样的预测被当作单独的类别评估。如果它们是自由文本，请加上 {--answers}")
	nothingShared = warning("nothing_shared",
		"no label in the truth ({truths}) occurs in the predictions ({predictions})", "真实标签（{truths}）都没有出现在预测（{predictions}）中")
	manyStrays = warning("many_strays",
		"{share:.0%} of the rows are predicted as classes that no row has: {classes}. "+
			"If these stand for other classes, say which with {--names} or {--map}",
		"{share:.0%} 的行被预测为没有任何行所属的类别：{classes}。如果它们代表其他类别，请用 {--names} 或 {--map} 指明")
	classForEachRow = warning("class_for_each_row",
		"there are {classes#} true classes in {rows#row}, as if they were ids or texts. Check {--truth}",
		"{rows#} 行中有 {classes#} 个真实类别，像是编号或文本。请检查 {--truth}")
	sentenceAsTruth = warning("sentence_as_truth",
		"the true class {class} is more like a text than like the others. Check its row, and {--truth}",
		"真实类别 {class} 更像一段文本，与其他类别不同。请检查它所在的行以及 {--truth}")
)

// Doubts about the scores.
var (
	positiveAgainstColumn = warning("positive_against_column",
		"the score column is named after {named}, but is taken to speak for {positive}, as {--positive} says",
		"得分列以 {named} 命名，但按 {--positive} 的指定，视为 {positive} 的得分")
	scoresUnused = warning("scores_unused",
		"the scores are not used: one column cannot rank {classes} classes. If it speaks for one of them, name that with {--positive}; "+
			"if for each row's prediction, give it with {--confidence}",
		"得分未被使用：一列得分无法为 {classes} 个类别排序。如果它是其中某一类别的得分，请用 {--positive} 指定；"+
			"如果是每行预测的置信度，请用 {--confidence} 指定此列")
	noUsualThreshold = warning("no_usual_threshold",
		"there are no predictions, and scores from {low:.6g} to {high:.6g} have no usual threshold, so only their ranking is scored. "+
			"For precision and recall, add {--threshold}",
		"没有预测，而 {low:.6g} 到 {high:.6g} 的得分没有惯用的阈值，因此只评估排序。如需查准率和查全率，请加上 {--threshold}")
	takenAsConfidence = warning("taken_as_confidence",
		"every score is 0.5 or more, whichever class is predicted, so it is read as the confidence in each row's own prediction. "+
			"{--confidence} confirms that, and {--score} with {--positive} overrules it",
		"无论预测为哪个类别，得分都不低于 0.5，因此视为每行对自身预测的置信度。可用 {--confidence} 确认，或同时用 {--score} 和 {--positive} 推翻")
	mayBeConfidence = warning("may_be_confidence",
		"the score is taken to speak for {class}, but it is high in every row. If it is the confidence in each row's own prediction, "+
			"AUC and the losses are wrong: give it with {--confidence}",
		"得分视为 {class} 的得分，但它在每一行都很高。如果它是每行对自身预测的置信度，则 AUC 和各项损失有误：请用 {--confidence} 指定此列")
	scoreTurned = warning("score_turned",
		"{class} is predicted where the score is low, so the score speaks for the other class, and is turned round. "+
			"{--positive} says which class it speaks for",
		"得分低的行被预测为 {class}，可见它是另一类别的得分，因此已将其反转。可用 {--positive} 指定它属于哪个类别")
	scoreAgainst = warning("score_against",
		"the score is taken to speak for {class}, but that is predicted where it is low: a high score may speak against {class}. "+
			"Check {--positive}",
		"得分视为 {class} 的得分，但得分低的行才被预测为它：高分可能表示不是 {class}。请检查 {--positive}")
	scoreApart = warning("score_apart",
		"no threshold on the score gives the predictions of {class}. If it is the confidence in each row's own prediction, "+
			"give it with {--confidence}; else check that {--score} and {--pred} are of one model",
		"任何阈值都无法由得分得出对 {class} 的预测。如果它是每行对自身预测的置信度，请用 {--confidence} 指定；"+
			"否则请检查 {--score} 和 {--pred} 是否出自同一模型")
	spelledTwoWays = warning("spelled_two_ways",
		"the score columns ({columns}) and the true classes ({classes}) each have one that the other lacks. Is a class spelled in two ways?",
		"得分列（{columns}）和真实类别（{classes}）各有对方所没有的类别。是否有类别用了两种写法？")
	orderedByPredictions = warning("ordered_by_predictions",
		"a row's scores are taken as those of {classes}, in this order, which the predictions show ({--labels} gives another)",
		"根据预测，每行的得分依次视为 {classes} 的得分（可用 {--labels} 指定其他顺序）")
	namesContradicted = warning("names_contradicted",
		"the scores are taken as those of {classes}, as they are named or listed, but the highest is then that of the prediction in "+
			"{share:.0%} of the rows. It would nearly always be if they were those of {others}. Check the columns' names, and {--labels}",
		"按列名或所列顺序，得分视为 {classes} 的得分，但此时只有 {share:.0%} 的行最高分属于其预测的类别；"+
			"若视为 {others} 的得分则几乎全部相符。请检查列名和 {--labels}")
	winnersApart = warning("winners_apart",
		"the highest score is that of the prediction in only {share:.0%} of the rows, in a way that tuned thresholds hardly explain. "+
			"Check that {--score} and {--pred} are of one model, and the order of the classes in {--labels}",
		"只有 {share:.0%} 的行最高分属于其预测的类别，且难以用调整过的阈值解释。请检查 {--score} 和 {--pred} 是否出自同一模型，以及 {--labels} 中类别的顺序")
	sortedScores = warning("sorted_scores",
		"each row's scores fall from first to last. If they were sorted, their places are not classes: "+
			"give the classes beside them, or the first with {--pred} and {--confidence}",
		"每行的得分都从高到低排列。如果它们经过排序，则位置不代表类别：请同时给出各得分的类别，或用 {--pred} 和 {--confidence} 给出第一个")
	softmaxOfProbabilities = warning("softmax_of_probabilities",
		"{--softmax} was applied to scores that looked like probabilities already. If they were, the losses are wrong",
		"{--softmax} 作用于看起来已经是概率的得分。如果确实如此，则各项损失有误")
	ruleForMargins = warning("rule_for_margins",
		"the rule was fitted on margins, and these scores look like probabilities. Read both in the same way, with or without {--softmax}",
		"规则是在间隔值上拟合的，而这些得分像是概率。请以相同的方式读取两者（都用或都不用 {--softmax}）")
)

// Readings that the rows refute.
var (
	noWeight    = failure("no_weight", "there are no rows, or none with a weight above zero", "没有任何行，或没有权重大于零的行")
	headerAsRow = failure("header_as_row",
		"a row has the truth {truth:q} and the prediction {prediction:q}: it is the header of another file. "+
			"Remove it, or give the files one by one",
		"有一行的真实标签是 {truth:q}，预测是 {prediction:q}：这是另一个文件的表头。请删除它，或分别给出各个文件")
	objectAsTruth = failure("object_as_truth",
		"the truth {value} is a JSON object, not a class. Save the member that holds the class in a column of its own, and name it with {--truth}",
		"真实标签 {value} 是 JSON 对象而不是类别。请把表示类别的成员单独存为一列，并用 {--truth} 指定")
	objectAsPrediction = failure("object_as_prediction",
		"the prediction {value} is a JSON object, not a class. Add {--answers} to find the class in it",
		"预测 {value} 是 JSON 对象而不是类别。请加上 {--answers}，以便从中找出类别")
	freeText = failure("free_text",
		"predictions such as {answers} look like free text. Add {--answers} to match them with the classes, "+
			"or list every class with {--labels}",
		"{answers} 这样的预测像是自由文本。请加上 {--answers} 将其与类别匹配，或用 {--labels} 列出全部类别")
	indicatorsAsLabels = failure("indicators_as_labels",
		"every row has both the labels 0 and 1, as one-hot rows would if they were read as sets. Give them as lists such as [0, 1]",
		"每一行都同时有标签 0 和 1，像是把独热编码当成了标签集合。请写成 [0, 1] 这样的列表")
	otherOrder = failure("other_order",
		"a row's scores were taken as those of {classes}, but the predictions of all the rows show another order. "+
			"Read them again with {--labels $order}",
		"每行的得分原先视为 {classes} 的得分，但全部行的预测表明顺序并非如此。请加上 {--labels $order} 重新读取")
	likeConfidence = failure("like_confidence",
		"the score is nearly always high, also where {class} is not predicted. If it is the confidence in each row's own prediction, "+
			"give it with {--confidence}; if it speaks for {class}, say so with {--score} and {--positive}",
		"得分几乎总是很高，即使没有预测为 {class} 时也是如此。如果它是每行对自身预测的置信度，请用 {--confidence} 指定；"+
			"如果是 {class} 的得分，请用 {--score} 和 {--positive} 说明")
	confidenceOutOfRange = failure("confidence_out_of_range",
		"a confidence is a probability, and these run from {low:.6g} to {high:.6g}. "+
			"For {--confidence}, divide percentages by 100, and take the exponential of log-probabilities",
		"置信度应是概率，而这些值介于 {low:.6g} 和 {high:.6g} 之间。使用 {--confidence} 前，请把百分数除以 100，或对对数概率取指数")
	namedLikeConfidence = failure("named_like_confidence",
		"the score looks like a confidence, and no threshold on it gives the predictions. If it is the confidence in each row's "+
			"own prediction, give it with {--confidence}; if it speaks for {class}, say so with {--score} and {--positive}",
		"得分像是置信度，且任何阈值都无法由它得出预测。如果它是每行对自身预测的置信度，请用 {--confidence} 指定；"+
			"如果是 {class} 的得分，请用 {--score} 和 {--positive} 说明")
	likeScaledConfidence = failure("like_scaled_confidence",
		"the score looks like the confidence in each row's own prediction, but runs from {low:.6g} to {high:.6g}. "+
			"Make it a probability (divide percentages by 100, take the exponential of log-probabilities) and give it with "+
			"{--confidence}; if it speaks for one class, say so with {--score} and {--positive}",
		"得分像是每行对自身预测的置信度，但介于 {low:.6g} 和 {high:.6g} 之间。请先将其化为概率（百分数除以 100，对数概率取指数），"+
			"再用 {--confidence} 指定；如果是某一类别的得分，请用 {--score} 和 {--positive} 说明")
)

// Options that do not suit the rows.
var (
	whichPositive = failure("which_positive",
		"which class does a high score speak for? Add {--positive} with one of {classes}. "+
			"If it speaks for each row's own prediction, give it with {--confidence}",
		"高分表示哪个类别？请用 {--positive} 指定 {classes} 之一。如果它是每行对自身预测的置信度，请用 {--confidence} 指定此列")
	positiveNoClass = failure("positive_no_class",
		"{--positive $positive} is not one of the classes: {classes}", "{--positive $positive} 不是其中任何一个类别：{classes}")
	ruleNeedsScores = failure("needs_scores",
		"{--$option} needs scores, and there are none. Name them with {--score}", "{--$option} 需要得分，但没有得分。请用 {--score} 指定")
	needsPredictions = failure("needs_predictions",
		"{--$option} needs predictions. Add {--pred}, or {--threshold}", "{--$option} 需要预测。请加上 {--pred} 或 {--threshold}")
	nothingToSliceBy = failure("nothing_to_slice_by",
		"{--find-slices} searches the texts and the other columns, and the file has neither", "{--find-slices} 在文本和其他列中搜索，但文件中两者都没有")
	thresholdIsFixed = failure("threshold_fixed",
		"states that are multi-label, binned or under a rule cannot take another {--threshold}. Give it to {@eval} when they are saved",
		"多标签、分箱或已应用规则的状态不能改用其他 {--threshold}。请在保存时把它交给 {@eval}")
	thresholdNeedsColumn = failure("threshold_needs_column",
		"{--threshold} needs the scores of {class}, which has no column", "{--threshold} 需要 {class} 的得分，但它没有得分列")
	roundedBelowThreshold = warning("rounded_below_threshold",
		"some scores are {threshold} as a float32, which is a little less, so they count as negative. {--threshold $rounded} takes them in",
		"有些得分是 float32 形式的 {threshold}，比它略小，因此算作负例。用 {--threshold $rounded} 可把它们计入")
	thresholdNeedsTwo = failure("threshold_needs_two",
		"{--threshold} applies to two classes, or to one score column. Name the column of the positive class with {--score}",
		"{--threshold} 只适用于两个类别或一列得分。请用 {--score} 指定正类的得分列")
	thresholdOnConfidence = failure("threshold_on_confidence",
		"{--threshold} needs the score of one class, and this is the confidence in each row's own prediction. "+
			"{--min-confidence} leaves rows below a confidence unanswered",
		"{--threshold} 需要某一类别的得分，而这是每行对自身预测的置信度。{--min-confidence} 可让低于某一置信度的行不作答")
	oneVsOneNeedsScores = failure("one_vs_one_needs_scores",
		"{--one-vs-one} needs a score for each class, and one class a row", "{--one-vs-one} 需要每个类别的得分，且每行只有一个类别")
	binsCannotChange = failure("bins_cannot_change",
		"this score is a confidence, speaks for the other class or is under a rule, and so cannot be binned. Leave out {--bins}",
		"此得分是置信度、属于另一类别或需应用规则，因此不能分箱。请去掉 {--bins}")
	setsCannotAbstain = failure("sets_cannot_abstain",
		"{--min-confidence} needs one class a row, and these rows have any number", "{--min-confidence} 要求每行只有一个类别，而这些行的类别数不定")
	ruleForSets = failure("rule_for_sets",
		"the rule is for rows with any number of labels, and these have one each. If they may have more, add {--multilabel}",
		"规则针对的是标签数不定的行，而这些行各只有一个标签。如果它们可以有多个，请加上 {--multilabel}")
	ruleForClasses = failure("rule_for_classes",
		"the rule is for rows with one class each, and these have any number", "规则针对的是只有一个类别的行，而这些行的类别数不定")
	ruleForConfidence = failure("rule_for_confidence",
		"the rule is for predictions and their confidence. Name those with {--pred} and {--confidence}",
		"规则针对的是预测及其置信度。请用 {--pred} 和 {--confidence} 指定它们")
	ruleNeedsAllScores = failure("rule_needs_all_scores",
		"the rule needs the scores of classes, and these rows have only the confidence in their own prediction",
		"规则需要各类别的得分，而这些行只有对自身预测的置信度")
	ruleNeedsProbabilities = failure("needs_probabilities",
		"{--$option} needs probabilities, and the scores run from {low:.6g} to {high:.6g}. If they are logits, add {--softmax}",
		"{--$option} 需要概率，而得分介于 {low:.6g} 和 {high:.6g} 之间。如果它们是 logit，请加上 {--softmax}")
	answersWithRule = failure("answers_with_rule",
		"with {--answers}, {--$option} needs the confidence of each answer. Name its column with {--confidence}",
		"使用 {--answers} 时，{--$option} 需要每个回答的置信度。请用 {--confidence} 指定其所在的列")
)

// Faults of states.
var (
	damaged       = failure("state_damaged", "the state is damaged", "状态文件已损坏")
	damagedBy     = failure("state_damaged_by", "the state is damaged: {cause}", "状态文件已损坏：{cause}")
	otherSettings = failure("other_settings",
		"this state was saved with other settings than those before it: {options}", "保存此状态时的设置与之前的状态不同：{options}")
	otherShape = failure("other_shape",
		"this state has {own}, and those before it have {others}. Save all with the same columns and, if their scores are lists, with {--labels}",
		"此状态含有{own}，而之前的状态含有{others}。请用相同的列保存各状态；如果得分是列表，还应加上 {--labels}")
	copiedState = failure("copied_state",
		"this state is a copy of an earlier one, or shares rows with it, which would count twice. "+
			"Shards that merely have equal rows must come from files with different names",
		"此状态是之前某个状态的副本，或与其含有同一批行，这些行会被重复计算。内容恰好相同的分片必须来自名称不同的文件")
	oldState = failure("old_state",
		"a state of an earlier release does not keep each score with its prediction, which these scores need. Save it again",
		"旧版本的状态没有把得分与预测对应保存，而这些得分需要如此。请重新保存")

	flag            = choice("flag", "{--$option}", "{--$option}")
	plus            = choice("plus", "{first} + {next}", "{first} + {next}")
	singleLabels    = choice("single_labels", "single labels", "单标签")
	setsOfLabels    = choice("sets_of_labels", "sets of labels", "标签集合")
	indicatedSets   = choice("indicated_sets", "sets of labels {labels}", "标签集合 {labels}")
	withPredictions = choice("with_predictions", "predictions", "预测")
	withConfidence  = choice("with_confidence", "their confidence", "其置信度")
	withScoresFor   = choice("with_scores_for", "scores for {classes}", "{classes} 的得分")
	withAScore      = choice("with_a_score", "a score", "一个得分")
	withWeights     = choice("with_weights", "weights", "权重")
)
