package ensemble

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"example.com/lectern/internal/valid"
	"example.com/lectern/mat"
	"example.com/lectern/models"
	"example.com/lectern/models/tree"
)

// Alpha returns the vote of a member whose weighted error is ε, 0 < ε < 1, among
// K ≥ 2 classes. It is 0 for a member that does as well as guessing.
//
//	α = ½ ln((1 − ε)/ε) + ½ ln(K − 1)    (8.14)
//
//lectern:exercise adaboost-alpha eq=8.14 points=1
func Alpha(epsilon float64, K int) float64 {
	return (math.Log((1-epsilon)/epsilon) + math.Log(float64(K-1))) / 2
}

// Reweight returns the next round's weights, in a new slice. D is positive,
// wrong[m] says whether this round's member misclassifies row m, at least one
// does, and α ≥ 0 may be so large that e^α overflows.
//
//	D'ₘ = Dₘ e^α / Z if row m is wrong, else Dₘ e^−α / Z,  with Z such that Σₘ D'ₘ = 1    (8.15)
//
//lectern:exercise adaboost-reweight eq=8.15 points=2
func Reweight(D []float64, wrong []bool, alpha float64) []float64 {
	next := slices.Clone(D)
	shrink := math.Exp(-2 * alpha) // both factors divided by e^α, which Z cancels
	for m := range next {
		if !wrong[m] {
			next[m] *= shrink
		}
	}
	mat.Scale(next, 1/mat.Sum(next))
	return next
}

// AdaBoost fits members in turn, each with more weight on the rows that the last
// got wrong. With more than two classes it is SAMME.
type AdaBoost struct {
	Learner       models.Learner[int] // nil is a stump: a tree of depth 1
	NumEstimators int                 // the most rounds; 0 means 50
	LearningRate  float64             // multiplies each α; 0 means 1
	Resample      bool                // draw rows by weight, even for a learner that takes weights
	Seed          uint64
	OnStep        func(AdaStep) error // after each round; an error stops the fit
}

// An AdaStep is one round of AdaBoost. A callback may keep its slices.
type AdaStep struct {
	Round   int       // from 1
	Weights []float64 // D, under which this round's member was fitted
	Wrong   []bool    // the rows that it misclassifies
	Error   float64   // ε (8.12)
	Alpha   float64
	Z       float64   // (8.13)
	Next    []float64 // the next round's D
	Model   *AdaModel // the members so far
}

// Fit boosts until a member is perfect, or five in a row do no better than
// guessing. If no member does, the model is a guess and the error [models.ErrNotConverged].
func (a AdaBoost) Fit(X *mat.Dense, y []int) (*AdaModel, error) {
	refit, err := a.prepare(X, y)
	if err != nil {
		return nil, err
	}
	h, K := newAdaModel(y)
	D := slices.Repeat([]float64{1 / float64(len(y))}, len(y))
	rng := stream(a.Seed, 0)
	var warning error
	for failures := 0; len(h.Members) < cmp.Or(a.NumEstimators, 50) && failures < 5; {
		member, err := refit(a.sampleWeights(D, rng.Uint64()), rng.Uint64())
		if warning = models.Worst(warning, err); models.Failed(err) {
			return nil, err
		}
		wrong, epsilon := weightedError(D, y, models.PredictAll(member, X))
		if epsilon >= 1-1/float64(K)-tree.Tie {
			failures++ // another seed may do better
			continue
		}
		alpha, next := cmp.Or(a.LearningRate, 1)*Alpha(max(epsilon, mat.Epsilon), K), D
		if epsilon == 0 {
			alpha += mat.Sum(h.Alphas) // finite, yet it outvotes all the others
		} else {
			next = floored(Reweight(D, wrong, alpha))
		}
		h.Members, h.Alphas = append(h.Members, member), append(h.Alphas, alpha)
		if a.OnStep != nil {
			Z := math.Exp(alpha+math.Log(epsilon)) + (1-epsilon)*math.Exp(-alpha)
			if err := a.OnStep(AdaStep{len(h.Members), D, wrong, epsilon, alpha, Z, next, h.After(len(h.Members))}); err != nil {
				return nil, err
			}
		}
		if epsilon == 0 {
			break
		}
		D, failures = next, 0
	}
	if len(h.Members) == 0 {
		return h, fmt.Errorf("%w: the learner does no better than guessing, so there is nothing to boost", models.ErrNotConverged)
	}
	return h, warning
}

func (a AdaBoost) prepare(X *mat.Dense, y []int) (models.Refit[int], error) {
	if err := cmp.Or(valid.Classes(X, y), checkRounds(a.NumEstimators, a.LearningRate)); err != nil {
		return nil, err
	}
	if a.Learner == nil {
		a.Learner = models.Adapt(tree.Classifier{MaxDepth: 1})
	}
	return models.Prepare(a.Learner, X, y)
}

func checkRounds(count int, rate float64) error {
	return cmp.Or(valid.Fits("NumEstimators", count), valid.Factor("LearningRate", rate))
}

// sampleWeights turns D into weights that add up to M, so that a learner's
// penalty means what it does on the plain rows.
func (a AdaBoost) sampleWeights(D []float64, seed uint64) []float64 {
	if a.Resample {
		w := make([]float64, len(D))
		for _, m := range models.Resample(D, seed) {
			w[m]++
		}
		return w
	}
	if !slices.ContainsFunc(D, func(d float64) bool { return d != D[0] }) {
		return mat.Ones(len(D)) // M × (1/M) is not always 1
	}
	return mat.Times(float64(len(D)), D)
}

// weightedError marks the wrong predictions, and returns their weight ε (8.12).
func weightedError(D []float64, y, predicted []int) (wrong []bool, epsilon float64) {
	wrong = make([]bool, len(y))
	for m := range y {
		if wrong[m] = predicted[m] != y[m]; wrong[m] {
			epsilon += D[m]
		}
	}
	return wrong, epsilon
}

// floored keeps every weight from underflowing, so that ε = 0 means no errors at all.
func floored(D []float64) []float64 {
	for m := range D {
		D[m] = max(D[m], 0x1p-900)
	}
	return D
}
