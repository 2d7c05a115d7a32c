package main

import (
	"cmp"
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/git-memory/git-memory/internal/git/remote"
)

// quietPatience ends a sync well before a harness would end the hook that runs it.
const quietPatience = 30 * time.Second

// inTime gives a sync its deadline, if it has one.
func inTime(run cli.ActionFunc) cli.ActionFunc {
	return func(typed *cli.Context) (err error) {
		c, patience := callOf(typed), time.Duration(0)
		if c.IsSet("deadline") {
			patience, err = deadlineOf(c)
		} else if c.Bool("quiet") {
			patience = quietPatience
		}
		if err := cmp.Or(err, c.atMostOne("push-only", "pull-only")); err != nil {
			return err
		}
		if patience > 0 {
			defer c.endAfter(patience)()
		}
		return run(typed)
	}
}

func interruptible(ctx context.Context) (context.Context, context.CancelFunc) {
	return signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
}

// endAfter passes a signal on too, since a connection with a deadline is in a process group of its own.
func (c call) endAfter(patience time.Duration) (release func()) {
	ctx, cancel := context.WithTimeout(c.ctx(), patience)
	ctx, stop := interruptible(ctx)
	c.Context.Context = ctx
	remote.HangUpWith(ctx)
	return func() {
		stop()
		cancel()
	}
}
