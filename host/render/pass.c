// The queue of passes.
#include "render/internal.h"

// Past either of these the queue runs, though nothing has asked for pixels.
#define MAX_WAITING_PASSES 1024
#define MAX_WAITING_BYTES (64u << 20)
#define MAX_UNUSED_PASSES 256
#define MOST_USED_TO_RESUME 1024
#define PASS_COST 4096 // Roughly what the least pass takes of RENDER_MAX_RECORDED.

Slot *target_slot(const Render *render) {
    if (render_on_canvas(render)) return made_slot(render, render->canvas);
    return render->phase == PHASE_FRAME && render->screen.resource ? (Slot *)&render->screen : NULL;
}

void pass_close(Render *render) {
    render->pass = NULL;
    pen_changed(render);
}

void passes_regroup(Render *render) {
    size_t saved = 0;
    for (Pass *pass = render->newest; pass && !pass->regrouped; pass = pass->previous) {
        saved += pass_regroup(&render->regrouping, pass);
        pass->regrouped = true;
    }
    render->counting.draw_calls -= (uint32_t)MIN(saved, render->counting.draw_calls);
}

bool pass_may_record(Render *render, size_t count, size_t item_size) {
    if (count <= RENDER_MAX_RECORDED && render->recorded + count * item_size <= RENDER_MAX_RECORDED)
        return true;
    Error err;
    error_set(&err, "one frame's drawing is over the limit of %u MiB", RENDER_MAX_RECORDED >> 20);
    return render_fail(render, &err);
}

static Pass *new_pass(Render *render, Resource *target) {
    if (!pass_may_record(render, 1, PASS_COST)) return NULL;
    Pass *pass = render->unused ? render->unused : calloc(1, sizeof *pass);
    if (!pass) {
        render_out_of_memory(render);
        return NULL;
    }
    render->unused = pass->next;
    render->recorded += PASS_COST;
    pass->previous = pass->next = NULL;
    pass->serial = ++render->pass_serial;
    pass->target = target;
    pass->clears = pass->uses_depth = pass->reads_canvas = pass->regrouped = false;
    pass->normals = NULL;
    pass->has_normal_maps = false;
    pass->held_bytes = 0;
    pass->size = render_target_size(render);
    pass->width = target ? target->width : (int)pass->size.x;
    pass->height = target ? target->height : (int)pass->size.y;
    pass->density = (Vec2){pass->width / pass->size.x, pass->height / pass->size.y};
    pass->dense = pass->density.x != 1 || pass->density.y != 1;
    pass->scale = target_measure_density(render);
    if (!target) return pass;
    target->references++;
    pass->previous = render->newest;
    *(render->newest ? &render->newest->next : &render->oldest) = pass;
    return render->newest = pass;
}

bool target_unshare(Render *render) {
    if (render->canvas.kind != IMAGE_CANVAS) return true;
    Drawable *canvas = drawable_find(render, render->canvas.handle);
    if (canvas->pinned->shared.holders == 1) return true;
    Slot *kept = &canvas->pinned->slot;
    Resource *old = kept->resource;
    Resource *copy =
        resource_create_image(render, RESOURCE_CANVAS, old->width, old->height, old->format);
    Pass *pass = copy ? new_pass(render, copy) : NULL;
    if (!pass) resource_retire(render, copy);
    if (!pass || !drawable_pin(render, canvas, copy)) return render_out_of_memory(render);
    canvas->pinned->slot.spare = kept->spare;
    canvas->pinned->slot.normals = kept->normals;
    kept->spare = kept->normals = NULL;
    pass->source = old;
    old->references++;
    pass_close(render);
    render->pass = pass;
    return true;
}

static bool uses(const Pass *pass, const Resource *resource) {
    ARRAY_EACH (Resource *, used, &pass->used)
        if (*used == resource) return true;
    return pass->source == resource;
}

// A frame that draws on a canvas and comes back goes on with the screen's pass, moved behind the
// canvas's, if neither needs the other's picture. NULL if there is none to go on with.
static Pass *resume_screen(Render *render) {
    Pass *last = render->newest, *pass = last ? last->previous : NULL;
    if (!pass || pass->target != render->screen.resource || pass->regrouped || pass->normals ||
        last->normals || serves_screen(render, last) || pass->used.count > MOST_USED_TO_RESUME ||
        uses(pass, last->target) || uses(last, pass->target))
        return NULL;
    *(pass->previous ? &pass->previous->next : &render->oldest) = last;
    last->previous = pass->previous;
    last->next = pass;
    pass->previous = last;
    pass->next = NULL;
    return render->newest = pass;
}

Pass *pass_current(Render *render) {
    if (!render->pass && render->detour) return render->pass = new_pass(render, render->detour);
    if (!render->pass && !target_unshare(render)) return NULL;
    if (render->pass) return render->pass;
    const Slot *slot = target_slot(render);
    if (slot == &render->screen && (render->pass = resume_screen(render))) return render->pass;
    if (slot) return render->pass = new_pass(render, slot->resource);
    if (render->phase != PHASE_OVERLAY) return NULL;
    if (!render->overlay) render->overlay = new_pass(render, NULL);
    return render->pass = render->overlay;
}

void pass_drop_source(Render *render, Pass *pass) {
    if (pass->source) resource_drop(render, pass->source);
    pass->source = NULL;
}

bool pass_hold(Render *render, Pass *pass, Resource *resource) {
    if (!ARRAY_PUSH(&pass->used, resource)) return render_out_of_memory(render);
    resource->last_pass = pass->serial;
    resource->references++;
    pass->reads_canvas |= resource->kind == RESOURCE_CANVAS;
    return true;
}

void *pass_room(Render *render, Pass *pass, size_t count, size_t item_size) {
    if (!pass_may_record(render, count, item_size)) return NULL;
    if (ARRAY_RESERVE(&pass->data, pass->data.count + count * item_size + 1))
        return pass->data.items + pass->data.count;
    render_out_of_memory(render);
    return NULL;
}

static void free_pass(Pass *pass) {
    ARRAY_FREE(&pass->data);
    ARRAY_FREE(&pass->indices);
    ARRAY_FREE(&pass->corners);
    ARRAY_FREE(&pass->states);
    ARRAY_FREE(&pass->placings);
    ARRAY_FREE(&pass->commands);
    ARRAY_FREE(&pass->used);
    free(pass);
}

void pass_recycle(Render *render, Pass *pass) {
    if (!pass) return;
    if (pass == render->pass) pass_close(render);
    if (pass == render->overlay) render->overlay = NULL;
    if (pass->target) {
        *(pass->previous ? &pass->previous->next : &render->oldest) = pass->next;
        *(pass->next ? &pass->next->previous : &render->newest) = pass->previous;
        resource_drop(render, pass->target);
    }
    pass_drop_source(render, pass);
    ARRAY_EACH (Resource *, used, &pass->used) resource_drop(render, *used);
    pass->data.count = pass->states.count = pass->commands.count = pass->used.count = 0;
    pass->indices.count = pass->corners.count = pass->placings.count = 0;
    pass->next = render->unused;
    render->unused = pass;
}

static void free_unused(Render *render, int kept) {
    Pass **link = &render->unused;
    for (; *link && kept > 0; kept--) link = &(*link)->next;
    while (*link) {
        Pass *pass = *link;
        *link = pass->next;
        free_pass(pass);
    }
}

// Walking back in time, a target's picture is needed until a pass that clears it, and again
// before a needed pass that reads it.
void passes_prune(Render *render) {
    for (Pass *pass = render->oldest; pass; pass = pass->next)
        pass->target->marked = !pass->target->retired;
    for (Pass *pass = render->newest, *previous; pass; pass = previous) {
        previous = pass->previous;
        if (!pass->target->marked) {
            pass_recycle(render, pass);
            continue;
        }
        if (pass->clears) pass->target->marked = false;
        if (pass->source) pass->source->marked = true;
        ARRAY_EACH (Resource *, used, &pass->used) (*used)->marked = true;
    }
}

bool serves_screen(const Render *render, const Pass *pass) {
    const Resource *target = pass->target;
    return target == render->screen.resource || target == render->screen.spare ||
           target == render->other_screen.resource || target == render->other_screen.spare;
}

bool passes_overflow(const Render *render) {
    size_t count = 0, bytes = 0;
    for (const Pass *pass = render->oldest; pass; pass = pass->next) {
        if (serves_screen(render, pass)) continue;
        count++;
        bytes += pass->held_bytes + pass->data.capacity + pass->indices.capacity +
                 pass->corners.capacity * sizeof(Vertex) +
                 pass->commands.capacity * sizeof(DrawCommand) +
                 pass->placings.capacity * sizeof(DrawPlacing);
    }
    return count > MAX_WAITING_PASSES || bytes > MAX_WAITING_BYTES;
}

void passes_flush(Render *render) {
    render->changes++;
    if (render->device.running) execute_queue(render);
    // Newest first, so that the next frame's passes get back the memory that suits each.
    while (render->newest) pass_recycle(render, render->newest);
    free_unused(render, MAX_UNUSED_PASSES);
}

void passes_free(Render *render) {
    pass_recycle(render, render->overlay);
    while (render->newest) pass_recycle(render, render->newest);
    free_unused(render, 0);
}

bool canvas_pass_uses(const Render *render, const Resource *resource) {
    for (const Pass *pass = render->oldest; pass; pass = pass->next) {
        if (!serves_screen(render, pass) && uses(pass, resource)) return true;
    }
    return false;
}
