#include "cli/command.h"
#include "core/nearest.h"
#include "core/text.h"
#include "vm/description.h"
#include "vm/vm.h"

#include <lualib.h>
#include <stdio.h>

static int print_form(lua_State *L) {
    const char *form = lua_touserdata(L, 1);
    luaL_openlibs(L);
    vm_load_builtin(L, lua_pushfstring(L, "api/%s.lua", form));
    description_push(L);
    lua_call(L, 1, 1);
    fputs(lua_tostring(L, -1), stdout);
    return 0;
}

static int api(const Arguments *arguments) {
    static const char *const forms[] = {"reference", "definitions", NULL};
    const char *form = arguments->word_count == 1 ? arguments->words[0] : "";
    if (text_index(forms, form) < 0) {
        Error err;
        error_set(&err, "say what to print");
        nearest_suggest_from(forms, form, &err);
        return command_misused(arguments, "%s", err.message);
    }
    lua_State *L = luaL_newstate();
    if (!L) return command_failed("out of memory");
    lua_pushcfunction(L, print_form);
    lua_pushlightuserdata(L, (void *)form);
    int status =
        lua_pcall(L, 1, 0, 0) == LUA_OK ? EXIT_OK : command_failed("%s", lua_tostring(L, -1));
    lua_close(L);
    return status;
}

const Command api_command = {
    .name = "api",
    .usage = "api reference|definitions",
    .summary = "Print the Lua API as Markdown, or as definitions for the Lua language server.",
    .run = api,
};
