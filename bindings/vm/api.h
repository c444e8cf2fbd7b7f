// The one description of the Lua API, and what a binding needs to implement it.
//
// A file bindings/<folder>/<name>_api.c defines `const ApiModule <name>_api`, and the build finds
// it. Modules of one name are merged, so several files may add to `ghost.render`. The phase check,
// the option check, error messages, the reference and the LuaLS definitions all come from these
// tables. Types are written as LuaLS writes them, and each list ends with {0}.
//
// A binding checks its arguments, then calls its manager once. Any Lua call may raise, so it holds
// no heap memory across one: api_scratch lends some. No script runs during a binding unless the
// binding calls one: tables are read raw, and finalizers wait for the end of the frame.
#pragma once

#include "core/marks.h"
#include "core/nearest.h"
#include "sim/simulation.h"
#include "vm/options.h"
#include "vm/stack.h"

#include <lauxlib.h>
#include <lua.h>
#include <math.h>

// What a function does, which decides when it may be called.
typedef enum {
    API_READ = 1,    // Changes nothing. Allowed at any time.
    API_PREPARE = 2, // Changes nothing in the simulation: loads or logs. At any time.
    API_PEN = 4,  // The same, but affects drawing, so a reload repeats it with the drawing calls.
    API_DATA = 8, // The same, but returns a file's contents, so a reload follows edits to those.
    API_CHANGE = 16, // Changes the simulation, or leaves it. Not in `draw`.
    API_DRAW = 32,   // Paints. In `draw`, or at any time while a canvas is the target.
} ApiEffect;
#define API_ANY_TIME (API_READ | API_PREPARE | API_PEN | API_DATA)

typedef struct {
    const char *name;
    lua_CFunction call;
    ApiEffect effect;
    const char *params;  // "body: ghost.Body, x: number, angle?: number, ...: any"
    const char *returns; // "body: ghost.Body?, x: number?"; NULL for nothing.
    const char *summary; // Markdown. Whole sentences.
    // Optional, for the hottest calls: Lua enters here. It serves the common case if the context
    // allows the effect, and otherwise returns api_call_checked.
    lua_CFunction shortcut;
    // Optional. An option whose value the host only holds for the game. A reload applies an edit
    // to that value in place, and does not repeat the call.
    const char *held_option;
} ApiFunction;

// A read-only field of a module or a view.
typedef struct {
    const char *name, *type;
    // Pushes one value. A view's handle is alive and the view is at index 1; a module's is {0}.
    void (*get)(lua_State *L, Handle handle, int which);
    int which;          // Lets one getter serve several fields.
    const char *setter; // "ghost.physics.set_position", named when a script writes to the field.
    const char *summary;
    // Optional, for the hottest fields of a view. Lua asks it first: see view_reader_field.
    lua_FieldReader read;
} ApiField;

// A kind of handle. Each has the field `alive` as well.
typedef struct ApiType {
    const char *name; // "ghost.Body"
    const char *summary;
    const ApiField *fields;
    bool (*alive)(const Simulation *sim, Handle handle);
    // Optional. Says why a handle is not alive; the default is "ghost.Body 3 has been destroyed".
    void (*explain_dead)(const Simulation *sim, Handle handle, Error *err);
    // The function that ends one, "ghost.physics.destroy". Reload undoes a creation with it.
    const char *destroyer;
    int user_values;     // Lua values that each view carries, for lua_getiuservalue.
    bool in_late_events; // Events may name it after it has died and its slot has been reused.
    bool reclaimed;      // One that nothing refers to is freed: see vm/reclaim.h.
    MarkKind mark;       // How managers mark those that they use, if it is `reclaimed`.
} ApiType;

typedef struct {
    const char *name, *params, *summary;
} ApiEvent;

typedef struct ApiModule {
    const char *name;    // "physics" is `ghost.physics`.
    const char *summary; // Given by one of the files that share the name.
    const ApiFunction *functions;
    const ApiField *fields;
    const ApiType *const *types;      // Ends with NULL.
    const ApiOptions *const *options; // Ends with NULL.
    const ApiEvent *events;           // Those that the host sends to `ghost.events.on`.
    // Optional. Runs once in each new VM, before any script.
    void (*open)(lua_State *L);
    // Optional. Runs in each tick after `update` and before physics, and may call scripts.
    void (*on_tick)(lua_State *L);
    // Optional. Sees each host event before its subscribers do, and may call scripts.
    void (*on_event)(lua_State *L, const Event *event);
} ApiModule;

extern const ApiModule *const api_modules[]; // Ends with NULL. The build generates it.

// One item of a list of parameters or results.
typedef struct {
    Bytes name, type;
    bool optional;
} ApiParam;

// Takes the next item off `*list`, which may be NULL. False when there is none.
bool api_next_param(const char **list, ApiParam *param);

// The start of every VM: what bindings may see of it.
typedef struct {
    Simulation *sim;
    unsigned allowed;          // The effects that need no closer look at present.
    bool drawing;              // In `draw`.
    const ApiType *body_owner; // The type of what owns bodies. The module that has it sets this.
} ApiContext;

static inline ApiContext *api_context(lua_State *L) { return *(ApiContext **)lua_getextraspace(L); }
static inline const Simulation *api_sim(lua_State *L) { return api_context(L)->sim; }
static inline const Host *api_host(lua_State *L) { return api_sim(L)->host; }
// Only to pass to the simulation's own functions.
static inline Simulation *api_sim_to_change(lua_State *L) { return api_context(L)->sim; }

// Checks the phase, and calls the running function's `call`.
int api_call_checked(lua_State *L);

// Call it before reading anything that differs between machines. In an online match it raises,
// unless in `draw` or `quit`. `advice` says what to do instead; NULL is "read it in draw".
void api_local(lua_State *L, const char *what, const char *advice);

// Errors. Each raises "file:line: ghost.module.function: message". Formats are printf's.
_Noreturn void api_fail(lua_State *L, const char *format, ...) PRINTF_LIKE(2, 3);
_Noreturn void api_raise(lua_State *L, const Error *err);
// Adds the nearest name as a suggestion.
_Noreturn void api_fail_nearest(lua_State *L, const Nearest *nearest, const char *format, ...)
    PRINTF_LIKE(3, 4);
// Ends a binding that returns nothing: raises `err` unless `ok`.
static inline int api_done(lua_State *L, bool ok, const Error *err) {
    if (!ok) api_raise(L, err);
    return 0;
}
// "<parameter> must be <expected>, got <value>", with the parameter's name from the description.
_Noreturn void api_bad_argument(lua_State *L, int index, const char *expected);

// Arguments. Numbers must be finite, also as floats; 32.0 is an integer; a string is no number.
_Noreturn void api_bad_number(lua_State *L, int index);
_Noreturn void api_bad_integer(lua_State *L, int index, lua_Integer low, lua_Integer high);
// The same checks without the error.
bool api_to_integer(lua_State *L, int index, lua_Integer low, lua_Integer high, lua_Integer *out);
const char *api_to_name(lua_State *L, int index);
const char *api_push_integer_range(lua_State *L, lua_Integer low, lua_Integer high);

static inline double api_number(lua_State *L, int index) {
    double number;
    if (UNLIKELY(!stack_number(L, index, &number) || !isfinite(number))) api_bad_number(L, index);
    return number;
}
static inline float api_float(lua_State *L, int index) {
    double number;
    if (UNLIKELY(!stack_number(L, index, &number) || !isfinite((float)number)))
        api_bad_number(L, index);
    return (float)number;
}
static inline lua_Integer api_integer(lua_State *L, int index, lua_Integer low, lua_Integer high) {
    const StackSlot *slot = stack_slot(L, index);
    if (slot && slot->tag == SLOT_INTEGER && slot->integer >= low && slot->integer <= high)
        return slot->integer;
    lua_Integer value = 0;
    if (!api_to_integer(L, index, low, high, &value)) api_bad_integer(L, index, low, high);
    return value;
}
float api_size(lua_State *L, int index); // 0 or more.
bool api_flag(lua_State *L, int index);
const char *api_name(lua_State *L, int index); // A string with no NUL in it.
Bytes api_bytes(lua_State *L, int index);      // Any string, or a number as text.
int api_choice(lua_State *L, int index, const char *const *names); // The list ends with NULL.
void api_expect(lua_State *L, int index, int lua_type);

static inline double api_number_or(lua_State *L, int index, double fallback) {
    return lua_isnoneornil(L, index) ? fallback : api_number(L, index);
}
static inline float api_float_or(lua_State *L, int index, float fallback) {
    return lua_isnoneornil(L, index) ? fallback : api_float(L, index);
}
static inline int api_int_or(lua_State *L, int index, int low, int high, int fallback) {
    return lua_isnoneornil(L, index) ? fallback : (int)api_integer(L, index, low, high);
}
static inline bool api_flag_or(lua_State *L, int index, bool fallback) {
    return lua_isnoneornil(L, index) ? fallback : api_flag(L, index);
}

static inline Vec2 api_vec2(lua_State *L, int index) {
    float x = api_float(L, index);
    return (Vec2){x, api_float(L, index + 1)};
}

static inline Rect api_rect(lua_State *L, int index) {
    Vec2 corner = api_vec2(L, index), size = api_vec2(L, index + 2);
    return (Rect){corner.x, corner.y, size.x, size.y};
}

static inline int api_return_vec2(lua_State *L, Vec2 v) {
    lua_pushnumber(L, v.x);
    lua_pushnumber(L, v.y);
    return 2;
}

// Memory that lasts while the userdata that this pushes is on the stack.
void *api_scratch(lua_State *L, size_t count, size_t item_size);
_Noreturn void api_bad_item(lua_State *L, int index, const char *what, size_t at);
// Item `at` of the table at the absolute `index`, which `what` names in an error.
static inline float api_item_float(lua_State *L, int index, const char *what, size_t at) {
    const StackSlot *item = table_item(stack_slot(L, index)->pointer, (lua_Integer)at);
    if (UNLIKELY(!item)) {
        lua_rawgeti(L, index, (lua_Integer)at);
        item = --stack_head(L)->top;
    }
    if (UNLIKELY((item->tag & 15) != LUA_TNUMBER || !isfinite((float)slot_number(item))))
        api_bad_item(L, index, what, at);
    return (float)slot_number(item);
}
// Reads the list of numbers at `index` into scratch memory. `what` names it in errors.
float *api_floats(lua_State *L, int index, const char *what, size_t *count);
// The same for the first `count` items, into `out`. `index` is positive.
void api_read_floats(lua_State *L, int index, const char *what, float *out, size_t count);
// Pushes a new table for the host's own use, whose `__mode` is "k" or "v".
void api_push_weak_table(lua_State *L, const char *mode);
// Pushes a table that is private to `key` (any address) and to this VM, making it on first use.
void api_store(lua_State *L, const void *key);
// How many of the keys 1, 2, 3 and so on have values, up to the first that has none. Unlike
// lua_rawlen it finds holes. `table` is an absolute index, here and below.
lua_Integer api_list_length(lua_State *L, int table);
lua_Integer api_count_keys(lua_State *L, int table, lua_Integer most); // Stops at `most`.
// For a query whose last argument is a list to refill. Opening leaves that list, or a new one, on
// top at `index`. Ending drops what follows `count` items, and returns the list and the count.
void api_open_list(lua_State *L, int index);
int api_end_list(lua_State *L, int index, lua_Integer count);
// Pushes a list of the table's keys in `pairs` order, and returns its length. Host code whose
// result depends on the order walks this, never lua_next.
lua_Integer api_sorted_keys(lua_State *L, int index);
void api_push_number(lua_State *L, double number); // As an integer, if it is whole.
// Sets a field of the table on top of the stack.
void api_set_text(lua_State *L, const char *key, const char *text);
static inline const char *api_push_bytes(lua_State *L, Bytes bytes) {
    return lua_pushlstring(L, (const char *)bytes.data, bytes.size);
}
// Pushes the bytes as a string and frees the buffer, whether or not Lua raises.
void api_push_buffer(lua_State *L, Buffer *buffer);
// Calls the script function under `arguments` values, as lua_call does, in a phase that allows
// only API_ANY_TIME: for callbacks in the middle of a manager's work.
void api_call_aside(lua_State *L, int arguments, int results);

// Views: the Lua value of a handle. One object is always the same value.
typedef struct {
    const ApiType *type;
    Handle handle;
    uint64_t serial;
    uint32_t number[]; // One, if view_is_counted.
} View;

// Whether messages number the type's objects in the order of their making, because their slots
// depend on when others were freed.
static inline bool view_is_counted(const ApiType *type) {
    return type->reclaimed && type->mark != MARK_ASSET;
}
// What messages call it.
static inline uint32_t view_number(const View *view) {
    return view_is_counted(view->type) ? view->number[0] : view->handle.slot + 1;
}

void view_push(lua_State *L, const ApiType *type, Handle handle); // {0} pushes nil.
// NULL unless the value is a view of this type, alive or not.
static inline const View *view_test(lua_State *L, int index, const ApiType *type) {
    const View *view = lua_touserdata(L, index);
    return view && view->type == type ? view : NULL;
}
_Noreturn void view_refuse(lua_State *L, int index, const ApiType *type);
// Raises if it is dead.
static inline Handle view_check(lua_State *L, int index, const ApiType *type) {
    const View *view = view_test(L, index, type);
    if (UNLIKELY(!view || !type->alive(api_sim(L), view->handle))) view_refuse(L, index, type);
    return view->handle;
}
// A field's `read` is given a view that may be dead, and this finds the field.
static inline const ApiField *view_reader_field(const void *self) {
    return (const ApiField *)(const void *)((const char *)self - offsetof(ApiField, read));
}
Handle view_check_any(lua_State *L, int index, const ApiType *type); // Alive or not.
static inline Handle view_check_optional(lua_State *L, int index, const ApiType *type) {
    return lua_isnoneornil(L, index) ? (Handle){0} : view_check(L, index, type);
}
// For the view just made, on top of the stack, if whether it had to be made depends on the
// collector: gives back its serial, and orders it by `identity` instead.
void view_disown(lua_State *L, uint64_t identity);
// No slot from this one on has a view.
uint32_t view_slot_end(lua_State *L, const ApiType *type);
// Pushes the latest view of the slot and returns it, or pushes something else and returns NULL.
View *view_push_slot(lua_State *L, const ApiType *type, uint32_t slot);
// Pops a view, or false, into a slot that has held one. It never allocates.
void view_set_slot(lua_State *L, const ApiType *type, uint32_t slot);
