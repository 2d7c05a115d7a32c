package policy

import (
	"sync"

	"github.com/git-memory/git-memory/internal/files"
)

// Default is the policy of a memory that has no policy file.
func Default() *Policy {
	return &Policy{
		Limits:   Limits{FileBytes: 50 << 20, NoteBytes: 1 << 20, JSONBytes: 64 << 20, JSONDepth: 64},
		Ceilings: []Ceiling{{Path: "MEMORY.md", Lines: 200, Bytes: 25_000}},
		persona:  []patternList{defaultPersona()},
		private:  []patternList{defaultPrivate()},
		local:    []patternList{defaultLocal()},
		data:     []patternList{defaultData()},
	}
}

func defaultPersona() patternList {
	return builtIn(
		"SOUL.md", "PERSONA.md", "IDENTITY.md", "AGENTS.md", "AGENTS.override.md", "CLAUDE.md", "GEMINI.md",
		"system/", "pinned/", "skills/", ".botharness/bot.json",
	)
}

func defaultPrivate() patternList {
	return builtIn(
		"/sessions/",
		".env", ".env.*", "*.env", "!.env.example", "!.env.sample", "!.env.template", ".envrc",
		".credentials.*", "credentials.json", "credentials.yaml", "credentials.yml", ".git-credentials",
		"auth.json", "auth-profiles.json", "oauth_creds.json", "mcp-oauth-tokens.json", ".claude.json", "openclaw.json",
		".netrc", "_netrc", ".npmrc", ".pypirc", ".pgpass", ".ssh/", ".aws/", ".gnupg/",
		"id_rsa", "id_dsa", "id_ecdsa", "id_ed25519", "*.pem", "*.key", "*.p12", "*.pfx",
		"botharness.db", "botharness.db-*",
	)
}

// defaultLocal spells each name as its maker does, because git's own ignore rules mind the case.
func defaultLocal() patternList {
	return builtIn(
		// File managers.
		".DS_Store", "._*", ".AppleDouble/", ".Spotlight-V100/", ".Trashes/", ".fseventsd/",
		"Thumbs.db", "ehthumbs.db", "desktop.ini", "Desktop.ini", "$RECYCLE.BIN/", "*:Zone.Identifier", ".directory", ".nfs0*", ".fuse_hidden*",
		// Editors.
		"*.swp", ".*.sw[a-o]", "*~", `\#*#`, ".#*", "~$*", ".~lock.*", "*.kate-swp", "*.crswap", "/.obsidian/workspace*.json",
		// Caches, and the marks of running programs.
		"__pycache__/", "*.pyc", ".pytest_cache/", ".mypy_cache/", ".ruff_cache/", ".ipynb_checkpoints/", ".venv/", "node_modules/", ".cache/", "*.pid",
		// Other sync tools.
		".stfolder", ".stversions/", ".syncthing.*", "~syncthing~*", ".dropbox", ".dropbox.attr", ".dropbox.cache/", ".*.icloud",
		// Harnesses: OpenClaw, Gemini CLI, Hermes, Claude Code.
		".dreams/", ".extraction-state.json", ".extraction.lock", "*.md.lock", "*.md.bak.*", "/file-history/", "/paste-cache/", "/shell-snapshots/",
	)
}

func defaultData() patternList {
	return builtIn("*.json", "*.jsonl", "*.ndjson", "*.log", "*.log.[0-9]", "*.sha256", "*.sha1", "*.md5")
}

// alwaysPersona are the files that steer the guards, whatever the policy lists.
var alwaysPersona = sync.OnceValue(func() patternList {
	return builtIn("/"+File, "/"+AllowDir, ".gitattributes")
})

// alwaysPrivate are the scraps that a killed git-memory or git can leave, whatever the policy lists.
var alwaysPrivate = sync.OnceValue(func() patternList {
	return builtIn(files.TempPattern, "/.merge_file_*")
})

func builtIn(sources ...string) patternList {
	list := make(patternList, len(sources))
	for i, source := range sources {
		list[i] = newPattern(source)
	}
	return list
}
