package secrets_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/git-memory/git-memory/internal/guard/secrets"
)

// BenchmarkWorstCases repeats what makes the scanner stop and read. Time is linear if the rate is the same at both sizes.
func BenchmarkWorstCases(b *testing.B) {
	for name, unit := range map[string]string{
		"prose": "The owner likes short answers. ", "label": "password ", "sentence": "the password is ", "assignment": "token=",
		"short": "pw:", "chinese": "密码是", "commas": "password,", "quote": `password "`, "login": "log in with ", "flag": " -p",
		"url": "://", "rows": "a,password1\n", "headers": "|password|\n|-|\n", "items": "- passwords:\n", "escape": "%25",
		"manifests": "kind: Secret\ndata:\n", "queries": "?pw=Otter77", "cells": "| pw | Otter77 |\n",
	} {
		for _, megabytes := range []int{1, 10} {
			b.Run(fmt.Sprintf("%s/%dMB", name, megabytes), func(b *testing.B) {
				text := []byte(strings.Repeat(unit, megabytes*1e6/len(unit)))
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					secrets.New().Scan("", text)
				}
			})
		}
	}
}
