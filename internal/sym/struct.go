package sym

import (
	"fmt"
	"go/types"
	"hash/crc32"
	"strings"
)

// structID spells an unnamed struct. The checksum keeps apart the descriptions of
// two whose fields differ only in their types or tags.
func structID(t *types.Struct) TypeID {
	var names []string
	for field := range t.Fields() {
		names = append(names, field.Name())
	}
	return TypeID(fmt.Sprintf("?struct{%s}·%x", strings.Join(names, ";"), crc32.ChecksumIEEE([]byte(t.String()))))
}
