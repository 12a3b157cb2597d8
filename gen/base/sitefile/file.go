package sitefile

// File is one file of a site. Its bytes are made on demand, so a preview renders only what is opened.
type File struct {
	Path  string // relative to the site's root, with forward slashes
	Bytes func() ([]byte, error)
}

// Static is a file whose bytes are already known.
func Static(path string, content []byte) File {
	return File{path, func() ([]byte, error) { return content, nil }}
}
