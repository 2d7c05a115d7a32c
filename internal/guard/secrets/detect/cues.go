package detect

import (
	"strings"
	"sync"
)

// A cue is a piece of text, in lower case and at least three bytes long, near which a credential may stand.
type cue struct {
	text string
	read func(*finder, Span)
}

func allCues() []cue {
	cues := []cue{
		{"://", (*finder).readURL},
		{"@tcp(", (*finder).readDSN},
		{"jdbc:oracle:thin:", (*finder).readOracleLogin},
		{"sqlplus ", (*finder).readSQLPlusLogin},
		{"begin ", (*finder).readPEM},
		{"private-lines:", (*finder).readPuTTYKey},
		{"identified ", (*finder).readSQLGrant},
		{"data:", (*finder).readKubernetesSecret},
		{`data":`, (*finder).readKubernetesSecret},
		{"cookie", (*finder).readCookies},
		{"sudo -s", (*finder).readPipedPassword},
		{"chpasswd", (*finder).readPipedPassword},
		{"--password-stdin", (*finder).readPipedPassword},
	}
	for _, flag := range []string{" -p", " -u", "\n-p", "\n-u", " -a", " -w", "--user", " -pass", " -passin", " -passout"} {
		cues = append(cues, cue{flag, (*finder).readFlag})
	}
	for _, user := range []string{"root/", "root /", "root:", "admin/", "admin /", "admin:"} {
		cues = append(cues, cue{user, (*finder).readSuperuser})
	}
	for _, name := range []string{"mnemonic", "seed phrase", "seed words", "recovery phrase", "助记词", "助記詞"} {
		cues = append(cues, cue{name, (*finder).readSeedPhrase})
	}
	for kind, names := range labelWords {
		for name := range strings.SplitSeq(names, ",") {
			read := func(f *finder, s Span) { f.readLabel(labelKind(kind), s) }
			if len(name) > 2 {
				cues = append(cues, cue{name, read})
				continue
			}
			for _, next := range " :=*\"：" {
				cues = append(cues, cue{name + string(next), func(f *finder, s Span) { read(f, Span{s.Start, s.Start + len(name)}) }})
			}
		}
	}
	return cues
}

const cueBits = 14

// A cueIndex maps a hash of three bytes to the cues that start with them.
type cueIndex struct {
	slots  [1 << cueBits]uint8
	groups [][]cue
}

// hashOf ignores case, and the bytes above the low three.
func hashOf(three uint32) uint32 { return (three<<8 | 0x20202000) * 0x9E3779B1 >> (32 - cueBits) }

var cueTable = sync.OnceValue(func() *cueIndex {
	ix := &cueIndex{groups: make([][]cue, 1)}
	for _, c := range allCues() {
		slot := &ix.slots[hashOf(uint32(c.text[0])<<16|uint32(c.text[1])<<8|uint32(c.text[2]))]
		if *slot == 0 {
			*slot = uint8(len(ix.groups)) //nolint:gosec // there are far fewer than 256 cues
			ix.groups = append(ix.groups, nil)
		}
		ix.groups[*slot] = append(ix.groups[*slot], c)
	}
	return ix
})

func (f *finder) readCues() {
	ix := cueTable()
	for at := ix.next(f.text, 0); at >= 0; at = ix.next(f.text, at+1) {
		rest := f.text[at:]
		for _, c := range ix.groups[ix.slots[hashOf(uint32(rest[0])<<16|uint32(rest[1])<<8|uint32(rest[2]))]] {
			if hasPrefixFold(rest, c.text) {
				c.read(f, Span{at, at + len(c.text)})
			}
		}
	}
}

// next returns the first place from i on where a cue may start, or -1. It is the scanner's inner loop.
func (ix *cueIndex) next(text string, i int) int {
	if i+2 >= len(text) {
		return -1
	}
	three := uint32(text[i])<<8 | uint32(text[i+1])
	for j, b := range []byte(text[i+2:]) {
		three = three<<8 | uint32(b)
		if ix.slots[hashOf(three)] != 0 {
			return i + j
		}
	}
	return -1
}
