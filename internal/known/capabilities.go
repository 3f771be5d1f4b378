package known

import (
	"regexp"
	"strings"

	"github.com/adaptlint/adaptlint/internal/sym"
)

var (
	network    = API{Role: Inert, Effect: Network}
	filesystem = API{Role: Inert, Effect: Filesystem}
	opensFile  = API{Role: Inert, Effect: Filesystem, Detail: FilePath}
	process    = API{Role: Inert, Effect: Process}
	timers     = API{Role: Inert, Effect: Timers}
	setsGlobal = API{Role: Inert, Effect: Globals}
	waits      = API{Role: Waits}
)

// capabilityAPIs lists the calls that leave the program.
var capabilityAPIs = []row{
	{"net", `Dial* Listen* Lookup* Resolve* Interface* FileConn FileListener Conn.Read Conn.Write
		TCPConn.* UDPConn.* UnixConn.* TCPListener.Accept*`, network},
	{"net/http", `Get Head Post PostForm ListenAndServe* Serve ServeTLS Client.Do Client.Get Client.Head Client.Post
		Client.PostForm Transport.RoundTrip Server.Serve* Server.ListenAndServe* RoundTripper.RoundTrip`, network},
	{"net/http", "Handle HandleFunc", setsGlobal},
	{"net/http/httptest", "NewServer NewTLSServer Server.Start*", network},
	{"net/rpc", "Dial* Client.Call Client.Go", network},
	{"net/smtp", "Dial SendMail", network},
	{"crypto/tls", "Dial* Listen", network},
	{"database/sql", "DB.Query* DB.Exec* DB.Ping* DB.Begin* DB.Prepare* DB.Conn Tx.* Stmt.* Conn.*", network},
	{"google.golang.org/grpc", "Dial DialContext ClientConn.Invoke ClientConn.NewStream ClientConnInterface.*", network},

	{"os", "Open OpenFile ReadFile ReadDir OpenRoot DirFS", opensFile},
	{"os", "OpenInRoot Root.Open Root.OpenFile Root.OpenRoot Root.ReadFile", API{Role: Inert, Effect: Filesystem, Detail: FilePath, DetailArg: 1}},
	{"os", `Create* WriteFile Mkdir* Remove* Rename Stat Lstat Readlink Symlink Link Chmod Chown Lchown Chtimes Chdir
		Truncate CopyFS Getwd Root.*`, filesystem},
	{"io/fs", "Sub", API{Role: Inert, Detail: FilePath, DetailArg: 1}},
	{"io/ioutil", "ReadFile ReadDir", opensFile},
	{"io/ioutil", "WriteFile TempDir TempFile", filesystem},
	{"path/filepath", "Walk WalkDir Glob EvalSymlinks", filesystem},
	{"text/template html/template", "ParseFiles ParseGlob Template.ParseFiles Template.ParseGlob", filesystem},
	{"archive/zip", "OpenReader", filesystem},
	{"syscall", "Open", opensFile},
	{"plugin", "Open Plugin.Lookup", API{Role: Escapes, Effect: Filesystem}},

	{"os/exec", "Command", API{Role: Inert, Detail: CommandName}},
	{"os/exec", "CommandContext", API{Role: Inert, Detail: CommandName, DetailArg: 1}},
	{"os/exec", "Cmd.Run Cmd.Start Cmd.Output Cmd.CombinedOutput", process},
	{"os/exec", "LookPath", filesystem},
	{"os", "StartProcess FindProcess Process.*", process},
	{"os", "Setenv Unsetenv Clearenv", setsGlobal},
	{"log", "SetFlags SetOutput SetPrefix", setsGlobal},
	{"log/slog", "SetDefault SetLogLoggerLevel", setsGlobal},
	{"flag", "Bool* Duration* Float* Func Int* Parse Set String* TextVar Uint* Var", setsGlobal},
	{"os/user", "Current Lookup*", filesystem},
	{"os/signal", "Notify*", process},
	{"syscall", "Exec ForkExec StartProcess Kill", process},
	{"syscall", "Syscall* RawSyscall*", API{Role: Escapes}},

	{"time", "Sleep After AfterFunc Tick NewTimer NewTicker", timers},
	{"time", "Now Since Until", API{Role: Inert, Effect: Clock}},

	{"sync", "WaitGroup.Wait", waits},
	{"golang.org/x/sync/errgroup", "Group.Wait", waits},
	{"golang.org/x/sync/errgroup", "WithContext Group.SetLimit", inert},
	{"os", "Exit", API{Role: Exits}},
	{"runtime", "Goexit", API{Role: Panics}},
}

var (
	shells           = sym.SetOf("sh bash zsh dash ash ksh fish cmd powershell pwsh")
	shellCommandFlag = regexp.MustCompile(`^(-[a-z]{0,3}c|/[cCkK]|-[cC]ommand)$`)
)

// IsShell reports whether the program is a shell.
func IsShell(program string) bool {
	return shells.Has(strings.TrimSuffix(strings.ToLower(program[strings.LastIndexAny(program, `/\`)+1:]), ".exe"))
}

// IsShellCommandFlag reports whether the argument makes a shell run the next one.
func IsShellCommandFlag(arg string) bool { return shellCommandFlag.MatchString(arg) }
