#include "devtools/film.h"

#include "assets/texture.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

void film_begin(Film *film, const Simulation *sim) {
    if (film->width == 0) {
        film->width = sim->window.width;
        film->height = sim->window.height;
    }
    render_set_shot_size(sim->host->render, film->width, film->height);
}

// Puts the frame in the middle of a black one of the film's size.
static bool add_bars(const Film *film, Pixels *frame, Error *err) {
    if (frame->width == film->width && frame->height == film->height) return true;
    size_t width = (size_t)film->width, height = (size_t)film->height,
           row = (size_t)frame->width * 4;
    uint8_t *whole = calloc(width * height, 4);
    if (!whole) return error_out_of_memory(err);
    for (size_t i = 0; i < width * height; i++) whole[i * 4 + 3] = 255;
    size_t left = (width - (size_t)frame->width) / 2, top = (height - (size_t)frame->height) / 2;
    for (size_t y = 0; y < (size_t)frame->height; y++)
        memcpy(whole + ((top + y) * width + left) * 4, frame->rgba + y * row, row);
    free(frame->rgba);
    frame->rgba = whole;
    return true;
}

static bool add_png(const Film *film, uint8_t *rgba, Error *err) {
    char name[32], path[OS_PATH_MAX];
    snprintf(name, sizeof name, "%06" PRId64 ".png", film->count + 1);
    return os_join_path(film->folder, name, path, err) &&
           texture_write_png(&(Texture){film->width, film->height, rgba}, path, err);
}

bool film_add(Film *film, const Simulation *sim, int ticks, Error *err) {
    int rate = sim->host->config.tick_rate, step = gif_ticks_a_frame(rate);
    bool in_gif = film->gif_path && film->ticks % step == 0;
    film->ticks += ticks;
    if (!in_gif && !film->folder) return true;
    Pixels frame;
    if (!render_read_frame(sim->host->render, sim->host->window, &frame, err)) return false;
    if (in_gif && !film->gif) film->gif = gif_create(film->width, film->height, err);
    bool ok = (!in_gif || film->gif) && add_bars(film, &frame, err) &&
              (!film->folder || add_png(film, frame.rgba, err)) &&
              (!in_gif || gif_add(film->gif, frame.rgba, (double)step / rate, err));
    free(frame.rgba);
    film->count++;
    return ok;
}

bool film_end(Film *film, const Simulation *sim, bool keep, Error *err) {
    render_set_shot_size(sim->host->render, 0, 0);
    bool ok = keep && (!film->gif || gif_write(film->gif, film->gif_path, err));
    gif_destroy(film->gif);
    film->gif = NULL;
    return ok;
}
