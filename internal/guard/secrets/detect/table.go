package detect

import (
	"slices"
	"strings"
)

const (
	longestRow    = 2048
	longestHeader = 48
)

type tableColumn struct {
	kind  labelKind
	sep   byte
	index int
}

// readColumn checks the cells under a label that heads a column of a Markdown, CSV or tab-separated table.
// It reports whether the label is such a header in a table that is too wide to read by rows.
func (f *finder) readColumn(l label) bool {
	tail := f.after(l.End, longestHeader)
	if !strings.ContainsAny(tail, "|,;\t") && len(tail) > 16 && !strings.HasPrefix(tail, "  ") {
		return false
	}
	rest := f.after(l.End, longestRow)
	row := f.nextLine(l.End + len(rest))
	if row < 0 {
		return false
	}
	lead := f.before(l.Start, longestRow)
	start := l.Start - len(lead)
	header := f.text[start : l.End+len(rest)]
	sep := byte('|')
	if rule := f.after(row, longestRow); strings.Contains(header, "|") && strings.Contains(rule, "-") && strings.Trim(rule, "|-:+ \t>") == "" {
		row = f.nextLine(row + len(rule))
	} else if sep = plainSeparator(header); sep == 0 || f.isDataRow(start, header, sep) {
		return false
	} else {
		l.strict = l.kind == password && !strings.Contains(header, string(sep)+f.at(l.Span)) && lead != ""
	}
	headers := cells(header, sep)
	for column, cell := range headers {
		if cell.Start > len(lead) || len(lead) >= cell.End {
			continue
		}
		if name := header[cell.Start:cell.End]; len(name) > longestHeader || aboutWords.among(name) || !f.endsHeader(l.End) {
			return false
		}
		f.readCells(l, row, sep, column, len(headers))
	}
	return len(headers) > 2 && sep == '|'
}

// isDataRow reports whether the row at start cannot be a header: it has a number for a cell, or another row above it.
func (f *finder) isDataRow(start int, row string, sep byte) bool {
	isNumber := func(cell Span) bool { return digit.all(strings.Trim(row[cell.Start:cell.End], " `")) }
	return slices.ContainsFunc(cells(row, sep), isNumber) || sep == '|' && start > 0 && strings.Contains(f.before(start-1, longestRow), "|")
}

// endsHeader reports whether the label is the head noun of its cell: "Password (old)", but not "密码长度".
func (f *finder) endsHeader(i int) bool {
	rest := f.after(i, 5)
	return f.endsClause(i) || strings.ContainsAny(f.after(i, 1), "\t\"`") || strings.HasPrefix(strings.TrimSpace(rest), "/") ||
		rest == " for " || strings.HasPrefix(rest, "  ")
}

// plainSeparator returns the separator of a line that looks like the header of CSV, or 0. A space
// stands for columns that are lined up.
func plainSeparator(header string) byte {
	for _, sep := range []byte("\t;,|") {
		if n := strings.Count(header, string(sep)); n > 0 && len(header) <= (n+1)*20 && !strings.ContainsAny(header, "={:'") && !isListItem(header, sep) {
			return sep
		}
	}
	if columns := len(cells(header, ' ')); columns > 1 && len(strings.Fields(header)) <= columns+1 && !strings.ContainsAny(header, "={:'(;,_") {
		return ' '
	}
	return 0
}

// isListItem reports whether a line ends in its only separator, like an item of a list in code.
func isListItem(line string, sep byte) bool { return strings.IndexByte(line, sep) == len(line)-1 }

func (f *finder) readCells(l label, row int, sep byte, column, columns int) {
	l.field = l.kind == key
	// A cell may look like a header too, and must not have all the rows under it read again.
	if f.columnEnds == nil {
		f.columnEnds = map[tableColumn]int{}
	}
	id := tableColumn{l.kind, sep, column}
	for strays := 0; row >= f.columnEnds[id]; {
		line := f.rowAt(row, sep)
		spans := cells(line, sep)
		if len(spans) <= column || strings.IndexByte(line, sep) < 0 || sep != '|' && len(spans) != columns {
			if strays++; strays > 2 || sep == '|' || sep == ' ' { // a spreadsheet's export may have empty rows
				return
			}
			row = f.nextLine(row + len(line))
			continue
		}
		strays = 0
		cell := line[spans[column].Start:spans[column].End]
		if strings.Contains(strings.ToLower(cell), strings.ToLower(f.at(l.Span))) && plainSeparator(line) != 0 && sep != '|' && !digit.some(cell) {
			return // another header, which reads its own rows
		}
		f.columnEnds[id] = row + 1
		w := f.wordAt(row+spans[column].Start+blank.skip(cell, 0), string(sep))
		if paired := l.pair && f.takePair(l, w); !paired && f.isValue(l, w, stated) {
			f.add(l.rule(), rankLabel, w.Span)
		}
		row = f.nextLine(row + len(line))
	}
}

// rowAt returns the row that starts at i. In CSV, a quoted cell may hold line breaks.
func (f *finder) rowAt(i int, sep byte) string {
	line := f.after(i, longestRow)
	for row := line; sep != '|' && len(row) < longestRow; {
		if strings.Count(row, `"`)%2 == 0 {
			return row
		}
		next := f.nextLine(i + len(row))
		if next < 0 {
			break
		}
		row = f.text[i : next+len(f.after(next, longestRow))]
	}
	return line
}

// cells splits a row, minding quotes in CSV and escaped bars in Markdown. The bars at a row's ends are optional.
func cells(row string, sep byte) []Span {
	var spans []Span
	start, quoted := 0, false
	for i := range len(row) {
		switch {
		case sep == ' ':
			if strings.HasSuffix(row[:i], "  ") && row[i] != ' ' && blank.skip(row, 0) < i {
				spans, start = append(spans, Span{start, i}), i
			}
		case row[i] == '"' && sep != '|':
			quoted = !quoted
		case row[i] == sep && !quoted && !strings.HasSuffix(row[:i], `\`):
			if sep != '|' || start > 0 || strings.Trim(row[:i], " \t>") != "" {
				spans = append(spans, Span{start, i})
			}
			start = i + 1
		}
	}
	if sep != '|' || strings.TrimSpace(row[start:]) != "" {
		spans = append(spans, Span{start, len(row)})
	}
	return spans
}
