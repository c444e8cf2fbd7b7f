// ghost.path: the cheapest ways across a grid.
#include "api/standard/cells.h"
#include "kit/route.h"
#include "vm/vm.h"

#include <math.h>
#include <string.h>

static const char spare_key; // Holds the memory of the last search, at 1, while none is running.

static const ApiOptions grid_table = {
    "ghost.PathGrid", "A map to search. Columns and rows count from 0.",
    (const ApiOption[]){
        {"width", "integer", "Columns."},
        {"height", "integer", "Rows."},
        {"cost",
         "(number|boolean)[]|fun(x: integer, y: integer, from_x: integer, from_y: integer): "
         "(number|boolean|nil)",
         "What it costs to enter a cell: a list with cell x, y at `y * width + x + 1`, or a "
         "function, which may only read. `true` is 1; `false`, nil and `math.huge` are walls."},
        {"layout?", "\"square\"|\"diagonal\"|" HEX_LAYOUT_TYPE,
         "`\"square\"`, the default, has four steps. `\"diagonal\"` adds four that cost 1.41 times "
         "as much and cut no wall's corner. The rest are hexagons, as in `ghost.hex`."},
        {"least_cost?", "number", "No cell costs less. Default 1."},
        {0}}};

static const ApiOptions step_table = {
    "ghost.PathStep", "A cell that can be reached.",
    (const ApiOption[]){{"x", "integer", "Its column."},
                        {"y", "integer", "Its row."},
                        {"cost", "number", "The total cost from the start."},
                        {0}}};

typedef struct {
    lua_State *L;
    int costs; // The stack index of the list or function.
    int memory;
    RouteGrid grid;
    Route *route;
} PathSearch;

static double read_cost(void *context, Cell to, Cell from) {
    const PathSearch *search = context;
    lua_State *L = search->L;
    if (lua_istable(L, search->costs)) {
        lua_rawgeti(L, search->costs, (lua_Integer)to.y * search->grid.width + to.x + 1);
    } else {
        lua_pushvalue(L, search->costs);
        const int32_t arguments[] = {to.x, to.y, from.x, from.y};
        for (size_t i = 0; i < COUNT_OF(arguments); i++) lua_pushinteger(L, arguments[i]);
        api_call_aside(L, COUNT_OF(arguments), 1);
    }
    int type = lua_type(L, -1);
    double cost = type == LUA_TNUMBER ? lua_tonumber(L, -1) : lua_toboolean(L, -1) ? 1 : INFINITY;
    if ((type > LUA_TBOOLEAN && type != LUA_TNUMBER) || !(cost >= search->grid.least_cost))
        api_fail(L, "cell %d, %d costs %s; give false for a wall, or least_cost (%g) or more", to.x,
                 to.y, vm_describe(L, -1), search->grid.least_cost);
    lua_pop(L, 1);
    return cost;
}

static void read_grid(PathSearch *search) {
    static const char *const layouts[] = {"square", "diagonal", HEX_LAYOUT_NAMES, NULL};
    lua_State *L = search->L;
    RouteGrid *grid = &search->grid;
    api_expect(L, 1, LUA_TTABLE);
    Options options = options_open(L, 1, &grid_table);
    *grid = (RouteGrid){.cost = read_cost, .context = search};
    grid->width = (int32_t)option_integer(options, "width", 1, ROUTE_MAX_CELLS, 0);
    grid->height = (int32_t)option_integer(options, "height", 1, ROUTE_MAX_CELLS, 0);
    if ((int64_t)grid->width * grid->height > ROUTE_MAX_CELLS)
        api_fail(L, "%d by %d is over the limit of %d cells", grid->width, grid->height,
                 ROUTE_MAX_CELLS);
    int layout = option_choice(options, "layout", layouts, ROUTE_SQUARE);
    grid->moves = (RouteMoves)MIN(layout, ROUTE_HEX);
    grid->layout = (HexLayout)MAX(layout - ROUTE_HEX, 0);
    grid->least_cost = option_amount(options, "least_cost", 1);
    option_push(options, "cost");
    if (!lua_istable(L, -1) && !lua_isfunction(L, -1))
        option_bad(options, "cost", "a list or a function");
    search->costs = lua_gettop(L);
}

// The memory leaves its store meanwhile, because a cost function may start another search.
static void borrow_memory(PathSearch *search) {
    lua_State *L = search->L;
    size_t size = route_size((size_t)search->grid.width * (size_t)search->grid.height);
    api_store(L, &spare_key);
    lua_rawgeti(L, -1, 1);
    lua_pushnil(L);
    lua_rawseti(L, -3, 1);
    if (lua_rawlen(L, -1) < size) memset(api_scratch(L, size, 1), 0, size);
    search->memory = lua_gettop(L);
    search->route = lua_touserdata(L, -1);
}

static int finish(const PathSearch *search, int results) {
    lua_State *L = search->L;
    api_store(L, &spare_key);
    lua_pushvalue(L, search->memory);
    lua_rawseti(L, -2, 1);
    lua_pop(L, 1);
    return results;
}

static bool is_inside(const RouteGrid *grid, Cell cell) {
    return cell.x >= 0 && cell.y >= 0 && cell.x < grid->width && cell.y < grid->height;
}

static bool same_cell(Cell a, Cell b) { return a.x == b.x && a.y == b.y; }

static void begin(PathSearch *search, const Cell *goal, int budget_index) {
    lua_State *L = search->L;
    Cell start = cell_argument(L, 2);
    bool endless = lua_isnoneornil(L, budget_index) || lua_tonumber(L, budget_index) == INFINITY;
    double budget = endless ? INFINITY : api_number(L, budget_index);
    read_grid(search);
    if (!is_inside(&search->grid, start))
        api_fail(L, "the start, %d, %d, is outside the grid of %d by %d", start.x, start.y,
                 search->grid.width, search->grid.height);
    borrow_memory(search);
    route_begin(search->route, &search->grid, start, goal, budget);
}

// A whole cost is an integer, so that it prints as one.
static void push_cost(const PathSearch *search, Cell cell) {
    api_push_number(search->L, route_cost(search->route, cell));
}

static void set_step(const PathSearch *search, lua_Integer place, Cell cell) {
    cell_push_table(search->L, cell, 1);
    push_cost(search, cell);
    lua_setfield(search->L, -2, "cost");
    lua_rawseti(search->L, -2, place);
}

static void push_way(const PathSearch *search, Cell goal) {
    int length = 0;
    for (Cell at = goal, back; !same_cell(at, back = route_previous(search->route, at)); at = back)
        length++;
    lua_createtable(search->L, length, 0);
    for (Cell at = goal; length > 0; at = route_previous(search->route, at))
        set_step(search, length--, at);
}

static int l_find(lua_State *L) {
    PathSearch search = {.L = L};
    Cell goal = cell_argument(L, 4);
    begin(&search, &goal, 6);
    for (Cell cell; is_inside(&search.grid, goal) && route_next(search.route, &cell);) {
        if (!same_cell(cell, goal)) continue;
        push_way(&search, goal);
        push_cost(&search, goal);
        return finish(&search, 2);
    }
    lua_pushnil(L);
    return finish(&search, 1);
}

static int l_reach(lua_State *L) {
    PathSearch search = {.L = L};
    begin(&search, NULL, 4);
    lua_newtable(L);
    lua_Integer count = 0;
    for (Cell cell; route_next(search.route, &cell);) set_step(&search, ++count, cell);
    return finish(&search, 1);
}

const ApiModule path_api = {
    .name = "path",
    .summary = "Pathfinding on a grid of squares or hexagons. Results are deterministic.",
    .options = (const ApiOptions *const[]){&grid_table, &step_table, NULL},
    .functions =
        (const ApiFunction[]){
            {"find", l_find, API_READ,
             "grid: ghost.PathGrid, x1: integer, y1: integer, x2: integer, y2: integer, "
             "budget?: number",
             "steps: ghost.PathStep[]?, cost: number?",
             "The cheapest path between two cells, excluding the start and including the goal. Nil "
             "if there is none, or none within `budget`."},
            {"reach", l_reach, API_READ,
             "grid: ghost.PathGrid, x: integer, y: integer, budget?: number",
             "cells: ghost.PathStep[]",
             "Every cell that can be reached for `budget` or less, cheapest first. The first is "
             "the start."},
            {0}},
};
