package structured

import (
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"

	"github.com/BurntSushi/toml"
	"go.yaml.in/yaml/v3"
)

// TOML is the Format of a TOML document.
func TOML(text string) (Values, error) {
	var document any
	if err := toml.Unmarshal([]byte(text), &document); err != nil {
		return nil, err
	}
	values := Values{}
	values.collect("", reflect.ValueOf(document))
	return values, nil
}

// YAML is the Format of a stream of YAML documents.
func YAML(text string) (Values, error) {
	values := Values{}
	for decoder := yaml.NewDecoder(strings.NewReader(text)); ; {
		var document any
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return values, nil
		} else if err != nil {
			return nil, err
		}
		values.collect("", reflect.ValueOf(document))
	}
}

// collect goes by reflection because each decoder has map and slice types of its own.
func (values Values) collect(path string, value reflect.Value) {
	switch value.Kind() {
	case reflect.Invalid:
	case reflect.Interface:
		values.collect(path, value.Elem())
	case reflect.Map:
		for key, element := range value.Seq2() {
			values.collect(fmt.Sprintf("%s\x00%v", path, key), element)
		}
	case reflect.Slice:
		for _, element := range value.Seq2() {
			values.collect(path+"\x00", element)
		}
	default:
		values[Value{path, fmt.Sprint(value)}]++
	}
}

// XML is the Format of a well-formed XML document.
func XML(text string) (Values, error) {
	values := Values{}
	path := ""
	for decoder := xml.NewDecoder(strings.NewReader(text)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return values, nil
		} else if err != nil {
			return nil, err
		}
		switch token := token.(type) {
		case xml.StartElement:
			path += "/" + token.Name.Local
			for _, attribute := range token.Attr {
				values[Value{path + "@" + attribute.Name.Local, attribute.Value}]++
			}
		case xml.EndElement:
			path = path[:strings.LastIndexByte(path, '/')]
		}
	}
}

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
