#include "tools/ship/mentions.h"

#include "core/text.h"
#include "pak/path.h"
#include "parse/json.h"
#include "parse/xml.h"
#include "sim/config.h"
#include "tools/check/uses.h"

#include <ctype.h>
#include <lauxlib.h>

typedef struct {
    MentionVisitor *visit;
    void *context;
    lua_State *L;
    ARRAY(Token) tokens;
    Buffer text;
    bool failed;
    bool is_asset; // The file is a map, a sheet or the like.
} MentionScan;

static void mention(MentionScan *scan, MentionKind kind, Bytes text) {
    buffer_clear(&scan->text);
    buffer_append(&scan->text, text.data, text.size);
    scan->visit(scan->context, kind, buffer_text(&scan->text));
}

// Scripts

static Token token_at(const MentionScan *scan, size_t at) {
    return at < scan->tokens.count ? scan->tokens.items[at] : (Token){TOKEN_END};
}

// `choices` has blanks between them.
static bool is(const MentionScan *scan, size_t at, const char *choices) {
    return token_is(token_at(scan, at), choices);
}

// Where the operand of `..` that starts at `at` ends.
static size_t skip_operand(const MentionScan *scan, size_t at) {
    bool wants_value = true;
    for (int depth = 0; token_at(scan, at).kind != TOKEN_END; at++) {
        bool joins = is(scan, at, ". : # + - * / // %"), opens = is(scan, at, "( [ {");
        if (depth == 0 && !wants_value && !joins && !opens) break;
        depth += opens - is(scan, at, ") ] }");
        wants_value = joins;
    }
    return at;
}

// Appends a string's value with '*' for each of its fields: %02d, {name}, ${name} or $name.
static bool append_template(Buffer *out, const char *text) {
    bool has_field = false;
    while (*text) {
        size_t field = 0;
        if (*text == '%') {
            field = 1 + strspn(text + 1, "0123456789.-");
            field = text[field] && strchr("sdixXfg", text[field]) ? field + 1 : 0;
        } else if ((*text == '{' || text_starts_with(text, "${")) && strchr(text, '}')) {
            field = strcspn(text, "}") + 1;
        } else if (*text == '$' && isalpha((uint8_t)text[1])) {
            for (field = 1; isalnum((uint8_t)text[field]);) field++;
        }
        buffer_u8(out, field ? '*' : strchr("*[", *text) ? '?' : (uint8_t)*text);
        text += MAX(field, 1);
        has_field |= field > 0;
    }
    return has_field;
}

// The value of the string there. It lasts until the next call.
static const char *value_at(MentionScan *scan, size_t at) {
    lua_settop(scan->L, 0);
    const char *value = uses_push_literal(scan->L, token_at(scan, at));
    return value ? value : "";
}

// Reads the strings and other values that are joined from the string at `at` on.
static void read_joined(MentionScan *scan, size_t at) {
    Buffer pattern = {0};
    bool computed = is(scan, at - 1, "..") || is(scan, at + 1, "..");
    if (is(scan, at - 1, "..")) buffer_u8(&pattern, '*');
    for (size_t end = at + 1;; at = end + 1, end = skip_operand(scan, at)) {
        if (end == at + 1 && token_at(scan, at).kind == TOKEN_STRING)
            computed |= append_template(&pattern, value_at(scan, at));
        else
            buffer_u8(&pattern, '*');
        if (!is(scan, end, "..") || pattern.size > PAK_PATH_MAX) break;
    }
    if (computed) mention(scan, MENTION_PATTERN, buffer_bytes(&pattern));
    scan->failed |= pattern.failed;
    buffer_free(&pattern);
}

static void read_string(MentionScan *scan, size_t at) {
    size_t callee = at - 1 - is(scan, at - 1, "(");
    read_joined(scan, at);
    const char *value = value_at(scan, at);
    bool after = is(scan, at - 1, ".."), before = is(scan, at + 1, "..");
    MentionKind kind = MENTION_STRING;
    if (before || (after && *value == '.') || is(scan, at - 1, "== ~=") ||
        is(scan, at + 1, "== ~="))
        kind = MENTION_COMPARED;
    else if (is(scan, callee, "has has_folder"))
        kind = MENTION_ASKED;
    else if (after || is(scan, at - 4, "pcall"))
        kind = MENTION_OPTIONAL;
    else if (is(scan, callee, "require"))
        kind = MENTION_MODULE;
    mention(scan, kind, text_bytes(value + (after && *value == '/')));
}

// Whether the call there names a file in the save folder, and not one of the game's.
static bool names_save_file(const MentionScan *scan, size_t at) {
    return (is(scan, at - 2, "save") && is(scan, at, "read_file write_file delete_file")) ||
           (is(scan, at - 2, "log") && is(scan, at, "set_file"));
}

static size_t skip_first_argument(const MentionScan *scan, size_t at) {
    at = skip_operand(scan, at + is(scan, at, "("));
    while (is(scan, at, "..")) at = skip_operand(scan, at + 1);
    return at;
}

static void read_script(MentionScan *scan, Bytes source) {
    Lexer lexer = lexer_of(source);
    for (Token token; !scan->failed && (token = lexer_next(&lexer)).kind != TOKEN_END;)
        scan->failed = !ARRAY_PUSH(&scan->tokens, token);
    scan->L = luaL_newstate();
    scan->failed |= !scan->L;
    for (size_t at = 0; !scan->failed && at < scan->tokens.count; at++) {
        if (token_at(scan, at).kind == TOKEN_STRING)
            read_string(scan, at);
        else if (names_save_file(scan, at))
            at = skip_first_argument(scan, at + 1) - 1;
        else if (is(scan, at - 1, ".") && is(scan, at, "list files mount sound_bank soundtrack"))
            mention(scan, MENTION_LISTING, text_bytes(""));
    }
    if (scan->L) lua_close(scan->L);
    // A public key is no secret, so a comment is enough.
    for (Bytes word; text_next_word(&source, &word);)
        if (word.size > 4 && memcmp(word.data + word.size - 4, ".pub", 4) == 0)
            mention(scan, MENTION_OPTIONAL, word);
}

// Data

// Editors write the name of the source art into what they export, so a string in a data file
// brings in an Aseprite file only if Ghost loads that data itself.
static void mention_data(MentionScan *scan, MentionKind kind, const char *text) {
    mention(scan, kind, text_bytes(text));
    if (scan->is_asset &&
        (text_has_extension(text, ".aseprite") || text_has_extension(text, ".ase")))
        mention(scan, MENTION_TEXTURE, text_bytes(text));
}

static bool is_asset(const char *name, const json_t *root) {
    static const char *const marks[] = {"tilewidth", "jsonVersion", "layerInstances",
                                        "grid",      "frames",      "object"};
    bool marked =
        text_has_extension(name, ".particles") || text_has_extension(name, "metadata.json");
    for (size_t i = 0; i < COUNT_OF(marks); i++) marked |= json_object_get(root, marks[i]) != NULL;
    return marked && !json_object_get(root, "meta");
}

// A manifest leaves out the endings, and a Tiled world may give only a pattern.
static void read_implied_names(MentionScan *scan, const char *name, const json_t *root) {
    Error path;
    size_t i, k;
    const json_t *group, *item;
    json_array_foreach (json_object_get(root, "assets"), i, group) {
        const char *kind = json_string_value(json_object_get(group, "kind"));
        const char *folder = json_string_value(json_object_get(group, "directory"));
        int place = text_index((const char *[]){"texture", "sheet", "sprite_sheet", NULL},
                               kind ? kind : "");
        json_array_foreach (json_object_get(group, "names"), k, item) {
            if (place < 0 || !json_is_string(item)) continue;
            error_set(&path, "./%s/%s", folder ? folder : "", json_string_value(item));
            mention(scan, place == 0 ? MENTION_TEXTURE : MENTION_SHEET, text_bytes(path.message));
        }
    }
    if (!text_has_extension(name, ".world") || !json_object_get(root, "patterns")) return;
    error_set(&path, "%.*s*.tm?", (int)(pak_path_base(name) - name), name);
    mention(scan, MENTION_PATTERN, text_bytes(path.message));
}

static void read_json(MentionScan *scan, json_t *value, MentionKind kind) {
    const char *key;
    json_t *inner;
    size_t i;
    if (json_is_string(value)) mention_data(scan, kind, json_string_value(value));
    json_array_foreach (value, i, inner) read_json(scan, inner, kind);
    json_object_foreach (value, key, inner) {
        mention(scan, MENTION_WORD, text_bytes(key));
        read_json(scan, inner, kind);
    }
}

static void read_xml(MentionScan *scan, const XmlElement *element) {
    for (; element; element = element->next) {
        for (const char **pair = element->attributes; pair && *pair; pair += 2)
            mention_data(scan, MENTION_DATA, pair[1]);
        if (element->text.size) mention(scan, MENTION_DATA, element->text);
        read_xml(scan, element->first_child);
    }
}

// A name may be a whole line, all of it after the first word, a word, or between quotes or commas.
static void read_lines(MentionScan *scan, Bytes text) {
    for (Bytes line; text_next_line(&text, &line);) {
        mention(scan, MENTION_DATA, line);
        Bytes rest = line, word;
        for (int i = 0; text_next_word(&rest, &word); i++) {
            mention(scan, MENTION_WORD, word);
            if (i == 0 && rest.size > 1)
                mention(scan, MENTION_WORD, (Bytes){rest.data + 1, rest.size - 1});
        }
        for (size_t start = 0, at = 0; at <= line.size; at++) {
            if (at < line.size && !strchr("\",;=<>\t", line.data[at])) continue;
            if (at - start < line.size)
                mention(scan, MENTION_DATA, (Bytes){line.data + start, at - start});
            start = at + 1;
        }
    }
}

static void read_data(MentionScan *scan, const char *name, Bytes text) {
    JsonFile json;
    XmlFile xml;
    Error unused;
    if (json_file_parse(&json, name, text, &unused)) {
        if (config_is_file(name)) {
            read_json(scan, json_object_get(json.root, "manifest"), MENTION_STRING);
            read_json(scan, json_object_get(json.root, "icon"), MENTION_STRING);
            read_json(scan, json_object_get(json.root, "paks"), MENTION_DATA);
        } else {
            scan->is_asset = is_asset(name, json.root);
            read_json(scan, json.root, MENTION_DATA);
            read_implied_names(scan, name, json.root);
        }
        json_file_free(&json);
    } else if (xml_detect(text) && xml_file_parse(&xml, name, text, &unused)) {
        scan->is_asset =
            text_index((const char *[]){"map", "tileset", "template", NULL}, xml.root->name) >= 0;
        read_xml(scan, xml.root);
        xml_file_free(&xml);
    } else if (!memchr(text.data, 0, text.size)) {
        read_lines(scan, text);
    }
}

bool mentions_find(const char *name, Bytes file, MentionVisitor *visit, void *context) {
    MentionScan scan = {visit, context};
    Buffer text = {0};
    if (text_decode(file, &text, &(Error){0}) && text.size > 0) {
        if (text_has_extension(name, ".lua"))
            read_script(&scan, buffer_bytes(&text));
        else
            read_data(&scan, name, buffer_bytes(&text));
    }
    bool ok = !scan.failed && !scan.text.failed && !text.failed;
    buffer_free(&text);
    buffer_free(&scan.text);
    ARRAY_FREE(&scan.tokens);
    return ok;
}
