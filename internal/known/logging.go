package known

import (
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/sym"
)

var (
	logs   = API{Role: Logs}
	exits  = API{Role: Exits}
	panics = API{Role: Panics}
)

// loggingAPIs lists loggers and metrics, which an adapter may use freely.
var loggingAPIs = []row{
	{"log", "Fatal* Logger.Fatal*", exits},
	{"log", "Panic* Logger.Panic*", panics},
	{"log", "*", logs},
	{"log/slog", "*", logs},
	{"expvar", "*", logs},
	{"fmt", "Print Printf Println", logs},
	{"", "print println", logs},
	{"k8s.io/klog github.com/golang/glog", "Fatal* Exit*", exits},
	{"k8s.io/klog/... github.com/golang/glog", "*", logs},
	{"go.uber.org/zap", "Logger.Fatal SugaredLogger.Fatal*", exits},
	{"go.uber.org/zap", "Logger.Panic SugaredLogger.Panic*", panics},
	{"go.uber.org/zap/...", "*", logs},
	{"github.com/sirupsen/logrus", "Fatal* Logger.Fatal* Entry.Fatal*", exits},
	{"github.com/sirupsen/logrus", "Panic* Logger.Panic* Entry.Panic*", panics},
	{"github.com/sirupsen/logrus", "*", logs},
	{"github.com/rs/zerolog/...", "*", logs},
	{"github.com/go-logr/logr/...", "*", logs},
	{"github.com/hashicorp/go-hclog", "*", logs},
	{"github.com/charmbracelet/log charm.land/log", "*", logs},
	{"github.com/go-kit/log/...", "*", logs},
	{"github.com/prometheus/client_golang/prometheus", "*", logs},
	{"github.com/prometheus/client_golang/prometheus/promauto", "*", logs},
	{"go.opentelemetry.io/otel", "*", logs},
	{"go.opentelemetry.io/otel/attribute", "*", logs},
	{"go.opentelemetry.io/otel/metric", "*", logs},
	{"go.opentelemetry.io/otel/trace", "*", logs},
}

var (
	logVerbs   = sym.SetOf("debug info warn warning error log print printf println debugf infof warnf warningf errorf logf debugw infow warnw errorw trace tracef")
	logHomes   = sym.SetOf("log logs logger logging logutil metric metrics stats telemetry counter gauge histogram")
	countVerbs = sym.SetOf("observe record inc add count gauge timing")
)

// LooksLikeLogging reports whether the function's name, and its package's or receiver's, mark it as a
// project's own way to log or count.
func LooksLikeLogging(name sym.Name) bool {
	path, member := name.Split()
	words := sym.Words(name.Last())
	if len(words) == 0 {
		return false
	}
	home := path[strings.LastIndexByte(path, '/')+1:]
	if receiver, _, ok := strings.Cut(member, "."); ok {
		if last := sym.Words(receiver); len(last) > 0 && logHomes.Has(last[len(last)-1]) {
			home = last[len(last)-1]
		}
	}
	if logHomes.Has(home) {
		return logVerbs.Has(words[0]) || countVerbs.Has(words[0])
	}
	return len(words) == 1 && logVerbs.Has(words[0]) && strings.HasSuffix(words[0], "f") && words[0] != "errorf"
}

// LooksLikeWarning reports whether a function value's or method's name says
// that it tells someone something.
func LooksLikeWarning(name string) bool {
	return slices.ContainsFunc(sym.Words(name), func(word string) bool { return logVerbs.Has(word) || word == "logger" || word == "warnings" })
}

// IsVerbosity reports whether an option of that name turns chatter on or off.
func IsVerbosity(name string) bool { return slices.ContainsFunc(sym.Words(name), verbosities.Has) }

var verbosities = sym.SetOf("verbose verbosity debug quiet")
