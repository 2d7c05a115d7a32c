package conflict

import "github.com/git-memory/git-memory/internal/memory"

type unsaid struct {
	Version int      `json:"version"`
	Notices []string `json:"notices"`
}

var unsaidRecord = memory.Record[unsaid]{Name: "notices.json", Version: 1}

// KeepNotices stores notices for the next sync. Git hides what a merge driver
// prints while it brings an autostash back.
func KeepNotices(m *memory.Memory, notices []string) error {
	kept, err := unsaidRecord.Load(m)
	if err != nil {
		return err
	}
	return unsaidRecord.Save(m, unsaid{unsaidRecord.Version, append(kept.Notices, notices...)})
}

// TakeNotices returns what KeepNotices stored, once.
func TakeNotices(m *memory.Memory) ([]string, error) {
	kept, err := unsaidRecord.Load(m)
	if err != nil || len(kept.Notices) == 0 {
		return nil, err
	}
	return kept.Notices, unsaidRecord.Remove(m)
}
