#include "assets/locale/po.h"

#include "core/text.h"
#include "pak/path.h"

#include <stdio.h>

#define GERMANIC_FORMULA "n != 1" // What gettext takes when a file names none.

enum { MOST_FORMS = 10, LONGEST_FORMULA = 1000 };
// The strings of an entry, in the order in which they must come.
enum { PO_CONTEXT, PO_ID, PO_PLURAL, PO_FORMS, PO_FIELDS = PO_FORMS + MOST_FORMS };

typedef struct {
    TranslationList *list;
    const char *path, *language, *formula;
    Arena *arena;
    Buffer fields[PO_FIELDS];
    unsigned given; // A bit for each field.
    int field, line, entry_line;
    bool fuzzy;
} PoParser;

static bool fail(const PoParser *parser, int line, const char *why, Error *err) {
    return error_set(err, "%s:%d: %s", parser->path, line, why);
}

// What follows `name` in the header, up to one of `ends`.
static Bytes header_value(const char *header, const char *name, const char *ends) {
    const char *at = strstr(header, name);
    if (!at) return (Bytes){0};
    at += strlen(name);
    at += strspn(at, " =");
    return (Bytes){(const uint8_t *)at, strcspn(at, ends)};
}

static bool read_header(PoParser *parser, Error *err) {
    const char *header = buffer_text(&parser->fields[PO_FORMS]);
    char tag[LANGUAGE_TAG_SIZE];
    if (language_tag(header_value(header, "Language:", " \n"), tag)) {
        parser->language = arena_text(parser->arena, tag);
        if (!parser->language) return error_out_of_memory(err);
    }
    const char *forms = strstr(header, "nplurals");
    Bytes formula = header_value(forms ? forms + strlen("nplurals") : "", "plural", ";\n");
    if (formula.size == 0 || text_equals(formula, "EXPRESSION")) return true; // As in a template.
    parser->formula = arena_copy(parser->arena, formula.data, formula.size);
    if (!parser->formula) return error_out_of_memory(err);
    uint64_t form;
    return (formula.size <= LONGEST_FORMULA &&
            plural_formula_evaluate(parser->formula, 1, &form)) ||
           fail(parser, parser->entry_line, "the header's Plural-Forms is not a formula", err);
}

static bool add(PoParser *parser, Translation item, int field, Error *err) {
    Bytes text = buffer_bytes(&parser->fields[field]);
    item.text = (Bytes){arena_copy(parser->arena, buffer_text(&parser->fields[field]), text.size),
                        text.size};
    item.file = parser->path;
    item.line = parser->entry_line;
    return (item.key && item.text.data && ARRAY_PUSH(parser->list, item)) ||
           error_out_of_memory(err);
}

static bool add_entry(PoParser *parser, Error *err) {
    bool plural = parser->given & 1u << PO_PLURAL;
    Buffer *key = &parser->fields[PO_CONTEXT];
    if (key->size > 0) buffer_u8(key, '|');
    buffer_append_text(key, buffer_text(&parser->fields[PO_ID]));
    Translation item = {"", key->failed ? NULL : arena_text(parser->arena, buffer_text(key)),
                        .formula = plural ? GERMANIC_FORMULA : NULL};
    if (!add(parser, item, PO_ID, err)) return false;
    item.form = 1;
    if (plural && !add(parser, item, PO_PLURAL, err)) return false;
    if (plural && parser->formula) item.formula = parser->formula;
    item.language = parser->language;
    for (item.form = 0; !parser->fuzzy && item.form < MOST_FORMS; item.form++) {
        int field = PO_FORMS + (int)item.form;
        if (parser->fields[field].size == 0) continue;
        if (!item.language)
            return fail(parser, parser->entry_line,
                        "the language is unknown: give the header a line such as "
                        "\"Language: de\\n\", or call the file de.po",
                        err);
        if (item.form > 1 && !parser->formula)
            return fail(parser, parser->entry_line,
                        "more than two plural forms need Plural-Forms in the header", err);
        if (!add(parser, item, field, err)) return false;
    }
    return true;
}

static bool end_entry(PoParser *parser, Error *err) {
    if (!parser->given) return true;
    if (!(parser->given & 1u << PO_ID) || parser->field < PO_FORMS)
        return fail(parser, parser->entry_line, "an entry needs a msgid and then a msgstr", err);
    bool is_header = parser->fields[PO_ID].size + parser->fields[PO_CONTEXT].size == 0;
    bool ok = is_header ? read_header(parser, err) : add_entry(parser, err);
    for (int i = 0; i < PO_FIELDS; i++) buffer_clear(&parser->fields[i]);
    parser->given = parser->fuzzy = false;
    return ok;
}

// Appends the quoted strings that are all of `line` to the latest field.
static bool read_strings(PoParser *parser, Bytes line, Error *err) {
    static const char escapes[] = "ntr\"\\abfv'", meanings[] = "\n\t\r\"\\\a\b\f\v'";
    Buffer *out = &parser->fields[parser->field];
    bool quoted = false;
    for (size_t i = 0; i < line.size; i++) {
        uint8_t c = line.data[i];
        if (c == '"') {
            quoted = !quoted;
        } else if (!quoted) {
            if (c != ' ' && c != '\t')
                return fail(
                    parser, parser->line,
                    "text stands outside straight quotes; inside them, write a quote as \\\"", err);
        } else if (c == '\\') {
            const char *escape =
                ++i < line.size ? memchr(escapes, line.data[i], sizeof escapes - 1) : NULL;
            if (!escape) return fail(parser, parser->line, "write a backslash as \\\\", err);
            buffer_u8(out, (uint8_t)meanings[escape - escapes]);
        } else {
            buffer_u8(out, c);
        }
    }
    if (out->failed) return error_out_of_memory(err);
    return !quoted || fail(parser, parser->line, "a quote is not closed on its line", err);
}

static int field_named(Bytes word) {
    static const char *const names[] = {"msgctxt", "msgid", "msgid_plural", "msgstr"};
    for (int field = 0; field < PO_FIELDS; field++) {
        char form[24];
        if (field <= PO_FORMS && text_equals(word, names[field])) return field;
        if (field < PO_FORMS) continue;
        snprintf(form, sizeof form, "msgstr[%d]", field - PO_FORMS);
        if (text_equals(word, form)) return field;
    }
    return -1;
}

static bool read_line(PoParser *parser, Bytes line, Error *err) {
    Bytes rest = line, word;
    if (!text_next_word(&rest, &word)) return true;
    if (word.data[0] == '#') {
        if (parser->field >= PO_FORMS && !end_entry(parser, err)) return false;
        if (word.size > 1 && word.data[1] == '~') parser->fuzzy = false; // It marked this entry.
        if (word.size < 2 || word.data[1] != ',') return true;
        for (size_t i = 0; i + 5 <= line.size; i++)
            parser->fuzzy |= memcmp(line.data + i, "fuzzy", 5) == 0;
        return true;
    }
    if (word.data[0] == '"' && parser->given) return read_strings(parser, line, err);
    const uint8_t *quote = memchr(word.data, '"', word.size);
    if (quote) word.size = (size_t)(quote - word.data);
    int field = field_named(word);
    if (field < 0) return fail(parser, parser->line, "expected msgid, msgstr or a comment", err);
    if (field <= PO_ID && parser->field >= PO_FORMS && !end_entry(parser, err)) return false;
    if (parser->given && field <= parser->field)
        return fail(parser, parser->line, "an entry needs a msgid and then a msgstr", err);
    if (!parser->given) parser->entry_line = parser->line;
    parser->field = field;
    parser->given |= 1u << field;
    const uint8_t *after = word.data + word.size;
    return read_strings(parser, (Bytes){after, (size_t)(line.data + line.size - after)}, err);
}

// "locale/de/LC_MESSAGES/game.po", or else "locale/de.po".
static bool language_of_path(const char *path, char tag[LANGUAGE_TAG_SIZE]) {
    const char *base = pak_path_base(path), *folder = strchr(path, '/');
    return (folder && folder + 1 != base &&
            language_tag((Bytes){(const uint8_t *)folder + 1, strcspn(folder + 1, "/")}, tag)) ||
           language_tag((Bytes){(const uint8_t *)base, strcspn(base, ".")}, tag);
}

bool po_parse(TranslationList *list, const char *path, Bytes text, Arena *arena, Error *err) {
    PoParser parser = {list, path, .arena = arena};
    char tag[LANGUAGE_TAG_SIZE];
    bool ok = !language_of_path(path, tag) || (parser.language = arena_text(arena, tag)) ||
              error_out_of_memory(err);
    for (Bytes line; ok && text_next_line(&text, &line);) {
        parser.line++;
        ok = read_line(&parser, line, err);
    }
    ok = ok && end_entry(&parser, err);
    for (int i = 0; i < PO_FIELDS; i++) buffer_free(&parser.fields[i]);
    return ok;
}
