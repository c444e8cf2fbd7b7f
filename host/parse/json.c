#include "parse/json.h"

#include "core/text.h"
#include "platform/memory.h"
#include "platform/memory_limit.h"

// jansson keeps no positions, so a line is found by walking the text beside the parsed tree.
typedef struct {
    const char *at, *end;
    int line, depth;
} JsonScanner;

enum { BLANK = 1, PUNCTUATION, QUOTE };
static const uint8_t classes[256] = {
    [' '] = BLANK,       ['\t'] = BLANK,      ['\r'] = BLANK,      ['\n'] = BLANK,
    ['{'] = PUNCTUATION, ['}'] = PUNCTUATION, ['['] = PUNCTUATION, [']'] = PUNCTUATION,
    [':'] = PUNCTUATION, [','] = PUNCTUATION, ['"'] = QUOTE};

// Steps over one string, bracket, separator or bare word, and returns its first character.
static inline char scan_token(JsonScanner *s) {
    for (; s->at < s->end && classes[(uint8_t)*s->at] == BLANK; s->at++) s->line += *s->at == '\n';
    if (s->at == s->end) return 0;
    char first = *s->at++;
    if (first == '"') {
        while (s->at < s->end && *s->at != '"')
            s->at += *s->at == '\\' && s->at + 1 < s->end ? 2 : 1;
        s->at += s->at < s->end;
    } else if (classes[(uint8_t)first] != PUNCTUATION) {
        while (s->at < s->end && !classes[(uint8_t)*s->at]) s->at++;
    }
    s->depth += (first == '{' || first == '[') - (first == '}' || first == ']');
    return first;
}

static JsonScanner scanner_of(const JsonFile *file) {
    const char *text = buffer_text(&file->text);
    return (JsonScanner){.at = text, .end = text + file->text.size, .line = 1};
}

static char peek(JsonScanner s) { return scan_token(&s); }

// Scans the text of `value`. Returns the line of `parent`'s member `key`, or 0 if it is not inside.
static int find_line(JsonScanner *s, const json_t *value, const json_t *parent, const char *key) {
    char first = scan_token(s);
    bool here = value && value == parent;
    if (here && (!key || !json_object_get(parent, key))) return s->line;
    if (first != '{' && first != '[') return 0;
    for (size_t index = 0; peek(*s) && peek(*s) != '}' && peek(*s) != ']'; index++) {
        if (index > 0) scan_token(s);
        const json_t *child = json_array_get(value, index);
        if (first == '{') {
            const char *start = s->at;
            scan_token(s);
            json_t *name = json_loadb(start, (size_t)(s->at - start), JSON_DECODE_ANY, NULL);
            bool found = here && name && strcmp(json_string_value(name), key) == 0;
            child = name ? json_object_get(value, json_string_value(name)) : NULL;
            json_decref(name);
            if (found) return s->line;
            scan_token(s);
        }
        int line = find_line(s, child, parent, key);
        if (line) return line;
    }
    scan_token(s);
    return 0;
}

// What people write that JSON does not allow, if that is where jansson stopped. Otherwise NULL.
static const char *name_slip(const JsonFile *file, int position) {
    const char *stop = buffer_text(&file->text) + position;
    char last = 0, before = 0;
    JsonScanner s = scanner_of(file);
    while (s.at < stop && s.at < s.end) {
        before = last;
        last = scan_token(&s);
    }
    if (!last && !before) return "not JSON: it is empty";
    if (before == ',' && (last == '}' || last == ']'))
        return "JSON allows no comma after the last item";
    if (last == '/' || last == '#') return "JSON allows no comments";
    return last == '\'' ? "JSON needs double quotes around text" : NULL;
}

// Names the first character outside ASCII that is not in a string, up to where jansson stopped.
static bool explain_stray(const JsonFile *file, int position, Error *out) {
    JsonScanner s = scanner_of(file);
    for (const char *stop = s.at + position; s.at < stop && s.at < s.end;) {
        const char *at = s.at;
        if (scan_token(&s) == '"') continue;
        while (at < s.at && (uint8_t)*at < 0x80) at++;
        if (at == s.at || at > stop) continue;
        text_explain_character(at, (size_t)(s.end - at), out->message, sizeof out->message);
        return true;
    }
    return false;
}

// Hands the text to jansson in pieces, as its tree may take a hundred times the text's size.
typedef struct {
    Reader text;
    size_t checked_at;
    bool too_large;
    Error *err;
} Feed;

static size_t feed_piece(void *out, size_t room, void *context) {
    Feed *feed = context;
    if (feed->text.at - feed->checked_at >= (size_t)4 * MEMORY_CHECK_INTERVAL) {
        feed->checked_at = feed->text.at;
        feed->too_large = !memory_limit_check(feed->err);
    }
    if (feed->too_large) return (size_t)-1;
    Bytes piece = reader_take(&feed->text, MIN(room, reader_left(&feed->text)));
    if (piece.size > 0) memcpy(out, piece.data, piece.size);
    return piece.size;
}

// Sets `err` only if it sets `*too_large`.
static json_t *load(const JsonFile *file, size_t flags, json_error_t *problem, bool *too_large,
                    Error *err) {
    Feed feed = {reader_of(buffer_bytes(&file->text)), .err = err};
    json_t *root =
        json_load_callback(feed_piece, &feed, flags | JSON_DECODE_ANY | JSON_ALLOW_NUL, problem);
    *too_large = feed.too_large;
    if (!feed.too_large) return root;
    json_decref(root);
    os_memory_trim();
    error_prefix(err, "%s", file->name);
    return NULL;
}

static bool parse(JsonFile *file, Bytes bytes, Error *err) {
    if (!text_decode(bytes, &file->text, err)) return error_prefix(err, "%s", file->name);
    if (memchr(file->text.data, 0, file->text.size))
        return error_set(err, "%s:1: not JSON: it holds a NUL byte", file->name);
    for (JsonScanner s = scanner_of(file); scan_token(&s);)
        if (s.depth > JSON_MAX_DEPTH)
            return error_set(err, "%s:%d: nested deeper than the limit of %d", file->name, s.line,
                             JSON_MAX_DEPTH);
    json_error_t problem = {0};
    file->root = load(file, 0, &problem, &file->too_large, err);
    if (file->root || file->too_large) return !file->too_large;
    bool is_syntax = json_error_code(&problem) == json_error_invalid_syntax ||
                     json_error_code(&problem) == json_error_premature_end_of_input;
    const char *slip = is_syntax ? name_slip(file, problem.position) : NULL;
    Error odd;
    if (json_error_code(&problem) == json_error_invalid_utf8
            ? utf8_explain_first_bad(buffer_bytes(&file->text), &odd)
            : is_syntax && explain_stray(file, problem.position, &odd))
        slip = odd.message;
    return error_set(err, "%s:%d: %s", file->name, MAX(problem.line, 1),
                     slip ? slip : problem.text);
}

bool json_file_parse(JsonFile *file, const char *name, Bytes bytes, Error *err) {
    *file = (JsonFile){.name = name};
    if (parse(file, bytes, err)) return true;
    json_file_free(file);
    return false;
}

void json_file_free(JsonFile *file) {
    json_decref(file->root);
    buffer_free(&file->text);
    file->root = NULL;
}

bool json_file_error(const JsonFile *file, const json_t *parent, const char *key, Error *err,
                     const char *format, ...) {
    Error cause;
    FORMAT_ARGUMENTS(cause.message, format);
    return error_set(err, "%s:%d: %s", file->name, json_file_line(file, parent, key),
                     cause.message);
}

int json_file_line(const JsonFile *file, const json_t *parent, const char *key) {
    JsonScanner s = scanner_of(file);
    int line = find_line(&s, file->root, parent, key);
    return MAX(line, 1);
}

// Other programs' files may repeat a key, so the first parse allows it.
bool json_file_check_unique_keys(const JsonFile *file, Error *err) {
    json_error_t problem = {0};
    bool too_large;
    json_decref(load(file, JSON_REJECT_DUPLICATES, &problem, &too_large, err));
    if (json_error_code(&problem) != json_error_duplicate_key) return !too_large;
    JsonScanner s = scanner_of(file);
    const char *end = s.at + problem.position, *key = s.at;
    while (s.at < end && s.at < s.end) {
        key = s.at;
        scan_token(&s);
    }
    key += strcspn(key, "\"") + 1;
    return error_set(err, "%s:%d: the key '%.*s' is given twice", file->name, s.line,
                     (int)(s.at - 1 - key), key);
}
