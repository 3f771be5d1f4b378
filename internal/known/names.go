package known

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/sym"
)

// This file tells from a name whether it is that of a credential. The same test serves
// fields, variables, headers, keys, files and commands.

var (
	secretWords = sym.SetOf(`secret secrets password passwords passwd passphrase credential credentials creds apikey apikeys
		bearer jwt authorization cookie cookies privatekey accesskey secretkey accesstoken authtoken apitoken`)
	// keyOwners make a secret of "key", which is otherwise that of a map.
	keyOwners = sym.SetOf(`api access secret private signing auth session license encryption master admin subscription
		service account client app hmac ssh tls
		ai openai anthropic claude gemini mistral cohere groq stripe aws azure`)
	// passOwners make a secret of words that are otherwise too short to tell.
	passOwners = sym.SetOf("db database smtp user admin root proxy redis mysql auth hub github gitlab")
	// tokenOwners make a secret of "tokens", which are otherwise a model's.
	tokenOwners = sym.SetOf("api access auth bearer refresh session")
	// plainTokens are the tokens of paging, parsing and models.
	plainTokens = sym.SetOf(`page paging pagination next prev previous continuation continue cursor resume resumption sync progress
		cancel cancellation idempotency dedup change version correlation trace max min num per count total stop start end
		first last current eos bos eot pad unk sep mask special split delimiter separator placeholder think thinking
		input output prompt completion text word on`)
	// plainKeys end the name of a variable whose key is that of a table or a message, or
	// that switches authentication on or off.
	plainKeys = sym.SetOf(`cache routing partition sort primary idempotency lock object metadata meta label annotation slug
		project enable disable skip require use no`)
	// encodings may follow a credential's name and leave it one.
	encodings  = sym.SetOf("value string str bytes raw data text pem json b hex base encoded override")
	qualifiers = sym.SetOf("for by of from")
)

// A Namer knows which names sound like a credential.
type Namer struct{ extra [][]string }

// NewNamer returns a Namer that also knows the given words or phrases.
func NewNamer(extra []string) Namer {
	var n Namer
	for _, phrase := range extra {
		if words := sym.Words(phrase); len(words) > 0 {
			n.extra = append(n.extra, words)
		}
	}
	return n
}

// IsCredential reports whether a field, parameter or getter of that name holds
// a credential. One that is only about one (SecretName, TokenURL) does not.
func (n Namer) IsCredential(name string) bool {
	words := sym.Words(name)
	if i := slices.IndexFunc(words, qualifiers.Has); i > 0 {
		words = words[:i]
	}
	for len(words) > 0 {
		if n.endsInCredential(words) {
			return true
		}
		if !encodings.Has(words[len(words)-1]) {
			break
		}
		words = words[:len(words)-1]
	}
	return false
}

// HandsBackCredential reports whether a function of that name returns one, as
// opposed to hiding or checking it.
func (n Namer) HandsBackCredential(name string) bool {
	return n.IsCredential(name) && !consumers.Has(sym.Words(name)[0])
}

var consumers = sym.SetOf("redact mask scrub strip hide remove sanitize sanitise filter check validate verify count estimate " +
	"list describe summarize summarise has without hash fingerprint")

// ReadsSecretStore reports whether a function is a getter of a package or a type that is
// named like a store of secrets, as vault.Read and SecretStore.Get are.
func ReadsSecretStore(fn sym.Name) bool {
	home := path.Base(fn.Package())
	if receiver := fn.Receiver(); receiver != "" && !slices.ContainsFunc(sym.Words(receiver.Last()), clientWords.Has) {
		home = ""
	}
	words := sym.Words(fn.Last())
	isGetter := len(words) > 0 && !slices.ContainsFunc(words, func(word string) bool { return !getterWords.Has(word) })
	return isGetter && slices.ContainsFunc(sym.Words(home+" "+fn.Receiver().Last()), storeWords.Has)
}

var (
	storeWords  = sym.SetOf("secret secrets vault keyring keychain keystore")
	clientWords = sym.SetOf("client store manager provider")
	getterWords = sym.SetOf("must get read load lookup fetch resolve reveal decrypt unseal value string")
)

// IsCredentialVariable reports whether an environment variable of that name
// holds a credential or leads to one.
func (n Namer) IsCredentialVariable(name string) bool {
	words := sym.Words(name)
	if len(words) > 1 && slices.Contains([]string{"key", "pat", "auth"}, words[len(words)-1]) {
		return !slices.Contains(words, "public") && !plainKeys.Has(words[len(words)-2])
	}
	if len(words) > 0 && slices.Contains([]string{"file", "path", "id"}, words[len(words)-1]) && n.endsInCredential(words[:len(words)-1]) {
		return true
	}
	return n.IsCredential(name)
}

func (n Namer) endsInCredential(words []string) bool {
	if len(words) == 0 {
		return false
	}
	for _, phrase := range n.extra {
		joined := strings.Join(phrase, "")
		for i := range words {
			if strings.Join(words[i:], "") == joined {
				return true
			}
		}
	}
	last, before := words[len(words)-1], ""
	if len(words) > 1 {
		before = words[len(words)-2]
	}
	switch last {
	case "key", "keys":
		return keyOwners.Has(before)
	case "pass", "pwd", "pat":
		return passOwners.Has(before)
	case "header":
		return before == "auth" || before == "authorization"
	case "json":
		return before == "account"
	case "token":
		return !plainTokens.Has(before)
	case "tokens":
		return tokenOwners.Has(before)
	case "secrets", "credentials":
		return before != "required" && before != "requires"
	}
	return secretWords.Has(last)
}

// LeadsToCredential reports whether a value of that name says where a credential is
// kept, as TokenFile and APIKeyEnv do.
func (n Namer) LeadsToCredential(name string) bool {
	words := sym.Words(name)
	end := len(words)
	for end > 0 && locations.Has(words[end-1]) {
		end--
	}
	return end < len(words) && n.endsInCredential(words[:end])
}

var locations = sym.SetOf("file path dir filename env var variable name ref")

// IsCredentialKey reports whether a constant that looks something up asks for a
// credential, as "openai.api_key" does. A sentence is no key.
func (n Namer) IsCredentialKey(key string) bool {
	return !strings.Contains(key, " ") && (n.IsCredential(key) || IsVariableName(key) && n.IsCredentialVariable(key))
}

// IsCredentialHeader reports whether a header or a query parameter of that name carries
// a credential.
func (n Namer) IsCredentialHeader(name string) bool {
	words := sym.Words(name)
	if strings.Contains(name, " ") || len(words) == 0 || slices.Contains(words, "allow") { // Access-Control-Allow-Credentials
		return false
	}
	return n.IsCredential(name) || words[len(words)-1] == "auth" && strings.Contains(name, "-")
}

// IsSpeltAsCredentialHeader is [Namer.IsCredentialHeader] for text that may be something
// else. "Authorization" and "x-api-key" are headers wherever they stand, but "password"
// is as likely to be an argument of a tool.
func (n Namer) IsSpeltAsCredentialHeader(name string) bool {
	isSpelt := strings.EqualFold(name, "authorization") || name == "Cookie" || headerSpelling.MatchString(name)
	return isSpelt && n.IsCredentialHeader(name)
}

var headerSpelling = regexp.MustCompile(`^[A-Za-z0-9]+(-[A-Za-z0-9]+)+$`)

// IsCredentialTag reports whether a struct tag marks its field as a credential, by the
// name that it gives it (env:"STRIPE_KEY") or by a flag (secret:"true").
func (n Namer) IsCredentialTag(tag string) bool {
	return secrecyFlag.MatchString(tag) || slices.ContainsFunc(NamesInTag(tag), func(name string) bool {
		return n.IsCredentialKey(name) && !n.LeadsToCredential(name)
	})
}

// NamesInTag returns the names that a struct tag gives its field.
func NamesInTag(tag string) (names []string) {
	for _, pair := range tagPair.FindAllStringSubmatch(tag, -1) {
		if name, _, _ := strings.Cut(pair[2], ","); !valueTags.Has(strings.ToLower(pair[1])) {
			names = append(names, name)
		}
	}
	return names
}

var (
	tagPair     = regexp.MustCompile(`([\w-]+):"([^"]*)"`)
	secrecyFlag = regexp.MustCompile(`\b(secret|sensitive):"(true|yes|1|)"`)
	// valueTags give a field's value or describe it, and do not name it.
	valueTags = sym.SetOf("default envdefault example enum validate usage help desc description")
)

// IsCredentialField reports whether a field that holds text holds a credential, going by
// its name, its type or its tag. The content of a wrapper goes by the wrapper's name, as
// in type Secret struct{ value string }.
func (n Namer) IsCredentialField(wrapper, name string, typ sym.TypeID, tag string) bool {
	return n.IsCredential(name) || n.IsCredentialType(typ) || n.IsCredentialTag(tag) ||
		(IsContentName(name) || strings.EqualFold(name, "key")) && n.IsCredential(wrapper)
}

// IsCredentialType reports whether the type, or that of its elements, is named like a credential.
func (n Namer) IsCredentialType(typ sym.TypeID) bool {
	name := typ.Innermost()
	return strings.Contains(string(name), ":") && n.IsCredential(name.Last())
}

// IsCredentialContextKey reports whether the key of a context value, of that name, stands for
// a credential. Most such names end in Key, so bearerKey does and sessionKey does not.
func (n Namer) IsCredentialContextKey(name string) bool {
	words := slices.DeleteFunc(sym.Words(name), func(word string) bool { return word == "ctx" || word == "context" || word == "type" })
	if last := len(words) - 1; last > 0 && words[last] == "key" && words[last-1] != "api" {
		words = words[:last]
	}
	return n.endsInCredential(words)
}

// IsContentName reports whether the name of a field says nothing of what it holds.
func IsContentName(name string) bool { return contentNames.Has(strings.ToLower(name)) }

var contentNames = sym.SetOf("value values val v s b data raw text string str bytes content inner first second payload")

// IsVariableName reports whether text is spelt like an environment variable.
func IsVariableName(text string) bool {
	return strings.Contains(text, "_") && strings.Trim(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_") == ""
}

// IsMinor reports whether the effect is the first to be left out of a list that is
// too long: the reading of a variable that does not sound like a credential.
func IsMinor(e Effect) bool {
	return e.Class == Environment && !Namer{}.IsCredentialVariable(e.Detail)
}
