#include "reload/script.h"

#include "pak/pak.h"
#include "reload/unit.h"
#include "sandbox/sandbox.h"

#include <lauxlib.h>
#include <string.h>

static void version_free(Version *version) {
    buffer_free(&version->source);
    outline_free(&version->outline);
    ARRAY_FREE(&version->lineages);
    region_free(version);
}

static Script *look_up(const Scripts *scripts, const NameMap *map, const char *name) {
    uint32_t place;
    return name_map_get(map, name, &place) ? scripts->list.items[place] : NULL;
}

static const char *put(Scratch *scratch, NameMap *map, const char *name, uint32_t place) {
    const char *kept = name_map_put(map, name, place);
    if (!kept) scratch_exhausted(scratch);
    return kept;
}

Script *scripts_find(const Scripts *scripts, const char *path) {
    Script *script = look_up(scripts, &scripts->places, path);
    return script && strcmp(script->path, path) == 0 ? script : NULL;
}

Script *scripts_of_chunk(const Scripts *scripts, const char *chunk_name) {
    if (strnlen(chunk_name, PAK_PATH_MAX) == PAK_PATH_MAX) return NULL; // It is the source itself.
    return look_up(scripts, &scripts->places,
                   chunk_name + (*chunk_name == '@' || *chunk_name == '='));
}

Script *scripts_of_module(const Scripts *scripts, const char *module) {
    return look_up(scripts, &scripts->modules, module);
}

const char *scripts_name_module(Scratch *scratch, Scripts *scripts, const char *module,
                                const Script *script) {
    return module ? put(scratch, &scripts->modules, module, script->place) : NULL;
}

const char *scripts_keep_name(Scratch *scratch, Scripts *scripts, const char *name) {
    return put(scratch, &scripts->names, name, 0);
}

Script *scripts_add(Scratch *scratch, Scripts *scripts, const char *path) {
    Script *script = scripts_find(scripts, path);
    if (script) return script;
    uint32_t place = (uint32_t)scripts->list.count;
    if (ARRAY_RESERVE(&scripts->list, place + 1))
        script = arena_alloc(&scripts->names.names, 1, sizeof *script);
    if (!script) scratch_exhausted(scratch);
    *script = (Script){put(scratch, &scripts->places, path, place), .place = place};
    return scripts->list.items[scripts->list.count++] = script;
}

void script_name_chunk(Scratch *scratch, Scripts *scripts, Script *script, const char *name) {
    script->chunk_name = scripts_keep_name(scratch, scripts, name);
    put(scratch, &scripts->places, name + (*name == '@' || *name == '='), script->place);
}

void script_move(Scratch *scratch, Scripts *scripts, Script *script, const char *path) {
    script->path = put(scratch, &scripts->places, path, script->place);
    script->chunk_name = NULL;
    script->is_pending = script->has_moved = true;
    script->is_gone = false;
}

void scripts_sweep(Scripts *scripts) {
    ARRAY_EACH (Script *, place, &scripts->list) {
        Script *script = *place;
        size_t kept = 0;
        ARRAY_EACH (Version *, version, &script->versions) {
            bool is_kept = *version == script->current || (*version)->in_use;
            (*version)->in_use = false;
            if (is_kept)
                script->versions.items[kept++] = *version;
            else
                version_free(*version);
        }
        script->versions.count = kept;
        script->edit = NULL;
        script->line_diff = (Diff){0};
        script->is_stale = false;
        script->edit_run = NULL;
    }
}

Bytes script_read(Scratch *scratch, const char *path) {
    Error err;
    Buffer file = {0}, text = {0};
    bool ok = paks_read(api_host(scratch->L)->paks, path, &file, &err) &&
              (script_decode(buffer_bytes(&file), &text, &err) || error_prefix(&err, "%s:1", path));
    Bytes source = {arena_copy(&scratch->arena, buffer_text(&text), text.size), text.size};
    buffer_free(&file);
    buffer_free(&text);
    if (!ok) luaL_error(scratch->L, "%s", err.message);
    if (!source.data) scratch_exhausted(scratch);
    return source;
}

void version_tag_chunk(lua_State *L, Scripts *scripts, Version *version) {
    size_t count = (size_t)lua_tagchunk(L, scripts->last_lineage + 1, version->lineages.items);
    if (!ARRAY_RESERVE(&version->lineages, count)) api_fail(L, "not enough memory");
    while (version->lineages.count < count)
        version->lineages.items[version->lineages.count++] = ++scripts->last_lineage;
}

void version_push_chunk(lua_State *L, Scripts *scripts, const Script *script, Version *version) {
    const char *name = script->chunk_name ? lua_pushstring(L, script->chunk_name)
                                          : lua_pushfstring(L, "@%s", script->path);
    if (luaL_loadbufferx(L, buffer_text(&version->source), version->source.size, name, "t"))
        lua_error(L);
    lua_replace(L, -2);
    version_tag_chunk(L, scripts, version);
}

void version_describe(Scratch *scratch, Version *version) {
    if (version->outline.functions.count > 0 ||
        outline_scan(&version->outline, buffer_bytes(&version->source)))
        return;
    outline_free(&version->outline);
    scratch_exhausted(scratch);
}

Version *script_add_version(Scratch *scratch, Scripts *scripts, Script *script, Bytes source) {
    bool has_room = ARRAY_RESERVE(&script->versions, script->versions.count + 1);
    Version *version = has_room ? region_alloc(region_of(scripts), 1, sizeof *version) : NULL;
    if (!version) scratch_exhausted(scratch);
    script->versions.items[script->versions.count++] = version;
    if (!buffer_extend(&version->source, source.size + 1)) scratch_exhausted(scratch);
    buffer_assign(&version->source, source);
    if (!script->current) return version;
    uint64_t mark = serials_mark(scratch->L);
    version_push_chunk(scratch->L, scripts, script, version);
    lua_pop(scratch->L, 1);
    serials_rewind(scratch->L, mark);
    version_describe(scratch, version);
    if (script->current->lineages.count == 0) return version; // That one did not compile.
    version_describe(scratch, script->current);
    lineage_inherit(scratch, script->current, version);
    return version;
}

int script_old_line(Scratch *scratch, Script *script, int line) {
    if (!script->current || line < 1) return -line;
    Bytes new = buffer_bytes(&script->edit->source);
    if (script->line_diff.old_of == NULL)
        script->line_diff =
            diff_lines(scratch, buffer_bytes(&script->current->source), new, &(int){0});
    int old = line <= script->line_diff.new_count ? script->line_diff.old_of[line - 1] : -1;
    return old < 0 ? -line : old + 1;
}
