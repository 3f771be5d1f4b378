// Package rewrite is the one place where adaptlint writes a user's files. Each
// file is wholly old or wholly new, whatever stops the program.
package rewrite

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/moby/sys/atomicwriter"
)

// A File is a name and the content that it is to have.
type File struct {
	Name string
	Data []byte
}

// interrupts are the signals by which a user or a CI system stops a program.
var interrupts = []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT}

// HoldInterrupts turns an interrupt into the end of a context until stop is
// called, so that the caller can tidy up. It leaves alone those that are ignored,
// as under nohup.
func HoldInterrupts() (ctx context.Context, stop context.CancelFunc) {
	return signal.NotifyContext(context.Background(), slices.DeleteFunc(slices.Clone(interrupts), signal.Ignored)...)
}

// Files replaces the files in order. If it has to stop, the error lists those
// that were changed. An interrupt takes effect between two files, so that it
// leaves no temporary file.
func Files(files ...File) error {
	ctx, stop := HoldInterrupts()
	defer stop()
	for i, f := range files {
		err := context.Cause(ctx)
		if err == nil {
			err = f.write()
		}
		if err != nil {
			return fmt.Errorf("could not write %s: %w%s", f.Name, err, progress(files, i))
		}
	}
	if err := context.Cause(ctx); err != nil {
		return fmt.Errorf("%w%s", err, progress(files, len(files)))
	}
	return nil
}

func progress(files []File, done int) string {
	if done == 0 {
		return "; nothing was changed"
	}
	var text strings.Builder
	fmt.Fprintf(&text, "\n%d of %d files were changed:", done, len(files))
	for _, f := range files[:done] {
		text.WriteString("\n\t" + f.Name)
	}
	return text.String()
}

// write keeps the file's mode, and any symbolic link that leads to it.
func (f File) write() error {
	name, mode := f.Name, fs.FileMode(0o644)
	if info, err := os.Stat(name); err == nil {
		if name, err = filepath.EvalSymlinks(name); err != nil {
			return err
		}
		if mode = info.Mode(); mode&0o200 == 0 {
			return errors.New("the file is read-only") // which would not stop a rename
		}
	}
	err := atomicwriter.WriteFile(name, f.Data, mode)
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return e.Err // the temporary name would only puzzle
	}
	return err
}
