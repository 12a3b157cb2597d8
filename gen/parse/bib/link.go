package bib

import (
	"cmp"
	"net/url"
	"regexp"
	"strings"

	"simbook/gen/base/diag"
	"simbook/gen/parse/markup/latex"
)

var (
	escapeInAddress = regexp.MustCompile(`\$\\sim\$|\\[A-Za-z]+ ?|[\\{}]|&amp;`)
	webAddress      = regexp.MustCompile(`^(?i:https?|ftp)://[^/\s]`)
	nextAddress     = regexp.MustCompile(`[;,]?\s+https?:`)        // Mendeley lists several in one field
	doiPattern      = regexp.MustCompile(`\b10(?:\.[\d.]+)?/\S.*`) // a short DOI is 10/abc
	arXivNumber     = regexp.MustCompile(`^(?:\d{4}\.\d{4,5}|[a-z-]+(?:\.[A-Z]{2})?/\d{7})(?:v\d+)?$`)
)

// verbatim undoes the escapes that exporters put in an address.
func verbatim(source string) string {
	return trim(escapeInAddress.ReplaceAllStringFunc(source, func(escape string) string {
		name := strings.Trim(escape, `\ `)
		if sign, ok := latex.Symbol(name); ok && len(name) > 2 {
			return sign
		}
		switch name {
		case "", "{", "}", "url":
			return ""
		case `$\sim$`:
			return "~"
		case "&amp;":
			return "&"
		}
		return escape
	}))
}

func isWeb(address string) bool { return webAddress.MatchString(address) }

// linked shows an address, as a link if it is one of the web's.
func linked(address string, at diag.Pos) phrase {
	switch address = strings.ReplaceAll(address, "\n", ""); {
	case isWeb(address):
		return phrase{{Text: address, Link: address, Pos: at}}
	case strings.HasPrefix(address, "www."):
		return phrase{{Text: address, Link: "https://" + address, Pos: at}}
	}
	return text(address)
}

// doiLink takes a DOI bare or as an address. It may hold #, ? and <, which a link must escape.
func doiLink(source string, at diag.Pos) phrase {
	if unescaped, err := url.PathUnescape(source); err == nil {
		source = unescaped
	}
	doi := doiPattern.FindString(strings.Join(strings.FieldsFunc(source, isSpace), ""))
	if doi == "" {
		return linked(source, at)
	}
	const resolver = "https://doi.org/"
	return phrase{{Text: resolver + doi, Link: resolver + escapeDOI.Replace(doi), Pos: at}}
}

var escapeDOI = strings.NewReplacer("%", "%25", "#", "%23", "?", "%3F", "<", "%3C", ">", "%3E", `"`, "%22")

var archives = map[string]string{
	"arxiv": "https://arxiv.org/abs/", "jstor": "https://www.jstor.org/stable/", "pubmed": "https://pubmed.ncbi.nlm.nih.gov/",
	"hdl": "https://hdl.handle.net/", "hal": "https://hal.science/", "googlebooks": "https://books.google.com/books?id=",
}

// link gives the entry's own address before that of the volume that holds it.
func (r *record) link() phrase {
	for _, fields := range r.layers {
		if link := r.linkIn(fields); len(link) > 0 {
			return link
		}
	}
	return nil
}

// linkIn prefers a DOI, which outlasts other addresses.
func (r *record) linkIn(fields map[string]field) phrase {
	get := func(name string) string { return verbatim(fields[name].text) }
	if doi, at := get("doi"), fields["doi"].at(0); doi != "" {
		if link := doiLink(doi, at); link[0].Link != "" {
			return link
		}
		r.faults.Warn(at, "this is not a DOI, so it is left out", "write it like `10.1000/xyz123`, or remove the field")
	}
	eprint, archive := get("eprint"), strings.ToLower(cmp.Or(get("archiveprefix"), get("eprinttype")))
	if number := strings.TrimPrefix(eprint, "arXiv:"); archive == "arxiv" || archive == "" && arXivNumber.MatchString(number) {
		eprint, archive = number, "arxiv"
	}
	if archives[archive] != "" && eprint != "" && !isWeb(eprint) {
		eprint = archives[archive] + strings.Fields(eprint)[0] // less any "[math.PR]"
	}
	address := nextAddress.Split(get("url"), 2)[0]
	switch {
	case isWeb(eprint) && (archive == "arxiv" || address == ""):
		return linked(eprint, fields["eprint"].at(0))
	case address != "":
		return linked(address, fields["url"].at(0))
	}
	return linked(get("adsurl"), fields["adsurl"].at(0))
}
