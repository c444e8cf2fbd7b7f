// ghost.test: drawing, and comparing what was drawn.
#include "api/attempt.h"
#include "api/test/harness.h"
#include "assets/texture.h"
#include "core/text.h"
#include "render/render.h"
#include "script/script.h"

#include <stdio.h>

static const char frame_key; // The last frame's pixels, while they are good.

static void draw_now(lua_State *L, int function) {
    Harness *harness = harness_of(L);
    Simulation *sim = harness->sim;
    if (function) {
        lua_pushvalue(L, function);
        script_replace_draw(L);
    }
    bool ok = simulation_draw(sim, 1);
    lua_pushnil(L);
    script_replace_draw(L);
    lua_pushnil(L);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &frame_key);
    harness->drawn = true;
    if (ok) API_ATTEMPT(L, render_present, sim->host->render, sim->host->window);
    if (ok) return;
    simulation_lift_halt(sim); // The error is the case's, which may expect it.
    lua_pushstring(L, buffer_text(&sim->failure.message));
    lua_error(L);
}

static int l_draw(lua_State *L) {
    if (!lua_isnoneornil(L, 1)) api_expect(L, 1, LUA_TFUNCTION);
    draw_now(L, lua_isfunction(L, 1) ? 1 : 0);
    return 0;
}

static int l_set_picture_size(lua_State *L) {
    bool own = lua_isnoneornil(L, 1) && lua_isnoneornil(L, 2);
    int width = own ? 0 : (int)api_integer(L, 1, 1, WINDOW_MAX_SIZE);
    int height = own ? 0 : (int)api_integer(L, 2, 1, WINDOW_MAX_SIZE);
    harness_of(L)->drawn = false;
    render_set_shot_size(api_host(L)->render, width, height);
    return 0;
}

typedef struct {
    Texture texture;
    int64_t tick;
    uint8_t pixels[];
} TestFrame;

static int keep_frame(lua_State *L) {
    const Pixels *pixels = lua_touserdata(L, 1);
    size_t size = (size_t)pixels->width * (size_t)pixels->height * 4;
    TestFrame *frame = api_scratch(L, sizeof *frame + size, 1);
    *frame = (TestFrame){{pixels->width, pixels->height, frame->pixels}, api_sim(L)->tick};
    memcpy(frame->pixels, pixels->rgba, size);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &frame_key);
    return 0;
}

// The picture of the present tick. It lasts until the next frame is drawn.
static const Texture *present_frame(lua_State *L) {
    const Simulation *sim = api_sim(L);
    if (!harness_of(L)->drawn) draw_now(L, 0);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &frame_key);
    const TestFrame *frame = lua_touserdata(L, -1);
    if (frame && frame->tick == sim->tick) return &frame->texture;
    Pixels pixels;
    lua_pushcfunction(L, keep_frame);
    lua_pushlightuserdata(L, &pixels);
    API_ATTEMPT(L, render_read_frame, sim->host->render, sim->host->window, &pixels);
    int status = lua_pcall(L, 1, 0, 0);
    free(pixels.rgba);
    if (status != LUA_OK) lua_error(L);
    return present_frame(L);
}

static int l_pixel(lua_State *L) {
    api_number(L, 1), api_number(L, 2);
    const Texture *frame = present_frame(L);
    lua_Integer x = api_integer(L, 1, 0, frame->width - 1),
                y = api_integer(L, 2, 0, frame->height - 1);
    for (int i = 0; i < 4; i++)
        lua_pushnumber(L, frame->pixels[(y * frame->width + x) * 4 + i] / 255.0);
    return 4;
}

// Writes beside the reference `name`, with `ending` in place of its ".png".
static bool write_picture(const Simulation *sim, const char *name, const char *ending,
                          const Texture *picture, char path[OS_PATH_MAX], Error *err) {
    MountInfo mount = paks_mount_info(sim->host->paks, paks_game_mount(sim->host->paks));
    if (!mount.is_folder) return error_set(err, "the game is no folder, so no picture is written");
    const char *base = pak_path_base(name);
    snprintf(path, OS_PATH_MAX, "%s/%.*s", mount.real_path, (int)(base - name), name);
    if (!os_make_folders(path, err)) return false;
    int stem = (int)(strlen(name) - strlen(".png"));
    snprintf(path, OS_PATH_MAX, "%s/%.*s%s", mount.real_path, stem, name, ending);
    return texture_write_png(picture, path, err);
}

typedef struct {
    double tolerance, outliers;
} Leeway;

// Turns `reference` into the picture of the difference: red on a faint copy of the frame.
static size_t mark_differences(const Texture *frame, Texture *reference, double tolerance,
                               int *worst) {
    size_t count = 0;
    for (size_t at = 0; at < (size_t)frame->width * (size_t)frame->height * 4; at += 4) {
        const uint8_t *seen = frame->pixels + at;
        uint8_t *wanted = reference->pixels + at;
        int gap = 0;
        for (int i = 0; i < 3; i++) gap = MAX(gap, abs(seen[i] - wanted[i]));
        *worst = MAX(*worst, gap);
        bool differs = gap > tolerance * 255;
        uint8_t faint = (uint8_t)((seen[0] + seen[1] + seen[2]) / 12);
        memcpy(wanted,
               differs ? (uint8_t[]){255, 0, 0, 255} : (uint8_t[]){faint, faint, faint, 255}, 4);
        count += differs;
    }
    return count;
}

static bool compare(const Simulation *sim, const char *name, const Texture *frame,
                    Texture *reference, Leeway leeway, Error *err) {
    Error unwritten;
    char path[OS_PATH_MAX];
    if (frame->width != reference->width || frame->height != reference->height)
        return error_set(err, "%s is %d x %d, and the frame %d x %d", name, reference->width,
                         reference->height, frame->width, frame->height);
    int worst = 0;
    size_t count = mark_differences(frame, reference, leeway.tolerance, &worst);
    if ((double)count <= leeway.outliers * frame->width * frame->height) return true;
    error_set(err, "%zu pixels differ from %s, by up to %.3f", count, name, worst / 255.0);
    if (write_picture(sim, name, ".actual.png", frame, path, &unwritten) &&
        write_picture(sim, name, ".diff.png", reference, path, &unwritten))
        return error_append(err, "; see %s", path);
    return error_append(err, "; %s", unwritten.message);
}

static bool matches(const Simulation *sim, const char *name, const Texture *frame, Leeway leeway,
                    Error *err) {
    Buffer file = {0};
    Texture reference = {0};
    if (!paks_read(sim->host->paks, name, &file, err))
        return error_append(err, " ('ghost test --update' writes references)");
    bool ok =
        (texture_decode(buffer_bytes(&file), &reference, err) || error_prefix(err, "%s", name)) &&
        compare(sim, name, frame, &reference, leeway, err);
    free(reference.pixels);
    buffer_free(&file);
    return ok;
}

static const ApiOptions screenshot_options = {
    "ghost.ScreenshotOptions", "How close a frame must be to its reference.",
    (const ApiOption[]){
        {"tolerance?", "number", "How far a pixel's red, green or blue may be off, 0 to 1 (0.02)."},
        {"outliers?", "number", "The share of the pixels that may be further off, 0 to 1 (0)."},
        {0}}};

static int l_screenshot(lua_State *L) {
    char name[PAK_PATH_MAX], path[OS_PATH_MAX];
    harness_resolve(L, api_name(L, 1), name);
    if (!text_has_extension(name, ".png")) api_bad_argument(L, 1, "the name of a .png file");
    Options options = options_open(L, 2, &screenshot_options);
    Leeway leeway = {option_number(options, "tolerance", 0.02),
                     option_number(options, "outliers", 0)};
    const Texture *frame = present_frame(L);
    Error err;
    bool ok = harness_of(L)->update_references
                  ? write_picture(api_sim(L), name, ".png", frame, path, &err)
                  : matches(api_sim(L), name, frame, leeway, &err);
    if (!ok) api_raise(L, &err);
    return 0;
}

const ApiModule test_pictures_api = {
    .name = "test",
    .options = (const ApiOptions *const[]){&screenshot_options, NULL},
    .functions =
        (const ApiFunction[]){
            {"draw", l_draw, API_CHANGE, "draw?: function", NULL,
             "Draws a frame now, with that function in place of `game.draw`."},
            {"set_picture_size", l_set_picture_size, API_CHANGE,
             "width?: integer, height?: integer", NULL,
             "Draws and reads frames from now on as large as fits a window of this size, or with "
             "no arguments at the game's size."},
            {"pixel", l_pixel, API_CHANGE, "x: integer, y: integer",
             "r: number, g: number, b: number, a: number", "One pixel of the latest frame."},
            {"screenshot", l_screenshot, API_CHANGE,
             "reference: string, options?: ghost.ScreenshotOptions", NULL,
             "Fails unless the latest frame matches a PNG, named relative to the test's file. It "
             "then writes the frame and the difference beside it."},
            {0}},
};
