// The scripts that have run, and the compiled versions of each.
#pragma once

#include "core/buffer.h"
#include "core/name_map.h"
#include "reload/diff.h"
#include "syntax/outline.h"

typedef struct {
    Buffer source;
    Outline outline; // Empty until it is described.
    // A number for each function, which it keeps through edits. Lua has it as the function's tag.
    ARRAY(uint32_t) lineages;
    bool in_use;
} Version;

typedef struct {
    const char *path, *chunk_name;
    const char *module; // The name that it was last required by, or NULL.
    uint32_t place, runs;
    ARRAY(Version *) versions; // The oldest first.
    Version *current;
    Version *edit;         // What the reload in progress is applying, or NULL.
    bool is_pending;       // Its file has changed, and no reload has applied that yet.
    bool required_in_play; // Something other than a top level has asked for it.
    bool is_derived;       // The game makes its source from the file's text, as Fennel does.
    bool is_gone, has_moved;
    bool is_stale; // These are for one reload.
    int required_by;
    const struct UnitRun *edit_run; // The last that has run the edit.
    Diff line_diff;
} Script;

typedef struct {
    ARRAY(Script *) list;           // In load order.
    NameMap places, modules, names; // A script keeps its former paths too.
    uint32_t last_lineage;
} Scripts;

Script *scripts_find(const Scripts *scripts, const char *path); // NULL if it has not run.
Script *scripts_add(Scratch *scratch, Scripts *scripts, const char *path);
Script *scripts_of_chunk(const Scripts *scripts, const char *chunk_name);
Script *scripts_of_module(const Scripts *scripts, const char *module);
// These two return a lasting copy. `module` may be NULL.
const char *scripts_name_module(Scratch *scratch, Scripts *scripts, const char *module,
                                const Script *script);
const char *scripts_keep_name(Scratch *scratch, Scripts *scripts, const char *name);
void script_name_chunk(Scratch *scratch, Scripts *scripts, Script *script, const char *name);
void script_move(Scratch *scratch, Scripts *scripts, Script *script, const char *path);
// Ends a reload: frees the versions that are neither current nor in use.
void scripts_sweep(Scripts *scripts);

Bytes script_read(Scratch *scratch, const char *path); // As Lua source.
// A version's functions take their lineage from the current one's. Raises a syntax error.
Version *script_add_version(Scratch *scratch, Scripts *scripts, Script *script, Bytes source);
void version_describe(Scratch *scratch, Version *version);
void version_push_chunk(lua_State *L, Scripts *scripts, const Script *script, Version *version);
void version_tag_chunk(lua_State *L, Scripts *scripts,
                       Version *version); // That is on top of the stack.
int script_old_line(Scratch *scratch, Script *script,
                    int line); // Of the edit's. Below 1 if it is new.

// Gives each function of `new` the lineage of the one in `old` that it was edited from, if any.
void lineage_inherit(Scratch *scratch, const Version *old, Version *new);
