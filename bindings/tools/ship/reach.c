#include "tools/ship/reach.h"

#include "assets/sheet.h"
#include "core/text.h"
#include "pak/path.h"
#include "tools/ship/mentions.h"
#include "tools/ship/private.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdio.h>

#define ANY_KIND (~0u)

enum { LARGEST_TEXT = 64 << 20 };

typedef struct {
    Shipment *shipment;
    const char *from; // The file being read.
    NameMap folders;  // Those that hold a file.
    // What has been mentioned. The values are the PRIVATE_* bits that each waives.
    NameMap tails; // Names of no file, which may be the end of one through a mount or a variable.
    NameMap stems; // Names without their endings.
    NameMap data_folders, script_folders;
    NameMap patterns;
    NameMap strings;    // Whole, but for a dot in front.
    NameMap words;      // Runs of letters.
    bool lists_folders; // Otherwise a script's string that is also a folder's name is just a word.
    bool failed;
} Reach;

static bool has(const NameMap *set, const char *name) { return name_map_get(set, name, NULL); }

static void note(Reach *reach, NameMap *set, const char *name, unsigned waives) {
    uint32_t before = 0;
    name_map_get(set, name, &before);
    reach->failed |= !name_map_put(set, name, before | waives);
}

static bool is_letter(char c) { return isalpha((uint8_t)c) || (uint8_t)c >= 0x80; }

static bool next_word(const char **text, char word[PAK_PATH_MAX]) {
    size_t length = 0;
    while (**text && !is_letter(**text)) ++*text;
    while (is_letter(**text) && length < PAK_PATH_MAX - 1) word[length++] = *(*text)++;
    word[length] = 0;
    return length > 0;
}

// Mentions

// The file of that name, or the link or closed folder that it lies behind.
static ShipFile *find(const Reach *reach, const char *name) {
    char path[PAK_PATH_MAX];
    snprintf(path, sizeof path, "%s", name);
    ShipFile *file = shipment_find(reach->shipment, path);
    for (char *slash; !file && (slash = strrchr(path, '/'));) {
        *slash = 0;
        file = shipment_find(reach->shipment, path);
        if (file && !file->obstacle) return NULL;
    }
    return file;
}

static bool name_file(Reach *reach, const char *name, unsigned waives, bool required) {
    ShipFile *file = find(reach, name);
    if (!file || (file->privacy & ~waives & ~(unsigned)PRIVATE_SIGNING_KEY)) return file;
    file->reached = true;
    if (!file->required) file->named_by = reach->from;
    file->required |= required;
    return true;
}

// "ui.menu" as ui/menu.lua, or with `ending` in place of ".lua".
static void module_path(const char *module, const char *ending, char out[PAK_PATH_MAX]) {
    size_t length = MIN(strlen(module), PAK_PATH_MAX - 16);
    for (size_t i = 0; i < length; i++) out[i] = (char)(module[i] == '.' ? '/' : module[i]);
    memcpy(out + length, ending, strlen(ending) + 1);
}

static bool name_module(Reach *reach, const char *module, bool required, bool as_tail) {
    static const char *const endings[] = {".lua", ".LUA", "/init.lua", "/init.LUA"};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        char path[PAK_PATH_MAX];
        module_path(module, endings[i], path);
        if (as_tail)
            note(reach, &reach->tails, path, private_by_name(path));
        else if ((required || shipment_find(reach->shipment, path)) &&
                 name_file(reach, path, ANY_KIND, required))
            return true;
    }
    return false;
}

static void read_name(Reach *reach, MentionKind kind, const char *text) {
    // Editors write the name of the source art into what they export.
    unsigned waives = kind == MENTION_WORD   ? PRIVATE_TEST
                      : kind == MENTION_DATA ? ~(unsigned)PRIVATE_SOURCE_ART
                                             : ANY_KIND;
    bool in_script = kind > MENTION_DATA, found = false, is_path = strpbrk(text, "./");
    bool required = is_path && kind == MENTION_STRING;
    char name[PAK_PATH_MAX];
    for (int beside = 1; beside >= 0; beside--) {
        if (!pak_path_resolve(beside ? reach->from : "", text, name, &(Error){0}) || !*name) {
            *name = 0;
            continue;
        }
        ShipFile *file = find(reach, name);
        bool blocked = file && file->obstacle && kind == MENTION_DATA && is_path;
        if (file) file->asked_about |= kind == MENTION_ASKED;
        found |= name_file(reach, name, waives, (required && !beside) || blocked);
        if (kind == MENTION_DATA) note(reach, &reach->stems, name, 0);
        if (kind == MENTION_WORD || !has(&reach->folders, name)) continue;
        note(reach, in_script ? &reach->script_folders : &reach->data_folders, name, 0);
        found = true;
    }
    if (!*name || kind == MENTION_WORD) return;
    if (name_module(reach, name, kind == MENTION_MODULE, false)) return;
    if (in_script && (!found || kind == MENTION_MODULE)) name_module(reach, name, false, true);
    if (found || !is_path) return;
    // A folder in front may be the place of a mount.
    note(reach, &reach->tails, name, waives & private_by_name(name));
    if (strchr(name, '/') && in_script)
        note(reach, &reach->tails, strchr(name, '/') + 1, private_by_name(name));
}

static void read_pattern(Reach *reach, const char *text) {
    char pattern[PAK_PATH_MAX], module[PAK_PATH_MAX];
    if (!text[strspn(text, "*")] || !pak_path_normalize(text, pattern, &(Error){0})) return;
    note(reach, &reach->patterns, pattern, private_by_name(pattern));
    module_path(pattern, ".lua", module);
    note(reach, &reach->patterns, module, private_by_name(module));
    ShipFile *link = find(reach, pattern);
    if (link && link->obstacle) name_file(reach, pattern, ANY_KIND, true);
}

// The first file that loading the name would find, even if that is source art.
static void read_art(Reach *reach, const AssetKind *kind, const char *text) {
    char stem[PAK_PATH_MAX], name[PAK_PATH_MAX + 16];
    if (!pak_path_resolve(reach->from, text, stem, &(Error){0})) return;
    for (const char *const *ending = kind->extensions;; ending++) {
        snprintf(name, sizeof name, "%s%s", stem, *ending ? *ending : "");
        if (name_file(reach, name, PRIVATE_SOURCE_ART, false) || !*ending) return;
    }
}

static void read_mention(void *context, MentionKind kind, const char *text) {
    Reach *reach = context;
    char word[PAK_PATH_MAX];
    if (kind >= MENTION_TEXTURE) {
        read_art(reach, kind == MENTION_SHEET ? &sheet_kind : &texture_kind, text);
        return;
    }
    reach->lists_folders |= kind == MENTION_LISTING;
    bool has_letters = false;
    for (const char *rest = text; next_word(&rest, word); has_letters = true)
        note(reach, &reach->words, word, 0);
    if (kind > MENTION_COMPARED) note(reach, &reach->strings, text + (*text == '.'), 0);
    if (strlen(text) >= PAK_PATH_MAX || kind == MENTION_COMPARED) return;
    if (kind == MENTION_PATTERN) {
        read_pattern(reach, text);
    } else if (has_letters || kind != MENTION_WORD) {
        read_name(reach, kind, text);
        snprintf(word, sizeof word, "%.*s", (int)strcspn(text, "#"), text);
        if (strchr(text, '#')) read_name(reach, kind, word); // "atlas.json#hero"
    }
}

static void stem_of(const char *name, char out[PAK_PATH_MAX]) {
    const char *dot = strrchr(pak_path_base(name), '.');
    snprintf(out, PAK_PATH_MAX, "%.*s", (int)(dot ? (size_t)(dot - name) : strlen(name)), name);
}

static void read_file(Reach *reach, const ShipFile *file) {
    Buffer bytes = {0};
    reach->from = file->file.name;
    if (file->file.size <= LARGEST_TEXT) ship_file_read(file, LARGEST_TEXT, &bytes);
    reach->failed |=
        bytes.failed || !mentions_find(reach->from, buffer_bytes(&bytes), read_mention, reach);
    buffer_free(&bytes);
    // The halves of a shader find each other.
    if (!text_has_extension(reach->from, ".vert") && !text_has_extension(reach->from, ".frag"))
        return;
    char stem[PAK_PATH_MAX];
    stem_of(reach->from, stem);
    note(reach, &reach->stems, stem, 0);
}

// Files that a mention may stand for

static bool waives(const NameMap *set, const char *name, unsigned privacy) {
    uint32_t waived;
    return name_map_get(set, name, &waived) && !(privacy & ~waived);
}

// Whether the game has every word of the name, and so could put it together.
static bool is_spelled(const Reach *reach, const char *name) {
    char word[PAK_PATH_MAX];
    while (next_word(&name, word))
        if (!has(&reach->words, word)) return false;
    return true;
}

// "art/*" and "level*.json" say where their files are. "*.txt" and "p*" could be anybody's.
static bool is_specific(const char *pattern) {
    const char *star = strchr(pattern, '*');
    if (!star) return true;
    const char *ending = strrchr(strrchr(pattern, '*'), '.');
    return star > pattern && (memchr(pattern, '/', (size_t)(star - pattern)) || ending);
}

// Every file meets every pattern, and most pairs differ in their first or last letters.
static bool matches(const char *pattern, const char *name) {
    size_t at = 0;
    while (pattern[at] && pattern[at] == name[at]) at++;
    if (pattern[at] && !strchr("*?[\\", pattern[at])) return false;
    size_t end = strlen(pattern), length = strlen(name);
    while (end > 0 && length > 0 && pattern[end - 1] == name[length - 1]) end--, length--;
    return (end == 0 || strchr("*?]\\", pattern[end - 1])) && fnmatch(pattern, name, 0) == 0;
}

static bool fits_pattern(const Reach *reach, const char *name, unsigned privacy) {
    bool spelled = is_spelled(reach, name);
    if (spelled) privacy &= ~(unsigned)PRIVATE_TEST;
    // The ending may be a string of its own, as in load("logs", "day1", "log").
    const char *ending = strrchr(pak_path_base(name), '.');
    if (spelled && ending && strchr(name, '/') && has(&reach->strings, ending + 1))
        privacy &= ~(private_by_name(ending) & ~(unsigned)PRIVATE_HIDDEN);
    for (size_t i = 0; i < reach->patterns.capacity; i++) {
        const NameMapEntry *pattern = &reach->patterns.entries[i];
        if (pattern->name && !(privacy & ~pattern->value) && matches(pattern->name, name) &&
            (spelled || is_specific(pattern->name)))
            return true;
    }
    return false;
}

static bool is_in_named_folder(const Reach *reach, const char *name, unsigned privacy) {
    char folder[PAK_PATH_MAX];
    snprintf(folder, sizeof folder, "%s", name);
    for (char *slash; (slash = strrchr(folder, '/'));) {
        *slash = 0;
        if (!privacy && has(&reach->data_folders, folder)) return true;
        if (!reach->lists_folders || !has(&reach->script_folders, folder)) continue;
        memcpy(slash, "/", 2);
        if (!(privacy & ~private_by_name(folder))) return true;
        *slash = 0;
    }
    return false;
}

// Maps take the defaults of their classes from Tiled's project file, without naming it.
static bool has_tiled_classes(const ShipFile *file) {
    if (file->privacy != PRIVATE_SOURCE_ART ||
        !text_has_extension(file->file.name, ".tiled-project"))
        return false;
    Buffer bytes = {0};
    ship_file_read(file, LARGEST_TEXT, &bytes);
    bool found = strstr(buffer_text(&bytes), "\"members\"");
    buffer_free(&bytes);
    return found;
}

static bool may_be_meant(const Reach *reach, const ShipFile *file) {
    const char *name = file->file.name;
    char stem[PAK_PATH_MAX];
    for (const char *tail = name; tail; tail = strchr(tail, '/')) {
        tail += *tail == '/';
        if (waives(&reach->tails, tail, file->privacy)) return true;
    }
    snprintf(stem, sizeof stem, "%s", name);
    while (strchr(pak_path_base(stem), '.')) {
        *strrchr(stem, '.') = 0;
        if (waives(&reach->stems, stem, file->privacy)) return true;
    }
    return has_tiled_classes(file) || is_in_named_folder(reach, name, file->privacy) ||
           fits_pattern(reach, name, file->privacy);
}

static void note_folders(Reach *reach, const char *name) {
    char folder[PAK_PATH_MAX];
    snprintf(folder, sizeof folder, "%s", name);
    for (char *slash; (slash = strrchr(folder, '/'));) {
        *slash = 0;
        note(reach, &reach->folders, folder, 0);
    }
}

bool reach_follow(Shipment *shipment, Error *err) {
    Reach reach = {shipment};
    bool *read = calloc(shipment->files.count + 1, sizeof *read);
    reach.failed = !read;
    ARRAY_EACH (const ShipFile, file, &shipment->files) note_folders(&reach, file->file.name);
    for (bool grew = true; grew && !reach.failed;) {
        grew = false;
        for (size_t i = 0; i < shipment->files.count; i++) {
            ShipFile *file = &shipment->files.items[i];
            if (read[i] || !(file->reached || may_be_meant(&reach, file))) continue;
            file->reached = read[i] = grew = true;
            // A project lists the maker's folders, which the game may not need.
            if (!file->excluded && !text_has_extension(file->file.name, ".tiled-project"))
                read_file(&reach, file);
        }
    }
    free(read);
    NameMap *sets[] = {&reach.folders,  &reach.tails, &reach.stems,          &reach.data_folders,
                       &reach.patterns, &reach.words, &reach.script_folders, &reach.strings};
    for (size_t i = 0; i < COUNT_OF(sets); i++) name_map_free(sets[i]);
    return !reach.failed || error_out_of_memory(err);
}
