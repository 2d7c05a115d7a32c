package sideline

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/term"
)

// filesPerLine bounds a commit's tree. Each commit lists every file of its
// line so far, so one line for any number of files would take quadratic time.
const filesPerLine = 128

// Version is one state of one file.
type Version struct {
	// File is a name at the top of the tree that needs no quoting.
	File             string
	Time             time.Time
	Content, Message *io.SectionReader
}

// Write makes a commit of each version. They come oldest first.
func (d *Draft) Write(ctx context.Context, versions []Version) error {
	if len(versions) == 0 {
		return nil
	}
	progress := term.NewProgress("writing history", len(versions))
	defer progress.Done()
	reader, writer := io.Pipe()
	s := &stream{
		out: bufio.NewWriterSize(writer, 64<<10), versions: versions, progress: progress,
		who: inIdentity(d.bot.Name) + " <" + inIdentity(d.bot.Email) + ">",
	}
	sent := make(chan error, 1)
	go func() {
		err := s.send(ctx)
		_ = writer.Close()
		sent <- err
	}()
	tips, err := d.FastImport(reader)
	_ = reader.CloseWithError(err) // so that send fails with git's own words
	d.tips = tips
	return cmp.Or(<-sent, err)
}

func inIdentity(text string) string {
	return strings.NewReplacer("<", "", ">", "", "\n", " ").Replace(text)
}

// stream is the input of git fast-import. The blob of versions[i] has the mark i+1.
type stream struct {
	out      *bufio.Writer
	who      string
	versions []Version
	progress *term.Progress
	sent     int
}

func (s *stream) send(ctx context.Context) error {
	byFile := map[string][]int{}
	for i, version := range s.versions {
		byFile[version.File] = append(byFile[version.File], i)
	}
	for files := range slices.Chunk(slices.Sorted(maps.Keys(byFile)), filesPerLine) {
		var line []int
		for _, file := range files {
			line = append(line, byFile[file]...)
		}
		if err := s.sendLine(ctx, line); err != nil {
			return err
		}
	}
	fmt.Fprintln(s.out, "done")
	return s.out.Flush()
}

// sendLine has git print the line's last commit.
func (s *stream) sendLine(ctx context.Context, line []int) error {
	// Git stores a blob as a change to the one before it, so these go file by file.
	for _, i := range line {
		fmt.Fprintf(s.out, "blob\nmark :%d\n", i+1)
		if err := s.sendData(ctx, s.versions[i].Content); err != nil {
			return err
		}
	}
	const branch = "refs/heads/line"
	tipMark := len(s.versions) + 1
	fmt.Fprintf(s.out, "reset %s\n", branch)
	slices.Sort(line)
	for _, i := range line {
		version := s.versions[i]
		// The commit date is the version's too, since git log sorts by it.
		signature := fmt.Sprintf("%s %d +0000", s.who, version.Time.Unix())
		fmt.Fprintf(s.out, "commit %s\nmark :%d\nauthor %s\ncommitter %s\n", branch, tipMark, signature, signature)
		if err := s.sendData(ctx, version.Message); err != nil {
			return err
		}
		fmt.Fprintf(s.out, "M %s :%d %s\n\n", git.ModeFile, i+1, version.File)
	}
	_, err := fmt.Fprintf(s.out, "get-mark :%d\n", tipMark)
	return err
}

func (s *stream) sendData(ctx context.Context, data *io.SectionReader) error {
	s.progress.Add(s.sent % 2) // a version is two texts
	s.sent++
	fmt.Fprintf(s.out, "data %d\n", data.Size())
	_, err := io.CopyN(s.out, io.NewSectionReader(data, 0, data.Size()), data.Size())
	return cmp.Or(ctx.Err(), err, s.out.WriteByte('\n'))
}
