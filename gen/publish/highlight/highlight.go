// Package highlight colours listings with chroma's short class names.
package highlight

import (
	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"

	"simbook/gen/base/dom"
)

// maxBytes is the longest listing that is coloured: lexers are regular expressions, and slow.
const maxBytes = 64 << 10

// Code returns the contents of a code element. An unknown language gets no colours.
func Code(language, code string) dom.Node {
	if language == "" || len(code) > maxBytes {
		return dom.Text(code)
	}
	lexer := lexers.Get(language)
	if lexer == nil {
		return dom.Text(code)
	}
	tokens, err := chroma.Tokenise(chroma.Coalesce(lexer), nil, code)
	if err != nil {
		return dom.Text(code)
	}
	var nodes dom.Nodes
	for _, token := range tokens {
		if class := chroma.StandardTypes[token.Type]; class == "" || token.Type == chroma.TextWhitespace {
			nodes = append(nodes, dom.Text(token.Value))
		} else {
			nodes = append(nodes, dom.New("span", "class", class).Add(dom.Text(token.Value)))
		}
	}
	return nodes
}
