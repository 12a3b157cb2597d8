// Package templates holds the theme, and the npm packages that it and the generator run.
package templates

import (
	"embed"
	"sync"
)

// Source holds the page templates in html/ and the interface words in strings/.
//
//go:embed html strings
var Source embed.FS

// Prepared returns what is made from npm packages: site/ for browsers, opencc/ for Chinese conversion, and licenses.txt.
var Prepared = sync.OnceValues(prepared)

// Compiler turns a script into QuickJS's bytecode, which is the same on every system.
type Compiler func(script string) ([]byte, error)

// Bytecode returns vm/NAME.ts, compiled. A release holds that already, and any other binary makes it on first use.
func Bytecode(name string, compile Compiler) ([]byte, error) { return bytecode(name, compile) }

// Program is the browser's engine. Naming it is quick, and only its script may have to be compiled.
type Program struct {
	Name   string
	Script func() ([]byte, error)
}

// Engine returns gen/publish/live/worker, for browsers.
var Engine = sync.OnceValues(engine)
