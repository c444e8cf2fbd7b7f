#include "parse/csv.h"

#include "core/array.h"
#include "core/text.h"

#define SEPARATORS ",;\t"
#define SEPARATOR_ADVICE "put a first line such as sep=; in the file to name the separator"

typedef struct {
    const char *path;
    Bytes rest;
    int line, row_line;
    char separator;            // '\n' for a table of one column.
    bool trim_start, trim_end; // The file was typed with blanks around its separators.
    uint8_t *out;              // Where the next cell's text goes.
    ARRAY(Bytes) row;          // The latest, without the empty cells at its end.
} CsvReader;

static bool is_blank(const CsvReader *reader, uint8_t c) {
    return c != (uint8_t)reader->separator && (c == ' ' || c == '\t');
}

static const uint8_t *skip_blanks(const CsvReader *reader, const uint8_t *at, const uint8_t *end) {
    while (at < end && is_blank(reader, *at)) at++;
    return at;
}

// `at` is past the opening quote. Returns the place past the closing one, or NULL.
static const uint8_t *copy_quoted(CsvReader *reader, const uint8_t *at, const uint8_t *end) {
    for (; at < end; at++) {
        if (*at == '"' && (++at == end || *at != '"')) return at;
        reader->line += *at == '\n';
        *reader->out++ = *at;
    }
    return NULL;
}

static bool read_cell(CsvReader *reader, Bytes *cell, bool *ends_row, Error *err) {
    const uint8_t *at = reader->rest.data, *end = at + reader->rest.size;
    const uint8_t *first = skip_blanks(reader, at, end), separator = (uint8_t)reader->separator;
    int line = reader->line;
    cell->data = reader->out;
    if (reader->trim_start) at = first;
    if (at < end && *at == '"') {
        at = copy_quoted(reader, at + 1, end);
        if (!at) return error_set(err, "%s:%d: a quote is never closed", reader->path, line);
        at = skip_blanks(reader, at, end);
        if (at < end && *at != separator && *at != '\n')
            return error_set(err,
                             "%s:%d: text follows a closing quote; inside quotes, write a quote "
                             "twice",
                             reader->path, reader->line);
    } else {
        while (at < end && *at != separator && *at != '\n') *reader->out++ = *at++;
        if (at == first) reader->out = (uint8_t *)cell->data; // Only blanks.
        while (reader->trim_end && reader->out > cell->data && is_blank(reader, reader->out[-1]))
            reader->out--;
    }
    cell->size = (size_t)(reader->out - cell->data);
    *reader->out++ = 0;
    *ends_row = at == end || *at == '\n';
    reader->line += *ends_row;
    at += at < end;
    reader->rest = (Bytes){at, (size_t)(end - at)};
    return true;
}

// Reads the next row that holds anything. At the end of the text the row is empty.
static bool read_row(CsvReader *reader, Error *err) {
    size_t filled = 0;
    while (filled == 0 && reader->rest.size > 0) {
        reader->row.count = 0;
        reader->row_line = reader->line;
        for (bool ended = false; !ended;) {
            Bytes cell;
            if (!read_cell(reader, &cell, &ended, err)) return false;
            if (reader->row.count == CSV_MAX_COLUMNS && cell.size == 0) continue;
            if (reader->row.count == CSV_MAX_COLUMNS)
                return error_set(err, "%s:%d: there are more than %d columns", reader->path,
                                 reader->row_line, CSV_MAX_COLUMNS);
            if (!ARRAY_PUSH(&reader->row, cell)) return error_out_of_memory(err);
            if (cell.size > 0) filled = reader->row.count;
        }
    }
    reader->row.count = filled;
    return true;
}

// Finding the dialect

typedef struct {
    size_t in_header, rows, rows_with_it, rows_like_header;
    bool blank_after, blank_before; // After every one in the header, and before any.
} SeparatorUse;

static SeparatorUse survey(Bytes text, uint8_t separator) {
    SeparatorUse use = {.blank_after = true};
    size_t count = 0;
    bool in_header = true, quoted = false, filled = false, cell_begun = false;
    for (size_t i = 0; i <= text.size; i++) {
        uint8_t c = i < text.size ? text.data[i] : '\n';
        if (c == '"' && (quoted || !cell_begun)) {
            quoted = !quoted;
        } else if (quoted) {
            filled = true;
        } else if (c == '\n') {
            if (filled && in_header) use.in_header = count;
            if (filled && !in_header) {
                use.rows++;
                use.rows_with_it += count > 0;
                use.rows_like_header += count == use.in_header;
            }
            in_header &= !filled;
            count = filled = cell_begun = false;
        } else if (c && strchr(SEPARATORS, c)) {
            cell_begun = false;
            count += c == separator;
            if (c != separator || !in_header || !filled) continue;
            use.blank_after &= i + 1 < text.size && text.data[i + 1] == ' ';
            use.blank_before |= text.data[i - 1] == ' ';
        } else if (c != ' ') {
            filled = cell_begun = true;
        }
    }
    return use;
}

static const char *separator_name(char separator) {
    return separator == ',' ? "commas" : separator == ';' ? "semicolons" : "tabs";
}

// Excel's own way to name the separator.
static bool take_separator_line(CsvReader *reader) {
    Bytes rest = reader->rest, line;
    if (!text_next_line(&rest, &line) || line.size != 5 || memcmp(line.data, "sep=", 4) != 0)
        return false;
    reader->separator = (char)line.data[4];
    reader->rest = rest;
    reader->line++;
    return true;
}

// The separator is the one in the header. Of several, it is the one that every row agrees with.
static bool find_dialect(CsvReader *reader, Error *err) {
    if (take_separator_line(reader)) return true;
    SeparatorUse uses[sizeof SEPARATORS - 1];
    size_t in_header = 0;
    for (size_t i = 0; SEPARATORS[i]; i++) {
        uses[i] = survey(reader->rest, (uint8_t)SEPARATORS[i]);
        in_header += uses[i].in_header > 0;
    }
    size_t fitting = 0;
    reader->separator = '\n';
    for (size_t i = 0; SEPARATORS[i]; i++) {
        SeparatorUse use = uses[i];
        if (in_header == 0 && use.rows_with_it * 2 > use.rows)
            return error_set(err,
                             "%s: the first row has one cell, but most rows have %s. If it is a "
                             "title, delete it; if there is one column, put its cells in quotes",
                             reader->path, separator_name(SEPARATORS[i]));
        if (use.in_header == 0 || (in_header > 1 && use.rows_like_header < use.rows)) continue;
        fitting++;
        reader->separator = SEPARATORS[i];
        reader->trim_start = use.blank_after;
        reader->trim_end = use.blank_after && use.blank_before;
    }
    return in_header == 0 || fitting == 1 ||
           error_set(err, "%s: the header has more than one kind of separator; " SEPARATOR_ADVICE,
                     reader->path);
}

// The table

static Bytes trim_name(const CsvReader *reader, Bytes name) {
    const uint8_t *end = name.data + name.size, *start = skip_blanks(reader, name.data, end);
    while (end > start && is_blank(reader, end[-1])) end--;
    *(uint8_t *)end = 0;
    return (Bytes){start, (size_t)(end - start)};
}

// `places` gets each column's place in the table, counting from 1, or 0 if it has no name.
static bool read_header(CsvReader *reader, CsvTable *table, uint16_t *places, Arena *arena,
                        Error *err) {
    if (!read_row(reader, err)) return false;
    table->names = arena_alloc(arena, reader->row.count + 1, sizeof *table->names);
    if (!table->names) return error_out_of_memory(err);
    for (size_t i = 0; i < reader->row.count; i++) {
        Bytes name = trim_name(reader, reader->row.items[i]);
        if (name.size == 0) continue;
        for (size_t earlier = 0; earlier < table->columns; earlier++)
            if (bytes_same(table->names[earlier], name))
                return error_set(err, "%s:%d: two columns are called '%s'", reader->path,
                                 reader->row_line, (const char *)name.data);
        table->names[table->columns] = name;
        places[i] = (uint16_t)++table->columns;
    }
    return true;
}

static bool read_table(CsvReader *reader, CsvTable *table, Arena *arena, Error *err) {
    uint16_t places[CSV_MAX_COLUMNS] = {0};
    if (!find_dialect(reader, err) || !read_header(reader, table, places, arena, err)) return false;
    if (table->columns == 0) return error_set(err, "%s: the file is empty", reader->path);
    int header_line = reader->row_line;
    size_t most_rows = 1;
    for (size_t i = 0; i < reader->rest.size; i++) most_rows += reader->rest.data[i] == '\n';
    most_rows = MIN(most_rows, CSV_MAX_CELLS / table->columns);
    table->cells = arena_alloc(arena, most_rows * table->columns, sizeof *table->cells);
    table->lines = arena_alloc(arena, most_rows, sizeof *table->lines);
    if (!table->cells || !table->lines) return error_out_of_memory(err);
    while (read_row(reader, err)) {
        if (reader->row.count == 0) return true;
        if (table->rows == most_rows)
            return error_set(err, "%s: there are more than %d cells", reader->path, CSV_MAX_CELLS);
        Bytes *cells = table->cells + table->rows * table->columns;
        table->lines[table->rows++] = reader->row_line;
        for (size_t i = 0; i < table->columns; i++) cells[i] = text_bytes("");
        for (size_t i = 0; i < reader->row.count; i++) {
            Bytes cell = reader->row.items[i];
            if (places[i])
                cells[places[i] - 1] = cell;
            else if (cell.size > 0)
                return error_set(err,
                                 "%s:%d: '%.40s' is in column %zu, which has no name on line %d. "
                                 "The header must be the first row, and a cell that holds %s needs "
                                 "quotes",
                                 reader->path, reader->row_line, (const char *)cell.data, i + 1,
                                 header_line, separator_name(reader->separator));
        }
    }
    return false;
}

bool csv_parse(CsvTable *table, const char *path, Bytes text, Arena *arena, Error *err) {
    *table = (CsvTable){0};
    // Each cell's NUL takes the place of its separator.
    CsvReader reader = {path, text, .line = 1, .out = arena_alloc(arena, text.size + 1, 1)};
    bool ok = reader.out ? read_table(&reader, table, arena, err) : error_out_of_memory(err);
    ARRAY_FREE(&reader.row);
    return ok;
}
