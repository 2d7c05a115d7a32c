package structured

import (
	"encoding/json"
	"fmt"
	"strings"
)

// JSON is the Format of one JSON value. It reads tokens, since decoding would
// hide a key that an object has twice.
func JSON(text string) (Values, error) {
	if err := json.Unmarshal([]byte(text), new(json.RawMessage)); err != nil {
		return nil, err
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	values := Values{}
	return values, values.readJSON("", decoder)
}

// readJSON takes text that is known to be valid, so it can fail only on a repeated key.
func (values Values) readJSON(path string, decoder *json.Decoder) error {
	token, _ := decoder.Token()
	open, nests := token.(json.Delim)
	if !nests {
		values[Value{path, fmt.Sprintf("%#v", token)}]++
		return nil
	}
	for seen := map[json.Token]bool{}; decoder.More(); {
		key := json.Token("")
		if open == '{' {
			if key, _ = decoder.Token(); seen[key] {
				return fmt.Errorf("the key %q occurs twice", key)
			}
			seen[key] = true
		}
		if err := values.readJSON(fmt.Sprintf("%s\x00%s", path, key), decoder); err != nil {
			return err
		}
	}
	_, err := decoder.Token()
	return err
}
