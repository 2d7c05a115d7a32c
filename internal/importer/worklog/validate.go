package worklog

import (
	"context"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/importer/worklog/knowledge"
	"github.com/git-memory/git-memory/internal/term"
)

const (
	validatorPatience = 5 * time.Minute
	filesPerCall      = 100 // command lines are short on some systems
)

// FindValidator reads DOCS_VALIDATOR: a program's path, which may have spaces,
// or a program and its arguments. No shell ever sees it.
func FindValidator(setting string) ([]string, error) {
	words := strings.Fields(setting)
	if len(words) == 0 {
		return nil, nil
	}
	if program, err := exec.LookPath(setting); err == nil {
		return []string{program}, nil
	}
	if _, err := exec.LookPath(words[0]); err != nil {
		return nil, fault.Usage("bad_validator", "DOCS_VALIDATOR cannot be run: "+err.Error()).
			Reassure("nothing was changed").Hint("set DOCS_VALIDATOR to a program, or unset it")
	}
	return words, nil
}

func (r *run) validate(ctx context.Context, changes []knowledge.Change) error {
	v := &r.report.Validation
	var paths []string
	for _, change := range changes {
		if paths = append(paths, change.Path); !change.Ours {
			continue
		}
		v.Files++
		if err := knowledge.Validate(change.Content); err != nil {
			v.Problems = append(v.Problems, change.Path+": "+r.printable(err.Error()))
		}
	}
	switch {
	case len(r.Validator) == 0:
		v.Validator = "not set"
	case r.DryRun || len(paths) == 0:
		v.Validator = "not run"
	default:
		v.Validator = "passed"
		for batch := range slices.Chunk(paths, filesPerCall) {
			if complaint := r.runValidator(ctx, batch); complaint != nil {
				v.Validator, v.Problems = "failed", append(v.Problems, complaint...)
			}
		}
	}
	if len(v.Problems) == 0 || r.DryRun {
		return nil
	}
	return fault.Decide("validation_failed", "the promoted files did not pass validation").
		Reassure("they are written, and their rows are tagged").Hint("edit the files that the report names")
}

func (r *run) runValidator(ctx context.Context, paths []string) (complaint []string) {
	ctx, cancel := context.WithTimeout(ctx, validatorPatience)
	defer cancel()
	validator := exec.CommandContext(ctx, r.Validator[0], slices.Concat(r.Validator[1:], paths)...)
	validator.WaitDelay = time.Second
	output, err := validator.CombinedOutput()
	if err == nil {
		return nil
	}
	lines := strings.FieldsFunc(r.printable(string(output)), func(c rune) bool { return c == '\n' || c == '\r' })
	return append([]string{fmt.Sprintf("DOCS_VALIDATOR: %v", err)}, term.Abridge(lines, 40)...)
}
