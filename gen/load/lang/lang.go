// Package lang understands language tags.
package lang

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/language/display"
)

// Tag is a BCP 47 tag in the one spelling that simbook writes.
type Tag string

// The tags that the generator treats specially.
const (
	English     Tag = "en"
	Simplified  Tag = "zh-Hans"
	Traditional Tag = "zh-Hant"
)

// Parse reads a tag as people type it. Chinese is named by its script, which decides
// fonts and conversion: zh, zh_CN and zh-Hans-CN are zh-Hans, and zh-TW is zh-Hant.
func Parse(text string) (Tag, bool) {
	tag, err := language.Parse(text)
	base, _, region := tag.Raw()
	if err != nil || base.String() == "und" {
		return "", false
	}
	if base.String() != "zh" {
		return Tag(tag.String()), true
	}
	script, _ := tag.Script()
	if slices.Contains([]string{"ZZ", "CN", "TW"}, region.String()) {
		return Tag("zh-" + script.String()), true
	}
	return Tag("zh-" + script.String() + "-" + region.String()), true
}

// Name is what the language calls itself, with its region if the tag has one. It is empty if the language is too rare to know.
func (t Tag) Name() string {
	tag := language.Make(string(t))
	base, script, region := tag.Raw()
	general, _ := language.Compose(base, script)
	name, regions := display.Self.Name(tag), display.Regions(tag)
	// Some names say the region already: "British English".
	needsRegion := name != "" && region != language.Region{} && name == display.Self.Name(general)
	if base.String() == "sr" { // Self takes Serbian in Latin letters for Serbo-Croatian
		name, needsRegion = display.Languages(tag).Name(base), region != language.Region{}
	}
	if !needsRegion {
		return name
	}
	place := region.String()
	if regions != nil {
		place = cmp.Or(regions.Name(region), place)
	}
	if base.String() == "zh" {
		return name + "（" + cmp.Or(shortPlaces[place], place) + "）"
	}
	return name + " (" + place + ")"
}

// shortPlaces are CLDR's short forms, which the display package lacks.
var shortPlaces = map[string]string{"中國香港特別行政區": "香港", "中國澳門特別行政區": "澳門", "中国香港特别行政区": "香港", "中国澳门特别行政区": "澳门"}

// RightToLeft reports the direction of the language's usual script.
func (t Tag) RightToLeft() bool {
	script, _ := language.Make(string(t)).Script()
	return slices.Contains([]string{"Arab", "Hebr", "Thaa", "Syrc", "Nkoo", "Adlm", "Rohg", "Mand", "Aran"}, script.String())
}

// Wider lists the tag and then its shorter forms: pt-BR, pt.
func (t Tag) Wider() []Tag {
	tags := []Tag{t}
	for cut := strings.LastIndexByte(string(t), '-'); cut > 0; cut = strings.LastIndexByte(string(t[:cut]), '-') {
		tags = append(tags, t[:cut])
	}
	return tags
}

// Is reports whether t is other or a regional form of it.
func (t Tag) Is(other Tag) bool { return slices.Contains(t.Wider(), other) }

// DerivesFrom reports whether t can be written by converting the characters of other.
func (t Tag) DerivesFrom(other Tag) bool {
	return t.Is(Traditional) && other.Is(Simplified) || t.Is(Simplified) && other.Is(Traditional)
}
