package differential

// This file generates adapters that are offered a description by the host, although
// the handle has one. The run gives the two different texts.

// offered is the host's text. The run notes that it was read.
const offered = "/*watch.Offer*/ (o.Description)"

// choices set t.Description.
var choices = []fragment{
	// The handle wins.
	{text: "t.Description = h.Description"},
	{text: "t.Description = cmp.Or(h.Description, " + offered + ")"},
	{text: "t.Description = strings.TrimSpace(cmp.Or(h.Description, " + offered + "))"},
	{text: "t.Description = " + offered + "\nif h.Description != \"\" { t.Description = h.Description }"},
	{text: "host := " + offered + "\nif t.Description = h.Description; t.Description == \"\" { t.Description = host }"},
	{text: "t.Description = lib.Either§(h.Description, " + offered + ")", lib: either},
	{text: "switch host := " + offered + "; {\ncase len(h.Description) > 0: t.Description = h.Description\ndefault: t.Description = host\n}"},

	// The host does.
	{text: "t.Description = cmp.Or(" + offered + ", h.Description)"},
	{text: "t.Description = h.Description\nif host := " + offered + "; host != \"\" { t.Description = strings.ToUpper(host) }"},
	{text: "t.Description = lib.Either§(" + offered + ", h.Description)", lib: either},
	{text: "t.Description = fmt.Sprintf(\"%s.\", cmp.Or(" + offered + ", h.Description))"},
	{text: "m := map[string]string{\"description\": h.Description}\nmaps.Copy(m, map[string]string{\"description\": " + offered + "})\nt.Description = m[\"description\"]"},
	{text: "t.Description = h.Description\ndefer func() { t.Description = cmp.Or(" + offered + ", t.Description) }()"},
}

const (
	either  = "func Either§(a, b string) string {\nif a != \"\" { return a }\nreturn b\n}"
	differs = "if host := " + offered + "; host != \"\" && host != h.Description {\n"
)

// warnings tell of a conflict, but for the last few.
var warnings = []fragment{
	{text: differs + "slog.Warn(\"the host's description is ignored\", \"tool\", h.Slug)\n}"},
	{text: differs + "log.Printf(\"%s: Description %q is ignored\", h.Slug, host)\n}"},
	{text: differs + "slog.Warn(\"the handle wins\", \"field\", \"description\")\n}"},
	{text: "warn§(\"description\", h.Description, " + offered + ")", local: "func warn§(field, own, host string) {\nif host == \"\" || host == own { return }\nlog.Print(\"conflict in \" + field)\n}"},
	{text: differs + "slog.Warn(\"an option is ignored\")\n}"},
	{},
}

func (g *generator) precedence() {
	g.adapter(g.add(pick(g, warnings), "") + "\n" + g.add(pick(g, choices), ""))
}
