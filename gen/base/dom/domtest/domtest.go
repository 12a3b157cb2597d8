// Package domtest lets a test write a tree as HTML.
package domtest

import (
	"strings"

	"golang.org/x/net/html"

	"simbook/gen/base/dom"
)

// Parse nests tags as they are written, without a browser's repairs.
func Parse(source string) dom.Nodes {
	var b dom.Builder
	for tokens := html.NewTokenizer(strings.NewReader(source)); tokens.Next() != html.ErrorToken; {
		switch token := tokens.Token(); token.Type {
		case html.TextToken:
			b.Add(dom.Text(token.Data))
		case html.EndTagToken:
			b.End(token.Data)
		default:
			e := &dom.Element{Name: token.Data, SelfClosing: token.Type == html.SelfClosingTagToken}
			for _, a := range token.Attr {
				e.Set(a.Key, a.Val)
			}
			b.Start(e)
		}
	}
	return b.Nodes()
}
