// Finds the scripts whose files have been renamed or moved: a file that is gone and a new one are
// the same script if they have the same text, the same name, or mostly the same lines.
#include "core/checksum.h"
#include "pak/pak.h"
#include "reload/diff.h"
#include "reload/unit.h"

#include <string.h>

typedef struct {
    const char *path;
    Bytes text;
} MovedFile;

typedef struct {
    Scratch *scratch;
    ARRAY(MovedFile) sides[2]; // Those that are gone, and the new ones.
} Moves;

enum { BY_TEXT = 1, BY_NAME = 2 };

static uint64_t *keys_of(const Moves *moves, int side, int parts) {
    uint64_t *keys = SCRATCH_NEW(moves->scratch, uint64_t, moves->sides[side].count), *key = keys;
    ARRAY_EACH (const MovedFile, file, &moves->sides[side]) {
        const char *slash = strrchr(file->path, '/'), *name = slash ? slash + 1 : file->path;
        *key++ = checksum_add(parts & BY_NAME ? checksum_add(0, name, strlen(name)) : 0,
                              file->text.data, parts & BY_TEXT ? file->text.size : 0);
    }
    return keys;
}

static int likeness(void *context, int old_place, int new_place) {
    const Moves *moves = context;
    int shared;
    diff_lines(moves->scratch, moves->sides[0].items[old_place].text,
               moves->sides[1].items[new_place].text, &shared);
    return shared > DIFF_SAME * 2 / 3 ? shared : 0;
}

bool moves_follow(Reload *reload) {
    Scratch *scratch = &reload->scratch;
    Moves moves = {scratch};
    ARRAY_EACH (Script *, script, &reload->scripts.list)
        if ((*script)->is_gone)
            SCRATCH_PUSH(scratch, &moves.sides[0],
                         (MovedFile){(*script)->path, buffer_bytes(&(*script)->current->source)});
    if (moves.sides[0].count == 0) return false;
    ARRAY_EACH (const char *, path, &reload->changed) {
        if (!text_has_extension(*path, ".lua") || scripts_find(&reload->scripts, *path) ||
            !paks_has(api_host(scratch->L)->paks, *path))
            continue;
        SCRATCH_PUSH(scratch, &moves.sides[1], (MovedFile){*path, script_read(scratch, *path)});
    }
    Diff diff = diff_start(scratch, moves.sides[0].count, moves.sides[1].count);
    static const int order[] = {BY_TEXT | BY_NAME, BY_TEXT, BY_NAME};
    for (size_t i = 0; i < COUNT_OF(order); i++)
        diff_moved(&diff, keys_of(&moves, 0, order[i]), keys_of(&moves, 1, order[i]));
    diff_alike(&diff, likeness, &moves);
    for (int i = 0; i < diff.old_count; i++)
        if (diff.new_of[i] >= 0)
            script_move(scratch, &reload->scripts,
                        scripts_find(&reload->scripts, moves.sides[0].items[i].path),
                        moves.sides[1].items[diff.new_of[i]].path);
    return true;
}
