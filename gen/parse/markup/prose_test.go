package markup_test

import "testing"

func TestLaTeXInProse(t *testing.T) {
	check(t, []example{
		{"\\textbf{a \\emph{b $c_{1}$}\nd} {\\it e} \\texttt{f\\_g} {h}", "<strong>a <em>b ⟨c_{1}⟩</em> d</strong> <em>e</em> <code>f_g</code> {h}", ""},
		{`L\'evy, It\^o, It\^{o}, Erd\H{o}s, {\O}ksendal, G{\"o}del\ldots`, "Lévy, Itô, Itô, Erdős, Øksendal, Gödel…", ""},
		{`don\'t, x\^n, e\^{x}, a\^i, D:\TeX and \"escaped\"`, `don't, x^n, e^{x}, a^i, D:\TeX and "escaped"`, ""},
		{"A ´´fair $f''$ bet'', ´one' (´´$x$'') ´it's´ ´´a''´´.", "A “fair ⟨f''⟩ bet”, ‘one’ (“⟨x⟩”) <code>it's</code> <code>a''</code>.", ""},
		{"Fig.~1, let~$x$, ~$5, 1~3", "Fig.\u00a01, let\u00a0⟨x⟩, ~$5, 1~3", ""},
		{`A\footnote{On $\{x\}$.} \url{https://example.org/a_b}`, `https://example.org/a_b</a></p><aside class="footnote" id="fn-1" role="note"><a class="footnote-number" href="#fnref-1">1</a> <p>On ⟨\{x\}⟩.</p>`, ""},
		{"\\section{A $x$} \\label{sec:x}\nSee \\ref {sec:x}.\n\\subsection*{B}", `<h2 id="sec:x" data-number="N.1">A ⟨x⟩</h2><p>See <a class="ref" href="#sec:x">N.1</a>.</p><h3 id="b">B</h3>`, ""},
		{"\\begin{proof}[Proof of the lemma]\nA\n\\end{proof}", head("Proof of the lemma") + "</p>", ""},
		{`\section{Plain words}\label{sec:p}`, `<h2 id="sec:p" data-number="N.1">Plain words</h2>`, ""},
		{`\section{}`, `\section{}`, "1:1: warning"},
		{`\textbf{open`, `\textbf{open`, "1:1: warning: ´\\textbf´ is LaTeX outside a formula"},
	})
}

func TestLaTeXLists(t *testing.T) {
	check(t, []example{
		{"So\n\\begin{enumerate}\n    \\item a\n        \\begin{itemize}\n            \\item b\n        \\end{itemize}\n\n        c \\[ x\n        - y \\]\n    \\item[(ii)] d \\end{enumerate}\ne",
			`<p>So</p><ol><li>a<ul><li>b</li></ul><p>c ⟦x - y⟧</p></li><li style="display:block"><b>(ii)</b> d</li></ol><p>e</p>`, ""},
		{"\\begin{enumerate}[(a)]\n\\item a\n\\end{enumerate}", "<ol><li>a</li></ol>", "1:18: warning: the options ´[(a)]´ are ignored"},
		{"\\begin{itemize}\n\\item a", "<li>a</li>", "1:1: error: this block is never closed; end it with a line of ´\\end{itemize}´"},
		{"\\begin{itemize}\n\\item $w \\end{itemize}\n$", "<li>$w</li></ul><p>$</p>", ""},
		{`\item a`, `\item a`, "1:1: warning"},
	})
}

func TestDefinitionListsAndParts(t *testing.T) {
	check(t, []example{
		{"Drift $b$\n: The mean\nstep.\n: A trend.\n\nNoise\n\n:   The rest.\n\n    $$x$$\n\nText.",
			"<dl><dt>Drift ⟨b⟩</dt><dd>The mean step.</dd><dd>A trend.</dd><dt>Noise</dt><dd>The rest.<p>⟦x⟧</p></dd></dl><p>Text.</p>", ""},
		{"Text.\n\n: Above\n\n| a |\n|---|", `<p>Text.</p><figure class="table"><figcaption>Above</figcaption>`, ""},
		{"Show:\n(a) one\nmore\n(b) two", "<p>Show:<br> (a) one more<br> (b) two</p>", ""},
		{"- 求：\n  （1）甲；\n  （2）乙。", "<li>求：<br> （1）甲；<br> （2）乙。</li>", ""},
		{"As in\n(a) above.", "<p>As in (a) above.</p>", ""},
	})
}
