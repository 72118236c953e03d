// Package worker is the child process that the Python package talks to.
//
// A request is a line of JSON on stdin. Its arrays lie in a file without a name,
// which the worker inherited and both processes map. A reply on stdout is the
// length of a JSON header as four little-endian bytes, the header, and the parts
// whose lengths the header lists. Replies that only tell of progress may come first.
//
// Python sends nothing while a request is open, and the end of stdin cancels it.
// That is how Ctrl-C stops a job, and why the worker cannot outlive Python.
package worker

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os/signal"
	"runtime/debug"
	"sync"
	"syscall"
	"time"
)

const (
	// A metric of fewer bytes ends before anyone could cancel it, and is spared the goroutines that watch stdin.
	quickBytes = 1 << 20
	// Windows does not interrupt a read for Ctrl-C, so Python must hear from a long job this often.
	heartbeat = 100 * time.Millisecond
	// How long a cancelled job has to remove its files.
	grace = 2 * time.Second
)

// A request asks for one thing: a metric, a job, the page of an earlier job, or the facts of a model.
type request struct {
	Handle uintptr `json:"handle"` // of the shared file: a descriptor, or a Windows handle
	Size   int     `json:"size"`   // of that file
	Used   int     `json:"used"`   // by this request

	Forget []int `json:"forget"` // pages that nobody can ask for any more

	Metric *metricRequest `json:"metric"`
	Job    *jobRequest    `json:"job"`
	Page   int            `json:"page"`
	Model  *modelRequest  `json:"model"`
}

type server struct {
	in     *bufio.Reader
	out    *bufio.Writer
	shared sharedFile
	pages  map[int]pageWriter
	models models
	busy   sync.Mutex // held while a job may have files to remove
}

// Serve answers requests until stdin ends or ctx is cancelled. The process must
// exit when it returns, since a job that ignores its context is left running.
func Serve(ctx context.Context, stdin io.Reader, stdout io.Writer) error {
	signal.Ignore(syscall.SIGPIPE) // which would end the process before a job has removed its files
	s := &server{in: bufio.NewReader(stdin), out: bufio.NewWriter(stdout), pages: map[int]pageWriter{}}
	ended := make(chan error, 1)
	go func() { ended <- s.serve(ctx) }()
	select {
	case err := <-ended:
		if errors.Is(err, io.EOF) {
			return nil
		}
		return err
	case <-ctx.Done():
		s.busy.Lock()
		defer s.busy.Unlock()
		return ctx.Err()
	}
}

func (s *server) serve(ctx context.Context) error {
	for {
		line, err := s.in.ReadBytes('\n')
		if err != nil {
			return err
		}
		var r request
		switch err = json.Unmarshal(line, &r); {
		case err != nil:
			err = s.send(failed(badRequest.Err(err)))
		case r.Metric != nil && r.Used < quickBytes:
			err = s.send(s.answer(ctx, &r, nil))
		default:
			err = s.answerWatching(ctx, &r)
		}
		if err != nil {
			return err
		}
	}
}

// answerWatching answers a request that may take long, unless stdin ends first.
func (s *server) answerWatching(ctx context.Context, r *request) error {
	more := make(chan error, 1)
	go func() {
		_, err := s.in.Peek(1)
		more <- err
	}()
	if err := s.await(ctx, r, more); err != nil {
		return err
	}
	return <-more
}

func (s *server) await(ctx context.Context, r *request, more <-chan error) (err error) {
	s.busy.Lock()
	defer s.busy.Unlock()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var tasks tasks
	done := make(chan *reply, 1)
	go func() { done <- s.answer(ctx, r, &tasks) }()
	beats := time.NewTicker(heartbeat)
	defer beats.Stop()
	for err == nil {
		select {
		case answer := <-done:
			return s.send(answer)
		case <-beats.C:
			err = s.send(&reply{Working: true, Tasks: tasks.open()})
		case <-more:
			err = io.EOF
		case <-ctx.Done():
			err = ctx.Err()
		}
	}
	cancel()
	select {
	case <-done:
	case <-time.After(grace):
	}
	return err
}

func (s *server) answer(ctx context.Context, r *request, tasks *tasks) (answer *reply) {
	defer func() {
		if cause := recover(); cause != nil {
			answer = &reply{Error: &failure{Kind: "panic", Message: fmt.Sprintf("%v\n%s", cause, debug.Stack())}}
		}
	}()
	data, err := s.shared.bytes(r.Handle, r.Size)
	if err != nil {
		return failed(err)
	}
	for _, number := range r.Forget {
		delete(s.pages, number)
	}
	switch {
	case r.Metric != nil:
		return r.Metric.run(data)
	case r.Job != nil:
		return s.runJob(ctx, r.Job, data, tasks)
	case r.Model != nil:
		return s.describeModel(r.Model, data)
	}
	return s.writePage(r.Page)
}
