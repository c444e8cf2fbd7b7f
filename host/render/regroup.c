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
    LEAST_CELL = 4,   // Units.
    KNOWN_STATES = 8, // How many are remembered, to tell a state that comes again.
    KINDS = 512,      // Of command, likewise. A power of two.
    LOOK_BACK = 32,   // Groups of one kind.
};

typedef struct {
    int left, top, right, bottom; // Inclusive.
} GridSpan;

typedef struct {
    Regrouping *memory;
    Pass *pass;
    Vec2 margin; // Snapping and smoothing reach so far.
    float cells_a_unit;
    int columns, rows;
    uint32_t floor;         // No command may join a group before this.
    uint32_t latest[KINDS]; // The latest group of the kinds with this hash, plus 1.
    uint32_t states[KNOWN_STATES], state_count, given_state, known_state;
} Regrouper;

// The same number for equal states.
static uint32_t known_state(Regrouper *r, uint32_t state) {
    const DrawState *all = r->pass->states.items;
    if (r->state_count > 0 && state == r->given_state) return r->known_state;
    r->given_state = state;
    for (uint32_t i = 0; i < MIN(r->state_count, KNOWN_STATES); i++)
        // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): 0 and -0 only split a group.
        if (memcmp(&all[r->states[i]], &all[state], sizeof *all) == 0)
            return r->known_state = r->states[i];
    return r->known_state = r->states[r->state_count++ % KNOWN_STATES] = state;
}

static bool are_alike(const DrawCommand *a, const DrawCommand *b) {
    return command_can_join(a, b) && a->clamp == b->clamp && a->discs == b->discs;
}

static uint32_t *latest_of_kind(Regrouper *r, const DrawCommand *command) {
    uint64_t kind = (uintptr_t)command->image.resource + command->state * 8 + command->layout;
    return &r->latest[(kind * 0x9E3779B97F4A7C15u >> 40) % KINDS];
}

static bool stays_in_place(const Regrouper *r, const DrawCommand *command) {
    const DrawState *state = &r->pass->states.items[command->state];
    return !command->baked || command->count > MOST_ITEMS || state->perspective || state->solid ||
           state->mask == MASK_DRAW ||
           (state->shader && ((const Shader *)state->shader->asset)->vertex.form != STAGE_PLAIN);
}

static inline void widen(float *low, float *high, float from, float a, float b) {
    float least = from + MIN(a, 0) + MIN(b, 0), most = from + MAX(a, 0) + MAX(b, 0);
    *low = MIN(*low, least);
    *high = MAX(*high, most);
}

static inline int cell_at(float units, float cells_a_unit, int count) {
    float cell = units * cells_a_unit;
    return cell > 0 ? (int)MIN(cell, (float)(count - 1)) : 0;
}

// False if it must be taken to cover everything.
static bool find_cells(const Regrouper *r, const DrawCommand *command, GridSpan *out) {
    if (stays_in_place(r, command)) return false;
    Vec2 low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    const uint8_t *item = r->pass->data.items + command->offset;
    for (size_t i = 0; i < command->count; i++, item += layout_sizes[command->layout]) {
        if (command->layout == LAYOUT_VERTICES) {
            const Vertex *vertex = (const void *)item;
            low = (Vec2){MIN(low.x, vertex->x), MIN(low.y, vertex->y)};
            high = (Vec2){MAX(high.x, vertex->x), MAX(high.y, vertex->y)};
        } else {
            const Quad *quad = (const void *)item;
            widen(&low.x, &high.x, quad->corner.x, quad->across.x, quad->down.x);
            widen(&low.y, &high.y, quad->corner.y, quad->across.y, quad->down.y);
        }
    }
    if (!(low.x <= high.x && low.y <= high.y)) return false;
    *out = (GridSpan){cell_at(low.x - r->margin.x, r->cells_a_unit, r->columns),
                      cell_at(low.y - r->margin.y, r->cells_a_unit, r->rows),
                      cell_at(high.x + r->margin.x, r->cells_a_unit, r->columns),
                      cell_at(high.y + r->margin.y, r->cells_a_unit, r->rows)};
    return (out->right - out->left + 1) * (out->bottom - out->top + 1) <= MOST_CELLS;
}

// Puts a command in the first group of its kind from `earliest` on, or in a new one.
static uint32_t join_group(Regrouper *r, uint32_t index, uint32_t earliest) {
    const DrawCommand *commands = r->pass->commands.items, *command = &commands[index];
    CommandGroup *groups = r->memory->groups.items;
    uint32_t *latest = latest_of_kind(r, command), found = 0;
    for (uint32_t at = *latest, looked = 0; at > earliest && looked < LOOK_BACK; looked++) {
        if (command->baked && are_alike(&commands[groups[at - 1].first], command)) found = at;
        at = groups[at - 1].earlier;
    }
    if (!found) {
        groups[r->memory->groups.count++] = (CommandGroup){.first = index, .earlier = *latest};
        found = *latest = (uint32_t)r->memory->groups.count;
    }
    groups[found - 1].count += command->count;
    return found - 1;
}

// Each cell of the grid holds the last group that has drawn there.
static uint32_t place(Regrouper *r, uint32_t index) {
    DrawCommand *command = &r->pass->commands.items[index];
    command->state = known_state(r, command->state);
    GridSpan cells;
    if (!find_cells(r, command, &cells))
        return r->floor = join_group(r, index, (uint32_t)r->memory->groups.count);
    uint32_t earliest = r->floor, *grid = r->memory->grid.items;
    for (int y = cells.top; y <= cells.bottom; y++)
        for (int x = cells.left; x <= cells.right; x++)
            earliest = MAX(earliest, grid[y * r->columns + x]);
    uint32_t group = join_group(r, index, earliest);
    for (int y = cells.top; y <= cells.bottom; y++)
        for (int x = cells.left; x <= cells.right; x++) grid[y * r->columns + x] = group;
    return group;
}

// Copies the items of each group of several commands together, to the end of the pass's data.
static bool gather(Regrouping *memory, Pass *pass) {
    DrawCommand *commands = pass->commands.items;
    size_t end = pass->data.count;
    ARRAY_EACH (CommandGroup, group, &memory->groups) {
        const DrawCommand *first = &commands[group->first];
        group->next = group->count == first->count ? 0 : end;
        if (group->next) end += group->count * layout_sizes[first->layout];
    }
    if (!ARRAY_RESERVE(&pass->data, end + 1)) return false;
    pass->data.count = end;
    for (size_t i = 0; i < pass->commands.count; i++) {
        CommandGroup *group = &memory->groups.items[memory->group_of.items[i]];
        if (!group->next) continue;
        size_t bytes = commands[i].count * layout_sizes[commands[i].layout];
        memcpy(pass->data.items + group->next, pass->data.items + commands[i].offset, bytes);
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
    Regrouper r = {memory,
                   pass,
                   {pass->size.x / (float)pass->width, pass->size.y / (float)pass->height},
                   1 / cell,
                   (int)(pass->size.x / cell) + 1,
                   (int)(pass->size.y / cell) + 1};
    size_t cells = (size_t)r.columns * (size_t)r.rows;
    if (!ARRAY_RESERVE(&memory->grid, cells) || !ARRAY_RESERVE(&memory->groups, count) ||
        !ARRAY_RESERVE(&memory->group_of, count))
        return 0;
    memset(memory->grid.items, 0, cells * sizeof *memory->grid.items);
    memory->groups.count = 0;
    for (uint32_t i = 0; i < count; i++) memory->group_of.items[i] = place(&r, i);
    return memory->groups.count < count && gather(memory, pass) ? count - memory->groups.count : 0;
}

void regrouping_free(Regrouping *memory) {
    ARRAY_FREE(&memory->grid);
    ARRAY_FREE(&memory->groups);
    ARRAY_FREE(&memory->group_of);
}
