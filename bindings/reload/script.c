#include "reload/script.h"

#include "reload/unit.h"

#include <lauxlib.h>
#include <string.h>

static void version_free(Version *version) {
    buffer_free(&version->source);
    buffer_free(&version->bytecode);
    outline_free(&version->outline);
    ARRAY_FREE(&version->codes);
    region_free(version);
}

Script *scripts_find(const Scripts *scripts, const char *path) {
    uint32_t place;
    return name_map_get(&scripts->places, path, &place) ? scripts->list.items[place] : NULL;
}

Script *scripts_add(Scratch *scratch, Scripts *scripts, const char *path) {
    Script *script = scripts_find(scripts, path);
    if (script) return script;
    size_t place = scripts->list.count;
    script = ARRAY_RESERVE(&scripts->list, place + 1)
                 ? region_alloc(region_of(scripts), 1, sizeof *script)
                 : NULL;
    if (script) script->path = name_map_put(&scripts->places, path, (uint32_t)place);
    if (!script || !script->path) {
        region_free(script);
        scratch_exhausted(scratch);
    }
    return scripts->list.items[scripts->list.count++] = script;
}

void scripts_sweep(Scripts *scripts) {
    ARRAY_EACH (Script *, place, &scripts->list) {
        Script *script = *place;
        size_t kept = 0;
        ARRAY_EACH (Version *, version, &script->versions) {
            if (*version == script->current || (*version)->in_use)
                script->versions.items[kept++] = *version;
            else
                version_free(*version);
        }
        script->versions.count = kept;
    }
}

// Writes the source with its captures. They stand on the lines of the locals, so no line moves.
static void write_with_captures(const Version *version, Buffer *out) {
    const uint8_t *done = version->source.data;
    buffer_clear(out);
    buffer_append_text(out, "local " VM_HIDDEN_LOCAL "=_ENV;_ENV=" VM_HIDDEN_LOCAL
                            "(0,function()return _ENV end);");
    for (size_t i = 1; i < version->outline.locals.count; i++) {
        const OutlineLocal *local = &version->outline.locals.items[i];
        if (!local->top_level_end) continue;
        buffer_append(out, done, (size_t)(local->top_level_end - done));
        done = local->top_level_end;
        buffer_printf(out, ";" VM_HIDDEN_LOCAL "(%zu,function()return %.*s end);", i,
                      (int)local->name.size, (const char *)local->name.data);
    }
    buffer_append(out, done, (size_t)(version->source.data + version->source.size - done));
}

static bool load(lua_State *L, const Buffer *text, const char *name) {
    return !text->failed && luaL_loadbufferx(L, buffer_text(text), text->size, name, "t") == LUA_OK;
}

// Pushes the chunk. A file with as many locals as Lua allows has no room for captures. One that
// names the capturing function gets none either, or it could pass that a function of its own.
static void compile(Scratch *scratch, Version *version, const char *name, Buffer *text) {
    lua_State *L = scratch->L;
    Bytes source = buffer_bytes(&version->source);
    if (!memmem(source.data, source.size, VM_HIDDEN_LOCAL, strlen(VM_HIDDEN_LOCAL)) &&
        outline_scan(&version->outline, source, true)) {
        write_with_captures(version, text);
        if (load(L, text, name)) return;
    }
    if (!load(L, &version->source, name)) lua_error(L);
    outline_free(&version->outline);
    if (!outline_scan(&version->outline, source, false)) scratch_exhausted(scratch);
}

Version *script_compile(Scratch *scratch, Scripts *scripts, Script *script, Bytes source) {
    lua_State *L = scratch->L;
    bool has_room = ARRAY_RESERVE(&script->versions, script->versions.count + 1);
    Version *version = has_room ? region_alloc(region_of(scripts), 1, sizeof *version) : NULL;
    if (!version) scratch_exhausted(scratch);
    script->versions.items[script->versions.count++] = version;
    if (!buffer_extend(&version->source, source.size + 1)) scratch_exhausted(scratch);
    buffer_assign(&version->source, source);

    int top = lua_gettop(L);
    uint64_t mark = serials_mark(L);
    compile(scratch, version, lua_pushfstring(L, "@%s", script->path), &scripts->text);
    version->serials = serials_mark(L) - mark;
    Code whole;
    if (!bytecode_dump(L, &version->bytecode) ||
        !bytecode_read(buffer_bytes(&version->bytecode), &whole, &version->codes) ||
        version->codes.count != version->outline.functions.count) {
        version->codes.count = 0;
        scratch_exhausted(scratch);
    }
    lua_settop(L, top);
    if (script->current) lineage_inherit(scratch, script->current, version);
    ARRAY_EACH (Code, code, &version->codes)
        if (code->lineage == 0) code->lineage = ++scripts->last_lineage;
    return version;
}

void version_push_chunk(lua_State *L, const Version *version) {
    const Buffer *bytecode = &version->bytecode;
    if (luaL_loadbufferx(L, buffer_text(bytecode), bytecode->size, "=reload", "b") != LUA_OK)
        lua_error(L);
}

static size_t first_from_line(const Codes *codes, int line) {
    size_t low = 0;
    for (size_t high = codes->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (codes->items[middle].first_line < line)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// Finds the newest code on these lines, with this fingerprint unless that is 0. False if another
// that fits is different.
static bool find_code(Provenance *origin, const lua_Debug *info, uint64_t fingerprint,
                      bool with_edits) {
    const Script *script = origin->script;
    for (size_t v = script->versions.count; v-- > 0;) {
        Version *version = script->versions.items[v];
        if (version == script->edit && !with_edits) continue;
        const Codes *codes = &version->codes;
        for (size_t i = first_from_line(codes, info->linedefined); i < codes->count; i++) {
            const Code *code = &codes->items[i];
            if (code->first_line != info->linedefined) break;
            if (code->last_line != info->lastlinedefined) continue;
            if (version->outline.functions.items[i].is_capture) continue;
            if (fingerprint && code->fingerprint != fingerprint) continue;
            if (origin->code && origin->code->fingerprint != code->fingerprint) return false;
            if (!origin->code) *origin = (Provenance){origin->script, origin->line, version, code};
        }
    }
    return true;
}

Provenance scripts_identify(lua_State *L, Scripts *scripts, int index, bool with_edits) {
    lua_Debug info;
    lua_pushvalue(L, index);
    lua_getinfo(L, ">S", &info);
    if (info.source[0] != '@') return (Provenance){0};
    Provenance unknown = {scripts_find(scripts, info.source + 1), info.linedefined},
               origin = unknown;
    if (!origin.script || find_code(&origin, &info, 0, with_edits)) return origin;
    origin = unknown;
    lua_pushvalue(L, index);
    Code code;
    if (bytecode_dump(L, &scripts->text) &&
        bytecode_read(buffer_bytes(&scripts->text), &code, NULL))
        find_code(&origin, &info, code.fingerprint, with_edits);
    lua_pop(L, 1);
    return origin;
}
