package e2e

import (
	"regexp"
	"strings"
)

const mostHints = 30

var (
	backToMain     = regexp.MustCompile(`git switch main && git merge \w+`)
	commandInProse = regexp.MustCompile(`git memory \w+( --\w+)*`)
)

// followHints does what git-memory says, until a sync on main goes through.
func (a *agent) followHints() {
	const goal = "git memory sync"
	next := goal
	var stop reply
	for range mostHints {
		answer := a.follow(next)
		a.checkStep()
		switch {
		case answer.Error.Code != "":
			stop, next = answer, a.pickHint(answer)
		case next != goal:
			next = goal
		default:
			if next = backToMain.FindString(strings.Join(answer.Warnings, "\n")); next == "" {
				return
			}
		}
	}
	a.t.Fatalf("a dead end: %d hints do not get %s past %+v", mostHints, a.device.Name, stop.Error)
}

// pickHint takes the first command, but never calls a real secret a false alarm.
func (a *agent) pickHint(stop reply) string {
	for _, hint := range stop.Error.Next {
		if command, _, _ := strings.Cut(hint, "  #"); strings.HasPrefix(command, "git ") && !strings.HasPrefix(command, "git memory allow") {
			return command
		}
		if command := commandInProse.FindString(hint); command != "" && !strings.HasPrefix(hint, "git ") {
			return command
		}
	}
	a.t.Fatalf("a dead end: %s is given no command for %+v", a.device.Name, stop.Error)
	return ""
}

// follow runs a hint. Where that asks for the owner's decision, the model has to hear of it.
func (a *agent) follow(hint string) reply {
	args, isOurs := strings.CutPrefix(hint, "git memory ")
	if !isOurs {
		a.sh(hint)
		return reply{}
	}
	switch command, _, _ := strings.Cut(args, " "); command {
	case "review", "resolve", "accept":
		if conflicts := a.memory("review").Conflicts; len(conflicts) > 0 {
			return a.resolve(conflicts[0])
		}
		return a.accept()
	default:
		return a.memory(args)
	}
}
