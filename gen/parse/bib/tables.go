package bib

import (
	"strings"

	"simbook/gen/parse/markup"
)

// styleCommands style their argument. Many ask for a font that a reference list does not have.
var styleCommands = styleTable(map[markup.Style]string{
	markup.Italic:      "emph textit textsl mkbibemph mkbibitalic",
	markup.Bold:        "textbf mkbibbold",
	markup.Superscript: "textsuperscript mkbibsuperscript",
	markup.Subscript:   "textsubscript",
	0: `textrm textup textmd textnormal textsc textsf texttt text mbox hbox underline mathrm
		NoCaseChange nocase singleletter acro autocap`,
})

// switches style the rest of their group.
var switches = styleTable(map[markup.Style]string{
	markup.Italic: "em it sl itshape slshape",
	markup.Bold:   "bf bfseries",
	0: `rm sc sf tt scshape upshape rmfamily sffamily ttfamily normalfont small footnotesize
		relax protect unskip ignorespaces allowbreak nobreak xspace`,
})

func styleTable(commands map[markup.Style]string) map[string]markup.Style {
	table := map[string]markup.Style{}
	for style, names := range commands {
		for name := range strings.FieldsSeq(names) {
			table[name] = style
		}
	}
	return table
}

// brackets are put around a command's argument.
var brackets = map[string][2]string{
	"enquote": {"“", "”"}, "mkbibquote": {"“", "”"}, "mkbibparens": {"(", ")"}, "mkbibbrackets": {"[", "]"},
}

// silent commands show nothing of their first argument.
var silent = strings.Fields("noopsort noop sortnoop SortNoop vphantom hphantom phantom hspace raisebox foreignlanguage selectlanguage")

// words are the commands of bibliographies alone: spacing, BibLaTeX's punctuation, and the
// journals that ADS abbreviates most.
var words = map[string]string{
	" ": " ", "\n": " ", ":": " ", "!": "", "space": " ", "quad": " ", "newblock": " ", "newline": " ", "par": " ", "thinspace": " ",
	"nobreakspace": "\u00a0", "addspace": " ", "adddot": ".", "addcomma": ",", "addcolon": ":", "hyphen": "-", "bibrangedash": "–",
	"ndash": "–", "mdash": "—", "lbrace": "{", "rbrace": "}", "lbrack": "[", "rbrack": "]",

	"aj": "The Astronomical Journal", "apj": "The Astrophysical Journal", "apjl": "The Astrophysical Journal Letters",
	"apjs": "The Astrophysical Journal Supplement Series", "apss": "Astrophysics and Space Science",
	"aap": "Astronomy and Astrophysics", "aapr": "The Astronomy and Astrophysics Review",
	"aaps": "Astronomy and Astrophysics Supplement Series", "araa": "Annual Review of Astronomy and Astrophysics",
	"mnras": "Monthly Notices of the Royal Astronomical Society", "jcap": "Journal of Cosmology and Astroparticle Physics",
	"pasp": "Publications of the Astronomical Society of the Pacific", "pasj": "Publications of the Astronomical Society of Japan",
	"pasa": "Publications of the Astronomical Society of Australia", "baas": "Bulletin of the American Astronomical Society",
	"pra": "Physical Review A", "prb": "Physical Review B", "prc": "Physical Review C", "prd": "Physical Review D",
	"pre": "Physical Review E", "prl": "Physical Review Letters", "physrep": "Physics Reports", "physscr": "Physica Scripta",
	"nphysa": "Nuclear Physics A", "jcp": "The Journal of Chemical Physics", "nat": "Nature", "icarus": "Icarus", "ao": "Applied Optics",
	"grl": "Geophysical Research Letters", "jgr": "Journal of Geophysical Research", "planss": "Planetary and Space Science",
	"solphys": "Solar Physics", "ssr": "Space Science Reviews", "procspie": "Proceedings of the SPIE",
}

// signs are formulas that exporters write for a character of text.
var signs = map[string]string{`\less`: "<", `\greater`: ">", `\backslash`: `\`, `\{`: "{", `\}`: "}", `'`: "ʹ"}

// reviewMacros are those of MathSciNet's formulas. A book's own of the same names win.
const reviewMacros = `\providecommand{\scr}{\mathscr} \providecommand{\Cal}{\mathcal} \providecommand{\germ}{\mathfrak}
\providecommand{\ssf}{\mathsf} \providecommand{\roman}{\mathrm} \providecommand{\sp}{^} \providecommand{\sb}{_}`
