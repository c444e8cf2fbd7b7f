// What the readers of OBJ and MTL files share.
#pragma once

#include "assets/mesh.h"
#include "core/array.h"
#include "core/name_map.h"
#include "core/text.h"

#define MESH_MAX_MATERIALS 4096

// One statement after another: a keyword and its arguments, without comments.
typedef struct {
    const char *path;
    Buffer text;
    Bytes rest;
    int line, next_line;
    Bytes keyword, arguments;
} Statements;

// Close it whether or not this fails.
bool statements_open(Statements *file, const char *path, Bytes bytes, Error *err);
void statements_close(Statements *file);
bool statements_next(Statements *file);
// Sets "path:line: message" and returns false.
bool statements_fail(const Statements *file, Error *err, const char *format, ...) PRINTF_LIKE(3, 4);
// Takes `fewest` to `most` numbers off the arguments, and returns how many; -1 on failure.
int statements_numbers(Statements *file, float *out, int fewest, int most, Error *err);
// All that is left of the arguments, which may hold spaces. Cut to fit.
const char *statements_name(const Statements *file, char *out, size_t size);

typedef struct {
    const char *name;    // In the asset's arena.
    const char *texture; // From the game's root, or NULL.
    Vec2 scale, offset;  // Of the texture's coordinates, as the file counts them.
    Color color;
    uint32_t triangle_count;
} ObjMaterial;

typedef struct {
    ARRAY(ObjMaterial) list;
    NameMap by_name;
} Materials;

// The index of the material, which is added, white, if it is new.
bool materials_find(Materials *materials, AssetLoad *load, const char *name, uint32_t *index,
                    Error *err);
// Reads the files that an `mtllib` statement names. A missing one is only warned of.
bool materials_read(Materials *materials, AssetLoad *load, const Statements *statement, Error *err);
