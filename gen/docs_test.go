package gen_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"simbook/gen/command/starter"
	"simbook/internal/booktest"
)

// TestTheBooksInTheManualBuildCleanly builds each listing whose lines "-- content/..." begin its files.
func TestTheBooksInTheManualBuildCleanly(t *testing.T) {
	listing := regexp.MustCompile("(?ms)^````text\n(-- .*?)^````$|^```text\n(-- .*?)^```$")
	for _, page := range []string{"books", "translating"} {
		text, err := os.ReadFile("../docs/" + page + ".md")
		listings := listing.FindAllStringSubmatch(string(text), -1)
		if len(listings) == 0 {
			t.Fatal("no listings in", page, err)
		}
		for _, match := range listings {
			archive := match[1] + match[2]
			if !strings.Contains(archive, ".md --") {
				archive += "-- content/en/a.md --\nText.\n"
			}
			booktest.Build(t, archive).Clean()
		}
	}
}

func TestTheLessonInTheReadmeJoinsTheStarterBook(t *testing.T) {
	readme, _ := os.ReadFile("../README.md")
	_, lesson, _ := strings.Cut(string(readme), "````markdown\n")
	lesson, _, _ = strings.Cut(lesson, "````")
	dir := t.TempDir()
	if err := starter.Write(dir); err != nil {
		t.Fatal(err)
	}
	booktest.Save(t, dir, "content/en/02-decay.md", lesson)
	has(t, booktest.BuildDir(t, dir).Clean().Article("en/02-decay.html"), `id="fig-decay"`, "(2.1)")
}
