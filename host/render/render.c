// The frame: from its beginning to the window, or to a picture in memory.
#include "render/internal.h"

#include <string.h>

bool render_fail(Render *render, const Error *err) {
    if (!render->failed) render->failure = *err;
    render->failed = true;
    return false;
}

bool render_out_of_memory(Render *render) {
    Error err;
    error_out_of_memory(&err);
    return render_fail(render, &err);
}

bool render_take_failure(Render *render, Error *err) {
    if (!render->failed) return true;
    *err = render->failure;
    return render->failed = false;
}

bool render_start_gl(Render *render, Window *window, Error *err) {
    return render->device.running ||
           (window_open_gl(window, err) && device_start(render, window, err));
}

Render *render_create(Window *window, const Assets *assets, const Log *log, Error *err) {
    Render *render = calloc(1, sizeof *render);
    if (!render) return NULL_OUT_OF_MEMORY(err);
    render->window = window;
    render->assets = assets;
    render->state = region_add_root(region_of(assets), sizeof *render->state);
    render->log = log;
    render->pixel_art = window_is_pixel_art(window);
    pen_reset(render);
    render->white = resource_create_image(render, RESOURCE_TEXTURE, 1, 1, TEXELS_RGBA);
    if (render->white) {
        memset(render->white->own, 255, 4);
        if (window_is_headless(window) || render_start_gl(render, window, err)) return render;
    } else {
        error_out_of_memory(err);
    }
    render_destroy(render);
    return NULL;
}

void render_destroy(Render *render) {
    if (!render) return;
    passes_free(render);
    ARRAY_EACH (Slot, slot, &render->asset_slots) slot_empty(render, slot);
    ARRAY_EACH (Slot, slot, &render->own_slots) slot_empty(render, slot);
    slot_empty(render, &render->screen);
    slot_empty(render, &render->other_screen);
    stock_free(render);
    lighting_free(render);
    resource_retire(render, render->white);
    programs_free(render, &render->device.programs);
    pool_free(&render->pool);
    ARRAY_FREE(&render->asset_slots);
    ARRAY_FREE(&render->own_slots);
    ARRAY_FREE(&render->points);
    ARRAY_FREE(&render->outline);
    for (int i = 0; i < KEPT_CURVES; i++) ARRAY_FREE(&render->curves[i].points);
    ARRAY_FREE(&render->indices);
    ARRAY_FREE(&render->strip);
    regrouping_free(&render->regrouping);
    free(render);
}

static void enter_phase(Render *render, RenderPhase phase) {
    pass_close(render);
    pen_reset(render);
    render->canvas = (Image){0};
    render->lights.quads.count = render->lights.depths.count = 0;
    render->phase = phase;
}

void render_begin_step(Render *render) { enter_phase(render, PHASE_IDLE); }

void render_resync(Render *render) {
    enter_phase(render, PHASE_IDLE);
    passes_prune(render);
    render->failed = false;
    render->recorded = 0;
    render->stats = render->counting = (RenderStats){0};
}

void render_set_shot_size(Render *render, int width, int height) {
    render->shot_size = (Vec2){(float)width, (float)height};
}

static void fit_shot(const Render *render, int *width, int *height) {
    Vec2 game = render->screen_size, shot = render->shot_size;
    float scale = shot.x > 0 ? MIN(shot.x / game.x, shot.y / game.y) : 1;
    *width = MAX((int)lroundf(game.x * scale), 1);
    *height = MAX((int)lroundf(game.y * scale), 1);
}

// The screen has the window's resolution, but the game's own for pixel art until it is enlarged.
static void size_screen(Render *render) {
    WindowState state = window_state(render->window);
    render->screen_size = (Vec2){state.width, state.height};
    int width = state.width, height = state.height;
    bool fine = !render->pixel_art || render->enlarged;
    if (fine && !window_is_headless(render->window)) {
        Rect picture = window_layout(render->window).picture;
        width = (int)picture.width;
        height = (int)picture.height;
    } else if (fine) {
        fit_shot(render, &width, &height);
    }
    const Resource *screen = render->screen.resource;
    if (screen && screen->width == width && screen->height == height) return;
    slot_empty(render, &render->screen);
    render->screen.resource =
        resource_create_image(render, RESOURCE_CANVAS, width, height, TEXELS_RGBA);
    if (!render->screen.resource) render_out_of_memory(render);
}

// The screen that is set aside is wanted only by the passes that read it.
static void swap_screens(Render *render) {
    pass_close(render);
    Slot aside = render->screen;
    render->screen = render->other_screen;
    render->other_screen = aside;
    render->enlarged = !render->enlarged;
    if (aside.resource) aside.resource->retired = true;
    if (render->screen.resource) render->screen.resource->retired = false;
}

void render_enlarge(Render *render, Vec2 shift) {
    Resource *small = render->screen.resource;
    if (!render_is_coarse(render) || render->phase != PHASE_FRAME || render_on_canvas(render) ||
        !small)
        return;
    Vec2 size = render->screen_size;
    swap_screens(render);
    size_screen(render);
    // By whole pixels of the window, so that all texels stay one size.
    float density = render->screen.resource ? target_density(render) : 1;
    Stock stock = {
        stock_shader(render, STOCK_SHIFT),
        .values = {roundf(shift.x * density) / density, roundf(shift.y * density) / density}};
    cover_target(render, small, (Handle){0}, &stock, (Rect){0, 0, size.x, size.y}, FILTER_LINEAR);
}

void render_begin_frame(Render *render) {
    enter_phase(render, PHASE_FRAME);
    if (render->enlarged) swap_screens(render);
    scratch_expire(render);
    size_screen(render);
    // The last frame goes first, so that this one records into the same, still cached, memory.
    Resource *screen = render->screen.resource;
    if (screen) screen->retired = true;
    passes_prune(render);
    if (screen) screen->retired = false;
    render->recorded = 0;
    render->counting = (RenderStats){0};
    render_clear(render, (Color){0, 0, 0, 1});
}

void render_begin_interface(Render *render) { enter_phase(render, PHASE_FRAME); }

bool render_end_frame(Render *render, Error *err) {
    enter_phase(render, PHASE_IDLE);
    passes_regroup(render);
    render->stats = render->counting;
    return render_take_failure(render, err);
}

void render_begin_overlay(Render *render) {
    enter_phase(render, PHASE_OVERLAY);
    render->recorded = 0;
}

// Scales the screen into an IMAGE_OWNED. Returns its resource, or NULL on failure.
static Resource *copy_screen(Render *render, Image texture) {
    Slot *slot = made_slot(render, texture);
    if (!slot) return NULL;
    Resource *target = resource_create_image(render, RESOURCE_CANVAS, slot->resource->width,
                                             slot->resource->height, TEXELS_RGBA);
    if (!target) return NULL;
    resource_retire(render, slot->resource);
    slot->resource = target;
    Image before = render->canvas;
    render_set_canvas(render, texture);
    Rect rect = {0, 0, target->width, target->height};
    bool crisp = render->pixel_art && target->width > render->screen.resource->width;
    cover_target(render, render->screen.resource, (Handle){0}, NULL, rect,
                 crisp ? FILTER_NEAREST : FILTER_MIPMAP);
    render_set_canvas(render, before);
    return target;
}

// Whether the frame can be drawn straight on the window, which saves copying it there. Its pass
// then stays in the queue, to run again if the frame is shown again or read.
static bool goes_straight(const Render *render, Rect picture) {
    const Pass *pass = render->newest;
    return pass && pass == render->oldest && pass->target == render->screen.resource &&
           pass->clears && !pass->uses_depth && !pass->reads_canvas &&
           pass->width == picture.width && pass->height == picture.height;
}

static void show_frame(Render *render, Window *window) {
    passes_prune(render);
    if (frame_repeats(render)) return;
    WindowLayout layout = window_layout(window);
    Rect whole = {0, 0, layout.width, layout.height};
    Pass *overlay = render->overlay;
    if (goes_straight(render, layout.picture)) {
        execute_on_window(render, render->newest, layout.picture);
    } else {
        passes_flush(render);
        render->overlay = NULL;
        enter_phase(render, PHASE_OVERLAY);
        render_clear(render, (Color){0, 0, 0, 1});
        Resource *screen = render->screen.resource;
        bool crisp = render->pixel_art || (screen && screen->width == layout.picture.width);
        if (screen)
            cover_target(render, screen, (Handle){0}, NULL, layout.picture,
                         crisp ? FILTER_NEAREST : FILTER_LINEAR);
        if (render->overlay) execute_on_window(render, render->overlay, whole);
        pass_recycle(render, render->overlay);
    }
    if (overlay) execute_on_window(render, overlay, whole);
    pass_recycle(render, overlay);
    window_present(window);
    render->shown.changes = render->changes;
    render->presented++;
    // A pass that fails leaves the queue, so that showing the frame again does not fail again.
    if (render->failed) passes_flush(render);
}

static bool recover_from_reset(Render *render, Window *window, Error *err) {
    const Device *device = &render->device;
    if (device->running &&
        !(device->gl.GetGraphicsResetStatus && device->gl.GetGraphicsResetStatus() != GL_NO_ERROR))
        return true;
    LOG(render->log, LOG_WARN, "render", "the graphics driver was reset; restoring");
    window_note_gl_reset(window);
    return render_lose_device(render, window, err);
}

// Canvases that are drawn on and never cleared make the queue grow until it has to run.
static void relieve_queue(Render *render, Window *window) {
    if (!passes_overflow(render)) return;
    passes_prune(render);
    Error err;
    if (!render_start_gl(render, window, &err))
        LOG(render->log, LOG_INFO, "render", "dropping what canvases hold: %s", err.message);
    passes_flush(render);
}

bool render_present(Render *render, Window *window, Error *err) {
    enter_phase(render, PHASE_IDLE);
    resources_sweep(render);
    render->recorded = 0;
    bool ok = true;
    if (window_is_headless(window) || window_minimized(window))
        relieve_queue(render, window);
    else if ((ok = recover_from_reset(render, window, err)))
        show_frame(render, window);
    pass_recycle(render, render->overlay);
    enter_phase(render, PHASE_IDLE);
    return ok && render_take_failure(render, err);
}

bool render_lose_device(Render *render, Window *window, Error *err) {
    // What waits to be drawn on a canvas is lost as well, as it would be had it run.
    for (Pass *pass = render->newest, *previous; pass; pass = previous) {
        previous = pass->previous;
        if (!serves_screen(render, pass) && !pass->target->retired) pass_recycle(render, pass);
    }
    device_forget(render);
    window_close_gl(window);
    return window_is_headless(window) || render_start_gl(render, window, err);
}

// OpenGL ES reads a float canvas only as floats. They are cut to the range of a byte.
static bool read_floats(const Gl *gl, Texels part, Pixels *out, Error *err) {
    size_t pitch = (size_t)out->width * 4;
    float *row = calloc(pitch, sizeof *row);
    for (int y = 0; row && y < out->height; y++) {
        gl->ReadPixels(part.left, part.top + y, out->width, 1, GL_RGBA, GL_FLOAT, row);
        for (size_t i = 0; i < pitch; i++) out->rgba[y * pitch + i] = rgba_channel(row[i]);
    }
    if (!row) free(out->rgba);
    bool ok = row || error_out_of_memory(err);
    free(row);
    return ok;
}

static bool read_target(Render *render, Window *window, Resource *target, Texels part, Pixels *out,
                        Error *err) {
    if (!render_start_gl(render, window, err)) return false;
    passes_prune(render);
    passes_flush(render);
    device_bind_target(render, target, false);
    if (!render_take_failure(render, err)) return false;
    *out = (Pixels){.width = part.right - part.left, .height = part.bottom - part.top};
    out->rgba = calloc((size_t)out->width * out->height, 4);
    if (!out->rgba) return error_out_of_memory(err);
    if (target->format == TEXELS_HALVES && render->device.gl.draws_on_floats)
        return read_floats(&render->device.gl, part, out, err);
    render->device.gl.ReadPixels(part.left, part.top, out->width, out->height, GL_RGBA,
                                 GL_UNSIGNED_BYTE, out->rgba);
    return true;
}

bool render_read_canvas(Render *render, Window *window, Image canvas, Texels part, Pixels *out,
                        Error *err) {
    const Slot *slot = image_slot(render, canvas);
    if (!slot || slot->resource->kind != RESOURCE_CANVAS)
        return error_set(err, "the image is not a live canvas");
    Resource *target = slot->resource;
    if (part.left >= part.right || part.top >= part.bottom || part.right > target->width ||
        part.bottom > target->height)
        return error_set(err, "the rectangle is not within the canvas, which is %d by %d",
                         target->width, target->height);
    if (!read_target(render, window, target, part, out, err)) return false;
    texture_unmultiply(&(Texture){out->width, out->height, out->rgba});
    return true;
}

bool render_read_frame(Render *render, Window *window, Pixels *out, Error *err) {
    if (!render->screen.resource) size_screen(render);
    Resource *screen = render->screen.resource;
    if (!screen) return render_take_failure(render, err);
    int width, height;
    fit_shot(render, &width, &height);
    Texels whole = {0, 0, width, height};
    bool ok;
    if (screen->width == width && screen->height == height) {
        ok = read_target(render, window, screen, whole, out, err);
    } else {
        Image scaled;
        if (!render_texture_create(render, width, height, TEXELS_RGBA, false, &scaled, err))
            return false;
        Resource *target = copy_screen(render, scaled);
        ok = target ? read_target(render, window, target, whole, out, err)
                    : error_out_of_memory(err);
        render_texture_destroy(render, scaled);
    }
    if (!ok) return false;
    for (size_t i = 0; i < (size_t)width * height; i++) out->rgba[i * 4 + 3] = 255;
    return true;
}

uint32_t render_draw_calls(const Render *render) { return render->stats.draw_calls; }
uint64_t render_frames_presented(const Render *render) { return render->presented; }

RenderStats render_stats(const Render *render) {
    RenderStats stats = render->stats;
    for (const Resource *r = render->resources; r; r = r->next) {
        if (!r->texture) continue;
        stats.textures++;
        stats.texture_bytes += (size_t)r->width * r->height * resource_texel_size(r);
    }
    return stats;
}
