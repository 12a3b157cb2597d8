package pdf

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
)

// FindBrowser returns the browser that SIMBOOK_CHROMIUM names, or else the first that is installed.
func FindBrowser() (string, error) {
	if name := os.Getenv("SIMBOOK_CHROMIUM"); name != "" {
		browser, err := exec.LookPath(name)
		if err != nil {
			return "", fmt.Errorf("SIMBOOK_CHROMIUM does not name a program: %w", err)
		}
		return browser, nil
	}
	for _, name := range usualPlaces() {
		if browser, err := exec.LookPath(name); err == nil {
			return browser, nil
		}
	}
	return "", errors.New("a PDF needs Chromium, Chrome or Edge: install one, or set SIMBOOK_CHROMIUM to its path")
}

func usualPlaces() []string {
	places := []string{"chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "microsoft-edge"}
	switch runtime.GOOS {
	case "darwin":
		for _, folder := range []string{"/", os.Getenv("HOME")} {
			for _, name := range []string{"Google Chrome", "Chromium", "Microsoft Edge"} {
				places = append(places, filepath.Join(folder, "Applications", name+".app", "Contents", "MacOS", name))
			}
		}
	case "windows":
		for _, program := range []string{`Google\Chrome\Application\chrome.exe`, `Chromium\Application\chrome.exe`, `Microsoft\Edge\Application\msedge.exe`} {
			for _, variable := range []string{"ProgramFiles", "ProgramFiles(x86)", "LocalAppData"} {
				places = append(places, os.Getenv(variable)+`\`+program)
			}
		}
	}
	return places
}
