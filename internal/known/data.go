package known

import (
	"strings"

	"github.com/adaptlint/adaptlint/internal/sym"
)

var (
	inPlace       = API{Role: InPlace}
	secondInPlace = API{Role: InPlace, Arg: 1}
	encodes       = API{Role: Encodes}
	decodes       = API{Role: Decodes, Dst: 1}
	encodesMethod = API{Role: Encodes, Arg: 1}
	decodesMethod = API{Role: Decodes, Arg: 1, Dst: 2}
	clones        = API{Role: Clones}
)

// dataAPIs lists the calls that write, copy or convert their arguments. Any
// other function of the standard library is taken to leave them alone.
var dataAPIs = []row{
	{"sort", "Sort Stable Slice SliceStable Strings Ints Float64s StringSlice.Sort IntSlice.Sort Float64Slice.Sort", inPlace},
	{"slices", "Sort SortFunc SortStableFunc Reverse Delete DeleteFunc Compact CompactFunc Insert Replace", inPlace},
	{"maps", "Copy Insert DeleteFunc", inPlace},
	{"container/heap", "Init Push Pop Remove Fix", inPlace},
	{"container/list", "List.Push* List.Insert* List.Move* List.Remove List.Init", inPlace},
	{"bytes", "Buffer.Write* Buffer.Read* Buffer.Reset Buffer.Truncate Buffer.Next", inPlace},
	{"strings", "Builder.Write* Builder.Reset", inPlace},
	{"bufio", "Writer.Write*", inPlace},
	{"io", "WriteString Copy CopyN Writer.Write StringWriter.WriteString", inPlace},
	{"io", "ReadFull ReadAtLeast Reader.Read", secondInPlace},
	{"bytes", "Reader.Read Reader.ReadAt", secondInPlace},
	{"strings", "Reader.Read Reader.ReadAt", secondInPlace},
	{"bufio", "Reader.Read", secondInPlace},
	{"os", "File.Read File.ReadAt", secondInPlace},
	{"encoding/hex", "Encode Decode", inPlace},
	{"encoding/base64", "Encoding.Encode Encoding.Decode", secondInPlace},
	{"encoding/binary", "bigEndian.Put* littleEndian.Put* ByteOrder.Put*", secondInPlace},
	{"regexp", "Regexp.Longest", inPlace},
	{"fmt", "Fprint Fprintf Fprintln Append*", inPlace},
	{"strconv", "Append*", inPlace},
	{"crypto/rand", "Read", inPlace},
	{"net/http", "Header.Del ServeMux.Handle ServeMux.HandleFunc", inPlace},
	{"net/url", "Values.Set Values.Add Values.Del", inPlace},
	{"math/big", "Int.Set* Int.Add Int.Sub Int.Mul Int.Neg Float.Set* Float.Add Float.Sub Float.Mul Rat.Set* Rat.Add", inPlace},
	{"sync", "Map.Delete Map.Clear Map.CompareAnd*", inPlace},
	{"sync/atomic", `Add* And* Or* Store* Swap* CompareAndSwap* Bool.Store Bool.Swap Bool.CompareAndSwap
		Int32.Add Int32.Store Int32.Swap Int32.CompareAndSwap Int64.Add Int64.Store Int64.Swap Int64.CompareAndSwap
		Uint32.Add Uint32.Store Uint32.Swap Uint32.CompareAndSwap Uint64.Add Uint64.Store Uint64.Swap Uint64.CompareAndSwap`, inPlace},
	{"encoding/json", "Compact Indent", inPlace},
	{"encoding/json", "RawMessage.UnmarshalJSON", inPlace},
	{"text/template", "Template.Parse Template.Funcs Template.Option Template.Delims", inPlace},
	{"html/template", "Template.Parse Template.Funcs Template.Option Template.Delims", inPlace},
	{"text/template", "Template.Execute*", secondInPlace},
	{"html/template", "Template.Execute*", secondInPlace},

	{"encoding/json", "Marshal MarshalIndent RawMessage.MarshalJSON", encodes},
	{"encoding/json", "Unmarshal Decoder.Decode", decodes},
	{"encoding/json", "NewDecoder", clones},
	{"encoding/json", "Encoder.Encode", inPlace},
	{"encoding/gob", "Decoder.Decode", decodes},
	{"encoding/gob", "Encoder.Encode", inPlace},
	{"encoding/xml", "Marshal MarshalIndent", encodes},
	{"encoding/xml", "Unmarshal", decodes},
	{"github.com/go-json-experiment/json", "Marshal", encodes},
	{"github.com/go-json-experiment/json", "Unmarshal", decodes},
	{"github.com/bytedance/sonic", "Marshal MarshalString MarshalIndent", encodes},
	{"github.com/bytedance/sonic", "Unmarshal UnmarshalString", decodes},
	{"github.com/bytedance/sonic", "API.Marshal API.MarshalToString API.MarshalIndent", encodesMethod},
	{"github.com/bytedance/sonic", "API.Unmarshal API.UnmarshalFromString", decodesMethod},
	{"github.com/json-iterator/go", "Marshal MarshalToString MarshalIndent", encodes},
	{"github.com/json-iterator/go", "Unmarshal UnmarshalFromString", decodes},
	{"github.com/json-iterator/go", "API.Marshal API.MarshalToString API.MarshalIndent", encodesMethod},
	{"github.com/json-iterator/go", "API.Unmarshal API.UnmarshalFromString", decodesMethod},
	{"github.com/goccy/go-json", "Marshal MarshalIndent MarshalNoEscape", encodes},
	{"github.com/goccy/go-json", "Unmarshal UnmarshalNoEscape Decoder.Decode", decodes},
	{"github.com/goccy/go-json", "NewDecoder", clones},
	{"github.com/segmentio/encoding/json", "Marshal MarshalIndent", encodes},
	{"github.com/segmentio/encoding/json", "Unmarshal Parse Decoder.Decode", decodes},
	{"github.com/segmentio/encoding/json", "NewDecoder", clones},
	{"github.com/segmentio/encoding/json", "Decoder.*", inert},
	{"gopkg.in/yaml.v2", "Marshal", encodes},
	{"gopkg.in/yaml.v2", "Unmarshal", decodes},
	{"gopkg.in/yaml.v3", "Marshal", encodes},
	{"gopkg.in/yaml.v3", "Unmarshal", decodes},
	{"go.yaml.in/yaml", "Marshal", encodes},
	{"go.yaml.in/yaml", "Unmarshal", decodes},
	{"sigs.k8s.io/yaml", "Marshal", encodes},
	{"sigs.k8s.io/yaml", "Unmarshal", decodes},
	{"github.com/goccy/go-yaml", "Marshal", encodes},
	{"github.com/goccy/go-yaml", "Unmarshal", decodes},
	{"github.com/mitchellh/mapstructure", "Decode WeakDecode", API{Role: Merges, Dst: 1}},
	{"github.com/go-viper/mapstructure", "Decode WeakDecode", API{Role: Merges, Dst: 1}},
	{"dario.cat/mergo", "Merge Map MergeWithOverwrite MapWithOverwrite", API{Role: Merges, Arg: 1}},
	{"github.com/imdario/mergo", "Merge Map MergeWithOverwrite MapWithOverwrite", API{Role: Merges, Arg: 1}},
	{"github.com/jinzhu/copier", "Copy CopyWithOption", API{Role: Merges, Arg: 1}},
	{"google.golang.org/protobuf/proto", "Merge", API{Role: Merges, Arg: 1}},
	{"google.golang.org/protobuf/proto", "Clone CloneOf", clones},
	{"google.golang.org/protobuf/types/known/structpb", "NewStruct NewValue Struct.AsMap", clones},
	{"github.com/mitchellh/copystructure", "Copy", clones},
	{"github.com/mohae/deepcopy", "Copy", clones},
	{"github.com/huandu/go-clone", "Clone Slowly", clones},
	{"k8s.io/apimachinery/pkg/runtime", "DeepCopyJSON DeepCopyJSONValue", clones},
	{"bytes", "Clone NewReader NewBufferString", clones},
	{"strings", "NewReader", clones},
	{"net/http", "Header.Clone", clones},

	{"errors", "New", API{Role: Fails}},
	{"fmt", "Errorf", API{Role: Fails}},
	{"github.com/pkg/errors", "New Errorf", API{Role: Fails}},
	{"golang.org/x/xerrors", "New Errorf", API{Role: Fails}},
	{"google.golang.org/grpc/status", "Error Errorf", API{Role: Fails}},
	{"fmt", "Sscan Sscanln Fscan Fscanln", API{Role: Scans, Arg: 1}},
	{"fmt", "Sscanf Fscanf", API{Role: Scans, Arg: 2}},

	{"reflect", "ValueOf NewAt", API{Role: Reflects}},
	{"reflect", "Value.Call Value.CallSlice", API{Role: Escapes}},
}

// Alters reports whether the function returns its first argument in another
// case or trimmed, so that the result still stands for the same thing.
func Alters(name sym.Name) bool {
	path, member := name.Split()
	return path == "strings" && (strings.HasPrefix(member, "To") || strings.HasPrefix(member, "Trim") || member == "Title") ||
		path == "bytes" && strings.HasPrefix(member, "Trim")
}

// SharesArguments reports whether what the standard function returns can refer
// to the memory of its arguments.
func SharesArguments(name sym.Name) bool {
	path, member := name.Split()
	if path == "bytes" {
		return strings.HasPrefix(member, "Cut") || strings.HasPrefix(member, "Split") || strings.HasPrefix(member, "Fields") || member == "Lines"
	}
	return sharers.Has(path) || sharers.Has(string(name))
}

var sharers = sym.SetOf(`slices maps container/list container/ring container/heap reflect iter sort cmp unique weak
	context:WithValue context:Context.Value net/http:Header.Values net/http:Request.WithContext net/textproto:MIMEHeader.Values`)

// Hooks lists the methods that libraries call on a value of type any.
var Hooks = []string{"Error", "LogValue", "MarshalJSON", "MarshalText", "String", "UnmarshalJSON"}

// Quotes reports whether what the function writes or returns contains its
// string arguments unchanged.
func Quotes(name sym.Name) bool {
	path, member := name.Split()
	return path == "fmt" || member == "Join" || member == "WriteString" ||
		strings.HasPrefix(member, "Builder.") || strings.HasPrefix(member, "Buffer.")
}

// RecognisesError reports whether the function is true only of an error that
// is not nil.
func RecognisesError(name sym.Name) bool { return errorTests.Has(string(name)) }

var errorTests = sym.SetOf("errors:Is errors:As errors:AsType os:IsExist os:IsNotExist os:IsPermission os:IsTimeout")

// MayGrow reports whether the function writes its slice only by using spare capacity.
func MayGrow(name sym.Name) bool {
	return name == "slices:Insert" || strings.HasPrefix(name.Last(), "Append")
}
