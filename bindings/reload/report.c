#include "core/sort.h"
#include "pak/pak.h"
#include "reload/merge.h"
#include "syntax/lexer.h"
#include "vm/show.h"

#include <stdio.h>
#include <string.h>

enum { MOST_NOTICES = 50, LONGEST_NOTICE = 400, LONGEST_NAME = 120, MAX_NAME_PARTS = 8 };

void report_notice(Reload *reload, const char *path, int line, const char *format, ...) {
    char text[LONGEST_NOTICE];
    FORMAT_ARGUMENTS(text, format);
    Scratch *scratch = &reload->scratch;
    uint64_t key = hash_mix(key_of(path), (uint64_t)line);
    for (const char *c = text; *c; c++) key = hash_mix(key, (uint8_t)*c);
    if (key_map_get(&reload->attempt.notices_given, key)) return;
    key_map_put(scratch, &reload->attempt.notices_given, key, 1);
    char *copy = scratch_alloc(scratch, strlen(text) + 1, 1);
    memcpy(copy, text, strlen(text) + 1);
    SCRATCH_PUSH(scratch, &reload->attempt.notices, (Notice){path, line, copy});
}

typedef struct {
    char text[LONGEST_NAME];
    const char *path;
    int line;
} Name;

static void append(Name *name, const char *part, int size) {
    size_t used = strlen(name->text);
    snprintf(name->text + used, sizeof name->text - used, "%.*s", size, part);
}

static void append_key(const Match *m, Name *name, Value key) {
    lua_State *L = m->scratch->L;
    if (key.kind == VALUE_INNER) return;
    snapshot_push(L, m->new, key);
    append(name, show_step(L, -1, !name->text[0]), LONGEST_NAME);
    lua_pop(L, 2);
}

static void name_root(const Match *m, const Root *root, Name *name) {
    const FileRun *file = &m->new_run->files.items[root->file];
    name->path = file->script->path;
    const OutlineLocal *local = root_local(m->new_run, root);
    if (root->name) append(name, root->name, LONGEST_NAME);
    if (local) name->line = local->line;
}

// A variable that only functions lead to goes by its own name.
static void name_pair(const Match *m, const NodePair *pair, Name *name, int parts) {
    if (pair->root) name_root(m, pair->root, name);
    if (pair->parent < 0 || parts == 0) return;
    name_pair(m, &m->pairs.items[pair->parent], name, parts - 1);
    if (new_node(m, pair->new)->kind == NODE_VARIABLE) name->text[0] = 0;
    append_key(m, name, pair->key);
}

// Without a local to go by, the place is where an edited file first mentions the name.
static void find_place(const Match *m, Name *name) {
    Bytes word = {(const uint8_t *)name->text, strcspn(name->text, ".[")};
    ARRAY_EACH (Script *, script, &m->reload->attempt.edited) {
        if (name->path && name->path != (*script)->path) continue;
        name->line = lexer_find_word(buffer_bytes(&(*script)->edit->source), word);
        if (name->line > 0) name->path = (*script)->path;
        if (name->line > 0) return;
    }
    if (!name->path) name->path = m->reload->changed.items[0];
    name->line = 1;
}

void report_overwritten(const Match *m, const NodePair *pair, Value key) {
    lua_State *L = m->scratch->L;
    // Each one costs a search of the source, and only the first few are shown.
    if (m->reload->attempt.notices.count > (size_t)MOST_NOTICES * 4) return;
    Name name = {""};
    name_pair(m, pair, &name, MAX_NAME_PARTS);
    append_key(m, &name, key);
    if (name.line == 0) find_place(m, &name);
    report_notice(m->reload, name.path, name.line,
                  "the edit overwrote the running value of '%s', %s",
                  name.text[0] ? name.text : "a variable", vm_describe(L, -1));
    lua_pop(L, 1);
}

static int compare_notices(const void *a, const void *b) {
    const Notice *first = a, *second = b;
    int order = strcmp(first->path, second->path);
    if (order == 0) order = first->line - second->line;
    return order != 0 ? order : strcmp(first->text, second->text);
}

// A new file is no news while a script's is gone, as it may have been sent in case it is that one.
static void report_unfollowed(Reload *reload, const ChangeReport *report) {
    ARRAY_EACH (const char *, path, &reload->changed)
        if (text_has_extension(*path, ".lua") && !scripts_find(&reload->scripts, *path) &&
            !change_report_has(report, *path) && !reload->attempt.has_gone_files &&
            paks_has(api_host(reload->scratch.L)->paks, *path))
            report_stale(
                reload, *path, 1,
                "no top level ran this file, so the edit applies when the game next reads it");
}

void report_success(Reload *reload, ChangeReport *report) {
    const Attempt *attempt = &reload->attempt;
    ARRAY_EACH (Script *, script, &attempt->edited) change_report_reloaded(report, (*script)->path);
    report_unfollowed(reload, report);
    report->needs_restart |= attempt->has_stale_code;
    size_t count = attempt->notices.count;
    sort_stable(attempt->notices.items, count, sizeof(Notice), compare_notices);
    for (size_t i = 0; i < MIN(count, MOST_NOTICES); i++) {
        const Notice *one = &attempt->notices.items[i];
        buffer_printf(&report->notices, "%s:%d: %s\n", one->path, one->line, one->text);
    }
    if (count > MOST_NOTICES) buffer_append_text(&report->notices, "and more notices like these\n");
}
