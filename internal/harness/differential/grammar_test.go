package differential

// A kind is a letter that stands for a type in the templates below:
//
//	$K  an expression of kind K
//	#K  a variable of kind K
//	@   the target of an action, which is the same expression each time
//
// Expressions have no effects, and no map, slice or pointer that is written
// through is ever nil or too short, so every program runs to its end.
type kind byte

// A grammar gives the type of a kind and the ways to make one. The first way
// leads to a variable or a literal, so it ends the recursion.
type grammar struct {
	typ  string
	ways []string
}

var grammars = map[kind]grammar{
	'H': {"*proto.ToolHandle", []string{`(&#C)`, `$H.Clone()`, `$H.Deep()`, `proto.Same($H)`}},
	'C': {"proto.ToolHandle", []string{`(*$H)`}},
	'N': {"*proto.Node", []string{
		`proto.NewNode()`, `$H.Root`, `$L[0]`, `(&#D)`, `#B.Node`, `$N.Deep()`, `$N.Skeleton()`, `proto.RoundTrip($N)`,
		`(&proto.Node{Labels: $M, Tags: $S})`,
	}},
	'D': {"proto.Node", []string{`(*$N)`}},
	'L': {"[]*proto.Node", []string{`$H.Nodes`, `[]*proto.Node{$N}`, `[]*proto.Node{$N, $N}`, `slices.Clone($L)`, `$L[:1]`}},
	'M': {"map[string]string", []string{
		`map[string]string{"a": "b"}`, `$H.Labels`, `$H.GetLabels()`, `#C.Labels`, `$N.Labels`, `#D.Labels`, `#B.Labels`,
		`maps.Clone($M)`, `proto.Copy($M)`, `proto.Same($M)`, `$X["labels"].(map[string]string)`, `(*#P)`, `#F()`, `#G.Get()`,
	}},
	'S': {"[]string", []string{
		`[]string{"b", "a"}`, `$H.Tags`, `$H.GetTags()`, `#C.Tags`, `$N.Tags`, `$X["tags"].([]string)`, `$S[:1]`, `$S[:1:1]`,
		`slices.Clip($S)`, `slices.Clone($S)`, `append([]string{}, $S...)`, `slices.Concat($S, $S)`,
	}},
	'X': {"map[string]any", []string{`$H.Extra`, `maps.Clone($X)`, `map[string]any{"labels": $M, "tags": $S}`}},
	'B': {"proto.Box", []string{`(proto.Box{Labels: $M, Node: $N})`}},
	'P': {"*map[string]string", []string{`(&$N.Labels)`, `(&#M)`, `(&#B.Labels)`, `(&$H.Labels)`}},
	'F': {"func() map[string]string", []string{`$H.GetLabels`, `$B.Get`, `func() map[string]string { return $M }`}},
	'G': {"proto.Getter", []string{`proto.Getter($B)`, `proto.Getter(&#B)`}},

	'T': {"*proto.Tool", []string{
		`(&proto.Tool{Metadata: $E})`, `(&proto.Tool{Name: $R, Metadata: $E})`, `(&#U)`, `proto.Same($T)`, `proto.NewTool()`,
		`proto.NewTool(proto.With("mcp", $I))`, `proto.NewTool(proto.With("mcp.agentprotoSlug", $R), proto.With("k", $R))`,
		`proto.NewTool(proto.With("mcp", $I), proto.WithMetadata(maps.Clone($E)))`,
	}},
	'U': {"proto.Tool", []string{`(*$T)`}},
	'E': {"map[string]any", []string{
		`map[string]any{"mcp": $I}`, `map[string]any{"mcp.agentprotoSlug": $R}`, `map[string]any{}`,
		`map[string]any{"agentprotoSlug": $R}`, `#T.Metadata`, `#U.Metadata`, `maps.Clone($E)`,
	}},
	'I': {"map[string]any", []string{`map[string]any{"agentprotoSlug": $R}`, `map[string]any{"k": $R}`, `maps.Clone($I)`}},
	'R': {"string", []string{
		`h.Slug`, `h.Slug`, `h.Slug`, `h.GetSlug()`, `string(proto.ID($R))`, `proto.Same($R)`, `h.Title`, `"fixed"`, `strings.ToLower($R)`,
	}},
}

// An action is a statement that writes to a target. Its comments are code in
// the copy of the module that is run, and stay comments in the one that is linted.
type action struct {
	target kind
	text   string
}

const (
	watched = `/*watch.Write(@);*/ `
	appends = `/*watch.Append(@);*/ `
)

// A theme is the vocabulary of one adapter.
type theme struct {
	kinds   string // of its variables; repeats make one likelier
	actions []action
	writes  int    // at most; each makes a clean adapter rarer
	result  string // the artifact
	later   bool   // whether the artifact may get a function
}

var memoryTheme = theme{
	kinds:  "MMMSSSNNNHCCDLXBPFG",
	writes: 2,
	result: `&proto.Tool{Metadata: map[string]any{"mcp.agentprotoSlug": h.Slug}, Labels: $M}`,
	later:  true,
	actions: []action{
		{'M', watched + `@["k"] = "v"`},
		{'M', watched + `@["a"] = @["a"]`},
		{'M', watched + `delete(@, "a")`},
		{'M', watched + `clear(@)`},
		{'M', watched + `maps.Copy(@, map[string]string{"k": "v"})`},
		{'S', watched + `@[0] = "v"`},
		{'S', watched + `copy(@, $S)`},
		{'S', watched + `sort.Strings(@)`},
		{'S', watched + `slices.Reverse(@)`},
		{'S', appends + `_ = append(@, "v")`},
		{'S', appends + `#S = append(@, "v")`},
		{'N', watched + `@.Text += "v"`},
		{'N', watched + `@.SetText("")`},
		{'N', watched + `@.Labels = $M`},
		{'N', watched + `@.Tags = $S`},
		{'N', watched + `*@ = *proto.NewNode()`},
		{'N', `@.Walk(func(n *proto.Node) { /*watch.Write(n);*/ n.Text = "v" })`},
		{'N', `@.Walk(func(n *proto.Node) { /*watch.Write(n.Labels);*/ n.Labels["k"] = "v" })`},
		{'H', watched + `@.Title = "v"`},
		{'H', watched + `@.Labels = $M`},
		{'H', watched + `@.Root = $N`},
		{'L', watched + `@[0] = $N`},
		{'L', `for _, n := range @ { /*watch.Write(n);*/ n.Text = "v" }`},
		{'X', watched + `@["k"] = 1`},
		{'X', watched + `@["labels"] = $M`},
		{'X', `for _, v := range @ { if m, ok := v.(map[string]string); ok { /*watch.Write(m);*/ m["k"] = "v" } }`},
		{'P', watched + `*@ = $M`},
		{'M', `#B.Labels = @`},
		{'M', `#C.Labels = @`},
		{'M', `#D.Labels = @`},
		{'S', `#C.Tags = @`},
	},
}

var slugTheme = theme{
	kinds:  "TTTUEEIR",
	writes: 4,
	result: `$T`,
	actions: []action{
		{'T', `@.Metadata = $E`},
		{'T', `@.Metadata["mcp"] = $I`},
		{'T', `@.Set("mcp.agentprotoSlug", $R)`},
		{'T', `@.Set("k", $R)`},
		{'T', `proto.With("mcp", $I)(@)`},
		{'T', `*@ = $U`},
		{'E', `@["mcp"] = $I`},
		{'E', `@["mcp.agentprotoSlug"] = $R`},
		{'E', `if ns, ok := @["mcp"].(map[string]any); ok { ns["agentprotoSlug"] = $R }`},
		{'E', `maps.Copy(@, $E)`},
		{'E', `delete(@, "mcp")`},
		{'E', `delete(@, "mcp.agentprotoSlug")`},
		{'E', `clear(@)`},
		{'I', `@["agentprotoSlug"] = $R`},
		{'I', `delete(@, "agentprotoSlug")`},
	},
}
