// The scripts that have run, and the compiled versions of each.
#pragma once

#include "core/name_map.h"
#include "reload/scratch.h"
#include "syntax/bytecode.h"
#include "syntax/outline.h"

typedef struct {
    Buffer source;
    Outline outline;
    Buffer bytecode;  // Of the source, with a capture of each top-level local put in.
    Codes codes;      // Side by side with the outline's functions.
    uint64_t serials; // How many objects compiling it makes.
    bool in_use;      // Code of this version may still run, so it must be known again.
} Version;

typedef struct {
    const char *path;
    ARRAY(Version *) versions; // The oldest first.
    Version *current;
    Version *edit;         // What the reload in progress is applying, or NULL.
    bool is_pending;       // Its file has changed, and no reload has applied that yet.
    bool required_in_play; // Something other than a top level has asked for it.
} Script;

typedef struct {
    ARRAY(Script *) list; // In load order.
    NameMap places;
    uint32_t last_lineage;
    Buffer text; // For passing use.
} Scripts;

Script *scripts_find(const Scripts *scripts, const char *path); // NULL if it has not run.
Script *scripts_add(Scratch *scratch, Scripts *scripts, const char *path);
// Frees the versions that are neither current nor in use.
void scripts_sweep(Scripts *scripts);

// Adds a version, whose functions take their lineage from the current one. Raises a syntax error.
Version *script_compile(Scratch *scratch, Scripts *scripts, Script *script, Bytes source);
// Pushes the version's chunk. If it has captures, its upvalue must be set to the function that they
// call: capture(local's number, function() return that local end), which returns the globals.
void version_push_chunk(lua_State *L, const Version *version);
static inline bool version_has_captures(const Version *version) {
    return version->outline.locals.items[0].top_level_end != NULL;
}

typedef struct {
    Script *script;   // NULL: the function is not from a script.
    int line;         // Where it starts.
    Version *version; // NULL, like `code`: it is of no known version.
    const Code *code;
} Provenance;

// Where the function at `index` comes from. `with_edits`: it may be of a script's `edit`.
Provenance scripts_identify(lua_State *L, Scripts *scripts, int index, bool with_edits);

// Gives each function of `new` the lineage of the one in `old` that it was edited from, if any.
void lineage_inherit(Scratch *scratch, const Version *old, Version *new);
