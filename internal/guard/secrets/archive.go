package secrets

import (
	"archive/tar"
	"archive/zip"
	"compress/bzip2"
	"compress/gzip"
	"errors"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/guard/secrets/detect"
)

// An unpacker gives each member of an archive to visit.
type unpacker func(r *strings.Reader, visit visitor) error

type visitor func(name string, member io.Reader) error

// closedMagic starts what cannot be opened here: 7z, RAR, xz, zstd, LZ4, compress, CAB, KeePass, git's packs and bundles.
var closedMagic = [...]string{
	"7z\xbc\xaf\x27\x1c", "Rar!\x1a\x07", "\xfd7zXZ\x00", "\x28\xb5\x2f\xfd", "\x04\x22\x4d\x18", "\x1f\x9d\x90",
	"MSCF\x00\x00\x00\x00", "\x03\xd9\xa2\x9a", "PACK\x00\x00\x00\x02", "# v2 git bundle\n", "# v3 git bundle\n",
}

// unpackerOf returns nil if content is no archive. It goes by content, since a name proves nothing.
func unpackerOf(content string) unpacker {
	const tarMagicAt = 257
	hasAt := func(i int, magic string) bool { return strings.HasPrefix(content[min(len(content), i):], magic) }
	switch {
	case hasAt(0, "PK\x03\x04"):
		return unpackZip
	case hasAt(0, "\x1f\x8b\x08"):
		return unpackGzip
	case hasAt(0, "BZh") && hasAt(4, "1AY&SY"):
		return func(r *strings.Reader, visit visitor) error { return visit("", bzip2.NewReader(r)) }
	case hasAt(tarMagicAt, "ustar\x00"), hasAt(tarMagicAt, "ustar  \x00"):
		return unpackTar
	case slices.ContainsFunc(closedMagic[:], func(magic string) bool { return hasAt(0, magic) }):
		return func(*strings.Reader, visitor) error { return errUnreadable }
	}
	return nil
}

var errUnreadable = errors.New("the archive cannot be read in full")

// archive searches every member, if content is an archive. One that cannot be read to its end is a hit of its own.
func (q *search) archive(content string, depth int) (hits []hit, isArchive bool) {
	unpack := unpackerOf(content)
	if unpack == nil {
		return nil, false
	}
	err := unpack(strings.NewReader(content), func(name string, member io.Reader) error {
		const memberCost = 512 // bounds the number of members too
		var body strings.Builder
		_, err := io.Copy(&body, io.LimitReader(member, int64(q.budget)))
		if q.budget -= body.Len() + memberCost; q.budget <= 0 || depth >= deepest {
			return errUnreadable
		}
		inName := q.file("", name, depth+1)
		for _, h := range append(inName, q.file(name, body.String(), depth+1)...) {
			h.Span, h.sealed = detect.Span{End: len(content)}, true
			h.member = path.Join(replaceHits(name, inName), h.member)
			hits = append(hits, h)
		}
		return err
	})
	if err != nil {
		return append(hits, wholeFile(RuleUnreadable, content)...), true
	}
	// Comments, the targets of links and whatever was appended are in no member.
	inMembers := make(map[string]bool, len(hits))
	for _, h := range hits {
		inMembers[h.Value] = true
	}
	for _, h := range q.inCharset(charset{decoder: printableRuns}, content, depth+1) {
		name := strings.TrimSuffix(h.Value, "PK") // a zip's next record follows a name with no gap
		if h.Span, h.sealed = (detect.Span{End: len(content)}), true; !inMembers[h.Value] && !inMembers[name] {
			hits = append(hits, h)
		}
	}
	return hits, true
}

func unpackGzip(r *strings.Reader, visit visitor) error {
	z, err := gzip.NewReader(r)
	if err != nil {
		return err
	}
	return visit(z.Name, z)
}

func unpackZip(r *strings.Reader, visit visitor) error {
	const encrypted = 1
	z, err := zip.NewReader(r, r.Size())
	if err != nil {
		return err
	}
	for _, f := range z.File {
		if f.Flags&encrypted != 0 {
			return errUnreadable
		}
		member, err := f.Open()
		if err != nil {
			return err
		}
		if err := errors.Join(visit(f.Name, member), member.Close()); err != nil {
			return err
		}
	}
	return nil
}

func unpackTar(r *strings.Reader, visit visitor) error {
	for t := tar.NewReader(r); ; {
		header, err := t.Next()
		if errors.Is(err, io.EOF) {
			return visit("", r) // another archive may have been appended
		}
		if err != nil {
			return err
		}
		if err := visit(header.Name, t); err != nil {
			return err
		}
	}
}
