// Joins a pass's commands that are alike but not neighbours. One may move back past any that it
// does not overlap, so no pixel changes, and a scene that keeps switching between a few textures,
// shapes and text takes a few draw calls for each layer of overlap, not one for each switch.
#include "render/internal.h"

#include <string.h>

enum {
    FEWEST_COMMANDS = 32, // Fewer are not worth it.
    MOST_ITEMS = 384,     // Of a command whose bounds are worked out, and likewise:
    MOST_CELLS = 256,
    GRID_SIDE = 160,
    LEAST_CELL = 4, // Units.
    KINDS = 512,    // Of command, that are remembered. A power of two.
    PROBES = 4,     // Places where one may be remembered.
    LOOK_BACK = 32, // Groups of one kind.
    RUN = 8,        // Cells that are handled at once.
};

typedef __attribute__((vector_size(RUN * sizeof(int16_t)), aligned(2), may_alias)) int16_t Cells;

typedef struct {
    Regrouping *memory;
    Pass *pass;
    Floats margin;    // Snapping and smoothing reach so far to the left, top, right and bottom.
    Floats last_cell; // Likewise.
    float cells_a_unit;
    int pitch;              // Cells from one row of the grid to the next.
    uint32_t floor;         // No command may join a group before this.
    uint32_t base;          // The group that a cell of 0 stands for.
    uint32_t latest[KINDS]; // The latest group of each kind, plus 1.
} Regrouper;

static bool are_alike(const DrawCommand *a, const DrawCommand *b) {
    return command_can_join(a, b) && a->clamp == b->clamp && a->discs == b->discs;
}

static uint32_t *latest_of_kind(Regrouper *r, const DrawCommand *command) {
    uint64_t kind = (uintptr_t)command->image.resource + command->state * 8 + command->layout;
    uint32_t *latest = NULL, hash = (uint32_t)(kind * 0x9E3779B97F4A7C15u >> 40);
    for (uint32_t i = 0; i < PROBES; i++) {
        latest = &r->latest[(hash + i) % KINDS];
        if (*latest == 0 ||
            are_alike(&r->pass->commands.items[r->memory->groups.items[*latest - 1].first],
                      command))
            return latest;
    }
    *latest = 0;
    return latest;
}

static bool stays_in_place(const Regrouper *r, const DrawCommand *command) {
    const DrawState *state = &r->pass->states.items[command->state];
    uint32_t items = command->layout == LAYOUT_SHAPES ? command->corner_count : command->count;
    return !command->baked || items > MOST_ITEMS || state->perspective || state->solid ||
           state->mask == MASK_DRAW ||
           (state->shader && ((const Shader *)state->shader->asset)->vertex.form != STAGE_PLAIN);
}

// Left, top, right and bottom.
static Floats bounds_of(const Pass *pass, const DrawCommand *command) {
    Floats low = floats_all(INFINITY), high = -low, zero = {0}; // Only two lanes of each count.
    if (command->layout == LAYOUT_SHAPES || command->layout == LAYOUT_VERTICES) {
        bool shapes = command->layout == LAYOUT_SHAPES;
        const Vertex *vertex = shapes ? pass->corners.items + command->first_corner
                                      : (const Vertex *)(pass->data.items + command->offset);
        for (uint32_t left = shapes ? command->corner_count : command->count; left > 0; left--) {
            Floats at = floats_load(vertex++);
            low = floats_min(at, low), high = floats_max(at, high);
        }
        return floats_firsts(low, high);
    }
    const uint8_t *item = pass->data.items + command->offset;
    for (uint32_t i = 0; i < command->count; i++, item += layout_sizes[command->layout]) {
        Floats corner = floats_load(item), edges = floats_load(item + offsetof(Quad, across));
        Floats back = floats_min(edges, zero), on = floats_max(edges, zero);
        low = floats_min(corner + back + floats_seconds(back, back), low);
        high = floats_max(corner + on + floats_seconds(on, on), high);
    }
    return floats_firsts(low, high);
}

// The first and last columns and rows, likewise. False if it must be taken to cover everything.
static bool find_cells(const Regrouper *r, const DrawCommand *command, Ints *out) {
    if (stays_in_place(r, command)) return false;
    Floats bounds = bounds_of(r->pass, command);
    if (!(bounds[0] <= bounds[2] && bounds[1] <= bounds[3])) return false;
    Ints cells = *out = floats_truncate(
        floats_clamp((bounds + r->margin) * r->cells_a_unit, floats_all(0), r->last_cell));
    return (cells[2] - cells[0] + 1) * (cells[3] - cells[1] + 1) <= MOST_CELLS;
}

// Puts a command in the first group of its kind from `earliest` on, or in a new one.
static uint32_t join_group(Regrouper *r, uint32_t index, uint32_t earliest) {
    const DrawCommand *command = &r->pass->commands.items[index];
    CommandGroup *groups = r->memory->groups.items;
    uint32_t none = 0, *latest = command->baked ? latest_of_kind(r, command) : &none, found = 0;
    for (uint32_t at = *latest, looked = 0; at > earliest && looked < LOOK_BACK; looked++) {
        found = at;
        at = groups[at - 1].earlier;
    }
    if (!found) {
        groups[r->memory->groups.count++] = (CommandGroup){.first = index, .earlier = *latest};
        found = *latest = (uint32_t)r->memory->groups.count;
    }
    groups[found - 1].count += command->count;
    return found - 1;
}

static inline Cells cells_max(Cells a, Cells b) {
    for (int i = 0; i < RUN; i++) a[i] = MAX(a[i], b[i]);
    return a;
}

static inline int16_t cells_highest(Cells cells) {
    int16_t highest = 0;
    for (int i = 0; i < RUN; i++) highest = MAX(highest, cells[i]);
    return highest;
}

// All bits are set in the first `count` cells.
static inline Cells cells_first(int count) {
    return (Cells){0, 1, 2, 3, 4, 5, 6, 7} < (int16_t)count;
}

static void clear_grid(Regrouper *r) {
    memset(r->memory->grid.items, 0, r->memory->grid.count * sizeof *r->memory->grid.items);
    r->floor = r->base = (uint32_t)r->memory->groups.count;
}

// Each cell of the grid holds the last group that has drawn there.
static uint32_t place(Regrouper *r, uint32_t index) {
    if (r->memory->groups.count - r->base > INT16_MAX) clear_grid(r);
    Ints span;
    if (!find_cells(r, &r->pass->commands.items[index], &span))
        return r->floor = join_group(r, index, (uint32_t)r->memory->groups.count);
    int pitch = r->pitch, columns = span[2] - span[0] + 1, end = (span[3] - span[1] + 1) * pitch;
    int16_t *first = r->memory->grid.items + span[1] * pitch + span[0];
    Cells seen = {0};
    for (int x = 0; x < columns; x += RUN)
        for (int at = x; at < end; at += pitch)
            seen = cells_max(seen, *(Cells *)(first + at) & cells_first(columns - x));
    uint32_t group = join_group(r, index, MAX(r->floor, r->base + (uint32_t)cells_highest(seen)));
    for (int x = 0; x < columns; x += RUN) {
        Cells mark = cells_first(columns - x) & (int16_t)(group - r->base);
        for (int at = x; at < end; at += pitch)
            *(Cells *)(first + at) = cells_max(*(Cells *)(first + at), mark);
    }
    return group;
}

// Copies the items of each group of several commands together, to the end of the pass's.
static bool gather(Regrouping *memory, Pass *pass) {
    DrawCommand *commands = pass->commands.items;
    size_t data_end = pass->data.count, indices_end = pass->indices.count;
    ARRAY_EACH (CommandGroup, group, &memory->groups) {
        const DrawCommand *first = &commands[group->first];
        size_t *end = first->layout == LAYOUT_SHAPES ? &indices_end : &data_end;
        group->next = group->count == first->count ? 0 : (uint32_t)*end;
        if (group->next) *end += group->count * layout_sizes[first->layout];
    }
    if (!ARRAY_RESERVE(&pass->data, data_end + 1) || !ARRAY_RESERVE(&pass->indices, indices_end))
        return false;
    pass->data.count = data_end;
    pass->indices.count = indices_end;
    for (size_t i = 0; i < pass->commands.count; i++) {
        CommandGroup *group = &memory->groups.items[memory->group_of.items[i]];
        if (!group->next) continue;
        uint8_t *items = pass_items(pass, commands[i].layout)->items;
        size_t bytes = commands[i].count * layout_sizes[commands[i].layout];
        memcpy(items + group->next, items + commands[i].offset, bytes);
        commands[i].offset = group->next;
        group->next += bytes;
    }
    pass->commands.count = 0;
    ARRAY_EACH (const CommandGroup, group, &memory->groups) {
        commands[pass->commands.count] = commands[group->first];
        commands[pass->commands.count++].count = group->count;
    }
    return true;
}

// If memory runs out, the pass stays as it is.
size_t pass_regroup(Regrouping *memory, Pass *pass) {
    size_t count = pass->commands.count;
    if (count < FEWEST_COMMANDS) return 0;
    float cell = MAX(MAX(pass->size.x, pass->size.y) / GRID_SIDE, LEAST_CELL);
    Vec2 pixel = {1 / pass->density.x, 1 / pass->density.y};
    Vec2 last = {floorf(pass->size.x / cell), floorf(pass->size.y / cell)};
    Regrouper r = {memory,
                   pass,
                   floats_of(vec2_scale(pixel, -1), pixel),
                   floats_of(last, last),
                   1 / cell,
                   (int)last.x + RUN};
    size_t cells = (size_t)r.pitch * ((size_t)last.y + 1);
    if (!ARRAY_RESERVE(&memory->grid, cells) || !ARRAY_RESERVE(&memory->groups, count) ||
        !ARRAY_RESERVE(&memory->group_of, count))
        return 0;
    memory->grid.count = cells;
    memory->groups.count = 0;
    clear_grid(&r);
    for (uint32_t i = 0; i < count; i++) memory->group_of.items[i] = place(&r, i);
    return memory->groups.count < count && gather(memory, pass) ? count - memory->groups.count : 0;
}

void regrouping_free(Regrouping *memory) {
    ARRAY_FREE(&memory->grid);
    ARRAY_FREE(&memory->groups);
    ARRAY_FREE(&memory->group_of);
}
