package batch_test

import (
	"fmt"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/assay/assay/batch"
)

func TestPad(t *testing.T) {
	rows := [][]int32{{1, 2, 3}, {4}, nil}
	for shape, want := range map[batch.Shape]string{
		{}:                                      "[[1 2 3] [0 0 4] [0 0 0]]",
		{Length: 2}:                             "[[2 3] [0 4] [0 0]]",
		{Length: 2, Truncate: batch.Post}:       "[[1 2] [0 4] [0 0]]",
		{Length: 2, Pad: batch.Post, Value: -1}: "[[2 3] [4 -1] [-1 -1]]",
	} {
		if got, err := batch.Pad(rows, shape); err != nil || fmt.Sprint(got) != want {
			t.Errorf("Pad(%+v) = %v, %v, want %s", shape, got, err, want)
		}
	}
	for _, shape := range []batch.Shape{{Length: -1}, {Length: batch.MaxLength + 1}, {Pad: "left"}, {Truncate: "POST"}} {
		if _, err := batch.Pad(rows, shape); err == nil {
			t.Errorf("Pad accepts %+v", shape)
		}
	}
}

func TestOneHotRefusesAClassWithoutAColumn(t *testing.T) {
	for columns, classes := range map[int][]int32{2: {0, 2}, 0: {-1}, -1: {0}} {
		if got, err := batch.OneHot(classes, columns); err == nil {
			t.Errorf("OneHot(%v, %d) = %v", classes, columns, got)
		}
	}
}

func TestTheShortBatchIsKept(t *testing.T) {
	for n, want := range map[int][]int{0: nil, 40: {40}, 256: {128, 128}, 260: {128, 128, 4}} {
		plan := batch.Plan{Size: 128}
		for _, batches := range [][][]int{slices.Collect(plan.Epoch(n, 0)), slices.Collect(plan.EpochByLength(make([]int, n), 0))} {
			var sizes []int
			for _, rows := range batches {
				sizes = append(sizes, len(rows))
			}
			if !slices.Equal(sizes, want) {
				t.Errorf("%d rows give batches of %v, want %v", n, sizes, want)
			}
		}
	}
}

func TestAnEpochHasEveryRowOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		lengths := rapid.SliceOfN(rapid.IntRange(0, 99), 0, 400).Draw(t, "lengths")
		plan := batch.Plan{Size: rapid.IntRange(-1, 9).Draw(t, "size"), Seed: rapid.Uint64().Draw(t, "seed")}
		for _, batches := range [][][]int{slices.Collect(plan.Epoch(len(lengths), 3)), slices.Collect(plan.EpochByLength(lengths, 3))} {
			rows := slices.Concat(batches...)
			slices.Sort(rows)
			if len(rows) != len(lengths) || len(slices.Compact(rows)) != len(lengths) {
				t.Fatalf("%d rows give %v", len(lengths), batches)
			}
		}
	})
}

func TestOrderFollowsSeedAndEpoch(t *testing.T) {
	order := func(seed uint64, epoch int) [][]int { return slices.Collect(batch.Plan{Seed: seed}.Epoch(100, epoch)) }
	if !reflect.DeepEqual(order(1, 0), order(1, 0)) || reflect.DeepEqual(order(1, 0), order(1, 1)) || reflect.DeepEqual(order(1, 0), order(2, 0)) {
		t.Error("the order must change with the seed and the epoch, and with nothing else")
	}
}

func TestGroupingByLengthSavesPadding(t *testing.T) {
	lengths, ids, padded := make([]int, 5000), 0, 0
	for i := range lengths {
		lengths[i] = i * 37 % 500
		ids += lengths[i]
	}
	for rows := range (batch.Plan{}).EpochByLength(lengths, 0) {
		padded += len(rows) * slices.Max(batch.Take(lengths, rows))
	}
	if padded > ids*105/100 { // ungrouped batches take nearly twice as many
		t.Errorf("%d ids take %d places", ids, padded)
	}
}

func ExamplePad() {
	rows, err := batch.Pad([][]int32{{5, 6, 7, 8}, {9}}, batch.Shape{Length: 3, Pad: batch.Post})
	fmt.Println(rows, err)
	// Output: [[6 7 8] [9 0 0]] <nil>
}

func ExampleOneHot() {
	fmt.Println(batch.OneHot([]int32{2, 0}, 0))
	// Output: [[0 0 1] [1 0 0]] <nil>
}

func ExamplePlan() {
	x := [][]int32{{1, 2}, {3, 4}, {5, 6}, {7, 8}, {9, 10}}
	y := []int32{0, 1, 0, 1, 1}
	plan := batch.Plan{Size: 2, Seed: 7}
	for epoch := range 2 {
		for rows := range plan.Epoch(len(x), epoch) {
			fmt.Println(epoch, batch.Take(x, rows), batch.Take(y, rows))
		}
	}
	// Output:
	// 0 [[5 6] [9 10]] [0 1]
	// 0 [[7 8] [1 2]] [1 0]
	// 0 [[3 4]] [1]
	// 1 [[3 4] [9 10]] [1 1]
	// 1 [[1 2] [5 6]] [0 0]
	// 1 [[7 8]] [1]
}

func TestMiddleKeepsAQuarterFromTheHead(t *testing.T) {
	ids := []int32{1, 2, 3, 4, 5, 6, 7, 8, 9}
	for length, want := range map[int][]int32{1: {1}, 4: {1, 7, 8, 9}, 5: {1, 2, 7, 8, 9}, 9: ids} {
		row := slices.Clone(ids)
		if got := (batch.Shape{Length: length, Truncate: batch.Middle}).Append(row[:0], row); !slices.Equal(got, want) {
			t.Errorf("cut to %d: %v, want %v", length, got, want)
		}
	}
	if (batch.Shape{Pad: batch.Middle}).Check() == nil {
		t.Error("the middle passes for a place to pad")
	}
}
