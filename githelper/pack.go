package githelper

import (
	"bufio"
	"errors"
	"io"
	"strings"

	"github.com/git-memory/git-memory/internal/git/remote"
)

// The first byte of each packet that carries a pack says what it is.
const (
	bandData  = "\x01"
	bandError = "\x03"
)

// relayPack passes the remote's answer on to git, and stores a copy of the pack
// as it goes by. Git moves no ref before the closing flush, so that is held
// back until the new commits have been judged.
func (s *session) relayPack(conn *remote.Conn, refs listing) error {
	var copyOfPack *io.PipeWriter
	stored := make(chan error, 1)
	for {
		p, err := readPacket(conn.Out)
		switch {
		case errors.Is(err, io.EOF) && copyOfPack == nil:
			return nil // git wanted nothing
		case err != nil:
			return conn.Failed(err)
		case p == flush && copyOfPack != nil:
			_ = copyOfPack.Close()
			return s.finishPack(<-stored, refs)
		}
		if data, isData := strings.CutPrefix(p.payload(), bandData); isData {
			if copyOfPack == nil {
				reader, writer := io.Pipe()
				copyOfPack = writer
				go func() {
					stored <- s.storePack(bufio.NewReader(reader))
					_ = reader.Close()
				}()
			}
			_, _ = io.WriteString(copyOfPack, data) // a failure arrives on stored
		}
		if _, err := io.WriteString(s.out, string(p)); err != nil {
			return err
		}
	}
}

func (s *session) finishPack(err error, refs listing) error {
	if err == nil {
		_, err = s.admit(refs)
	}
	end := flush
	if err != nil {
		end = newPacket(bandError + "held back by git-memory\n")
	}
	_, writeErr := io.WriteString(s.out, string(end))
	if err != nil {
		return err
	}
	return writeErr
}

func (s *session) storePack(pack *bufio.Reader) error {
	return s.memory.StorePack(pack, !s.options.deepens() && (s.config.Get("fetch.fsckobjects") == "true" || s.config.Get("transfer.fsckobjects") == "true"))
}
