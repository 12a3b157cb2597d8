package markup_test

import (
	"testing"

	"simbook/internal/booktest"
)

func TestAnAuthorsAnswerIsReadOrRefused(t *testing.T) {
	for answer, value := range map[string]string{
		"1 3/4": "1.75", "1¾": "1.75", "1\u00a0¾": "1.75", "−1 3/4": "-1.75", "-0 1/2": "-0.5", "−½": "-0.5", "１．５": "1.5", "13/4": "3.25",
		"1 5/4": "", "1 000/3": "", "1 2": "", "1,234": "", "10³": "", "1.5 1/2": "", "1 1/0": "",
	} {
		site := booktest.Lesson(t, "en", `::: {.question answer="`+answer+"\"}\n:::\n")
		if value == "" {
			booktest.Has(t, site.Log, "this answer is not a number")
		} else {
			booktest.Has(t, site.Clean().Article("en/a.html"), `data-answer="`+value+`"`)
		}
	}
}
