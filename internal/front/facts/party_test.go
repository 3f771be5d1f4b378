package facts

import "testing"

func TestInDependency(t *testing.T) {
	for filename, want := range map[string]bool{
		"/home/u/app/sdk/a.go":                                           false,
		"sdk/a.go":                                                       false,
		"/home/u/app/external/sdk/a.go":                                  false,
		"/home/u/app/internal/vendor/sdk/a.go":                           false,
		"/builds/app@v2/sdk/a.go":                                        false,
		"/home/u/go/pkg/mod/example.com/sdk@v1.2.3/a.go":                 true,
		"/home/u/go/pkg/mod/example.com/sdk@v0.0.0-20260101-abcdef/a.go": true,
		"/home/u/app/vendor/example.com/sdk/a.go":                        true,
		"vendor/example.com/sdk/a.go":                                    true,
		"external/gazelle++go_deps+com_example_sdk/a.go":                 true,
		"bazel-out/k8-fastbuild/bin/external/com_example_sdk/a.pb.go":    true,
		"/sandbox/7/execroot/_main/external/com_example_sdk/a.go":        true,
	} {
		if got := inDependency(filename, "example.com/sdk"); got != want {
			t.Errorf("inDependency(%s) = %t", filename, got)
		}
	}
}
