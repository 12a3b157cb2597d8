package spec

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"simbook/internal/yamltree"
)

// fingerprint hashes the block without its words, its spacing or the order of its keys.
func (r *Reader) fingerprint(n *yamltree.Node) string {
	var parts []string
	for _, item := range n.Items {
		parts = append(parts, r.fingerprint(item))
	}
	for _, pair := range n.Pairs {
		key := pair.Key.Text
		wording := r.worded[pair.Value] && slices.Contains([]string{"caption", "alt", "label", "title", "x", "y", "y2"}, key)
		if !wording && (key != "text" || pair.Value.Kind == yamltree.Scalar) {
			parts = append(parts, r.fingerprint(pair.Key)+":"+r.fingerprint(pair.Value))
		}
	}
	if n.Kind == yamltree.Map {
		slices.Sort(parts)
	}
	if !r.worded[n] {
		parts = append(parts, strings.Join(strings.Fields(n.Text), ""))
	}
	sum := sha256.Sum256([]byte(strings.Join(parts, ",")))
	return hex.EncodeToString(sum[:16])
}
