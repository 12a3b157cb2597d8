package page

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"sync"

	"simbook/gen/base/sitefile"
	"simbook/templates"
)

const assetFolder = "assets/"

// asset is a script, stylesheet, font or image of the theme.
type asset struct {
	path    string // in the site
	content []byte
}

func (a asset) file() sitefile.File { return sitefile.Static(a.path, a.content) }

// builtIn holds the theme's assets by their plain names, such as "page.css".
var builtIn = sync.OnceValues(func() (map[string]asset, error) {
	prepared, err := templates.Prepared()
	if err != nil {
		return nil, err
	}
	entries, err := fs.ReadDir(prepared, "site")
	if err != nil {
		return nil, err
	}
	assets := map[string]asset{}
	for _, entry := range entries {
		name := entry.Name()
		content, err := fs.ReadFile(prepared, "site/"+name)
		if err != nil {
			return nil, err
		}
		published := name // the bundler has already named the fonts by their content
		if ext := path.Ext(name); ext == ".js" || ext == ".css" {
			sum := sha256.Sum256(content)
			published = fmt.Sprintf("%s.%x%s", strings.TrimSuffix(name, ext), sum[:5], ext)
		}
		assets[name] = asset{assetFolder + published, content}
	}
	licences, err := fs.ReadFile(prepared, "licenses.txt")
	assets["licenses.txt"] = asset{"licenses.txt", licences}
	return assets, err
})

// isPublished leaves out what pages hold inline, the preview server's script, and the charts of a book that has none.
func isPublished(name string, hasSims bool) bool {
	if name == "figure.js" || name == "chart.js" {
		return hasSims
	}
	return !strings.HasPrefix(name, "inline-") && name != "live.js"
}

// bookAssets puts a book's own files in one folder that is named by all their content,
// so that the addresses inside its stylesheets need no rewriting.
func bookAssets(names []string, contents map[string][]byte) map[string]asset {
	hash := sha256.New()
	for _, name := range names {
		fmt.Fprintf(hash, "%q %d\n%s", name, len(contents[name]), contents[name])
	}
	folder := fmt.Sprintf("%stheme.%x/", assetFolder, hash.Sum(nil)[:5])
	assets := map[string]asset{}
	for _, name := range names {
		assets[name] = asset{folder + name, contents[name]}
	}
	return assets
}
