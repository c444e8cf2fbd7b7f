// Plays each bundled game in an unseen window, with the sound device running, under random keys,
// mouse and pads, while its files are edited, mods and pads come and go, and the GL context is
// lost. The heap must not grow.
//
// GHOST_SOAK_TICKS sets the length. An argument picks one game, such as games/sinball.
#include "support/unit.h"

#include "devtools/devtools.h"
#include "game/run.h"
#include "platform/listing.h"
#include "script/script.h"
#include "sim/seat.h"
#include "tools/console/values.h"

#include <SDL.h>
#include <inttypes.h>
#include <malloc.h>
#include <stdio.h>

enum { DEFAULT_TICKS = 800, SHORTEST_ROUND = 200, MOST_ROUNDS = 100, DRAW_EVERY = 100 };
enum { LONG_RUN = 1000000 };

// This game holds the same from round to round, so even a short run of it shows a small leak.
#define STEADY_GAME "games/minimal"
enum { STEADY_TICKS = 12000 };

// A round has one of each disturbance, and ends with a measurement.
typedef struct {
    const char *folder;
    Buffer main_script;
    Rng rng;
    int64_t tick, round_ticks, rounds;
    int reloads;
    size_t heap[MOST_ROUNDS]; // Without Lua's pools.
    size_t lua_heap[MOST_ROUNDS], lua_pools[MOST_ROUNDS];
} Soak;

static Soak soak;

#ifdef GHOST_SANITIZED
size_t __sanitizer_get_current_allocated_bytes(void);
static size_t heap_in_use(void) { return __sanitizer_get_current_allocated_bytes(); }
#else
static size_t heap_in_use(void) { return mallinfo2().uordblks + mallinfo2().hblkhd; }
#endif

static int roll(int sides) { return (int)rng_up_to(&soak.rng, (uint64_t)sides - 1); }

static void press_a_key(void) {
    static const char *const keys[] = {"Left", "Right", "Up", "Down", "Space", "Return", "Escape",
                                       "Tab",  "W",     "A",  "S",    "D",     "Z",      "X",
                                       "E",    "Q",     "F",  "P",    "R",     "1",      "2"};
    SDL_Scancode code = SDL_GetScancodeFromName(keys[roll(COUNT_OF(keys))]);
    bool down = roll(3) == 0;
    SDL_PushEvent(&(SDL_Event){.key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP,
                                       .state = down,
                                       .keysym = {code, SDL_GetKeyFromScancode(code)}}});
}

static void use_the_mouse(void) {
    int x = roll(1000), y = roll(800);
    bool down = roll(2);
    SDL_PushEvent(&(SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .x = x, .y = y}});
    SDL_PushEvent(&(SDL_Event){.button = {.type = down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP,
                                          .button = roll(4) ? SDL_BUTTON_LEFT : SDL_BUTTON_RIGHT,
                                          .state = down,
                                          .x = x,
                                          .y = y}});
}

static void use_a_pad(void) {
    if (SDL_NumJoysticks() <= 0) return;
    SDL_JoystickID id = SDL_JoystickGetDeviceInstanceID(roll(SDL_NumJoysticks()));
    SDL_Joystick *pad = SDL_JoystickFromInstanceID(id);
    if (!pad) return;
    SDL_JoystickSetVirtualButton(pad, roll(15), roll(4) == 0);
    SDL_JoystickSetVirtualAxis(pad, roll(6), (Sint16)(roll(65536) + INT16_MIN));
}

// It has a mapping, as well-known pads do. SDL 2.26 makes one up for any other pad each time that
// it looks, and keeps them all.
static void plug_a_pad(void) {
    int device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, 6, 15, 0);
    char *mapping = SDL_GameControllerMappingForDeviceIndex(device);
    assert_non_null(mapping);
    for (int digit = 4; digit < 8; digit++) mapping[digit] = '0'; // The name's checksum.
    assert_true(SDL_GameControllerAddMapping(mapping) >= 0);
    SDL_free(mapping);
}

// Saves main.lua with a new constant in it.
static void edit_the_game(void) {
    char path[OS_PATH_MAX];
    snprintf(path, sizeof path, "%s/main.lua", soak.folder);
    Buffer text = {0};
    buffer_printf(&text, "local _ = %" PRId64 " %s", soak.tick, buffer_text(&soak.main_script));
    Error err;
    assert_ok(os_write_file(path, buffer_bytes(&text), &err));
    buffer_free(&text);
}

static void run_text(lua_State *L, void *text) {
    if (luaL_loadstring(L, text) != LUA_OK) lua_error(L);
    lua_call(L, 0, 0);
}

// Returns the Lua that does the rest of it, or NULL.
static const char *disturb(int64_t tick_in_round) {
    // The measurement follows at once. A frame in between would add some 10 MB of the driver's.
    if (tick_in_round == soak.round_ticks - 1) return "ghost.debug.lose_device()";
    if (tick_in_round % (soak.round_ticks / 10) != 0) return NULL;
    switch (tick_in_round / (soak.round_ticks / 10)) {
    case 1: edit_the_game(); return NULL;
    case 2:
    case 3: plug_a_pad(); return NULL;
    case 4: return "ghost.pak.mount('soak/mod', {scope = 'soak'})";
    case 5: return "ghost.pak.mount('soak/version1.pak', {scope = 'soak'})";
    case 6: return "ghost.pak.unmount_scope('soak')";
    case 7:
    case 8: SDL_JoystickDetachVirtual(SDL_NumJoysticks() - 1); return NULL;
    default: return NULL;
    }
}

static bool before_update(Vm *vm, Failure *failure) {
    int64_t round = soak.tick / soak.round_ticks, tick_in_round = soak.tick++ % soak.round_ticks;
    if (roll(3) == 0) press_a_key();
    if (roll(8) == 0) use_the_mouse();
    if (roll(8) == 0) use_a_pad();
    if (round >= soak.rounds) {
        if (soak.reloads > 0) SDL_PushEvent(&(SDL_Event){.type = SDL_QUIT});
        return true;
    }
    const char *text = disturb(tick_in_round);
    if (text && !vm_enter(vm, PHASE_SIMULATE, run_text, (void *)text, failure)) return false;
    if (tick_in_round == soak.round_ticks - 1) {
        lua_gc(vm->L, LUA_GCCOLLECT);
        soak.heap[round] = heap_in_use() + region_used(vm->heap.region) - vm->heap.in_slabs;
        soak.lua_heap[round] = vm->heap.used;
        soak.lua_pools[round] = vm->heap.in_slabs;
    }
    return true;
}

static bool call_and_disturb(void *script, ScriptCall call, Failure *failure) {
    Vm *vm = script;
    buffer_clear(&vm->context.sim->host->seat->lobby); // It would wait for keys that need ticks.
    if (call == SCRIPT_DRAW && soak.tick % DRAW_EVERY != 0) return true;
    bool ok = (call != SCRIPT_UPDATE || before_update(vm, failure)) &&
              script_hooks.call(script, call, failure);
    vm->context.sim->quit_requested = false; // Random keys find the menu's Quit.
    if (!ok) SDL_PushEvent(&(SDL_Event){.type = SDL_QUIT});
    return ok;
}

static bool reload_and_count(void *script, const char *const *names, size_t count,
                             ChangeReport *report, Failure *failure) {
    bool ok = script_hooks.reload(script, names, count, report, failure);
    assert_string_equal(buffer_text(&report->problem), "");
    soak.reloads++;
    return ok;
}

// The game is edited, so it is a copy that plays. Its mod holds all its files but the scripts.
static const char *copy_game(const char *game) {
    const char *folder = unit_folder();
    unit_copy(game, folder, NULL);
    unit_copy(game, unit_path(folder, "soak/mod"), ".lua");
    unit_copy("tests/samples/pak/version1.pak", unit_path(folder, "soak"), NULL);
    return folder;
}

// The least and the most of one quarter of the run.
typedef struct {
    size_t least, most;
} Span;

static Span span_of(const size_t *samples, int64_t quarter) {
    Span span = {SIZE_MAX, 0};
    for (int64_t i = soak.rounds * quarter / 4; i < soak.rounds * (quarter + 1) / 4; i++)
        span = (Span){MIN(span.least, samples[i]), MAX(span.most, samples[i])};
    return span;
}

static void report(const char *name, const size_t *samples) {
    print_message("  %s by quarter, kB:", name);
    for (int quarter = 0; quarter < 4; quarter++)
        print_message(" %zu-%zu", span_of(samples, quarter).least >> 10,
                      span_of(samples, quarter).most >> 10);
    print_message("\n");
}

static void check_floor(const size_t *samples, size_t allowed_growth) {
    assert_in_range(span_of(samples, 3).least, 0, span_of(samples, 1).least + allowed_growth);
}

// In bytes. The other games' own state varies, and in a short run they still meet new scenes.
static size_t allowed_growth(const char *game, int64_t ticks) {
    if (strcmp(game, STEADY_GAME) == 0) return 12 << 10;
    return ticks >= LONG_RUN ? 1 << 20 : 16 << 20;
}

static void soak_game(const char *game, int64_t ticks) {
    if (strcmp(game, STEADY_GAME) == 0) ticks = MAX(ticks, STEADY_TICKS);
    soak = (Soak){.folder = copy_game(game), .rng = rng_seeded(1, 0)};
    soak.rounds = CLAMP(ticks / SHORTEST_ROUND, 4, MOST_ROUNDS);
    soak.round_ticks = MAX(ticks / soak.rounds, SHORTEST_ROUND);
    Error err;
    assert_ok(os_read_file(unit_path(game, "main.lua"), &soak.main_script, &err));
    ScriptHooks hooks = script_hooks;
    hooks.call = call_and_disturb;
    hooks.reload = reload_and_count;
    RunDesc desc = {.game = {.path = soak.folder,
                             .save_dir = unit_folder(),
                             .log_level = LOG_ERROR,
                             .fast = true,
                             .hooks = &hooks},
                    .origin = {.reload = true},
                    .ticks = -1};
    desc.game.probe = &script_probe;
    desc.tools = &devtools_for_run;
    assert_ok(game_run(&desc, &err) == 0);
    buffer_free(&soak.main_script);
    print_message("%s: %" PRId64 " ticks, %d reloads\n", game, soak.tick, soak.reloads);
    report("heap outside the pools", soak.heap);
    report("Lua's part", soak.lua_heap);
    report("Lua's pools", soak.lua_pools);
    assert_true(soak.tick > soak.rounds * soak.round_ticks);
    size_t allowed = allowed_growth(game, ticks);
    check_floor(soak.heap, allowed);
    check_floor(soak.lua_heap, allowed);
    // Pools grow 64 kB at a time, and keep the size that the busiest moment needed.
    check_floor(soak.lua_pools, MAX(allowed, 128 << 10));
}

static void the_heap_stays_flat(void **state) {
    const char *asked = getenv("GHOST_SOAK_TICKS"), *only = *state;
    int64_t ticks = asked ? strtoll(asked, NULL, 10) : DEFAULT_TICKS;
    if (only) {
        soak_game(only, ticks);
        return;
    }
    Error err;
    OsListing games;
    assert_ok(os_list_folder("games", &games, &err));
    ARRAY_EACH (const char *, name, &games.names) {
        const char *game = unit_path("games", *name);
        if (os_file_info(game).kind == OS_FOLDER) soak_game(game, ticks);
    }
    os_listing_free(&games);
}

int main(int count, char **words) {
    setenv("SDL_VIDEODRIVER", "offscreen", 1);
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1", 1);
    setenv("LP_NO_RAST", "1", 1); // Mesa's software driver leaves the pixels out.
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(the_heap_stays_flat, count > 1 ? words[1] : NULL)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
