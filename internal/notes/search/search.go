package search

import (
	"cmp"
	"database/sql"
	"errors"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/git-memory/git-memory/internal/notes"
)

// A Result is one passage.
type Result struct {
	ID    string  `json:"id"` // of the entry that holds it
	Path  string  `json:"path"`
	Line  int     `json:"line"`
	Key   string  `json:"key,omitempty"`
	Text  string  `json:"text"`
	Score float64 `json:"score"`

	// Relevance runs from 0 to 1. Unlike Score, it can be compared across queries.
	Relevance float64 `json:"-"`
	// Lacks is a name, identifier or date in the query that the passage does not have, as it was typed.
	Lacks string `json:"-"`
}

// Search returns the best passages for any text, best first.
func (ix *Index) Search(text string, limit int) ([]Result, error) {
	const spare = 20 // candidates beyond the limit, for word order to promote and for superseded ones
	return withRebuild(ix, func() ([]Result, error) {
		q := parseQuery(text, time.Now())
		e, err := ix.evidenceFor(&q)
		if err != nil {
			return nil, err
		}
		candidates := e.rank()
		results, seen := []Result{}, map[string]bool{}
		for _, c := range best(candidates, min(limit, len(candidates))+spare) {
			r, err := ix.result(c.at)
			if errors.Is(err, sql.ErrNoRows) {
				continue
			} else if err != nil {
				return nil, err
			}
			if seen[r.ID+r.Text] { // two devices moved it to different files
				continue
			}
			seen[r.ID+r.Text] = true
			const precision = 1e4
			r.Score = math.Round(c.score*q.phraseBoost(r.Text)*precision) / precision
			if r.Relevance, r.Lacks = e.relevance(q, c.at); r.Lacks == "" {
				r.Lacks = q.lacksPerson(r.Text)
			}
			results = append(results, r)
		}
		slices.SortFunc(results, func(a, b Result) int {
			return cmp.Or(cmp.Compare(b.Score, a.Score), strings.Compare(a.Path, b.Path), a.Line-b.Line)
		})
		return results[:min(limit, len(results))], nil
	})
}

// result reads the passage at a place. One that is superseded or forgotten is
// sql.ErrNoRows.
func (ix *Index) result(at place) (Result, error) {
	const statement = `SELECT p.entry, n.path, p.line, coalesce(p.key, ''), p.text, p.written FROM passages p, notes n
		WHERE p.place = ? AND n.id = ? AND (p.written = 0
			OR  NOT EXISTS (SELECT 1 FROM passages WHERE entry = p.entry AND written > p.written)
			AND NOT EXISTS (SELECT 1 FROM passages WHERE key = p.key AND scope = p.scope AND written > p.written))`
	var r Result
	var written int64
	err := ix.db.QueryRow(statement, int64(at), at.note()).Scan(&r.ID, &r.Path, &r.Line, &r.Key, &r.Text, &written)
	if err == nil && written != 0 && written <= notes.ForgottenAt(ix.corpus.Root, r.ID).UnixMilli() {
		err = sql.ErrNoRows
	}
	return r, err
}
