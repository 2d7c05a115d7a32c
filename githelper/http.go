package githelper

import (
	"errors"

	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/git/remote"
)

// httpLink passes commands on to git's own HTTP helper.
type httpLink struct {
	conn        *remote.Conn
	optionsSent int
}

func (s *session) dialHTTP(address remote.Address, v2 bool) (*httpLink, error) {
	name := address.URL
	if s.isNamed() {
		name = s.name // for remote.NAME.proxy
	}
	conn, err := remote.DialHTTP(name, address, v2)
	return &httpLink{conn: conn}, err
}

func (h *httpLink) connection() *remote.Conn { return h.conn }

func (h *httpLink) close() {
	_ = writeLines(h.conn.In, "") // without this goodbye it exits as if it had failed
	_ = h.conn.Close()
}

// send catches up on git's options, and then writes lines.
func (h *httpLink) send(set options, lines ...string) error {
	for ; h.optionsSent < len(set); h.optionsSent++ {
		if err := writeLines(h.conn.In, "option "+set[h.optionsSent]); err != nil {
			return h.conn.Failed(err)
		}
		if _, err := readLine(h.conn.Out); err != nil {
			return h.conn.Failed(err)
		}
	}
	if err := writeLines(h.conn.In, lines...); err != nil {
		return h.conn.Failed(err)
	}
	return nil
}

// ask sends a command and reads the block that answers it.
func (h *httpLink) ask(set options, lines ...string) ([]string, error) {
	if err := h.send(set, lines...); err != nil {
		return nil, err
	}
	answer, err := readBlock(h.conn.Out)
	if err != nil {
		return nil, h.conn.Failed(err)
	}
	return answer, nil
}

func (h *httpLink) list(forPush bool, set options) ([]string, error) {
	if forPush {
		return h.ask(set, "list for-push")
	}
	return h.ask(set, "list")
}

func (h *httpLink) push(updates []git.RefUpdate, set options, verdict func() error) ([]string, error) {
	if err := verdict(); err != nil {
		return nil, err
	}
	var commands []string
	for _, update := range updates {
		commands = append(commands, "push "+refspec(update))
	}
	return h.ask(set, append(commands, "")...)
}

// fetch lets the HTTP helper download, and judges before git learns that it is done.
func (s *session) fetch(batch []string) error {
	h, isHTTP := s.link.(*httpLink)
	if !isHTTP {
		return errors.New("git asked to fetch without a list of refs")
	}
	answer, err := h.ask(s.options, append(batch, "")...)
	if err != nil {
		return err
	}
	if s.options.get("cloning") != "true" {
		if _, err := s.admit(s.listing); err != nil {
			return err
		}
	}
	return writeBlock(s.out, answer)
}

// connectStateless offers protocol version 2 over HTTP to those fetches that need it.
func (s *session) connectStateless(service string) error {
	cloning, err := s.isClone()
	if err != nil {
		return err
	}
	if service != uploadPack || !cloning && !isLazyFetch() {
		return writeLines(s.out, "fallback")
	}
	address, err := remote.Resolve(s.config, s.url, false)
	if err != nil {
		return err
	}
	h, err := s.dialHTTP(address, true)
	if err != nil {
		return err
	}
	s.link = h
	if err := h.send(s.options, "stateless-connect "+service); err != nil {
		return err
	}
	if answer, err := readLine(h.conn.Out); err != nil {
		return h.conn.Failed(err)
	} else if answer != "" {
		return writeLines(s.out, answer)
	}
	s.link = nil
	return s.handOver(h.conn, cloning, false)
}
