package gen

import (
	"path"

	"simbook/gen/base/diag"
	"simbook/gen/base/sitefile"
	"simbook/gen/load/book"
)

// placeFiles reports the lessons and assets that some file system cannot hold under their names,
// and leaves out each one whose place is taken. The site's own files have first choice.
func (b *build) placeFiles(generated []sitefile.File, assets []string) []sitefile.File {
	lessons := map[string]diag.Pos{}
	for _, e := range b.targets {
		for _, name := range b.book.Lessons {
			lessons[path.Join(e.Folder, name+".html")] = b.book.Versions(name)[0].File.At(0)
		}
	}
	var placed []sitefile.File
	tree, sources, reported := sitefile.Tree{}, map[string]string{}, map[string]bool{}
	place := func(file sitefile.File, source diag.Pos) {
		clash, unfit := tree.Add(file.Path), sitefile.CheckName(file.Path)
		if clash == nil {
			placed, sources[file.Path] = append(placed, file), source.File.Path
		}
		switch {
		case reported[source.File.Path] || clash == nil && unfit == nil: // a lesson has a page in every edition
			return
		case clash == nil:
			b.faults.Error(source, unfit.Error(), book.RenameIt)
		case sources[clash.File] == "":
			b.faults.Error(source, "this file collides with the site's own "+clash.File+": "+clash.Reason, book.RenameIt)
		default:
			b.faults.Error(source, "in the site, this file collides with "+sources[clash.File]+": "+clash.Reason, "rename one of them")
		}
		reported[source.File.Path] = true
	}
	for _, file := range generated {
		if _, isLesson := lessons[file.Path]; !isLesson && tree.Add(file.Path) == nil {
			placed = append(placed, file)
		}
	}
	for _, file := range generated {
		if source, isLesson := lessons[file.Path]; isLesson {
			place(file, source)
		}
	}
	for _, name := range assets {
		place(sitefile.File{Path: name, Bytes: func() ([]byte, error) { return b.book.Content.Read(name) }}, b.book.Content.At(name))
	}
	return placed
}
