package agentmux

import (
	"crypto/sha1" // git's own object ids
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"
)

// maxVersionBytes is AgentMux's own limit on a version.
const maxVersionBytes = 10 << 20

// key is what makes two rows the same version.
type key struct{ file, blob string }

// id names a version on the adoption list. It depends on the content, so what
// the owner picks is what the owner saw.
func (k key) id() string {
	sum := sha256.Sum256([]byte(k.file + "\x00" + k.blob))
	return hex.EncodeToString(sum[:6])
}

// version is one row of a store. Its texts are in the spool.
type version struct {
	key
	row, source string
	createdMS   int64
	size        int64
	// content is nil for a version over the size limit.
	content, message *io.SectionReader
}

// isProven reports whether the row's writer knew which agent it was writing for.
// Other rows got their agent from a guess, which may have been wrong.
func (v *version) isProven() bool {
	return slices.Contains([]string{"agent", "armory-ui", "human", "revert", "jekt"}, v.source)
}

// time keeps to the years that both git and JSON can spell.
func (v *version) time() time.Time {
	const endOfYear9999 = 253402300799000
	return time.UnixMilli(min(max(v.createdMS, 0), endOfYear9999)).UTC()
}

func isValidName(file string) bool {
	stem, isMarkdown := strings.CutSuffix(file, ".md")
	return isMarkdown && stem != "" && len(stem) <= 200 && !strings.ContainsFunc(stem, func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && (r < '0' || r > '9') && r != '_' && r != '-'
	})
}

// blobID is the id that git gives content.
func blobID(isSHA256 bool, content []byte) string {
	hash := sha1.New()
	if isSHA256 {
		hash = sha256.New()
	}
	fmt.Fprintf(hash, "blob %d\x00", len(content))
	hash.Write(content)
	return hex.EncodeToString(hash.Sum(nil))
}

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
