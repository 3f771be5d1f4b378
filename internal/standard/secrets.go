package standard

import (
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/sym"
)

var (
	secretWords = sym.SetOf(`secret secrets password passwords passwd passphrase credential credentials creds apikey apikeys
		bearer jwt authorization cookie cookies privatekey accesskey secretkey accesstoken authtoken`)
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

var consumers = sym.SetOf("redact mask scrub strip hide remove sanitize sanitise filter check validate verify count estimate")

// IsCredentialVariable reports whether an environment variable of that name
// holds a credential or leads to one.
func (n Namer) IsCredentialVariable(name string) bool {
	words := sym.Words(name)
	if len(words) > 1 && slices.Contains([]string{"key", "pat", "auth"}, words[len(words)-1]) {
		return !slices.Contains(words, "public") && !slices.Contains(words, "cache")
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

// IsVariableName reports whether text is spelt like an environment variable.
func IsVariableName(text string) bool {
	return strings.Contains(text, "_") && strings.Trim(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_") == ""
}

// IsMinor reports whether the effect is the first to be left out of a list that is
// too long: the reading of a variable that does not sound like a credential.
func IsMinor(e known.Effect) bool {
	return e.Class == known.Environment && !Namer{}.IsCredentialVariable(e.Detail)
}
