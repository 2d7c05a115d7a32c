package remote

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/term"
)

// sshProgram finds the program that git would, from the same settings. variant is "" if only trying can tell.
func sshProgram(config *git.Config) (variant string, command func(args ...string) *exec.Cmd) {
	line, program := cmp.Or(os.Getenv("GIT_SSH_COMMAND"), config.Get("core.sshcommand")), cmp.Or(os.Getenv("GIT_SSH"), "ssh")
	command = func(args ...string) *exec.Cmd { return exec.Command(program, args...) }
	if words := strings.Fields(line); len(words) > 0 {
		program = strings.Trim(words[0], `'"`)
		command = func(args ...string) *exec.Cmd { return shellCommand(line, args...) }
	}
	if variant = cmp.Or(os.Getenv("GIT_SSH_VARIANT"), config.Get("ssh.variant"), "auto"); variant != "auto" {
		return variant, command
	}
	variant = strings.TrimSuffix(strings.ToLower(filepath.Base(program)), ".exe")
	if variant != "ssh" && variant != "plink" && variant != "tortoiseplink" {
		variant = ""
	}
	return variant, command
}

func sshCommand(config *git.Config, address Address, service Service) *exec.Cmd {
	variant, command := sshProgram(config)
	if variant == "" { // only OpenSSH, or a wrapper of it, can print its settings without connecting
		if variant = "ssh"; command(append(sshOptions(variant, address, service), "-G", address.login())...).Run() != nil {
			variant = "simple"
		}
	}
	remoteCommand := cmp.Or(service.Program, service.Name) + " '" + strings.NewReplacer("'", `'\''`, "!", `'\!'`).Replace(address.Path) + "'"
	return command(append(sshOptions(variant, address, service), address.login(), remoteCommand)...)
}

func sshOptions(variant string, address Address, service Service) []string {
	var options []string
	portFlag := "-p"
	switch variant {
	case "simple":
		service.Family = ""
	case "plink", "putty", "tortoiseplink":
		if portFlag = "-P"; variant == "tortoiseplink" || !mayPrompt() {
			options = append(options, "-batch")
		}
	default:
		if service.V2 {
			options = append(options, "-o", "SendEnv=GIT_PROTOCOL")
		}
		if !mayPrompt() {
			options = append(options, "-o", "BatchMode=yes", "-o", "ConnectTimeout=20")
		}
	}
	if version, ok := strings.CutPrefix(service.Family, "ipv"); ok {
		options = append(options, "-"+version)
	}
	if address.Port != "" {
		options = append(options, portFlag, address.Port)
	}
	return options
}

// mayPrompt reports whether someone could answer SSH: at a terminal, or through
// the dialog of a graphical client.
func mayPrompt() bool {
	return os.Getenv("GIT_TERMINAL_PROMPT") != "0" && (term.IsTerminal(os.Stderr) || os.Getenv("SSH_ASKPASS") != "")
}
