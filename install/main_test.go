package install_test

import (
	"os"
	"testing"

	"github.com/git-memory/git-memory/internal/testkit"
)

func TestMain(m *testing.M) { os.Exit(testkit.MainOnPath(m)) }
