// Turning values into text, with serial numbers where Lua would show addresses.
#include "sandbox/sandbox.h"

#include "core/plain.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

void printing_write(lua_State *L, Bytes text) {
    const Simulation *sim = api_sim(L);
    const Vm *vm = vm_of(L);
    if (vm->muted) return;
    outbox_post(sim, (SideEffect){EFFECT_PRINT, .bytes = text});
    if (outbox_drops(sim, EFFECT_PRINT)) return;
    if (vm->monitor->observer) vm->monitor->observer->on_print(L, text);
}

void printing_report(lua_State *L, Buffer *report) {
    if (!report->failed && report->size > 0) {
        plain_rewrite((char *)report->data, "\n\t");
        printing_write(L, buffer_bytes(report));
    }
    buffer_free(report);
}

static int serial_print(lua_State *L) {
    int count = lua_gettop(L);
    for (int i = 1; i <= count; i++) {
        size_t size;
        const char *text = vm_tostring(L, i, &size);
        if (i > 1) printing_write(L, (Bytes){(const uint8_t *)"\t", 1});
        printing_write(L, (Bytes){(const uint8_t *)text, size});
        lua_pop(L, 1);
    }
    printing_write(L, (Bytes){(const uint8_t *)"\n", 1});
    return 0;
}

static int serial_tostring(lua_State *L) {
    luaL_checkany(L, 1);
    vm_tostring(L, 1, NULL);
    return 1;
}

// Turns the "%p" whose letter stands at `at` into a "%s" of the argument's serial.
static void replace_pointer(lua_State *L, size_t at, int argument) {
    char serial[32] = "(null)";
    if (lua_type(L, argument) >= LUA_TTABLE)
        snprintf(serial, sizeof serial, "0x%08" PRIx64, vm_shown_serial(L, argument));
    lua_pushstring(L, serial);
    lua_replace(L, argument);
    size_t size;
    const char *format = lua_tolstring(L, 1, &size);
    lua_pushlstring(L, format, at);
    lua_pushliteral(L, "s");
    lua_pushlstring(L, format + at + 1, size - at - 1);
    lua_concat(L, 3);
    lua_replace(L, 1);
}

static int serial_format(lua_State *L) {
    size_t size;
    const char *format = luaL_checklstring(L, 1, &size);
    int argument = 1, last = lua_gettop(L);
    for (size_t at = 0; at < size && argument < last; at++) {
        if (format[at] != '%' || format[++at] == '%') continue;
        while (format[at] && format[at] <= '9' && format[at] != '%') at++; // Flags and widths.
        argument++;
        if (format[at] == 'p') {
            replace_pointer(L, at, argument);
            format = lua_tostring(L, 1);
        } else if (format[at] == 's' && lua_type(L, argument) >= LUA_TTABLE) {
            vm_tostring(L, argument, NULL);
            lua_replace(L, argument);
        }
    }
    return sandbox_original(L);
}

void printing_open(lua_State *L) {
    sandbox_replace(L, NULL, "print", serial_print);
    sandbox_replace(L, NULL, "tostring", serial_tostring);
    sandbox_replace(L, "string", "format", serial_format);
}
