package assay

import (
	"encoding/json"
	"errors"
	"slices"

	"github.com/assay/assay/internal/score/gate"
	"github.com/assay/assay/notice"
)

// A Condition is a gate on a value of a result's JSON, such as "macro.f1>=0.9".
type Condition string

// ErrGateMissed is in the error of a job that did its work, but whose result
// does not meet a [Condition]. The result is returned too, and its files are written.
var ErrGateMissed = errors.New("a requirement is missed")

func parseGates(conditions []Condition) (gates []gate.Gate, err error) {
	for _, condition := range conditions {
		parsed, err := gate.Parse(string(condition))
		if err != nil {
			return nil, badCondition.Err(condition, err)
		}
		gates = append(gates, parsed...)
	}
	return gates, nil
}

func needIntervals(conditions []Condition) bool {
	gates, _ := parseGates(conditions) // they have been checked
	return slices.ContainsFunc(gates, func(g gate.Gate) bool { return g.IsUnder("intervals") })
}

// judge tells the verdict of each condition on a result. A path that the result lacks is wrong usage.
func judge[T any](j *job, conditions []Condition, result T) error {
	gates, err := parseGates(conditions)
	if err != nil || len(gates) == 0 {
		return err
	}
	encoded, err := json.Marshal(result)
	if err != nil {
		return err
	}
	verdicts := make([]gate.Verdict, len(gates))
	for i, g := range gates {
		if verdicts[i], err = g.Check(encoded); err != nil {
			return err
		}
	}
	missed := 0
	for _, v := range verdicts {
		j.tell(v.Notice)
		if !v.Met {
			missed++
		}
	}
	if missed > 0 {
		return gateError(missed)
	}
	return nil
}

// A gateError counts the conditions that were missed.
type gateError int

func (e gateError) Notice() notice.Notice { return gatesMissed.With(int(e)) }
func (e gateError) Error() string         { return e.Notice().String() }
func (e gateError) Unwrap() error         { return ErrGateMissed }

var (
	badCondition = notice.Define(notice.Misuse, "bad_condition", "{--require} {condition:q}: {cause}", "{--require} {condition:q}：{cause}")
	gatesMissed  = notice.Define(notice.Failure, "gates_missed", "{count#requirement} missed", "{count#} 项要求未达到")
)
