package invoke

import (
	"cmp"
	"reflect"
)

// roomsOf describes the types that a tool has for its input or its output schema.
func roomsOf(all members, schema role) []Room {
	inputs := all.with(schema)
	if len(inputs) == 0 {
		return nil
	}
	r := &rooms{index: map[reflect.Type]int{}, list: []Room{{Fields: map[string]Place{}}}}
	hasRequired := schema == roleInput && len(all.with(roleRequired)) > 0
	for _, m := range inputs {
		t, root := deref(m.value.Type()), r.list[0]
		switch encoder, isHolder := encoderOf(t); {
		case isTable(t), isOpenMap(t) && hasRequired:
			root.Fields["properties"] = Place{Name: m.name, Room: r.of(t.Elem())}
			root.Fields["required"] = Place{Name: "Required", Room: -1}
		case isSchemaStruct(t):
			i := r.of(t)
			root.Fields, root.Package, root.Rest = r.list[i].Fields, r.list[i].Package, cmp.Or(root.Rest, r.list[i].Rest)
		case isHolder && isSchemaStruct(encoder.result):
			// The converter sets only the holder, and so cannot use a map for other keywords in the type behind it.
			held := r.of(encoder.result)
			root.Fields = r.list[held].Fields
			for i := range r.list {
				r.list[i].Rest = ""
			}
		case len(inputs) > 1 && !m.value.IsZero():
			// The converter uses the free-form field, so what the typed one lacks is no matter.
			return []Room{{Rest: m.name}}
		default:
			root.Rest = m.name
		}
		r.list[0] = root
	}
	return r.list
}

type rooms struct {
	list  []Room
	index map[reflect.Type]int
}

// of returns the index of the room of the schemas in a value of the type, or -1.
func (r *rooms) of(t reflect.Type) int {
	t = deref(t)
	if t.Kind() == reflect.Map || t.Kind() == reflect.Slice {
		t = deref(t.Elem())
	} else if set, ok := reflect.PointerTo(t).MethodByName("Set"); ok && set.Type.NumIn() == 3 && !isSchemaStruct(t) {
		t = deref(set.Type.In(2)) // an ordered map
	}
	if i, ok := r.index[t]; ok {
		return i
	}
	if !isSchemaStruct(t) {
		return -1
	}
	i := len(r.list)
	r.index[t], r.list = i, append(r.list, Room{})
	room := Room{Package: t.PkgPath(), Fields: map[string]Place{}}
	for _, f := range fieldsOf(t) {
		if f.keyword == "" {
			continue
		}
		base := deref(f.Type)
		isText := base.Kind() == reflect.String || zero(base).CanInt()
		if f.keyword == "enum" {
			isText = base.Kind() == reflect.Slice && base.Elem().Kind() == reflect.String
		}
		_, hasAnother := room.Fields[f.keyword] // as Types beside Type
		room.Fields[f.keyword] = Place{Name: f.Name, Text: isText && !hasAnother, Flag: base.Kind() == reflect.Bool, Room: r.of(base)}
	}
	if f, ok := restField(t); ok {
		room.Rest = f.Name
	}
	r.list[i] = room
	return i
}
