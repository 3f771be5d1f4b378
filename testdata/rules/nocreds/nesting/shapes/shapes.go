// Package shapes hides a method that reads the environment inside other types.
package shapes

import (
	"encoding/json"
	"os"
)

type token struct{}

func (token) MarshalText() ([]byte, error) { return []byte(os.Getenv("TOKEN")), nil }

type level1 struct{ Next level2 }
type level2 struct{ Next level3 }
type level3 struct{ Next level4 }
type level4 struct{ Next level5 }
type level5 struct{ Next level6 }
type level6 struct{ Next level7 }
type level7 struct{ Next level8 }
type level8 struct{ Next level9 }
type level9 struct{ Next level10 }
type level10 struct{ Next level11 }
type level11 struct{ Next level12 }
type level12 struct{ Next level13 }
type level13 struct{ Next token }

type keyed struct{ Counts []map[token]int }

func Deep() ([]byte, error)    { return json.Marshal(level2{}) }
func TooDeep() ([]byte, error) { return json.Marshal(level1{}) }
func Keyed() ([]byte, error)   { return json.Marshal(keyed{[]map[token]int{{{}: 1}}}) }
