#include "input/script.h"

#include "core/sort.h"
#include "core/text.h"
#include "input/entry.h"
#include "input/state.h"

#include <stdio.h>

#define TEXT_PREFIX "text:"

typedef struct {
    int64_t tick;
    const char *name;
    double value;
    int number;
} ScriptLine;

struct InputScript {
    const char *file_name;
    ARRAY(ScriptLine) lines; // By tick, then by number.
    Arena storage;
};

// Encoding

static bool put_value(Buffer *out, const char *name, double value, double low, double high,
                      Error *err) {
    if (!(value >= low && value <= high))
        return error_set(err, "the value of '%s' must be from %.0f to %.0f, got %g", name, low,
                         high, value);
    buffer_f32(out, (float)value);
    return true;
}

static bool encode_text(const char *text, double value, Buffer *out, Error *err) {
    if (strlen(text) > INPUT_MAX_TEXT)
        return error_set(err, "at most %d bytes can be typed in a tick", INPUT_MAX_TEXT);
    buffer_u8(out, OP_TEXT);
    buffer_sized(out, text_bytes(value != 0 ? text : ""));
    return true;
}

// "touch:x" is "touch1:x".
static bool encode_touch(const char *name, double value, Buffer *out, Error *err) {
    static const char *const fields[] = {"x", "y", "down", NULL};
    const char *digits = name + strlen("touch"), *colon = strchr(name, ':');
    int64_t id = 1;
    int field = text_index(fields, colon + 1);
    Bytes number = {(const uint8_t *)digits, (size_t)(colon - digits)};
    if ((number.size && !text_to_integer(number, &id)) || id < 1 || id > INPUT_MAX_TOUCHES ||
        field < 0)
        return error_set(
            err,
            "'%.200s' is no touch; write 'touch:' or 'touch2:' to 'touch%d:', then x, y or down",
            name, INPUT_MAX_TOUCHES);
    buffer_u8(out, OP_SET_TOUCH);
    buffer_u8(out, (uint8_t)((id - 1) * TOUCH_FIELDS + field));
    return field == TOUCH_DOWN ? put_value(out, name, value, 0, 1, err)
                               : put_value(out, name, value, -POINTER_LIMIT, POINTER_LIMIT, err);
}

static bool encode_source(const char *name, double value, Buffer *out, Error *err) {
    if (text_starts_with(name, "touch")) return encode_touch(name, value, out, err);
    if (strcmp(name, "mouse:x") == 0 || strcmp(name, "mouse:y") == 0) {
        buffer_u8(out, OP_SET_POINTER);
        buffer_u8(out, name[strlen(name) - 1] == 'y');
        return put_value(out, name, value, -POINTER_LIMIT, POINTER_LIMIT, err);
    }
    InputSource source = {0};
    const char *on_pad = source_after_pad(name, &source.pad);
    int axis = on_pad ? text_index(pad_axis_names, on_pad) : -1;
    if (axis >= 0 && axis < PAD_STICK_AXES) {
        buffer_u8(out, OP_SET_AXIS);
        buffer_u8(out, (uint8_t)((MAX(source.pad, 1) - 1) * PAD_AXES + axis));
        return put_value(out, name, value, -1, 1, err);
    }
    if (!source_parse(name, &source, err)) return false;
    buffer_u8(out, OP_SET_CONTROL);
    buffer_varint(out, (uint64_t)source_control(source.code, MAX(source.pad, 1)));
    return put_value(out, name, value, 0, 1, err);
}

static bool encode_action(const Input *input, const char *name, double value, Buffer *out,
                          Error *err) {
    char action[INPUT_MAX_ACTION_NAME + 2];
    int64_t player = 1;
    size_t length = strcspn(name, "@");
    bool numbered = !name[length] || text_to_integer(text_bytes(name + length + 1), &player);
    if (!numbered || player < 1 || player > INPUT_PLAYERS)
        return error_set(err, "the player in '%.200s' must be from 1 to %d", name, INPUT_PLAYERS);
    snprintf(action, sizeof action, "%.*s", (int)MIN(length, sizeof action), name);
    InputName found;
    if (!input_check_action_name(action, err)) return false;
    if (input && !input_find(input, action, &found, err)) return false;
    buffer_u8(out, OP_SET_ACTION);
    buffer_u8(out, (uint8_t)player);
    buffer_sized(out, text_bytes(action));
    return put_value(out, name, value, 0, 1, err);
}

// With no `input`, any well-formed action passes.
static bool encode(const Input *input, const char *name, double value, Buffer *out, Error *err) {
    if (text_starts_with(name, TEXT_PREFIX))
        return encode_text(name + strlen(TEXT_PREFIX), value, out, err);
    if ((strcmp(name, "mouse_x") == 0 || strcmp(name, "mouse_y") == 0) && value > 1)
        return error_set(err, "'%s' is taken for an action; the pointer is 'mouse:%s'", name,
                         name + 6);
    if (strchr(name, ':')) return encode_source(name, value, out, err);
    return encode_action(input, name, value, out, err);
}

bool input_inject(const Input *input, TickRecord *record, const char *name, double value,
                  Error *err) {
    // Encoding at the record's end first keeps a scripted tick free of heap allocations.
    uint8_t entry[INPUT_MAX_TEXT + 8];
    Buffer *bytes = &record->bytes;
    size_t start = bytes->size;
    bool ok = encode(input, name, value, bytes, err);
    if (ok && bytes->failed) ok = error_out_of_memory(err);
    size_t size = bytes->size - start;
    if (ok) memcpy(entry, bytes->data + start, size);
    buffer_truncate(bytes, start);
    if (ok) record_add(record, RECORD_INPUT, (Bytes){entry, size});
    return ok;
}

// Files

static bool next_word(Bytes *rest, Bytes *word) {
    return text_next_word(rest, word) && word->data[0] != '#';
}

static int shown(Bytes word) { return (int)MIN(word.size, 80); }

// Whether the name runs on through `word`, and perhaps more of the line, to that of a source.
static bool is_longer_label(Bytes name, Bytes word, Bytes rest) {
    char label[64];
    InputSource source;
    do {
        size_t size = (size_t)(word.data - name.data) + word.size;
        if (size >= sizeof label) return false;
        snprintf(label, sizeof label, "%.*s", (int)size, name.data);
        if (strchr(label, ':') && source_parse(label, &source, &(Error){0})) return true;
    } while (next_word(&rest, &word));
    return false;
}

// Reads what follows the tick.
static bool parse_setting(Bytes rest, Bytes *name, double *value, Error *err) {
    Bytes word;
    size_t prefix = strlen(TEXT_PREFIX);
    bool named = next_word(&rest, name);
    if (named && name->size >= prefix && memcmp(name->data, TEXT_PREFIX, prefix) == 0) {
        while (text_next_word(&rest, &word))
            name->size = (size_t)(word.data - name->data) + word.size;
        *value = 1;
        return true;
    }
    if (!named || !next_word(&rest, &word))
        return error_set(err, "expected '<tick> <action or source> <value>', such as '10 right 1'");
    // A key's label may be several words, such as "left shift" or "keypad 1". The value comes last.
    Bytes after = rest, next;
    while (is_longer_label(*name, word, after) && next_word(&after, &next)) {
        name->size = (size_t)(word.data - name->data) + word.size;
        word = next, rest = after;
    }
    if (!text_to_number(word, value))
        return error_set(err, "the value must be a number, got '%.*s'", shown(word), word.data);
    if (next_word(&rest, &word))
        return error_set(err, "unexpected '%.*s' after the value", shown(word), word.data);
    return true;
}

static bool parse_line(InputScript *script, Bytes rest, int number, Buffer *scratch, Error *err) {
    ScriptLine line = {.number = number};
    Bytes word, name;
    if (number > INPUT_SCRIPT_MAX_LINES)
        return error_set(err, "an input script has at most %d lines", INPUT_SCRIPT_MAX_LINES);
    if (!next_word(&rest, &word)) return true;
    if (!text_to_integer(word, &line.tick) || line.tick < 0)
        return error_set(err, "the tick must be a whole number, 0 or more, got '%.*s'", shown(word),
                         word.data);
    if (!parse_setting(rest, &name, &line.value, err)) return false;
    if (memchr(name.data, 0, name.size)) return error_set(err, "the line holds a NUL byte");
    line.tick = MAX(line.tick, 1);
    line.name = arena_copy(&script->storage, name.data, name.size);
    if (!line.name || !ARRAY_PUSH(&script->lines, line)) return error_out_of_memory(err);
    buffer_clear(scratch);
    return encode(NULL, line.name, line.value, scratch, err);
}

static int compare_lines(const void *left, const void *right) {
    const ScriptLine *a = left, *b = right;
    return a->tick != b->tick ? (a->tick < b->tick ? -1 : 1) : a->number - b->number;
}

static bool parse_file(InputScript *script, Bytes bytes, Error *err) {
    Buffer text = {0}, scratch = {0};
    bool ok = text_decode(bytes, &text, err) || error_prefix(err, "%s", script->file_name);
    Bytes rest = buffer_bytes(&text), line;
    for (int number = 1; ok && text_next_line(&rest, &line); number++)
        ok = parse_line(script, line, number, &scratch, err) ||
             error_prefix(err, "%s:%d", script->file_name, number);
    buffer_free(&text);
    buffer_free(&scratch);
    if (ok)
        sort_stable(script->lines.items, script->lines.count, sizeof(ScriptLine), compare_lines);
    return ok;
}

InputScript *input_script_parse(const char *file_name, Bytes bytes, Error *err) {
    InputScript *script = calloc(1, sizeof *script);
    if (script) script->file_name = arena_text(&script->storage, file_name);
    if (script && script->file_name ? parse_file(script, bytes, err) : error_out_of_memory(err))
        return script;
    input_script_destroy(script);
    return NULL;
}

void input_script_destroy(InputScript *script) {
    if (!script) return;
    ARRAY_FREE(&script->lines);
    arena_free(&script->storage);
    free(script);
}

bool input_script_inject(const InputScript *script, const Input *input, int64_t tick,
                         TickRecord *record, Error *err) {
    const ScriptLine *lines = script->lines.items;
    size_t at = 0;
    for (size_t end = script->lines.count; at < end;) {
        size_t middle = at + (end - at) / 2;
        if (lines[middle].tick < tick)
            at = middle + 1;
        else
            end = middle;
    }
    for (; at < script->lines.count && lines[at].tick == tick; at++)
        if (!input_inject(input, record, lines[at].name, lines[at].value, err))
            return error_prefix(err, "%s:%d", script->file_name, lines[at].number);
    return true;
}
