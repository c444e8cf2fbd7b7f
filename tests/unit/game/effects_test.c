// What a game does to the world outside happens once, however often its ticks are run again. A
// loop's preview repeats only sound, what is printed, and the settings of the window.
//
// One game makes every effect. It is played in an unseen window with the timeline's own keys, and
// the effects are counted where a user meets them: in files, the output, the window and the pad.
#include "support/unit.h"

#include "devtools/devtools.h"
#include "devtools/timeline.h"
#include "script/script.h"
#include "tools/console/values.h"

#include <SDL.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

// The game has made all its effects by tick MADE. After that it shows which of its settings are in
// force, and puts them back.
enum { MADE = 8, LAST = 12 };

static const char source[] =
    "local input, log, profiler, save = ghost.input, ghost.log, ghost.profiler, ghost.save\n"
    "local at = {}\n"
    "at[1] = function() ghost.window.set_size(123, 77) end\n"
    "at[7] = function()\n"
    "  ghost.audio.play(ghost.assets.new_sound { samples = { 1, 1, 1, 1, 1, 1, 1, 1 } })\n"
    "  save.write('written', {}) save.write_file('written.txt', '')\n"
    "  save.delete('deleted') save.delete_file('deleted.txt')\n"
    "  input.rumble(1, 1, 0.01) input.set_clipboard('from a script')\n"
    "  input.rebind('primary', 'key:j')\n"
    "  ghost.window.set_fullscreen(true) ghost.window.set_title('a title')\n"
    "  ghost.window.set_cursor_visible(false) ghost.window.set_vsync(true)\n"
    "  ghost.window.set_scaling('integer') input.add_mappings('pads.txt')\n"
    "  io.stderr:write('a line on stderr')\n"
    "  print('a printed line') log.warn('a logged line') log.write('warn', 'mine', 'my line')\n"
    "  log.set_level('debug') log.set_enabled('modules', false) log.set_file('game.log')\n"
    "  profiler.report() profiler.set_enabled(true)\n"
    "end\n"
    "at[9] = function()\n"
    "  log.debug('a fine detail') log.write('warn', 'prefix', 'a prefixed line')\n"
    "  profiler.begin_zone('a timed zone') profiler.end_zone()\n"
    "end\n"
    "at[11] = function()\n"
    "  print('the zones') profiler.report()\n"
    "  profiler.set_enabled(false) profiler.set_enabled(true) -- Clears the figures.\n"
    "  profiler.set_enabled(false)\n"
    "  log.set_level('warn') log.set_enabled('modules', true) log.set_file()\n"
    "  ghost.window.set_fullscreen(false)\n"
    "end\n"
    "return { update = function()\n"
    "  local tick = ghost.app.tick\n"
    "  if at[tick] then at[tick]() end\n"
    "  if tick > 6 then return end\n"
    "  ghost.ui.window('form')\n"
    "  if tick == 1 then ghost.ui.focus_next() end\n"
    "  ghost.ui.text_field('name', 'from a field')\n"
    "  ghost.ui.end_window()\n"
    "end }\n";

#define PAD "03000000111100002222000000000000"
static const char select_and_copy[] = "3 key:lctrl 1\n4 key:a 1\n5 key:c 1\n";

// Sessions

// Once the window shows `tick`, the user presses `key`, or without one closes the window. While
// ticks are running, one more passes before the key arrives.
typedef struct {
    int tick;
    SDL_Scancode key;
    SDL_Keymod mod;
} Step;

static const Step live[] = {{.tick = LAST}};

// Goes back to just after the effects, and plays on.
static const Step rewound[] = {{LAST - 1, SDL_SCANCODE_F6, 0},
                               {LAST, SDL_SCANCODE_COMMA, 0},
                               {LAST - 1, SDL_SCANCODE_COMMA, 0},
                               {LAST - 2, SDL_SCANCODE_COMMA, 0},
                               {LAST - 3, SDL_SCANCODE_COMMA, 0},
                               {MADE, SDL_SCANCODE_F6, 0},
                               {.tick = LAST}};

// Loops the whole run, and plays on from just after the effects of the first preview.
static const Step looped[] = {{LAST - 1, SDL_SCANCODE_F6, 0},
                              {LAST, SDL_SCANCODE_COMMA, KMOD_LSHIFT},
                              {0, SDL_SCANCODE_L, 0},
                              {MADE - 1, SDL_SCANCODE_F6, 0},
                              {.tick = LAST}};

// clang-format off
#define EFFECTS(X) \
    X(sound) X(print) X(profiler_report) \
    X(slot_write) X(slot_delete) X(file_write) X(file_delete) X(rebinding) X(damaged_rebinding) \
    X(rumble) X(script_clipboard) X(field_clipboard) X(window_size) X(fullscreen) \
    X(title) X(cursor) X(vsync) X(scaling) X(mappings) X(bindings_warning) X(stderr_line) \
    X(log_line) X(module_log_line) X(log_level) X(log_switch) X(log_file) X(profiler_switch)
// clang-format on

// How often each was seen.
#define FIELD(name) int name;
typedef struct {
    EFFECTS(FIELD)
    int kept_recording;
    int endings; // Times that the ticks after MADE were played live.
} Counts;

typedef struct {
    const Step *step;
    int frames;
    const char *saves;
    bool has_pad, was_fullscreen, was_integer;
    Counts seen;
} Session;

enum { MOST_FRAMES = 2000 };

// -1 on the way to a tick. Nothing else here looks inside the run.
static int64_t tick_shown(const Run *run) {
    TimelineMode mode = run->devtools->timeline->mode;
    bool on_the_way = mode == TIMELINE_SEEKING || mode == TIMELINE_TRACING;
    return on_the_way && !run->sim->halted ? -1 : run->sim->tick;
}

// Watching. What is seen is undone, so that it can be seen again.

static int note_rumble(void *context, Uint16 low, Uint16 high) {
    ((Session *)context)->seen.rumble += low || high;
    return 0;
}

static void plug_a_pad(Session *session) {
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    SDL_JoystickAttachVirtualEx(
        &(SDL_VirtualJoystickDesc){.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
                                   .type = SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                   .naxes = SDL_CONTROLLER_AXIS_MAX,
                                   .nbuttons = SDL_CONTROLLER_BUTTON_MAX,
                                   .userdata = session,
                                   .Rumble = note_rumble});
    session->has_pad = true;
}

static bool was_written(const Session *session, const char *name) {
    return remove(unit_path(session->saves, name)) == 0;
}

static bool was_deleted(const Session *session, const char *name) {
    bool gone = access(unit_path(session->saves, name), F_OK) != 0;
    if (gone) unit_write(session->saves, name, "");
    return gone;
}

static bool was_copied(const char *text) {
    char *held = SDL_GetClipboardText();
    bool same = strcmp(held, text) == 0;
    SDL_free(held);
    if (same) SDL_SetClipboardText("something else");
    return same;
}

static void watch_the_window(Session *session) {
    SDL_Window *window = SDL_GL_GetCurrentWindow();
    int width;
    SDL_GetWindowSize(window, &width, NULL);
    if (width == 123) SDL_SetWindowSize(window, 200, 150);
    session->seen.window_size += width == 123;
    bool fullscreen = SDL_GetWindowFlags(window) & SDL_WINDOW_FULLSCREEN;
    session->seen.fullscreen += fullscreen && !session->was_fullscreen;
    session->was_fullscreen = fullscreen;
}

static void watch_the_settings(Session *session, const Run *run) {
    Counts *seen = &session->seen;
    SDL_Window *window = SDL_GL_GetCurrentWindow();
    seen->title += strcmp(SDL_GetWindowTitle(window), "a title") == 0;
    SDL_SetWindowTitle(window, "another");
    seen->cursor += SDL_ShowCursor(SDL_QUERY) == SDL_DISABLE;
    SDL_ShowCursor(SDL_ENABLE);
    seen->vsync += SDL_GL_GetSwapInterval() != 0;
    SDL_GL_SetSwapInterval(0);
    window_reserve_bottom(run->sim->host->window, 0); // An open timeline would shrink the picture.
    // Only integer scaling leaves bars on all four sides, as the window's size is no multiple.
    Rect picture = window_layout(run->sim->host->window).picture;
    bool integer = picture.x > 0 && picture.y > 0;
    seen->scaling += integer && !session->was_integer;
    session->was_integer = integer;
}

static bool was_mapped(void) {
    char *mapping = SDL_GameControllerMappingForGUID(SDL_JoystickGetGUIDFromString(PAD));
    bool mapped = mapping && strstr(mapping, "From a script");
    SDL_free(mapping);
    if (mapped) SDL_GameControllerAddMapping(PAD ",Another,a:b1,");
    return mapped;
}

static void watch(Session *session) {
    Counts *seen = &session->seen;
    seen->mappings += was_mapped();
    seen->slot_write += was_written(session, "written.save");
    seen->file_write += was_written(session, "written.txt");
    seen->slot_delete += was_deleted(session, "deleted.save");
    seen->file_delete += was_deleted(session, "deleted.txt");
    seen->log_file += was_written(session, "game.log");
    // Until it has been copied, the file of bindings is the damaged one that the session began
    // with.
    if (was_written(session, "input-bindings.damaged.json")) {
        seen->damaged_rebinding++;
        was_written(session, "input-bindings.json");
    }
    if (seen->damaged_rebinding) seen->rebinding += was_written(session, "input-bindings.json");
    seen->script_clipboard += was_copied("from a script");
    seen->field_clipboard += was_copied("from a field");
    watch_the_window(session);
}

static int count_in(const char *text, const char *part) {
    int count = 0;
    for (const char *at = text; (at = strstr(at, part)); at++) count++;
    return count;
}

static void read_output(Counts *seen, const char *out, const char *errors) {
    seen->print = count_in(out, "a printed line");
    seen->endings = count_in(out, "the zones");
    seen->profiler_report = count_in(out, "mean of") - count_in(out, "the zones\nmean of");
    seen->profiler_switch = count_in(out, "a timed zone");
    seen->log_line = count_in(errors, "a logged line");
    seen->module_log_line = count_in(errors, "my line");
    seen->log_level = count_in(errors, "a fine detail");
    seen->log_switch = count_in(errors, "a prefixed line") - count_in(errors, "prefix: a prefixed");
    seen->bindings_warning = count_in(errors, "using the default bindings");
    seen->stderr_line = count_in(errors, "a line on stderr");
    seen->kept_recording = count_in(errors, "To see it again");
}

// The sound is far shorter than a tick, so each one heard follows a silence.
static int count_sounds(Bytes wav) {
    enum { HEADER = 44, SILENCE = 1000 }; // Bytes.
    int count = 0;
    for (size_t at = HEADER, last = 0; at < wav.size; at++) {
        if (!wav.data[at]) continue;
        count += last == 0 || at - last > SILENCE;
        last = at;
    }
    return count;
}

// Playing

static void press(SDL_Scancode key, SDL_Keymod mod) {
    SDL_Keysym keysym = {.scancode = key, .sym = SDL_GetKeyFromScancode(key), .mod = mod};
    SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_KEYDOWN, .state = 1, .keysym = keysym}});
    SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_KEYUP, .keysym = keysym}});
}

// Called in each frame, after its events: what it presses arrives in the next.
static void attend(void *context, Run *run) {
    Session *session = context;
    if (!session->has_pad) {
        plug_a_pad(session);
        return;
    }
    watch(session);
    watch_the_settings(session, run);
    const Step *step = session->step;
    bool due = step && tick_shown(run) == step->tick;
    if (due) session->step = step->key ? step + 1 : NULL;
    if (due && step->key) press(step->key, step->mod);
    if (!session->step || ++session->frames > MOST_FRAMES)
        SDL_PushEvent(&(SDL_Event){.type = SDL_QUIT});
}

// Returns the descriptor that `restore` takes.
static int redirect(FILE *stream, const char *path) {
    fflush(stream);
    int former = dup(fileno(stream)), file = open(path, O_WRONLY | O_CREAT, 0600);
    assert_true(former >= 0 && file >= 0);
    dup2(file, fileno(stream));
    close(file);
    return former;
}

static void restore(FILE *stream, int former) {
    fflush(stream);
    dup2(former, fileno(stream));
    close(former);
}

static Counts play(const char *main_script, const Step *steps, int status) {
    const char *game = unit_folder(), *results = unit_folder();
    Session session = {.step = steps, .saves = unit_folder()};
    unit_write(game, "main.lua", main_script);
    unit_write(game, "game.json", "{\"width\": 160, \"height\": 120}");
    unit_write(game, "pads.txt", PAD ",From a script,a:b0,\n");
    unit_write(session.saves, "deleted.save", "");
    unit_write(session.saves, "deleted.txt", "");
    unit_write(session.saves, "input-bindings.json", "{ damaged");
    RunDesc desc = {.game = {.path = game,
                             .save_dir = session.saves,
                             .log_level = LOG_WARN,
                             .fast = true,
                             .audio_out = unit_path(results, "mix.wav"),
                             .hooks = &script_hooks,
                             .probe = &script_probe},
                    .ticks = -1,
                    .input_path = unit_write(results, "input.txt", select_and_copy),
                    .guest = {attend, &session},
                    .tools = &devtools_for_run};
    Error err;
    int former_out = redirect(stdout, unit_path(results, "out"));
    int former_errors = redirect(stderr, unit_path(results, "errors"));
    int ended = game_run(&desc, &err);
    restore(stderr, former_errors);
    restore(stdout, former_out);
    SDL_Quit(); // Takes the pad with it.

    Buffer out = {0}, errors = {0}, wav = {0};
    assert_ok(os_read_file(unit_path(results, "errors"), &errors, &err));
    if (ended != status || session.step)
        fail_msg("the session ended early, with %d: %s\n%s", ended, err.message,
                 buffer_text(&errors));
    assert_ok(os_read_file(unit_path(results, "out"), &out, &err));
    assert_ok(os_read_file(desc.game.audio_out, &wav, &err));
    read_output(&session.seen, buffer_text(&out), buffer_text(&errors));
    session.seen.sound = count_sounds(buffer_bytes(&wav));
    buffer_free(&out);
    buffer_free(&errors);
    buffer_free(&wav);
    return session.seen;
}

// Each effect must be seen once. Sound, printing and window settings come again in each preview.
static void check(Counts seen, int previews) {
    seen.sound -= previews;
    seen.print -= previews;
    seen.title -= previews;
    seen.cursor -= previews;
    seen.vsync -= previews;
    seen.scaling -= previews;
    seen.profiler_report -= previews;
    int wrong = 0;
#define CHECK(name)                                                                                \
    if (seen.name != 1 && ++wrong)                                                                 \
        print_error("%s: the count is off by %+d\n", #name, seen.name - 1);
    EFFECTS(CHECK)
    assert_int_equal(wrong, 0);
}

static void each_effect_happens_live(void **state) {
    (void)state;
    check(play(source, live, 0), 0);
}

static void a_rewind_repeats_none(void **state) {
    (void)state;
    Counts seen = play(source, rewound, 0);
    check(seen, 0);
    assert_int_equal(seen.endings, 2);
}

static void a_loops_preview_repeats_only_what_is_heard_and_shown(void **state) {
    (void)state;
    Counts seen = play(source, looped, 0);
    check(seen, 1);
    assert_int_equal(seen.endings, 2);
}

static void a_rewind_shows_the_window_settings_of_its_tick(void **state) {
    (void)state;
    static const Step steps[] = {{LAST - 1, SDL_SCANCODE_F6, 0},
                                 {LAST, SDL_SCANCODE_COMMA, KMOD_LSHIFT},
                                 {0, SDL_SCANCODE_F6, 0},
                                 {.tick = LAST}};
    Counts seen = play(source, steps, 0);
    assert_true(seen.title == 2 && seen.cursor == 2 && seen.vsync == 2 && seen.scaling == 2);
}

// The zone is timed and reported, and its figures cleared, before the rewind.
static void a_rewind_times_no_zone_again(void **state) {
    (void)state;
    static const char zoned[] =
        "local profiler = ghost.profiler\n"
        "return { update = function()\n"
        "  local tick = ghost.app.tick\n"
        "  if tick == 4 or tick == 11 then print('the zones') profiler.report() end\n"
        "  if tick == 1 or tick == 4 then profiler.set_enabled(false) profiler.set_enabled(true) "
        "end\n"
        "  if tick == 2 then profiler.begin_zone('a timed zone') profiler.end_zone() end\n"
        "end }\n";
    Counts seen = play(zoned, rewound, 0);
    assert_int_equal(seen.endings, 3);
    assert_int_equal(seen.profiler_switch, 1);
}

static void an_error_that_a_loop_meets_again_keeps_no_second_recording(void **state) {
    (void)state;
    static const char failing[] = "return { update = function() assert(ghost.app.tick < 3) end }";
    static const Step steps[] = {{3, SDL_SCANCODE_F6, 0},
                                 {3, SDL_SCANCODE_COMMA, KMOD_LSHIFT},
                                 {0, SDL_SCANCODE_L, 0},
                                 {.tick = 3}};
    assert_int_equal(play(failing, steps, 1).kept_recording, 1);
}

int main(void) {
    setenv("SDL_VIDEODRIVER", "offscreen", 1);
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    setenv("LP_NO_RAST", "1", 1); // Mesa's software driver leaves the pixels out.
    setenv("TMPDIR", unit_folder(), 1);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_effect_happens_live),
        cmocka_unit_test(a_rewind_repeats_none),
        cmocka_unit_test(a_loops_preview_repeats_only_what_is_heard_and_shown),
        cmocka_unit_test(a_rewind_shows_the_window_settings_of_its_tick),
        cmocka_unit_test(a_rewind_times_no_zone_again),
        cmocka_unit_test(an_error_that_a_loop_meets_again_keeps_no_second_recording),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
