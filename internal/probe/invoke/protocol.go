package invoke

import "encoding/json"

// Marker starts the line of each reply.
const Marker = "\x00adaptlint:"

// MemoryLimit is the most that a process may take, in bytes.
const MemoryLimit = 1 << 30

// A Tool is a definition as JSON. A schema that is absent is nil.
type Tool struct {
	Name         string          `json:"name"`
	Description  string          `json:"description,omitempty"`
	InputSchema  json.RawMessage `json:"inputSchema,omitempty"`
	OutputSchema json.RawMessage `json:"outputSchema,omitempty"`
	Strict       bool            `json:"strict,omitempty"`
}

// A Request asks for one call.
type Request struct {
	Converter int // an index into the program's
	Setup
	Form  int // an index into [Reply.Forms]
	Tools []Tool
	// Omit lists those of [GoForms] that cannot reach the converter.
	Omit []string `json:",omitempty"`
	// Known is the type of the plain sample's artifact, once there is one. The reply then leaves
	// out what takes long and would be the same: Elsewhere, and the rooms of that type.
	Known *string `json:",omitempty"`
	// DryRun asks only for what the source holds, and makes no call.
	DryRun bool `json:",omitempty"`
	// Script, if set, asks for Go code that makes the call with these other tools.
	Script *ScriptRequest `json:",omitempty"`
}

// A Setup is one guess at how to call a converter.
type Setup struct {
	Route int // an index into the converter's
	Fill  Fill
	// Flip takes a map to hold only the properties where it seems to hold a whole
	// schema, and the other way round.
	Flip bool
}

// A Fill says how much of a converter's other arguments is given a value.
type Fill int

// The fills, in the order in which to try them.
const (
	// FillSinks gives it the loggers, callbacks and collectors by which it may report.
	FillSinks Fill = iota
	// FillNothing leaves all but the source, the receiver and a context zero.
	FillNothing
	// FillObjects also makes the pointers, maps, interfaces and functions that it uses.
	FillObjects
	// FillValues also gives it strings and lists that are not empty, and answers yes.
	FillValues
)

// A Reply says what came of a call.
type Reply struct {
	// Forms names the Go forms in which the source can hold a schema.
	Forms []string `json:",omitempty"`
	// Source is the type of the tools that the converter is given, unless they are maps.
	Source SourceType `json:",omitzero"`
	// Many is set if the converter takes several tools at once.
	Many bool `json:",omitempty"`
	// Given holds the tools as they were read back from the source, before the call.
	// Changed holds them as they are afterwards, if they differ.
	Given, Changed []Tool     `json:",omitempty"`
	Made           []Artifact `json:",omitempty"`
	Notes          []Note     `json:",omitempty"`
	// Failed is set if the converter returned an error, whose text is Error.
	Failed bool   `json:",omitempty"`
	Error  string `json:",omitempty"`
	Panic  *Panic `json:",omitempty"`
	// Guessed is set if the converter used an answer that a stand-in made up, or a part of
	// the source that the probe could not fill in.
	Guessed bool `json:",omitempty"`
	// Trouble says why the call could not be made or its result not be read.
	Trouble string  `json:",omitempty"`
	Script  *Script `json:",omitempty"`
}

// A SourceType is a Go type, with its package's path, and the JSON key of its input schema.
type SourceType struct{ Name, SchemaKey string }

// A Panic is an end that a converter should not have come to.
type Panic struct {
	Message string
	Where   string // a file's name and a line, if they are known
	// Verb is set for an end other than a panic, as in "hangs".
	Verb string
	// Later is set if the converter returned, and a method of its artifact then panicked.
	Later bool
}

// A Note is some text that the converter left outside its tools: a log line, a
// warning among its results, an argument of a callback.
type Note struct {
	Place string // the same for the same kind of note
	Text  string
}

// Printed is the place of a note that is a line of output.
const Printed = "printed"

// An Artifact is a tool that came out.
type Artifact struct {
	Tool
	// Type is its Go type, with the package's path. It is empty for a map.
	Type string `json:",omitempty"`
	// SchemaKey is the JSON key, or else the field, that holds its input schema, and
	// Keys lists all the JSON keys of its type. Wrappers lists what leads to it.
	SchemaKey      string
	Keys, Wrappers []string `json:",omitempty"`
	// These say which members its type has.
	HasDescription, HasOutput, HasStrict bool `json:",omitempty"`
	// Rooms and OutputRooms describe the types that hold its two schemas, the root's first.
	Rooms, OutputRooms []Room `json:",omitempty"`
	// Malformed says why its host could not encode it.
	Malformed string `json:",omitempty"`
	// Elsewhere is set if its schema's members are empty, but another holds the arguments.
	Elsewhere bool `json:",omitempty"`
}

// A Room says which keywords one Go type for schemas has a place for.
type Room struct {
	Package string           // that declares the type
	Fields  map[string]Place // by keyword
	Rest    string           // the field that takes all other keywords, if one does
}

// A Place is the field for one keyword.
type Place struct {
	Name       string
	Text, Flag bool `json:",omitempty"` // it holds only strings, or only a bool
	// Room is the index of the room of the schemas in it, or -1 if it holds any.
	Room int
}

// A ScriptRequest asks for a call as Go code.
type ScriptRequest struct {
	Tools []Tool
	Form  int
	Made  int // the index of the artifact that the code is to pick
	// AboutSchema is set if the test is to look at the artifact's input schema.
	AboutSchema bool
	// List asks for the names of all the artifacts, in place of one's JSON.
	List bool
}

// ScriptPrefix starts each name that a script declares in its package. Whoever writes
// the test replaces it with one that is unique there.
const ScriptPrefix = "ADAPTLINT"

// A Script is a call as Go code for a test, in which t is the *testing.T.
type Script struct {
	Imports map[string]string // names, by path
	Types   string            // declarations of stand-ins
	// Setup builds the arguments. Source is an expression for the one that holds the
	// tools, or for the part of it that does.
	Setup, Source string
	// Call calls the converter and drops its results. Convert calls it, and leaves the
	// artifact's JSON in a variable named text.
	Call, Convert string
	// Text is what that JSON was for the request's own tools. Root gives the keys under
	// which the input schema stands in it, if Direct is set.
	Text   json.RawMessage `json:",omitempty"`
	Root   []string
	Direct bool
	// NoSetup and NoConvert say why those could not be written.
	NoSetup, NoConvert string
}
