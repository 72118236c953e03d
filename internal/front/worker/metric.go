package worker

import (
	"github.com/assay/assay/internal/score/scikit"
	"github.com/assay/assay/notice"
)

type metricRequest struct {
	scikit.Call
	Truth   labels `json:"truth"`
	Pred    labels `json:"pred"`
	Scores  *span  `json:"scores"`
	X       *span  `json:"x"`
	Weights *span  `json:"weights"`
}

// labels has small or wide ones. With a width, offsets part the wide ones into sets.
type labels struct {
	Small   *span `json:"small"`
	Wide    *span `json:"wide"`
	Offsets *span `json:"offsets"`
	Width   int   `json:"width"`
}

func (l labels) in(data []byte) scikit.Labels {
	if l.Width > 0 {
		return scikit.Labels{Sets: cut(view[int64](data, l.Wide), view[int64](data, l.Offsets)), Width: l.Width}
	}
	return scikit.Labels{Small: view[uint8](data, l.Small), Wide: view[int64](data, l.Wide)}
}

func (m *metricRequest) run(data []byte) *reply {
	o := m.Call
	o.Truth, o.Pred = m.Truth.in(data), m.Pred.in(data)
	o.Scores, o.X, o.Weights = view[float64](data, m.Scores), view[float64](data, m.X), view[float64](data, m.Weights)
	result, err := scikit.Run(o)
	if err != nil {
		return failed(err)
	}
	r := &reply{
		Notices: worded(result.Notices, notice.English),
		Names:   result.Names, Text: result.Text, Fractions: result.Fractions, PerClass: result.PerClass,
	}
	for _, values := range result.Values {
		r.parts = append(r.parts, bytesOf(values))
	}
	return r
}
