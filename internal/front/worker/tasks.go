package worker

type task struct{}
type tasks struct{}

func (*tasks) open() []task { return nil }
