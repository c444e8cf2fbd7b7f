// Tells when presenting would show what the window shows already, so that a still game costs the
// GPU nothing.
#include "core/checksum.h"
#include "render/internal.h"

#define GLIMPSE_BYTES 1024
#define SMALL_FRAME (32 << 10) // Bytes that take next to no time to sum.
// A driver may learn of a window's new size only as it presents, so the first frame can be lost.
#define FRAMES_AFTER_DAMAGE 3

// Running the queue again changes nothing if each target in it is cleared before it is otherwise
// drawn on or read.
static bool queue_is_repeatable(const Render *render) {
    for (const Pass *pass = render->oldest; pass; pass = pass->next)
        ARRAY_EACH (Resource *, used, &pass->used) (*used)->marked = false;
    for (const Pass *pass = render->oldest; pass; pass = pass->next) pass->target->marked = true;
    for (const Pass *pass = render->oldest; pass; pass = pass->next) {
        if (pass->clears) pass->target->marked = false;
        if (pass->target->marked) return false;
        ARRAY_EACH (Resource *, used, &pass->used)
            if ((*used)->marked) return false;
    }
    return true;
}

// The screen and its spare change places with each post effect.
static uintptr_t identity(const Render *render, const Resource *resource) {
    if (resource == render->other_screen.spare) return (uintptr_t)render->other_screen.resource;
    return (uintptr_t)(resource == render->screen.spare ? render->screen.resource : resource);
}

static uint64_t sum_command(const Render *render, const DrawCommand *c, uint64_t sum) {
    const uint64_t words[] = {c->layout | c->image.sampling.filter << 8 |
                                  c->image.sampling.wrap << 16,
                              (uint64_t)c->state << 32 | (c->baked ? UINT32_MAX : c->placing),
                              identity(render, c->image.resource),
                              (uintptr_t)c->geometry,
                              (uintptr_t)c->normal_map,
                              (uint64_t)c->offset << 32 | c->count};
    return CHECKSUM_VALUE(sum, words);
}

static uint64_t sum_bytes(uint64_t sum, const void *bytes, size_t size, bool whole) {
    return size ? checksum_add(sum, bytes, whole ? size : MIN(size, GLIMPSE_BYTES)) : sum;
}

static uint64_t sum_pass(const Render *render, const Pass *pass, bool whole, uint64_t sum) {
    const uint64_t words[] = {pass->target ? identity(render, pass->target) : 0, pass->clears,
                              pass_bytes(pass), pass->commands.count};
    sum = CHECKSUM_VALUE(CHECKSUM_VALUE(sum, words), pass->size);
    if (pass->clears) sum = CHECKSUM_VALUE(sum, pass->clear_color);
    if (pass->commands.count == 0) return sum;
    sum = sum_bytes(sum, pass->data.items, pass->data.count, whole);
    sum = sum_bytes(sum, pass->corners.items, pass->corners.count * sizeof(Vertex), whole);
    sum = sum_bytes(sum, pass->placings.items, pass->placings.count * sizeof(DrawPlacing), whole);
    if (!whole) return sum;
    sum = sum_bytes(sum, pass->indices.items, pass->indices.count, whole);
    ARRAY_EACH (const DrawCommand, command, &pass->commands)
        sum = sum_command(render, command, sum);
    return checksum_add(sum, pass->states.items, pass->states.count * sizeof(DrawState));
}

static uint64_t sum_frame(const Render *render, bool whole) {
    WindowLayout layout = window_layout(render->window);
    uint64_t sum = CHECKSUM_VALUE(0, layout);
    for (const Pass *pass = render->oldest; pass; pass = pass->next)
        sum = sum_pass(render, pass, whole, sum);
    return render->overlay ? sum_pass(render, render->overlay, whole, sum) : sum;
}

static bool is_small(const Render *render) {
    const Pass *pass = render->oldest;
    return pass && !pass->next && pass_bytes(pass) <= SMALL_FRAME;
}

// A large moving scene seldom gets past the glimpse, and so does not pay for summing all of it.
bool frame_repeats(Render *render) {
    uint64_t glimpse = sum_frame(render, false);
    bool alike = glimpse == render->shown.glimpse && render->changes == render->shown.changes &&
                 queue_is_repeatable(render);
    uint64_t sum = alike || is_small(render) ? sum_frame(render, true) : 0;
    bool repeats = alike && sum == render->shown.sum;
    render->shown.glimpse = glimpse;
    render->shown.sum = sum;
    if (render->shown.damage != window_damage(render->window)) {
        render->shown.damage = window_damage(render->window);
        render->shown.owed = FRAMES_AFTER_DAMAGE;
    }
    if (render->shown.owed == 0) return repeats;
    render->shown.owed--;
    return false;
}
