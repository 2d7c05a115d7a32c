// Package layout knows where a dynamic store keeps its files.
package layout

import (
	"crypto/sha256"
	"encoding/hex"
	"path"
	"strings"

	"github.com/git-memory/git-memory/internal/memory"
)

// Names under a root.
const (
	// Store is the folder that holds a root's dynamic memory.
	Store = memory.DynamicStore
	// OldDatabase is the database of dynamic-memory-cli.
	OldDatabase = memory.DynamicDatabase
)

// Names under Store.
const (
	// Marker makes the folder a store, and gives the version of its format.
	Marker = "store.json"
	// Snapshot holds the current snapshot and cursor.
	Snapshot = "snapshot.json"
	// Units holds the current version of each unit, one to a file.
	Units = "units"
	// Log holds every transaction, one to a file.
	Log = "log"
	// Cache holds the index and the lock. It never syncs.
	Cache = "cache"
)

// UnitFile returns the name under Store of a unit's file. An id is never a
// path: hashing keeps "../up" inside and "ut-1" apart from "UT-1".
func UnitFile(id string) string {
	sum := sha256.Sum256([]byte(id))
	name := hex.EncodeToString(sum[:12])
	return path.Join(Units, name[:2], name[2:]+".json")
}

// LogFile returns the name under Store of a transaction's file.
func LogFile(transaction string) string {
	sum := sha256.Sum256([]byte(transaction))
	return path.Join(Log, hex.EncodeToString(sum[:1]), transaction+".json")
}

// RootOf reports whether a slash-separated path in a repo is part of a dynamic
// store, and returns that store's root: "." for the top folder.
func RootOf(file string) (root string, ok bool) {
	before, _, ok := strings.Cut("/"+file, "/"+Store+"/")
	if !ok {
		return "", false
	}
	return path.Clean("." + before), true
}
