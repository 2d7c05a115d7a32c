package agentmux

import (
	"io"
	"os"
)

// spool keeps texts on disk, so that memory does not grow with their size.
type spool struct {
	file *os.File
	size int64
}

func newSpool(dir string) (*spool, error) {
	file, err := os.CreateTemp(dir, "spool-")
	if err != nil {
		return nil, err
	}
	// The texts are not yet scanned. Where an open file can be removed, even a kill leaves none of them.
	_ = os.Remove(file.Name())
	return &spool{file: file}, nil
}

func (s *spool) add(text []byte) (*io.SectionReader, error) {
	written, err := s.file.Write(text)
	section := io.NewSectionReader(s.file, s.size, int64(written))
	s.size += int64(written)
	return section, err
}

func readAll(section *io.SectionReader) ([]byte, error) {
	text := make([]byte, section.Size())
	_, err := io.ReadFull(io.NewSectionReader(section, 0, section.Size()), text)
	return text, err
}
