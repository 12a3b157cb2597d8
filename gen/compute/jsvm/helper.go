package jsvm

import (
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"os"
	"os/exec"
)

// helper is an engine in a process of its own. Each call of a JavaScript function takes a lock in modernc.org/libc,
// so engines that share a process wait for each other.
type helper struct {
	process  *exec.Cmd
	requests *gob.Encoder
	answers  *gob.Decoder
}

type request struct {
	Function string
	Calls    [][]any
}

type answer struct {
	Texts   []string
	Failure string
}

// errLost marks a helper that did not start or did not answer.
var errLost = errors.New("the helper process was lost")

// helperFlag makes a helper of any program that links this package, so tests run as simbook does.
const helperFlag = "--javascript-helper"

func init() {
	if len(os.Args) == 2 && os.Args[1] == helperFlag {
		help(gob.NewDecoder(os.Stdin), gob.NewEncoder(os.Stdout))
		os.Exit(0)
	}
}

// help reads bytecode, and then answers requests for as long as the parent is there.
func help(requests *gob.Decoder, answers *gob.Encoder) {
	var bytecode []byte
	if requests.Decode(&bytecode) != nil {
		return
	}
	engine, err := startLocal(bytecode)
	for err == nil {
		var r request
		if requests.Decode(&r) != nil {
			return
		}
		texts, failure := engine.callEach(context.Background(), r.Function, r.Calls)
		a := answer{Texts: texts}
		if failure != nil {
			a.Failure = failure.Error()
		}
		err = answers.Encode(a)
	}
}

func startHelper(bytecode []byte) (engine, error) {
	program, _ := os.Executable() // without one, Start fails
	process := exec.Command(program, helperFlag)
	input, noInput := process.StdinPipe()
	output, noOutput := process.StdoutPipe()
	if err := errors.Join(noInput, noOutput); err != nil {
		return nil, fmt.Errorf("%w: %w", errLost, err)
	}
	if err := process.Start(); err != nil {
		return nil, fmt.Errorf("%w: %w", errLost, err)
	}
	h := &helper{process, gob.NewEncoder(input), gob.NewDecoder(output)}
	_ = h.requests.Encode(bytecode) // the first call finds a broken pipe
	return h, nil
}

func (h *helper) callEach(ctx context.Context, function string, calls [][]any) ([]string, error) {
	stop := context.AfterFunc(ctx, func() { _ = h.process.Process.Kill() })
	var a answer
	err := h.requests.Encode(request{function, calls})
	if err == nil {
		err = h.answers.Decode(&a)
	}
	switch {
	case !stop():
		return nil, ctx.Err()
	case err != nil:
		return nil, fmt.Errorf("%w: %w", errLost, err)
	case a.Failure != "":
		return a.Texts, errors.New(a.Failure)
	}
	return a.Texts, nil
}

func (h *helper) close() {
	_ = h.process.Process.Kill()
	_ = h.process.Wait()
}
