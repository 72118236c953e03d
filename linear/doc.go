// Package linear is a fast, strong baseline for classifying English or Chinese
// text: a linear model over hashed n-grams, with calibrated probabilities.
//
// [Train] learns a [Model] from texts in memory, with one label each or any
// number, and [TrainWithVectors] also from their vectors by any embedding model.
// [Model.Save] and [Load] keep it in one file, tokenizer included, so that a
// service can embed it. [CrossValidate] predicts the training rows themselves,
// each by a model that has not seen it.
//
// Each class has a support vector machine against the rest, which starts from
// naive Bayes and weighs n-grams by their log-count ratios, after Wang and
// Manning (2012). It is solved by dual coordinate descent (Hsieh et al., 2008).
// Held-out rows choose its regularization, turn its scores into probabilities,
// and give a multi-label model a cut for each label.
//
// The same rows and options give the same model, byte for byte, on any number
// of cores and any CPU.
package linear
