package known

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/sym"
)

var (
	readsVariable    = API{Role: Inert, Detail: VariableName}
	readsEnvironment = API{Role: Inert, Effect: Environment}
	usesStore        = API{Role: Inert, Effect: SecretStore}
	authenticates    = API{Role: Inert, Effect: Authentication}
	inert            = API{Role: Inert}
)

// credentialAPIs lists the ways to come by a credential. Clients that exist
// only to fetch secrets are listed whole, which survives their growth.
var credentialAPIs = []row{
	{"os", "Getenv LookupEnv", readsVariable},
	{"os", "Environ ExpandEnv", readsEnvironment},
	{"os/exec", "Cmd.Environ", readsEnvironment},
	{"syscall golang.org/x/sys/unix golang.org/x/sys/plan9 golang.org/x/sys/windows", "Getenv", readsVariable},
	{"syscall", "Environ GetEnvironmentVariable GetEnvironmentStrings", readsEnvironment},
	{"golang.org/x/sys/unix golang.org/x/sys/plan9", "Environ", readsEnvironment},
	{"golang.org/x/sys/windows", "Environ Token.Environ GetEnvironmentVariable GetEnvironmentStrings ExpandEnvironmentStrings", readsEnvironment},
	{"github.com/joho/godotenv", "Load Overload Read Exec", readsEnvironment},
	{"github.com/subosito/gotenv", "Load OverLoad Read", readsEnvironment},
	{"github.com/spf13/viper", `AutomaticEnv BindEnv MustBindEnv ReadRemoteConfig AddSecureRemoteProvider
		Viper.AutomaticEnv Viper.BindEnv Viper.MustBindEnv Viper.ReadRemoteConfig Viper.AddSecureRemoteProvider`, readsEnvironment},
	{"github.com/knadh/koanf/providers/env", "Provider ProviderWithValue Env.Read", readsEnvironment},
	{"github.com/kelseyhightower/envconfig", "Process MustProcess CheckDisallowed", readsEnvironment},
	{"github.com/sethvargo/go-envconfig", "Process ProcessWith MustProcess OsLookuper", readsEnvironment},
	{"github.com/caarlos0/env", "Parse ParseWithOptions ParseAs ParseAsWithOptions", readsEnvironment},
	{"github.com/ilyakaznacheev/cleanenv", "ReadEnv UpdateEnv ReadConfig", readsEnvironment},

	{"github.com/hashicorp/vault/api/...", "*", usesStore},
	{"github.com/hashicorp/vault-client-go", "*", usesStore},
	{"github.com/openbao/openbao/api/...", "*", usesStore},
	{"github.com/aws/aws-sdk-go-v2/service/secretsmanager", "*", usesStore},
	{"github.com/aws/aws-sdk-go-v2/service/ssm", "Client.GetParameter Client.GetParameters Client.GetParametersByPath", usesStore},
	{"github.com/aws/aws-sdk-go-v2/service/kms", "Client.Decrypt Client.GenerateDataKey*", usesStore},
	{"github.com/aws/aws-secretsmanager-caching-go/...", "*", usesStore},
	{"cloud.google.com/go/kms/apiv1", "KeyManagementClient.Decrypt KeyManagementClient.AsymmetricDecrypt", usesStore},
	{"github.com/aws/aws-sdk-go-v2/service/sts", "Client.AssumeRole* Client.GetSessionToken Client.GetFederationToken", usesStore},
	{"github.com/aws/aws-sdk-go-v2/config", "LoadDefaultConfig NewEnvConfig LoadSharedConfigProfile", usesStore},
	{"github.com/aws/aws-sdk-go-v2/credentials/...", "*", usesStore},
	{"github.com/aws/aws-sdk-go-v2/aws", "CredentialsProvider.Retrieve CredentialsCache.Retrieve", usesStore},
	{"github.com/aws/aws-sdk-go/aws/session", "NewSession NewSessionWithOptions", usesStore},
	{"github.com/aws/aws-sdk-go/aws/credentials/...", "*", usesStore},
	{"github.com/aws/aws-sdk-go/service/secretsmanager", "*", usesStore},
	{"cloud.google.com/go/secretmanager/apiv1", "*", usesStore},
	{"cloud.google.com/go/auth/credentials/...", "*", usesStore},
	{"golang.org/x/oauth2/google/...", "*", usesStore},
	{"google.golang.org/api/option", "WithCredentials* WithAuthCredentials* WithTokenSource WithAPIKey", usesStore},
	{"github.com/Azure/azure-sdk-for-go/sdk/azidentity", "*", usesStore},
	{"github.com/Azure/azure-sdk-for-go/sdk/azcore", "TokenCredential.GetToken", usesStore},
	{"github.com/Azure/azure-sdk-for-go/sdk/azcore/internal/exported", "TokenCredential.GetToken", usesStore},
	{"github.com/Azure/azure-sdk-for-go/sdk/security/keyvault/azsecrets", "*", usesStore},
	{"k8s.io/client-go/kubernetes/typed/core/v1", `SecretsGetter.Secrets CoreV1Interface.Secrets CoreV1Client.Secrets
		SecretInterface.* ServiceAccountInterface.CreateToken`, usesStore},
	{"k8s.io/client-go/listers/core/v1", "SecretLister.* SecretNamespaceLister.*", usesStore},
	{"k8s.io/client-go/rest", "InClusterConfig", usesStore},
	{"k8s.io/client-go/tools/clientcmd", "BuildConfigFromFlags LoadFromFile RESTConfigFromKubeConfig NewNonInteractiveDeferredLoadingClientConfig", usesStore},
	{"github.com/zalando/go-keyring", "*", usesStore},
	{"github.com/99designs/keyring", "*", usesStore},
	{"golang.org/x/sys/unix", "KeyctlString KeyctlBuffer KeyctlSearch RequestKey", usesStore},
	{"golang.org/x/sys/windows", "CryptUnprotectData", usesStore},
	{"github.com/keybase/go-keychain", "*", usesStore},
	{"github.com/danieljoos/wincred", "*", usesStore},
	{"github.com/1password/onepassword-sdk-go", "*", usesStore},
	{"github.com/1Password/connect-sdk-go/connect", "*", usesStore},
	{"github.com/infisical/go-sdk", "*", usesStore},
	{"github.com/DopplerHQ/cli/pkg/http", "GetSecrets DownloadSecrets", usesStore},
	{"github.com/DopplerHQ/cli/pkg/controllers", "GetSecrets FetchSecrets", usesStore},
	{"gocloud.dev/secrets/...", "*", usesStore},
	{"gocloud.dev/runtimevar/awssecretsmanager", "*", usesStore},
	{"gocloud.dev/runtimevar/gcpsecretmanager", "*", usesStore},
	{"gocloud.dev/runtimevar/awsparamstore", "*", usesStore},
	{"gocloud.dev/runtimevar/hashivault", "*", usesStore},
	{"gocloud.dev/gcp", "DefaultCredentials", usesStore},
	{"github.com/knadh/koanf/providers/vault", "*", usesStore},
	{"github.com/knadh/koanf/providers/parameterstore", "*", usesStore},
	{"github.com/knadh/koanf/providers/azkeyvault", "*", usesStore},
	{"github.com/knadh/koanf/providers/k8smount", "*", usesStore},
	{"github.com/getsops/sops/decrypt go.mozilla.org/sops/decrypt", "*", usesStore},
	{"github.com/docker/docker-credential-helpers/client", "*", usesStore},
	{"github.com/docker/docker-credential-helpers/credentials", "Helper.*", usesStore},
	{"github.com/bgentry/go-netrc/netrc", "*", usesStore},

	{"golang.org/x/oauth2", "Config.* StaticTokenSource ReuseTokenSource* NewClient TokenSource.Token Token.SetAuthHeader", authenticates},
	{"golang.org/x/oauth2/clientcredentials", "*", authenticates},
	{"golang.org/x/oauth2/jwt", "*", authenticates},
	{"golang.org/x/oauth2/authhandler", "*", authenticates},
	{"net/http", `Request.BasicAuth Request.SetBasicAuth Request.Cookie Request.Cookies Request.CookiesNamed Request.AddCookie
		Response.Cookies SetCookie ParseCookie ParseSetCookie CookieJar.*`, authenticates},
	{"net/http/cookiejar", "*", authenticates},
	{"net/http", "Header.Get Header.Values", API{Role: Inert, Detail: HeaderName, DetailArg: 1}},
	{"net/http", "Header.Set Header.Add", API{Role: InPlace, Detail: HeaderName, DetailArg: 1}},
	{"net/textproto", "MIMEHeader.Get MIMEHeader.Values", API{Role: Inert, Detail: HeaderName, DetailArg: 1}},
	{"net/textproto", "MIMEHeader.Set MIMEHeader.Add", API{Role: InPlace, Detail: HeaderName, DetailArg: 1}},
	{"net/url", "Values.Get", API{Role: Inert, Detail: HeaderName, DetailArg: 1}},
	{"net/url", "Values.Set Values.Add", API{Role: InPlace, Detail: HeaderName, DetailArg: 1}},
	{"net/http", "Request.FormValue Request.PostFormValue", API{Role: Inert, Detail: HeaderName, DetailArg: 1}},
	{"google.golang.org/grpc/metadata", "MD.Get ValueFromIncomingContext", API{Role: Inert, Detail: HeaderName, DetailArg: 1}},
	{"google.golang.org/grpc/metadata", "MD.Set MD.Append", API{Role: InPlace, Detail: HeaderName, DetailArg: 1}},
	{"google.golang.org/grpc/metadata", "MD.Delete", inPlace},
	{"google.golang.org/grpc/metadata", "MD.Copy", clones},
	{"google.golang.org/grpc/metadata", "FromIncomingContext NewOutgoingContext", inert},
	{"google.golang.org/grpc/credentials/oauth", "*", authenticates},
	{"net/url", "UserPassword Userinfo.Password", authenticates},
	{"net/smtp", "PlainAuth CRAMMD5Auth Client.Auth", authenticates},
	{"crypto/tls", "LoadX509KeyPair X509KeyPair", authenticates},
	{"crypto/x509", "ParsePKCS1PrivateKey ParsePKCS8PrivateKey ParseECPrivateKey DecryptPEMBlock", authenticates},
	{"golang.org/x/term golang.org/x/crypto/ssh/terminal", "ReadPassword Terminal.ReadPassword", authenticates},
	{"golang.org/x/crypto/ssh", "Password PasswordCallback PublicKeys ParsePrivateKey* ParseRawPrivateKey*", authenticates},
}

// secretCommands lists the command lines that hand out secrets and do not say so: the
// program, and then words that must follow in this order.
var secretCommands = strings.Split("vault,bao,op,pass,gopass,secret-tool,sops,doppler,infisical,aws-vault,"+
	"gcloud auth,aws secretsmanager,aws sts,aws ssm get-parameter,aws ssm get-parameters,aws ssm get-parameters-by-path", ",")

// textTools take text for their arguments, and no subcommand.
var textTools = sym.SetOf("echo printf grep egrep rg ag sed awk jq man find")

// IsSecretCommand reports whether the command line hands out a secret: it is listed, or
// has a subcommand that is named like one, as in "kubectl -n x get secret".
func IsSecretCommand(line string) bool {
	words := strings.Fields(line)
	if len(words) == 0 {
		return false
	}
	program, args := path.Base(words[0]), words[1:]
	isListed := slices.ContainsFunc(secretCommands, func(command string) bool {
		wanted := strings.Fields(command)
		return wanted[0] == program && isSubsequence(wanted[1:], args)
	})
	return isListed || !textTools.Has(program) && slices.ContainsFunc(args, func(arg string) bool {
		return subcommand.MatchString(arg) && Namer{}.IsCredential(arg)
	})
}

func isSubsequence(wanted, words []string) bool {
	for _, word := range words {
		if len(wanted) > 0 && word == wanted[0] {
			wanted = wanted[1:]
		}
	}
	return len(wanted) == 0
}

// EffectsOfExpanding returns the reading of each variable that the texts refer to as $NAME or ${NAME}.
func EffectsOfExpanding(api sym.Name, texts ...string) (effects []Effect) {
	for _, match := range shellVariable.FindAllStringSubmatch(strings.Join(texts, " "), -1) {
		effects = append(effects, Effect{Class: Environment, API: api, Detail: match[1]})
	}
	return effects
}

var (
	subcommand    = regexp.MustCompile(`^[a-z][a-z-]*$`)
	shellVariable = regexp.MustCompile(`\$\{?([A-Z_][A-Z0-9_]*)`)
	environFile   = regexp.MustCompile(`(^|/)proc/[^/]+/environ$`)
)

// effectsOfRunning returns the ways to a credential in a command line.
func effectsOfRunning(api sym.Name, line string) (effects []Effect) {
	words := strings.Fields(line)
	if len(words) == 0 {
		return nil
	}
	words[0] = path.Base(words[0])
	if len(words) > 2 && IsShell(words[0]) && IsShellCommandFlag(words[1]) {
		script := strings.Join(words[2:], " ")
		effects = EffectsOfExpanding(api, script)
		for command := range strings.FieldsFuncSeq(script, func(r rune) bool { return strings.ContainsRune("|;&()`", r) }) {
			effects = append(effects, effectsOfRunning(api, command)...)
		}
		return effects
	}
	switch {
	case IsSecretCommand(line):
		effects = append(effects, Effect{Class: SecretStore, API: api, Detail: words[0]})
	case len(words) == 1 && (words[0] == "printenv" || words[0] == "env"):
		effects = append(effects, Effect{Class: Environment, API: api})
	case words[0] == "printenv":
		effects = append(effects, Effect{Class: Environment, API: api, Detail: words[1]})
	}
	for _, word := range words[1:] {
		if strings.ContainsAny(word, "/.") && !strings.Contains(word, "://") {
			effects = append(effects, EffectsOfOpening(api, word)...)
		}
		// A flag such as --token is there to authenticate.
		if flag, _, _ := strings.Cut(word, "="); strings.HasPrefix(flag, "--") && (Namer{}).IsCredential(flag) && !strings.HasPrefix(flag, "--no-") {
			effects = append(effects, Effect{Class: Authentication, API: api, Detail: flag})
		}
	}
	return effects
}

// EffectsOfOpening returns an effect for each of the files that holds credentials.
func EffectsOfOpening(api sym.Name, files ...string) (effects []Effect) {
	for _, file := range files {
		if IsCredentialFile(file) || environFile.MatchString(file) {
			effects = append(effects, Effect{Class: CredentialFile, API: api, Detail: file})
		}
	}
	return effects
}

// AuthenticatesWith reports whether a library authenticates with what the field holds.
func AuthenticatesWith(owner sym.Name, field string) bool {
	return authenticatingFields.Has(string(Canonical(owner).Method(field)))
}

var authenticatingFields = sym.SetOf(`crypto/tls:Config.Certificates crypto/tls:Config.GetClientCertificate
	golang.org/x/oauth2:Transport.Source`)

// IsHeaderType reports whether the type is a map of HTTP headers or of gRPC metadata.
func IsHeaderType(t sym.TypeID) bool {
	return t == "net/http:Header" || t == "net/textproto:MIMEHeader" || t == "google.golang.org/grpc/metadata:MD"
}

// IsPlainValue reports whether the type, or what it points to, is data of the standard
// library, which does nothing to a request that it is part of.
func IsPlainValue(t sym.TypeID) bool { return plainPackages.Has(t.Named().Package()) }

// HoldsNoText reports whether the type is a library's that keeps no text for its users, as a
// lock, a clock and a logger do not.
func HoldsNoText(t sym.TypeID) bool {
	api, _ := Lookup(t.Named())
	return api.Role == Logs || textlessPackages.Has(t.Named().Package())
}

var (
	plainPackages    = sym.SetOf("bytes crypto/x509 net/netip net/url regexp strings")
	textlessPackages = sym.SetOf("context sync sync/atomic time")
)

// DeletesHeader reports whether the method removes the header that its argument names.
func DeletesHeader(name sym.Name) bool {
	return IsHeaderType(sym.TypeID(name.Receiver())) && (name.Last() == "Del" || name.Last() == "Delete")
}

// IsQueryType reports whether the type is a map of the parameters of a query or a form.
func IsQueryType(t sym.TypeID) bool { return t == "net/url:Values" }

// EffectOfKey returns the effect of indexing a map of the type by the key, if it has one.
func EffectOfKey(t sym.TypeID, key string) (Effect, bool) {
	return Effect{Class: Authentication, Detail: key}, IsHeaderType(t) && Namer{}.IsCredentialHeader(key)
}

// IsRedaction reports whether text is what takes the place of a hidden value.
func IsRedaction(text string) bool {
	text = strings.ToLower(strings.Trim(text, "*x.-[]<>() "))
	return text == "" || redactions.Has(text)
}

var redactions = sym.SetOf("redacted hidden masked removed filtered omitted scrubbed")

// credentialFiles are matched against the end of a path, and credentialFolders
// anywhere in it.
var (
	credentialFiles = strings.Fields(`.env .netrc _netrc .npmrc .pypirc .pgpass .git-credentials .vault-token .doppler.yaml
		.aws/credentials .kube/config .docker/config.json gh/hosts.yml application_default_credentials.json
		sops/age/keys.txt proc/self/environ auth.json`)
	credentialFolders = strings.Fields(`secrets .secrets .azure .aws/sso/cache`)
	// prose are the endings of files that hold no credential whatever their name, as secrets.md.
	prose            = sym.SetOf(".md .go .html .tmpl .tpl .sql .proto")
	templateSuffixes = sym.SetOf("example sample template dist")
)

// pathSpelling uses slashes throughout, and puts one after the unknown folder in home + ".aws".
var pathSpelling = strings.NewReplacer(`\`, "/", sym.Hole+".aws", "/.aws", sym.Hole+".ssh", "/.ssh", sym.Hole+".kube", "/.kube", sym.Hole+".netrc", "/.netrc")

// IsCredentialFile reports whether the path is a well-known home of credentials, or is
// named like one, as credentials.json and /etc/acme/api-key are.
func IsCredentialFile(file string) bool {
	file = path.Clean("/" + pathSpelling.Replace(file))
	base, ending := path.Base(file), path.Ext(file)
	if prose.Has(ending) {
		return false
	}
	if stem := strings.TrimSuffix(base, ending); ending == ".key" || (Namer{}).IsCredential(base) || (Namer{}).IsCredential(stem) && !templateSuffixes.Has(strings.TrimPrefix(ending, ".")) {
		return true
	}
	if slices.ContainsFunc(credentialFiles, func(name string) bool { return strings.HasSuffix(file, "/"+name) }) ||
		slices.ContainsFunc(credentialFolders, func(folder string) bool { return strings.Contains(file+"/", "/"+folder+"/") }) {
		return true
	}
	if _, key, ok := strings.Cut(file, "/.ssh/id_"); ok {
		return !strings.HasSuffix(key, ".pub")
	}
	variant, ok := strings.CutPrefix(base, ".env.")
	return ok && !templateSuffixes.Has(variant[strings.LastIndexByte(variant, '.')+1:])
}
