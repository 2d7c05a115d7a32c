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
	var cues []cue
	add := func(read func(*finder, Span), texts ...string) {
		for _, text := range texts {
			cues = append(cues, cue{text, read})
		}
	}
	add((*finder).readURL, "://")
	add((*finder).readDSN, "@tcp(")
	add((*finder).readOracleLogin, "jdbc:oracle:thin:")
	add((*finder).readSQLPlusLogin, "sqlplus ")
	add((*finder).readPEM, "begin ")
	add((*finder).readPuTTYKey, "private-lines:")
	add((*finder).readSQLGrant, "identified ")
	add((*finder).readKubernetesSecret, "data:", `data":`)
	add((*finder).readCookies, "cookie")
	add((*finder).readPipedPassword, "sudo -s", "chpasswd", "--password-stdin")
	add((*finder).readFlag, " -p", " -u", "\n-p", "\n-u", " -a", " -w", "--user", " -pass", " -passin", " -passout")
	add((*finder).readSuperuser, "root/", "root /", "root:", "admin/", "admin /", "admin:")
	add((*finder).readSeedPhrase, "mnemonic", "seed phrase", "seed words", "recovery phrase", "助记词", "助記詞")
	for kind, names := range labelWords {
		read := func(f *finder, s Span) { f.readLabel(labelKind(kind), s) }
		for name := range strings.SplitSeq(names, ",") {
			if len(name) > 2 {
				add(read, name)
				continue
			}
			for _, next := range " :=*\"：" { // a cue needs a third byte
				add(func(f *finder, s Span) { read(f, Span{s.Start, s.Start + len(name)}) }, name+string(next))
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
