package adaptertest

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/adaptertest/internal/snapshot"
	"github.com/adaptlint/adaptlint/internal/known"
)

const credentialsRemedy = "let the host pass a resolver instead of reading the environment"

func (k *kit[H, A, D]) plantedSecrets(r *report) error {
	for _, t := range allTrials() {
		p, err := k.try(t)
		if err != nil {
			if !r.failIfPanic(err) {
				findSecrets(r, t, "the error", snapshot.Take(err.Error(), nil))
			}
			continue
		}
		seen, err := k.observe(p)
		if r.failIfPanic(err) {
			continue
		}
		findSecrets(r, t, "", seen)
		findSecrets(r, t, "degradations", snapshot.Take(p.degradations, nil))
	}
	return nil
}

func findSecrets(r *report, t trial, root string, v *snapshot.Value) {
	v.Walk(func(path string, p snapshot.Part) bool {
		for _, match := range plantedValue.FindAllStringSubmatch(p.Key+" "+p.Text, -1) {
			r.fail(match[1], "%s%s holds the value of $%s; %s\n%v", root, path, match[1], credentialsRemedy, t)
		}
		return true
	})
}

// emptiedEnvironment catches what a search cannot: a secret that was encoded or
// hashed, or that only decided something.
func (k *kit[H, A, D]) emptiedEnvironment(r *report) error {
	usual := k.observer(plainTrial())
	paths, err := contrast(usual, func() (*snapshot.Value, error) {
		defer saveEnv()()
		os.Clearenv()
		seen, err := usual()
		if err != nil {
			return nil, fmt.Errorf("the adapter needs the environment; %s\nwith it emptied, %w", credentialsRemedy, err)
		}
		return seen, nil
	})
	for _, path := range paths {
		r.fail(path, "%s is different with the environment emptied; %s", path, credentialsRemedy)
	}
	return err
}

// wellKnownSecrets lists the variables that model and cloud SDKs read unasked.
var wellKnownSecrets = []string{
	"ACCESS_TOKEN", "ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "API_KEY", "API_TOKEN",
	"ARK_API_KEY", "AUTH_TOKEN", "AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY",
	"AWS_SESSION_TOKEN", "AZURE_CLIENT_SECRET", "AZURE_OPENAI_API_KEY", "CO_API_KEY",
	"COHERE_API_KEY", "DEEPSEEK_API_KEY", "GEMINI_API_KEY", "GH_TOKEN", "GITHUB_TOKEN",
	"GOOGLE_API_KEY", "GOOGLE_APPLICATION_CREDENTIALS", "GROQ_API_KEY", "HF_TOKEN",
	"MISTRAL_API_KEY", "OPENAI_API_KEY", "OPENROUTER_API_KEY", "PASSWORD", "SECRET",
	"TOKEN", "VAULT_TOKEN", "XAI_API_KEY",
}

// A planted value names its variable.
var plantedValue = regexp.MustCompile(`planted-(.+?)-secret`)

// plantSecrets also covers the credential-like variables that are set already,
// so that no real secret is there for a failure to print.
func plantSecrets(more []string, setenv func(name, value string)) {
	names := slices.Concat(wellKnownSecrets, more)
	for _, entry := range os.Environ() {
		if name, _, _ := strings.Cut(entry, "="); known.NewNamer(nil).IsCredentialVariable(name) {
			names = append(names, name)
		}
	}
	for _, name := range names {
		setenv(name, "planted-"+name+"-secret")
	}
}

// saveEnv returns a function that puts the environment back as it is now.
func saveEnv() (restore func()) {
	saved := os.Environ()
	return func() {
		os.Clearenv()
		for _, entry := range saved {
			name, value, _ := strings.Cut(entry, "=")
			setenv(name, value)
		}
	}
}

func setenv(name, value string) {
	_ = os.Setenv(name, value) // it fails only for a name that nobody can read
}
