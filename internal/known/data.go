package known

import (
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/sym"
)

var (
	inPlace       = API{Role: InPlace}
	encodes       = API{Role: Encodes}
	decodes       = API{Role: Decodes, Dst: 1}
	encodesMethod = API{Role: Encodes, Arg: 1}
	decodesMethod = API{Role: Decodes, Arg: 1, Dst: 2}
	clones        = API{Role: Clones}
)

const yamlPackages = "gopkg.in/yaml.v2 gopkg.in/yaml.v3 go.yaml.in/yaml sigs.k8s.io/yaml github.com/goccy/go-yaml"

// subschemas lists the fields of jsonschema.Schema that hold other schemas.
var subschemas = strings.Fields(`Defs Definitions DependencySchemas PrefixItems Items ItemsArray AdditionalItems Contains UnevaluatedItems
	Properties PatternProperties AdditionalProperties PropertyNames UnevaluatedProperties AllOf AnyOf OneOf Not If Then Else
	DependentSchemas ContentSchema`)

// dataAPIs lists the calls that write, copy or convert their arguments in a way that
// the table of the standard library, which only says that they may, cannot express.
var dataAPIs = []row{
	{"sort", "Sort Stable Slice SliceStable Strings Ints Float64s StringSlice.Sort IntSlice.Sort Float64Slice.Sort", inPlace},
	{"slices", "Sort SortFunc SortStableFunc Reverse Delete DeleteFunc Compact CompactFunc Insert Replace", inPlace},
	{"maps", "Copy Insert DeleteFunc", inPlace},
	{"bytes", "Buffer.Write* Buffer.Read* Buffer.Reset Buffer.Truncate Buffer.Next", inPlace},
	{"strings", "Builder.Write* Builder.Reset", inPlace},
	{"bufio", "Writer.Write*", inPlace},
	{"io", "WriteString Copy CopyN Writer.Write StringWriter.WriteString", inPlace},
	{"fmt", "Fprint Fprintf Fprintln Append*", inPlace},
	{"net/http", "Header.Del", inPlace},
	{"encoding/json", "Compact Indent", inPlace},

	{"encoding/json", "Marshal MarshalIndent RawMessage.MarshalJSON", encodes},
	{"encoding/json", "Unmarshal Decoder.Decode", decodes},
	{"encoding/json", "UnmarshalRead UnmarshalDecode", decodes}, // of v2
	{"encoding/json/jsontext", "Value.MarshalJSON", encodes},
	{"encoding/json/jsontext", "Value.Clone NewDecoder", clones},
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
	{"github.com/json-iterator/go", "Marshal MarshalToString MarshalIndent", encodes},
	{"github.com/json-iterator/go", "Unmarshal UnmarshalFromString", decodes},
	{"github.com/json-iterator/go github.com/bytedance/sonic", "API.Marshal API.MarshalToString API.MarshalIndent", encodesMethod},
	{"github.com/json-iterator/go github.com/bytedance/sonic", "API.Unmarshal API.UnmarshalFromString", decodesMethod},
	{"github.com/goccy/go-json", "Marshal MarshalIndent MarshalNoEscape", encodes},
	{"github.com/goccy/go-json", "Unmarshal UnmarshalNoEscape Decoder.Decode", decodes},
	{"github.com/goccy/go-json", "NewDecoder", clones},
	{"github.com/segmentio/encoding/json", "Marshal MarshalIndent", encodes},
	{"github.com/segmentio/encoding/json", "Unmarshal Parse Decoder.Decode", decodes},
	{"github.com/segmentio/encoding/json", "NewDecoder", clones},
	{"github.com/segmentio/encoding/json", "Decoder.*", inert},
	{"github.com/google/jsonschema-go/jsonschema", "Schema.MarshalJSON", encodes},
	{"github.com/google/jsonschema-go/jsonschema", "Schema.UnmarshalJSON", API{Role: Decodes, Arg: 1}},
	{"github.com/google/jsonschema-go/jsonschema", "Schema.CloneSchemas", API{Role: Clones, Copies: subschemas}},
	{"github.com/google/jsonschema-go/jsonschema", "Resolved.ApplyDefaults", API{Role: InPlace, Arg: 1}},
	{"github.com/google/jsonschema-go/jsonschema", "Schema.Resolve Schema.String Resolved.Validate For ForType Equal", inert},
	{yamlPackages, "Marshal", encodes},
	{yamlPackages, "Unmarshal", decodes},
	{"github.com/mitchellh/mapstructure github.com/go-viper/mapstructure", "Decode WeakDecode", API{Role: Merges, Dst: 1}},
	{"dario.cat/mergo github.com/imdario/mergo", "Merge Map MergeWithOverwrite MapWithOverwrite", API{Role: Merges, Arg: 1}},
	{"github.com/jinzhu/copier", "Copy CopyWithOption", API{Role: Merges, Arg: 1}},
	{"google.golang.org/protobuf/proto", "Merge", API{Role: Merges, Arg: 1}},
	{"google.golang.org/protobuf/proto", "Clone CloneOf", clones},
	{"google.golang.org/protobuf/types/known/structpb", "NewStruct NewValue Struct.AsMap", clones},
	{"github.com/mitchellh/copystructure github.com/mohae/deepcopy", "Copy", clones},
	{"github.com/huandu/go-clone", "Clone Slowly", clones},
	{"k8s.io/apimachinery/pkg/runtime", "DeepCopyJSON DeepCopyJSONValue", clones},
	{"bytes", "Clone NewReader NewBufferString", clones},
	{"strings", "NewReader", clones},
	{"net/http", "Header.Clone", clones},
	{"text/template html/template", "Template.Clone", clones},

	{"errors", "New", API{Role: Fails}},
	{"fmt", "Errorf", API{Role: Fails}},
	{"github.com/pkg/errors golang.org/x/xerrors", "New Errorf", API{Role: Fails}},
	{"google.golang.org/grpc/status", "Error Errorf", API{Role: Fails}},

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

// IsGeneric reports whether the standard function can return an argument, or a part
// of one, as it is.
func IsGeneric(name sym.Name) bool { return genericPackages.Has(name.Package()) }

var genericPackages = sym.SetOf("slices maps iter cmp unique weak reflect")

// Quotes reports whether what the function writes or returns contains its
// string arguments unchanged.
func Quotes(name sym.Name) bool {
	path, member := name.Split()
	return path == "fmt" || member == "Join" || member == "WriteString" ||
		strings.HasPrefix(member, "Builder.") || strings.HasPrefix(member, "Buffer.")
}

// IsDigest reports whether the function returns a checksum, from which its argument
// cannot be had again.
func IsDigest(name sym.Name) bool {
	path := name.Package()
	return strings.HasPrefix(path, "crypto/sha") || path == "crypto/md5" || strings.HasPrefix(path, "hash/")
}

// IsKeyedDigest reports whether the function returns a checksum that may be a signature.
func IsKeyedDigest(name sym.Name) bool { return name.Package() == "hash" }

// LooksLikeFilling reports whether the name of a dependency's function says that it stores
// what it reads through its arguments, as Unmarshal and StringVar do.
func LooksLikeFilling(name sym.Name) bool {
	return slices.ContainsFunc(sym.Words(name.Last()), fillingVerbs.Has)
}

var fillingVerbs = sym.SetOf("unmarshal decode parse scan bind load read populate process var")

// RecognisesError reports whether the function is true only of an error that
// is not nil.
func RecognisesError(name sym.Name) bool { return errorTests.Has(string(name)) }

var errorTests = sym.SetOf("errors:Is errors:As errors:AsType os:IsExist os:IsNotExist os:IsPermission os:IsTimeout")

// MayGrow reports whether the function writes its slice only by using spare capacity.
func MayGrow(name sym.Name) bool {
	return name == "slices:Insert" || strings.HasPrefix(name.Last(), "Append")
}

// MakesDocument reports whether the function wraps a value as a document of the AWS SDK.
func MakesDocument(name sym.Name) bool {
	return name.Last() == "NewLazyDocument" && strings.HasSuffix(name.Package(), "/document")
}

// IsRawJSON reports whether the type holds JSON as text in a slice of bytes.
func IsRawJSON(id sym.TypeID) bool {
	return id == "encoding/json:RawMessage" || id == "encoding/json/jsontext:Value" || id == "[]uint8" || id == "[]byte"
}

// AddsInOrder reports whether the method adds an entry to a map that keeps their order.
func AddsInOrder(name sym.Name) bool {
	return (name.Last() == "Set" || name.Last() == "Store") && slices.Contains(sym.Words(name.Receiver().Last()), "ordered")
}

// PartTests holds the functions that test for a part of a string.
var PartTests = map[sym.Name]func(s, part string) bool{
	"strings:Contains":  strings.Contains,
	"strings:HasPrefix": strings.HasPrefix,
	"strings:HasSuffix": strings.HasSuffix,
}
