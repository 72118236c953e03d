package pretrained_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/assay/assay/notice"
	"github.com/assay/assay/pretrained"
)

const commit = "0123456789abcdef0123456789abcdef01234567"

// A server notes the path and the credentials of each request.
type server struct {
	*httptest.Server
	mu   sync.Mutex
	seen []string
}

func serve(t *testing.T, handle http.HandlerFunc) *server {
	s := new(server)
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		s.seen = append(s.seen, strings.TrimSpace(r.URL.Path+" "+r.Header.Get("Authorization")))
		s.mu.Unlock()
		handle(w, r)
	}))
	t.Cleanup(s.Close)
	return s
}

func (s *server) requests() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.seen)
}

// serveHub makes a loopback server the endpoint, and returns it with a new HF_HOME.
func serveHub(t *testing.T, handle http.HandlerFunc) (*server, string) {
	for name := range strings.FieldsSeq(`HF_HUB_CACHE HUGGINGFACE_HUB_CACHE HF_HUB_OFFLINE TRANSFORMERS_OFFLINE HF_TOKEN
		HUGGING_FACE_HUB_TOKEN HF_TOKEN_PATH HF_HUB_DISABLE_IMPLICIT_TOKEN HF_HUB_DOWNLOAD_TIMEOUT`) {
		t.Setenv(name, "")
	}
	s, home := serve(t, handle), t.TempDir()
	t.Setenv("HF_ENDPOINT", s.URL+"/")
	t.Setenv("HF_HOME", home)
	return s, home
}

func withFiles(files map[string]string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Repo-Commit", commit)
		content, ok := files[path.Base(r.URL.Path)]
		if !ok {
			w.Header().Set("X-Error-Code", "EntryNotFound")
			w.WriteHeader(http.StatusNotFound)
		}
		_, _ = w.Write([]byte(content))
	}
}

func TestADownloadGoesIntoTheHubsCacheOnce(t *testing.T) {
	for file, content := range map[string]string{"tokenizer.json": fileText(t, "testdata/bert.json"), "vocab.txt": vocabTxt} {
		s, home := serveHub(t, withFiles(map[string]string{file: content, "tokenizer_config.json": `{"model_max_length": 77}`}))
		if told := open(t, "owner/model").Notices(); !strings.Contains(told[0].String(), "downloaded "+file) {
			t.Errorf("the notices are %v", told)
		}
		model := filepath.Join(home, "hub", "models--owner--model")
		if fileText(t, filepath.Join(model, "refs", "main")) != commit || fileText(t, filepath.Join(model, "snapshots", commit, file)) != content {
			t.Errorf("the cache does not have %s", file)
		}
		asked := len(s.requests())
		if open(t, "owner/model").Settings().MaxLength != 77 || len(s.requests()) != asked {
			t.Errorf("the second opening asked for %v", s.requests()[asked:])
		}
	}
}

func TestAMirrorNeedNotNameACommit(t *testing.T) {
	s, _ := serveHub(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/model/resolve/main/tokenizer.json" {
			http.NotFound(w, r)
			return
		}
		http.ServeFile(w, r, "testdata/t5.json")
	})
	open(t, "model")
	s.Close()
	open(t, "model")
}

func TestAMirrorMayNameTheCommitOnlyToHEAD(t *testing.T) {
	_, home := serveHub(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodHead {
			w.Header().Set("X-Repo-Commit", commit)
		}
		http.ServeFile(w, r, "testdata/t5.json")
	})
	open(t, "model")
	if got := fileText(t, filepath.Join(home, "hub", "models--model", "refs", "main")); got != commit {
		t.Errorf("the cache has the commit %s", got)
	}
}

// The weights that the user has would be out of reach if the branch moved on.
func TestACachedModelStaysAtItsCommit(t *testing.T) {
	s, home := serveHub(t, withFiles(map[string]string{"tokenizer.json": fileText(t, "testdata/bert.json")}))
	older, refs := strings.Repeat("a", 40), filepath.Join(home, "elsewhere", "models--model", "refs")
	if err := os.CopyFS(refs, os.DirFS(folder(t, "main", older))); err != nil {
		t.Fatal(err)
	}
	t.Setenv("HF_HUB_CACHE", "$HF_HOME/elsewhere")
	open(t, "model")
	if s.requests()[0] != "/model/resolve/"+older+"/tokenizer.json" || fileText(t, filepath.Join(refs, "main")) != older {
		t.Errorf("it asked for %v", s.requests())
	}
}

func TestATokenGoesOnlyToTheEndpoint(t *testing.T) {
	other := serve(t, withFiles(map[string]string{"tokenizer.json": fileText(t, "testdata/bert.json")})) // on another port
	s, home := serveHub(t, func(w http.ResponseWriter, r *http.Request) {
		to := other.URL + "/"
		if strings.Contains(r.URL.Path, "/resolve/") {
			to = "/renamed/"
		}
		http.Redirect(w, r, to+path.Base(r.URL.Path), http.StatusFound)
	})
	if err := os.WriteFile(filepath.Join(home, "token"), []byte("saved\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ model, variable, value, want string }{
		{"a", "HF_TOKEN", "", " Bearer saved"},
		{"b", "HUGGING_FACE_HUB_TOKEN", "older", " Bearer older"},
		{"c", "HF_TOKEN", "given", " Bearer given"},
		{"d", "HF_HUB_DISABLE_IMPLICIT_TOKEN", "yes", ""},
	} {
		t.Setenv(c.variable, c.value)
		before := len(s.requests())
		open(t, c.model)
		want := []string{"/" + c.model + "/resolve/main/tokenizer.json" + c.want, "/renamed/tokenizer.json" + c.want}
		if got := s.requests()[before:][:2]; !slices.Equal(got, want) {
			t.Errorf("the endpoint saw %q, want %q", got, want)
		}
	}
	if got := strings.Join(other.requests(), " "); got == "" || strings.Contains(got, "Bearer") {
		t.Errorf("the other server saw %s", got)
	}
}

func TestAFailedDownloadSaysWhyAndLeavesNothing(t *testing.T) {
	answer := func(status int, header, value, body string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set(header, value)
			w.WriteHeader(status)
			_, _ = w.Write([]byte(body))
		}
	}
	for want, handle := range map[string]http.HandlerFunc{
		"no tokenizer.json or vocab.txt": withFiles(nil),
		"no such model":                  answer(401, "X-Error-Code", "RepoNotFound", ""),
		"is gated":                       answer(403, "X-Error-Code", "GatedRepo", ""),
		"answered 503":                   answer(503, "Retry-After", "1", ""),
		"redirects without end":          answer(302, "Location", "/again", ""),
		"broke off after 1 byte":         answer(200, "Content-Length", "100", "{"),
		"over the limit of 64 MiB":       answer(200, "Content-Length", "100000000", ""),
		"neither a tokenizer.json":       answer(200, "Content-Type", "text/html", "<html>Sign in</html>"),
		"sent nothing for 1 s":           func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() },
	} {
		_, home := serveHub(t, handle)
		if strings.HasPrefix(want, "sent nothing") {
			t.Setenv("HF_HUB_DOWNLOAD_TIMEOUT", "1")
		}
		_, err := pretrained.Open(t.Context(), "owner/model")
		if left, _ := os.ReadDir(home); err == nil || !strings.Contains(err.Error(), want) || len(left) > 0 {
			t.Errorf("got %v and %v, want %s", err, left, want)
		}
	}
}

func TestNothingIsAskedOfflineOrForAPath(t *testing.T) {
	s, _ := serveHub(t, withFiles(nil))
	for _, name := range []string{"tokenizer.json", "bert/vocab.txt", "./model", "a/b/c", "../model", "a--b", "模型"} {
		if _, err := pretrained.Open(t.Context(), name); err == nil || !strings.HasPrefix(err.Error(), name) {
			t.Errorf("%s: %v", name, err)
		}
	}
	t.Setenv("HF_HUB_OFFLINE", "true")
	if _, err := pretrained.Open(t.Context(), "owner/model"); err == nil || !strings.Contains(err.Error(), "HF_HUB_OFFLINE") {
		t.Errorf("offline: %v", err)
	}
	if len(s.requests()) > 0 {
		t.Errorf("it asked for %v", s.requests())
	}
}

func TestACacheThatCannotBeWrittenIsAWarning(t *testing.T) {
	serveHub(t, withFiles(map[string]string{"tokenizer.json": fileText(t, "testdata/bert.json")}))
	t.Setenv("HF_HUB_CACHE", filepath.Join(folder(t, "file", ""), "file"))
	if told := open(t, "model").Notices(); len(told) != 1 || told[0].Level != notice.Warning {
		t.Errorf("the notices are %v", told)
	}
}
