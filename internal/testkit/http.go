package testkit

import (
	"bytes"
	"io"
	"net/http"
	"net/http/cgi"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync/atomic"
)

// HTTPServer is `git http-backend` in front of a Remote, behind a password.
type HTTPServer struct {
	URL, User, Password string
	// Public lets anyone read.
	Public atomic.Bool
	// CutPushes drops the connection of every push halfway.
	CutPushes atomic.Bool
}

// ServeHTTP makes the remote reachable over HTTP on loopback, to devices that Admit has let in.
func (r *Remote) ServeHTTP() *HTTPServer {
	r.T.Helper()
	s := &HTTPServer{User: "ada", Password: "open-" + "sesame-7431"}
	backend := &cgi.Handler{
		Path: Need(r.T, "git"), Args: []string{"http-backend"}, Stderr: io.Discard,
		Env: append([]string{"GIT_PROJECT_ROOT=" + r.Home, "GIT_HTTP_EXPORT_ALL=1", "REMOTE_USER=" + s.User}, r.Env...),
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		isPush := strings.HasSuffix(request.URL.String(), "git-receive-pack")
		if user, password, _ := request.BasicAuth(); (user != s.User || password != s.Password) && (isPush || !s.Public.Load()) {
			w.Header().Set("WWW-Authenticate", `Basic realm="memory"`)
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		if isPush && request.Method == http.MethodPost && s.CutPushes.Load() {
			panic(http.ErrAbortHandler)
		}
		body, _ := io.ReadAll(request.Body) // CGI takes no chunked request
		request.Body, request.ContentLength, request.TransferEncoding = io.NopCloser(bytes.NewReader(body)), int64(len(body)), nil
		backend.ServeHTTP(w, request)
	}))
	r.T.Cleanup(server.Close)
	s.URL = server.URL + "/" + filepath.Base(r.Dir)
	return s
}

// WithPassword is the URL with the user and a password in it.
func (s *HTTPServer) WithPassword(password string) string {
	return strings.Replace(s.URL, "://", "://"+s.User+":"+password+"@", 1)
}

// Store puts a password in a device's credential helper.
func (s *HTTPServer) Store(d *Device, password string) {
	d.T.Helper()
	url := s.WithPassword(password)
	d.AtHome().Write(".git-credentials", url[:strings.LastIndexByte(url, '/')]+"\n")
	d.Git("config", "--global", "credential.helper", "store").OK()
}

// Admit gives each device the right password.
func (s *HTTPServer) Admit(devices ...*Device) {
	for _, d := range devices {
		d.T.Helper()
		s.Store(d, s.Password)
	}
}
