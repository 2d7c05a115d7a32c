package git

import (
	"bufio"
	"bytes"
	"compress/zlib"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"hash"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/files"
	"github.com/git-memory/git-memory/internal/git/internal/run"
)

// Damage is what is wrong with a git directory itself.
type Damage struct {
	Foreign string   // a path that belongs to another user; nothing else is looked at then
	Files   []string // emptied, garbled, stray or lost
	Lacks   bool     // the files are sound, but a ref or the index needs an object that is gone
}

// Found reports whether anything is wrong.
func (d Damage) Found() bool { return d.Foreign != "" || len(d.Files) > 0 || d.Lacks }

// Enclosing is the repo of the nearest .git folder, which git may be unable to open, or nil.
func Enclosing(dir string) *Repo {
	dir, _ = filepath.Abs(dir)
	dir, _ = filepath.EvalSymlinks(dir)
	for ; dir != filepath.Dir(dir) && os.Getenv("GIT_DIR") == ""; dir = filepath.Dir(dir) {
		if info, err := os.Stat(filepath.Join(dir, ".git")); err == nil && info.IsDir() {
			return At(dir, filepath.Join(dir, ".git"), filepath.Join(dir, ".git"))
		} else if err == nil {
			break
		}
	}
	return nil
}

// Damage reads the whole git directory, so it is for doctor and for after a failure.
// It checks the files itself, since git stops at the first bad one, and seldom names it.
func (r *Repo) Damage() (d Damage) {
	if said := run.Stderr(r.git("rev-parse", "--git-dir").Run()); strings.Contains(said, "safe.directory") {
		return Damage{Foreign: r.Root}
	}
	isSound := r.fileCheck()
	_ = filepath.Walk(r.CommonDir+string(filepath.Separator), func(file string, info fs.FileInfo, _ error) error {
		switch name := r.gitName(file); {
		case info == nil:
		case files.IsLockedOut(file, info, info.IsDir() || strings.HasPrefix(name, "logs/")):
			d = Damage{Foreign: file}
			return fs.SkipAll
		case info.Mode().IsRegular() && !isSound(name, file) && files.Has(file):
			d.Files = append(d.Files, file)
		}
		return nil
	})
	branch, born := r.bornBranch()
	packed, _ := files.ReadText(r.gitPath("packed-refs"))
	needed := []string{"HEAD", "refs", "objects"}
	if born {
		needed = slices.Compact([]string{"refs", "objects", "index", "HEAD", branch})
	}
	for _, name := range needed {
		if !files.Has(r.gitPath(name)) && !strings.Contains(packed, " "+name+"\n") {
			d.Files = append(d.Files, r.gitPath(name))
		}
	}
	d.Lacks = !d.Found() && r.LacksObjects() && r.LacksObjects() // a commit made during one check can fail it
	return d
}

// LacksObjects reports whether a ref or the index needs an object that is not here.
func (r *Repo) LacksObjects() bool {
	return run.ExitCode(r.git("fsck", "--connectivity-only", "--no-reflogs", "--no-dangling").Run()) > 0
}

// IsBorn tells a branch whose commit is lost from one that has none yet. It starts no process.
func (r *Repo) IsBorn() bool {
	_, born := r.bornBranch()
	return born
}

func (r *Repo) bornBranch() (ref string, born bool) {
	head, _ := files.ReadText(r.gitPath("HEAD"))
	ref, onBranch := strings.CutPrefix(strings.TrimSpace(head), "ref: ")
	if !onBranch {
		return "HEAD", true
	}
	// One entry alone proves nothing: git writes the log first, and may have been killed then.
	log, _ := files.ReadText(r.gitPath("logs/" + ref))
	moved := slices.ContainsFunc(strings.Split(log, "\n"), func(line string) bool { return len(line) > 40 && !IsNull(line[:40]) })
	return ref, files.Has(r.gitPath(ref)) || moved || log != "" && files.Has(r.gitPath("packed-refs"))
}

// gitPath places a file of the git directory, and gitName is its reverse.
func (r *Repo) gitPath(name string) string {
	if name == "index" || name == "logs/HEAD" || strings.HasSuffix(name, "HEAD") && !strings.Contains(name, "/") {
		return filepath.Join(r.Dir, name)
	}
	return filepath.Join(r.CommonDir, name)
}

func (r *Repo) gitName(file string) string {
	name, _ := filepath.Rel(r.Dir, file)
	if !filepath.IsLocal(name) {
		name, _ = filepath.Rel(r.CommonDir, file)
	}
	return filepath.ToSlash(name)
}

const idPattern = `[0-9a-f]{40}(?:[0-9a-f]{24})?`

// packedEntries picks what can be read of packed-refs, without its header.
func packedEntries(text string) []string {
	return regexp.MustCompile(`(?m)^`+idPattern+` refs/[^\x00-\x20]+\n(\^`+idPattern+`\n)?`).FindAllString(text, -1)
}

func byRefName(a, b string) int {
	return strings.Compare(a[strings.IndexByte(a, ' '):], b[strings.IndexByte(b, ' '):])
}

func isSoundPacked(text string) bool {
	entries := packedEntries(text)
	if header, rest, whole := strings.Cut(text, "\n"); whole && strings.HasPrefix(header, "# pack-refs with:") {
		text = rest
	}
	return strings.Join(entries, "") == text && slices.IsSortedFunc(entries, byRefName)
}

func (r *Repo) fileCheck() func(name, file string) bool {
	ref := regexp.MustCompile(`^(ref: refs/[^\x00-\x20]+\s*$|` + idPattern + `(\s|$))`)
	// Git refuses these in a name, except for Syncthing's mark.
	stray := regexp.MustCompile(`[\x00-\x20\x7f~^:?*[\\]|\.\.|@\{|\.$|\.sync-conflict-`)
	summed := regexp.MustCompile(`^objects/(pack|info)/(.*\.(pack|idx|rev|bitmap|graph)|multi-pack-index|commit-graph)$`)
	loose := regexp.MustCompile(`^objects/[0-9a-f]{2}/[0-9a-f]{38,62}$`)
	return func(name, file string) bool {
		text := func() string { content, _ := files.ReadText(file); return content }
		switch {
		case strings.HasPrefix(path.Base(name), "."), strings.HasSuffix(name, ".lock"), name == "refs/heads": // the last is reftable's dummy
			return true
		case strings.HasPrefix(name, "refs/"), slices.Contains([]string{"HEAD", "ORIG_HEAD", "MERGE_HEAD"}, name):
			content := text()
			offBranch := name == "HEAD" && strings.HasPrefix(content, "ref: ") && !strings.HasPrefix(content, "ref: refs/heads/")
			return !offBranch && !stray.MatchString(name) && ref.MatchString(content) && !IsNull(strings.TrimSpace(content))
		case name == "packed-refs":
			return isSoundPacked(text())
		case name == "index": // index.skipHash leaves the sum zero
			content := text()
			return strings.HasPrefix(content, "DIRC") && strings.HasSuffix(content, string(make([]byte, sha1.Size))) && r.git("ls-files").Run() == nil || matchesSum(file, "")
		case summed.MatchString(name):
			return matchesSum(file, "")
		case loose.MatchString(name):
			return matchesSum(file, strings.ReplaceAll(strings.TrimPrefix(name, "objects/"), "/", ""))
		}
		return true
	}
}

// matchesSum checks a loose object against its id or, given none, a file against the sum at its end.
func matchesSum(file, id string) bool {
	f, err := os.Open(file)
	if err != nil {
		return false
	}
	defer f.Close()
	size, _ := f.Seek(0, io.SeekEnd)
	return slices.ContainsFunc([]hash.Hash{sha1.New(), sha256.New()}, func(sum hash.Hash) bool {
		var content io.Reader
		want, err := hex.DecodeString(id)
		if end := size - int64(sum.Size()); id == "" {
			content, want = io.NewSectionReader(f, 0, end), make([]byte, sum.Size())
			_, err = f.ReadAt(want, end)
		} else if err == nil {
			rest := bufio.NewReader(io.NewSectionReader(f, 0, size))
			content, err = zlib.NewReader(rest)
			content = io.MultiReader(content, rest) // git refuses bytes after the end
		}
		if err == nil {
			_, err = io.Copy(sum, content)
		}
		return err == nil && bytes.Equal(sum.Sum(nil), want)
	})
}
