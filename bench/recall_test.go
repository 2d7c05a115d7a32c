package bench

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/git-memory/git-memory/internal/testkit"
)

// BenchmarkRecall times whole processes on memories of 1,000 and 10,000 notes of about 2 KB.
func BenchmarkRecall(b *testing.B) {
	random := rand.New(rand.NewPCG(6, 6))
	zipf := rand.NewZipf(random, 1.1, 4, 30_000) // as the words of a language are spread
	sentence := func(length int) string {
		words := make([]string, length)
		for i := range words {
			words[i] = madeUpWord(zipf.Uint64())
		}
		return strings.Join(words, " ")
	}
	grow := func(count int) *testkit.Device {
		d := testkit.NewDevice(b, "laptop")
		for n := range count {
			note := "# " + sentence(3) + "\n\n"
			for range 16 {
				note += "- " + sentence(18) + "\n"
			}
			d.Write(fmt.Sprintf("notes/%02d/%d.md", n%50, n), note)
		}
		d.Git("init", "--initial-branch=main").OK()
		d.Git("config", "gc.auto", "0").OK()
		d.Commit("Add the notes")
		d.Git("gc", "--quiet").OK()
		d.Memory("init").OK()
		d.Memory("search", "warm").OK()
		return d
	}
	small, large := grow(1_000), grow(10_000)

	b.Run("search", func(b *testing.B) {
		rg := testkit.Need(b, "rg")
		rare := madeUpWord(9_000)
		question := strings.Join([]string{rare, madeUpWord(700), madeUpWord(90), madeUpWord(30)}, " ")
		medians := mediansInTurn(b,
			func() { large.Run("git-memory", "search", question).OK().Says(rare) },
			func() { large.Run("git-memory", "search", question, "flimbert").OK().Says(rare) },
			func() { large.Run(rg, "--ignore-case", rare, ".").OK().Says(rare) },
		)
		b.ReportMetric(medians[0], "search-ms")
		b.ReportMetric(medians[1], "unknown-word-ms")
		b.ReportMetric(medians[2], "rg-ms")
		b.ReportMetric(medians[0]/medians[2], "search/rg")
	})
	b.Run("remember", func(b *testing.B) {
		remember := func(d *testkit.Device) func() {
			return func() { d.Run("git-memory", "remember", sentence(10)).OK().Says("added") }
		}
		medians := mediansInTurn(b, remember(small), remember(large))
		b.ReportMetric(medians[0], "1k-ms")
		b.ReportMetric(medians[1], "10k-ms")
		b.ReportMetric(medians[1]/medians[0], "10k/1k")
	})
}

// madeUpWord spells a number in syllables.
func madeUpWord(n uint64) string {
	const consonants, vowels = "bdfgklmnprtv", "aiou"
	word := ""
	for n += 48; n > 0; n /= 48 {
		word += string(consonants[n%12]) + string(vowels[n/12%4])
	}
	return word
}
