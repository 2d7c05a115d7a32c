package worklog

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/importer/worklog/database"
	"github.com/git-memory/git-memory/internal/importer/worklog/knowledge"
)

// review decides about every row in view. It changes only r.base, r.updates and r.report.
func (r *run) review(ctx context.Context) error {
	named := map[knowledge.Source]bool{}
	inView := func(row database.Row, byRule bool) bool {
		if _, hasVerdict := r.Verdicts[sourceOf(row)]; hasVerdict {
			named[sourceOf(row)] = true
			return true
		}
		return byRule
	}
	articles, err := r.db.Articles(ctx, func(a database.Article) bool {
		return inView(a.Row, r.isRecent(articleNote(a).Date) || a.Updated.After(r.Since))
	})
	if err != nil {
		return r.unreadable(err)
	}
	entries, err := r.db.Entries(ctx, func(e database.Entry) bool { return inView(e.Row, r.isRecent(e.Created)) })
	if err != nil {
		return r.unreadable(err)
	}
	memories, err := r.db.Memories(ctx, func(m database.Memory) bool { return inView(m.Row, m.Status == database.Staging) })
	if err != nil {
		return r.unreadable(err)
	}
	for source := range r.Verdicts {
		if !named[source] {
			return fault.Usage("not_found", "the worklog has no row "+source.String()).
				Reassure("nothing was changed").Hint("git memory worklog sync --dry-run")
		}
	}
	err = r.reviewArticles(articles)
	if err == nil {
		err = r.reviewEntries(entries)
	}
	if err == nil {
		err = r.reviewMemories(memories)
	}
	r.report.Reviewed = Reviewed{len(articles), len(entries), len(memories)}
	r.report.StatusUpdates = StatusUpdates{len(r.updates.Tagged), len(r.updates.Promote), len(r.updates.Archive)}
	return err
}

// isRecent is true of an unknown time, so that no row is passed over unseen.
func (r *run) isRecent(when time.Time) bool { return when.IsZero() || !when.Before(r.Since) }

func (r *run) reviewArticles(articles []database.Article) error {
	for _, article := range articles {
		r.noteSystem(article.Row)
		kind, decided := r.Verdicts[sourceOf(article.Row)]
		switch {
		case decided:
		case !article.Tags.Has(r.updates.Tag):
			if kind, decided = r.classify(article); !decided {
				r.leavePending(article.Row, fmt.Sprintf("no rule for the category %q", r.printable(article.Category)))
			}
		case article.Updated.After(article.Created):
			// An edited row may have news for its file, unless the owner has removed that.
			kind, decided = r.base.KindOf(sourceOf(article.Row))
		}
		if decided {
			if _, err := r.promote(article.Row, articleNote(article), kind); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *run) classify(article database.Article) (knowledge.Kind, bool) {
	if kind, known := kindOf(article.Category, article.Tags); known {
		return kind, true
	}
	kind, known := kindOfOther(article)
	if filed, isFiled := r.base.KindOf(sourceOf(article.Row)); known && isFiled { // the owner may have chosen, on another system
		return filed, true
	}
	return kind, known
}

// reviewEntries promotes what keeps recurring. Other work stays in the worklog.
func (r *run) reviewEntries(entries []database.Entry) error {
	sightings := map[string]int{}
	wordings := make([]string, len(entries))
	for i, entry := range entries {
		if note := entryNote(entry, knowledge.Insight); note.Text != "" && !isTest(entry) {
			note.Text = note.Title + "\n" + note.Text
			wordings[i] = note.Fingerprint()
			sightings[wordings[i]]++
		}
	}
	for i, entry := range entries {
		r.noteSystem(entry.Row)
		kind, decided := r.Verdicts[sourceOf(entry.Row)]
		switch _, looksLikeKnowledge := kindOf(entry.TaskType, entry.Tags); {
		case decided, entry.Tags.Has(r.updates.Tag), isTest(entry):
		case sightings[wordings[i]] >= sightingsToPromote:
			kind, decided = knowledge.Insight, true
		case looksLikeKnowledge, strings.TrimSpace(entry.Rationale) != "":
			r.leavePending(entry.Row, "a work entry that may hold a decision or a lesson")
		}
		if decided {
			if _, err := r.promote(entry.Row, entryNote(entry, kind), kind); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *run) reviewMemories(memories []database.Memory) error {
	for _, memory := range memories {
		r.noteSystem(memory.Row)
		kind, decided := r.Verdicts[sourceOf(memory.Row)]
		switch {
		case decided:
		case isStale(memory, r.Now):
			r.updates.Archive = append(r.updates.Archive, memory)
		case isValuable(memory) && !memory.Tags.Has(r.updates.Tag):
			kind, decided = knowledge.Insight, true
		}
		if !decided {
			continue
		}
		filed, err := r.promote(memory.Row, memoryNote(memory), kind)
		if err != nil {
			return err
		} else if filed && memory.Status != database.Promoted {
			r.updates.Promote = append(r.updates.Promote, memory.Row)
		}
	}
	return nil
}
