package main

import "github.com/urfave/cli/v2"

// commands lists every command in the order that help shows them.
func commands() []*cli.Command {
	return []*cli.Command{
		// Sync.
		initCommand(),
		syncCommand(),
		joinCommand(),
		statusCommand(),
		reviewCommand(),
		acceptCommand(),
		resolveCommand(),
		undoCommand(),
		ignoreCommand(),
		exportCommand(),
		mergeFileCommand(),

		// Secrets.
		scanCommand(),
		allowCommand(),
		scrubCommand(),

		// Notes.
		rememberCommand(),
		recallCommand(),
		searchCommand(),
		showCommand(),
		listCommand(),
		forgetCommand(),
		historyCommand(),
		rollbackCommand(),
		feedbackCommand(),
		explainCommand(),
		verifyCommand(),
		consolidateCommand(),

		// Dynamic memory.
		dynamicCommand(),

		// Importers.
		importCommand(),
		adoptCommand(),
		worklogCommand(),

		// Set-up.
		skillCommand(),
		doctorCommand(),
		uninstallCommand(),
		completionCommand(),
		completeCommand(),
		manCommand(),
	}
}
