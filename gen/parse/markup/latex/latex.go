// Package latex knows how LaTeX spells letters and signs in text, for lessons and BibTeX alike.
package latex

import (
	"strings"

	"golang.org/x/text/unicode/norm"
)

// accents maps a command to its combining character. MathSciNet writes \polhk and \lfhook.
var accents = map[string]rune{
	"`": 0x300, "'": 0x301, "^": 0x302, "~": 0x303, "=": 0x304, "u": 0x306, ".": 0x307, `"`: 0x308, "h": 0x309, "r": 0x30A,
	"H": 0x30B, "v": 0x30C, "horn": 0x31B, "d": 0x323, "textcommabelow": 0x326, "lfhook": 0x326, "c": 0x327,
	"k": 0x328, "polhk": 0x328, "textpolhook": 0x328, "b": 0x331, "t": 0x361,
}

var symbols = func() map[string]string {
	table := map[string]string{"-": "", "/": "", "@": "", ",": " ", ";": " ", `\`: " ", "textasciigrave": "`"}
	add := func(prefix, pairs string) {
		for pair := range strings.FieldsSeq(pairs) {
			name, symbol, _ := strings.Cut(pair, ":")
			table[prefix+name] = symbol
		}
	}
	add("", `ss:ß o:ø O:Ø l:ł L:Ł aa:å AA:Å ae:æ AE:Æ oe:œ OE:Œ i:ı j:ȷ dj:đ DJ:Đ dh:ð DH:Ð th:þ TH:Þ ng:ŋ NG:Ŋ
		ohorn:ơ OHORN:Ơ uhorn:ư UHORN:Ư dbar:đ Dbar:Đ cprime:ʹ cdprime:ʺ S:§ P:¶ dag:† ddag:‡ copyright:© pounds:£ euro:€
		ldots:… dots:… slash:/ guillemotleft:« guillemotright:» guillemetleft:« guillemetright:» guilsinglleft:‹ guilsinglright:›
		quotedblbase:„ quotesinglbase:‚ TeX:TeX LaTeX:LaTeX LaTeXe:LaTeX2ε BibTeX:BibTeX`)
	add("text", `endash:– emdash:— ellipsis:… quoteright:’ quoteleft:‘ quotesingle:' quotedbl:" quotedblleft:“ quotedblright:”
		underscore:_ asciitilde:~ asciicircum:^ asciiacute:´ backslash:\ less:< greater:> bar:| braceleft:{ braceright:}
		exclamdown:¡ questiondown:¿ section:§ paragraph:¶ dagger:† daggerdbl:‡ bullet:• periodcentered:· asteriskcentered:∗
		copyright:© registered:® trademark:™ numero:№ ordfeminine:ª ordmasculine:º dollar:$ cent:¢ sterling:£ euro:€ yen:¥
		degree:° celsius:℃ ohm:Ω perthousand:‰ pm:± times:× div:÷ minus:− lnot:¬ surd:√ fractionsolidus:⁄ langle:⟨ rangle:⟩
		leftarrow:← rightarrow:→ uparrow:↑ downarrow:↓ onehalf:½ onequarter:¼ threequarters:¾
		onesuperior:¹ twosuperior:² threesuperior:³
		alpha:α beta:β gamma:γ delta:δ epsilon:ε zeta:ζ eta:η theta:θ iota:ι kappa:κ lambda:λ mu:μ nu:ν xi:ξ pi:π rho:ρ
		sigma:σ tau:τ upsilon:υ phi:φ chi:χ psi:ψ omega:ω Gamma:Γ Delta:Δ Theta:Θ Lambda:Λ Xi:Ξ Pi:Π Sigma:Σ Phi:Φ Psi:Ψ Omega:Ω`)
	return table
}()

// dotted undoes \i and \j, which drop the dot only to make room for an accent.
var dotted = strings.NewReplacer("ı", "i", "ȷ", "j")

// IsAccent reports whether a command, named without its backslash, puts an accent on a letter.
func IsAccent(command string) bool { return accents[command] != 0 }

// Accented returns a letter with a command's accent.
func Accented(command string, letter rune) string { return Stacked([]string{command}, letter) }

// Stacked returns a letter with several accents, given outermost first as in \~{\^e}.
func Stacked(commands []string, letter rune) string {
	runes := []rune(dotted.Replace(string(letter)))
	for i := range commands {
		runes = append(runes, accents[commands[len(commands)-1-i]])
	}
	return norm.NFC.String(string(runes))
}

// Symbol returns what a command without arguments prints.
func Symbol(command string) (string, bool) {
	symbol, ok := symbols[command]
	return symbol, ok
}
