#include "pak/path.h"

#include "core/text.h"
#include "core/unicode.h"

#include <ctype.h>

static bool is_separator(char c) { return c == '/' || c == '\\'; }

static bool is_absolute(const char *path) {
    bool drive = isalpha((unsigned char)path[0]) && path[1] == ':' && is_separator(path[2]);
    return is_separator(path[0]) || drive;
}

// Follows `path` from the normal name that `name` holds, which is `length` long.
static bool follow(char name[PAK_PATH_MAX], size_t *length, const char *path, Error *err) {
    if (is_absolute(path))
        return error_set(err, "'%s' is an absolute path; names are relative to the game", path);
    size_t end = *length;
    for (const char *part = path; *part;) {
        size_t size = strcspn(part, "/\\");
        if (size == 2 && part[0] == '.' && part[1] == '.') {
            if (end == 0) return error_set(err, "'%s' leads outside the game", path);
            while (end > 0 && name[--end] != '/') {
            }
        } else if (size > 1 || (size == 1 && part[0] != '.')) {
            if (end + size + 1 >= PAK_PATH_MAX)
                return error_set(err, "'%.60s...' is longer than the limit of %d bytes", path,
                                 PAK_PATH_MAX - 1);
            if (end > 0) name[end++] = '/';
            memcpy(name + end, part, size);
            end += size;
        }
        part += size + (part[size] != 0);
    }
    name[end] = 0;
    *length = end;
    return true;
}

// False if that form is the same, or too long.
static bool change_form(const char *name, UnicodeForm form, char out[PAK_PATH_MAX]) {
    // Accents start at U+0300, and letters that have one at U+00C0.
    const char *at = name;
    while (*at && (uint8_t)*at < (form == UNICODE_COMPOSED ? 0xCC : 0xC3)) at++;
    if (!*at) return false;
    Buffer text = {0};
    unicode_normalize(text_bytes(name), form, &text);
    bool changed =
        !text.failed && text.size < PAK_PATH_MAX && strcmp(buffer_text(&text), name) != 0;
    if (changed) memcpy(out, text.data, text.size + 1);
    buffer_free(&text);
    return changed;
}

bool pak_path_decompose(const char *name, char out[PAK_PATH_MAX]) {
    return change_form(name, UNICODE_DECOMPOSED, out);
}

bool pak_path_join(const char *folder, const char *path, char out[PAK_PATH_MAX], Error *err) {
    char name[PAK_PATH_MAX];
    size_t length = 0;
    if ((*folder && !follow(name, &length, folder, err)) || !follow(name, &length, path, err))
        return false;
    if (!change_form(name, UNICODE_COMPOSED, out)) memcpy(out, name, length + 1);
    return true;
}

bool pak_path_normalize(const char *path, char out[PAK_PATH_MAX], Error *err) {
    return pak_path_join("", path, out, err);
}

bool pak_path_resolve(const char *from, const char *path, char out[PAK_PATH_MAX], Error *err) {
    char folder[PAK_PATH_MAX];
    if (!pak_path_normalize(from, folder, err)) return false;
    folder[pak_path_base(folder) - folder] = 0;
    return pak_path_join(folder, path, out, err);
}

const char *pak_path_base(const char *name) {
    const char *slash = strrchr(name, '/');
    return slash ? slash + 1 : name;
}

const char *pak_path_below(const char *folder, const char *name) {
    if (!*folder) return name;
    size_t length = strlen(folder);
    if (strncmp(folder, name, length) != 0) return NULL;
    return name[length] == '/' ? name + length + 1 : name[length] ? NULL : name + length;
}

bool pak_path_is_litter(const char *name) {
    for (const char *part = name; part;) {
        if (part[0] == '.' && (part[1] == '_' || pak_path_below(".DS_Store", part))) return true;
        if (part[0] == '_' && pak_path_below("__MACOSX", part)) return true;
        const char *slash = strchr(part, '/');
        part = slash ? slash + 1 : NULL;
    }
    return false;
}

size_t pak_path_archive_ending(const char *name) {
    static const char *const endings[] = {".pak", ".zip", ".7z", ".tar", ".tar.gz", ".tgz"};
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (text_has_extension(name, endings[i])) return strlen(endings[i]);
    return 0;
}

bool pak_path_is_test(const char *name) {
    return text_has_extension(name, "_test.lua") || pak_path_below("tests", name) ||
           pak_path_below("test", name);
}

bool pak_path_is_hidden(const char *name) { return name[0] == '.' || strstr(name, "/."); }

static bool is_lower(char c) { return c >= 'a' && c <= 'z'; }

bool pak_path_raise(char *extension) {
    bool raised = false;
    for (size_t i = strlen(extension); i-- > 0 && !(raised && extension[i] == '.');) {
        if (!is_lower(extension[i])) continue;
        extension[i] -= 'a' - 'A';
        raised = true;
    }
    return raised;
}
