package hub

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/assay/assay/internal/work/progress"
)

// token returns the user's access token, or "".
func (m *Model) token() string {
	if isTrue(os.Getenv("HF_HUB_DISABLE_IMPLICIT_TOKEN")) {
		return ""
	}
	token := cmp.Or(os.Getenv("HF_TOKEN"), os.Getenv("HUGGING_FACE_HUB_TOKEN"))
	if strings.TrimSpace(token) == "" {
		saved, _ := os.ReadFile(cmp.Or(pathIn("HF_TOKEN_PATH"), filepath.Join(m.home, "token")))
		token = string(saved)
	}
	return strings.TrimSpace(strings.NewReplacer("\r", "", "\n", "").Replace(token))
}

// patience is how long the server may be silent.
func patience() time.Duration {
	seconds, err := strconv.ParseUint(os.Getenv("HF_HUB_DOWNLOAD_TIMEOUT"), 10, 31)
	if err != nil || seconds == 0 {
		return 30 * time.Second
	}
	return time.Duration(seconds) * time.Second
}

func (m *Model) download(ctx context.Context, file string, limit int64) ([]byte, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	wait := patience()
	watchdog := time.AfterFunc(wait, func() { cancel(silent.Err(wait.Seconds())) })
	defer watchdog.Stop()

	response, commit, err := m.ask(ctx, http.MethodGet, file)
	if err != nil {
		return nil, unreachable.Err(m.name, err)
	}
	defer response.Body.Close()
	if err := m.check(response, commit); err != nil {
		if errors.Is(err, fs.ErrNotExist) && commit != "" {
			m.downloaded = append(m.downloaded, download{file: file, absent: true})
		}
		return nil, err
	}
	if response.ContentLength > limit {
		return nil, tooLarge.Err(m.name+"/"+file, limit>>20)
	}
	task := progress.Start(ctx, file, max(response.ContentLength, 0))
	defer task.Done()
	var content bytes.Buffer
	size, err := io.Copy(io.MultiWriter(&content, meter{task, watchdog, wait}), io.LimitReader(response.Body, limit+1))
	switch {
	case err != nil:
		return nil, brokenOff.Err(m.name+"/"+file, size, err)
	case size > limit:
		return nil, tooLarge.Err(m.name+"/"+file, limit>>20)
	}
	if m.commit == "" { // a mirror may name it only where huggingface_hub looks
		if head, commit, err := m.ask(ctx, http.MethodHead, file); err == nil {
			m.commit = commit
			head.Body.Close()
		}
	}
	m.downloaded = append(m.downloaded, download{file: file, content: content.Bytes()})
	return content.Bytes(), nil
}

// ask follows redirects, and returns the commit that the hub has named on the way.
// The token goes only to the endpoint's own scheme, host and port: by itself,
// package http would pass it on to another port or a subdomain.
func (m *Model) ask(ctx context.Context, method, file string) (_ *http.Response, commit string, _ error) {
	const mostRedirects = 10
	revision := branch
	if m.pinned {
		revision = url.PathEscape(m.commit)
	}
	request, err := http.NewRequestWithContext(ctx, method, m.endpoint+"/"+m.name+"/resolve/"+revision+"/"+file, nil)
	if err != nil || request.URL.Host == "" {
		return nil, "", badEndpoint.Err()
	}
	request.Header.Set("User-Agent", "assay")
	if token := m.token(); token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	noteCommit := func(r *http.Response) {
		if named := r.Header.Get("X-Repo-Commit"); commit == "" && isCommit(named) {
			commit = named
		}
	}
	left := false
	client := http.Client{CheckRedirect: func(next *http.Request, via []*http.Request) error {
		noteCommit(next.Response)
		left = left || next.URL.Scheme != request.URL.Scheme || next.URL.Host != request.URL.Host
		if left {
			next.Header.Del("Authorization")
		}
		if len(via) > mostRedirects {
			return redirects.Err()
		}
		return nil
	}}
	response, err := client.Do(request)
	if failure, ok := errors.AsType[*url.Error](err); ok {
		return nil, "", failure.Err // without the address, which may be signed
	} else if err != nil {
		return nil, "", err
	}
	noteCommit(response)
	return response, commit, nil
}

// check returns nil for a file of the model's commit.
func (m *Model) check(response *http.Response, commit string) error {
	code := response.Header.Get("X-Error-Code")
	if commit != "" && m.commit != "" && commit != m.commit && !m.pinned {
		return changed.Err(m.name)
	}
	m.commit = cmp.Or(m.commit, commit)
	switch status := response.StatusCode; {
	case status == http.StatusOK:
		return nil
	case status == http.StatusNotFound && (code == "" || code == "EntryNotFound"):
		return fs.ErrNotExist
	case code == "GatedRepo":
		return gated.Err(m.name)
	case code == "RepoNotFound" || status == http.StatusUnauthorized || status == http.StatusForbidden:
		return refused.Err(m.name, status)
	}
	return unreachable.Err(m.name, answered.With(response.StatusCode, http.StatusText(response.StatusCode)))
}

// A meter takes note of the bytes that arrive.
type meter struct {
	task     progress.Task
	watchdog *time.Timer
	wait     time.Duration
}

func (m meter) Write(p []byte) (int, error) {
	m.task.Add(int64(len(p)))
	m.watchdog.Reset(m.wait)
	return len(p), nil
}
