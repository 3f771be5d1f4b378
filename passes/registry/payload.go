package registry

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/listset"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/trace"
	"github.com/adaptlint/adaptlint/internal/sym"
	"github.com/adaptlint/adaptlint/internal/track"
	"github.com/adaptlint/adaptlint/internal/track/watch"
)

// addFields takes in the description of an action, or the list of its fields.
func (r *registration) addFields(action string, v trace.Value) {
	lists := []trace.Value{v}
	if v.Type() != nil {
		lists = nil
		for _, part := range v.Parts() {
			isInput := mentions(part.Name, "field", "param", "arg", "input", "payload", "propert", "schema", "required", "optional")
			if isInput && !mentions(part.Name, "output", "result", "return", "response", "reply") && !part.Value.IsTrue() {
				lists = append(lists, part.Value)
			}
		}
	}
	var fields []string
	for _, list := range lists {
		names, ok := namesIn(list)
		if !ok {
			return
		}
		fields = append(fields, names...)
	}
	if len(lists) > 0 {
		r.fields[action] = fields
	}
}

// namesIn returns the names in a list of names or of structs with one, in a map by
// name, or among the properties of a schema. It fails unless all are evident.
func namesIn(v trace.Value) (names []string, ok bool) {
	if items, complete := v.Items(); complete {
		for _, item := range items {
			name, ok := nameOf(item, "Key", "Name", "Field", "ID")
			if !ok {
				return nil, false
			}
			names = append(names, name)
		}
		return names, true
	}
	for _, part := range v.Parts() {
		if strings.EqualFold(part.Name, "properties") && len(part.Value.Texts()) == 0 {
			return namesIn(part.Value)
		}
		names = append(names, part.Name)
	}
	_, open := v.Elements()
	return names, len(names) > 0 && !open && v.Type() == nil && !v.IsCopy() && len(v.Inputs()) == 0
}

// nameOf returns the constant that v is, or holds in the first of the fields that it has.
func nameOf(v trace.Value, fields ...string) (string, bool) {
	for _, field := range fields {
		if part, ok := v.Part(field); ok {
			return part.Value.Text()
		}
	}
	return v.Text()
}

// checkPayload reports what execute reads of its payload beyond the fields that the
// descriptor lists.
func (r *registration) checkPayload(execute *track.Trace) {
	action, payloads := r.actionIn(execute), r.payloadsIn(execute)
	for _, read := range execute.Reads.All {
		name, settable := keyOf(read)
		if !settable || read.Member == action || !slices.Contains(payloads, holderOf(read.Member)) {
			continue
		}
		actions, whose := r.actions, "none of its actions declares"
		if text, ok := read.Case(action); ok {
			actions, whose = []string{text}, "the action "+strconv.Quote(text)+" does not declare"
		} else if !r.allActions {
			continue
		}
		if !slices.ContainsFunc(actions, func(action string) bool { return r.mayDeclare(action, read) }) {
			r.fail(read.Path, "payload "+name, ", whose Execute reads "+strconv.Quote(name)+" from the payload although "+whose+" that",
				"declare the field, or keep the payload from setting it")
		}
	}
}

// keyOf returns the key by which a payload sets what is read, if it can.
func keyOf(read *watch.Read) (string, bool) {
	if read.Field == nil {
		return read.Member.Name, true
	}
	key, _, _ := strings.Cut(read.Field.JSON, ",")
	return cmp.Or(key, read.Field.Name), read.Field.JSON != "-" && (key != "" || !read.Field.Embedded)
}

// holderOf returns what o is a member of, promoted or not.
func holderOf(o *origin.Origin) *origin.Origin {
	for o = o.Parent; o.Embedded; {
		o = o.Parent
	}
	return o
}

// mayDeclare reports whether the action lists what is read, or has no evident list.
func (r *registration) mayDeclare(action string, read *watch.Read) bool {
	fields, evident := r.fields[action]
	return !evident || isAmong(read, fields)
}

func isAmong(read *watch.Read, fields []string) bool {
	key, _ := keyOf(read)
	return slices.ContainsFunc(fields, func(field string) bool {
		if read.Field != nil && key == read.Field.Name {
			// Another decoder than JSON's may know it by another tag, as MaxSize by max_size.
			return slices.Equal(sym.Words(field), sym.Words(key)) || strings.EqualFold(field, key)
		}
		return field == key || read.Field != nil && strings.EqualFold(field, key)
	})
}

// payloadsIn returns the inputs that hold an action's fields: those from which a
// declared one is read, or else those that are named so. Others, such as a map of
// settings or an envelope, are the host's.
func (r *registration) payloadsIn(execute *track.Trace) []*origin.Origin {
	var byField, byName []*origin.Origin
	for _, read := range execute.Reads.All {
		holder := holderOf(read.Member)
		if !slices.Contains(execute.Roots, holder.Root()) {
			continue
		}
		if slices.ContainsFunc(r.actions, func(action string) bool { return isAmong(read, r.fields[action]) }) {
			byField = append(byField, holder)
		}
		if mentions(holder.Name, "payload", "param", "arg", "input") {
			byName = append(byName, holder)
		}
	}
	if both := listset.Intersect(byField, byName); len(both) > 0 {
		return both
	}
	if len(byField) > 0 {
		return byField
	}
	return byName
}
