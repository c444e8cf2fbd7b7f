#include "kit/route.h"

#include <math.h>
#include <stdlib.h>

#define ROOT_2 1.4142135623730951
#define SLACK 1e-9 // Sums of costs are inexact: three steps of 0.1 must fit a budget of 0.3.
#define SETTLED UINT32_MAX

typedef struct {
    double cost, estimate; // From the start: to here, and on to the goal at the least.
    uint64_t search;       // The others mean nothing unless this is the running search.
    uint32_t previous;
    uint32_t place;  // In the heap, or SETTLED.
    uint32_t queued; // Not of this cell: the heap's item at this index.
} RouteNode;

struct Route {
    RouteGrid grid;
    Cell goal;
    bool has_goal;
    double budget;
    uint64_t search;
    uint32_t queue_length;
    uint32_t last; // Given by route_next, and yet to be spread from; SETTLED at first.
    RouteNode nodes[];
};

size_t route_size(size_t cells) { return sizeof(Route) + cells * sizeof(RouteNode); }

static uint32_t index_of(const Route *route, Cell cell) {
    return (uint32_t)(cell.y * route->grid.width + cell.x);
}

static Cell cell_of(const Route *route, uint32_t index) {
    return (Cell){(int32_t)index % route->grid.width, (int32_t)index / route->grid.width};
}

// Of two that promise the same, the one further along goes first, so open ground is not flooded.
static bool sooner(const Route *route, uint32_t first, uint32_t second) {
    const RouteNode *a = &route->nodes[first], *b = &route->nodes[second];
    if (fabs(a->estimate - b->estimate) > SLACK) return a->estimate < b->estimate;
    return fabs(a->cost - b->cost) > SLACK ? a->cost > b->cost : first < second;
}

static void put(Route *route, uint32_t place, uint32_t index) {
    route->nodes[place].queued = index;
    route->nodes[index].place = place;
}

static void rise(Route *route, uint32_t place, uint32_t index) {
    for (; place > 0; place = (place - 1) / 2) {
        uint32_t parent = route->nodes[(place - 1) / 2].queued;
        if (!sooner(route, index, parent)) break;
        put(route, place, parent);
    }
    put(route, place, index);
}

// The gap at the top sinks to a leaf, from where the heap's last item rises.
static uint32_t take_soonest(Route *route) {
    RouteNode *nodes = route->nodes;
    uint32_t soonest = nodes[0].queued, length = --route->queue_length, gap = 0;
    for (uint32_t child; (child = 2 * gap + 1) < length; gap = child) {
        child += child + 1 < length && sooner(route, nodes[child + 1].queued, nodes[child].queued);
        put(route, gap, nodes[child].queued);
    }
    if (length > 0) rise(route, gap, nodes[length].queued);
    nodes[soonest].place = SETTLED;
    return soonest;
}

static double fewest_steps(const RouteGrid *grid, Cell from, Cell to) {
    if (grid->moves == ROUTE_HEX) return hex_distance(grid->layout, from, to);
    int32_t x = abs(to.x - from.x), y = abs(to.y - from.y);
    return grid->moves == ROUTE_SQUARE ? x + y : MAX(x, y) + (ROOT_2 - 1) * MIN(x, y);
}

static void offer(Route *route, Cell cell, uint32_t previous, double cost) {
    uint32_t index = index_of(route, cell);
    RouteNode *node = &route->nodes[index];
    bool known = node->search == route->search;
    if (known && (node->place == SETTLED || cost >= node->cost - SLACK)) return;
    double estimate = cost;
    if (route->has_goal)
        estimate += route->grid.least_cost * fewest_steps(&route->grid, cell, route->goal);
    if (isinf(cost) || estimate > route->budget + SLACK) return;
    node->cost = cost;
    node->estimate = estimate;
    node->search = route->search;
    node->previous = previous;
    rise(route, known ? node->place : route->queue_length++, index);
}

// Returns whether the step can be taken.
static bool try_step(Route *route, Cell from, Cell to, double length) {
    const RouteGrid *grid = &route->grid;
    if (to.x < 0 || to.y < 0 || to.x >= grid->width || to.y >= grid->height) return false;
    double cost = grid->cost(grid->context, to, from);
    offer(route, to, route->last, route->nodes[route->last].cost + cost * length);
    return !isinf(cost);
}

static void spread(Route *route, Cell from) {
    static const Cell sides[4] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    if (route->grid.moves == ROUTE_HEX) {
        for (int i = 0; i < HEX_DIRECTIONS; i++)
            try_step(route, from, hex_step(route->grid.layout, from, i, 1), 1);
        return;
    }
    bool open[4];
    for (int i = 0; i < 4; i++)
        open[i] = try_step(route, from, (Cell){from.x + sides[i].x, from.y + sides[i].y}, 1);
    for (int i = 0; i < 4 && route->grid.moves == ROUTE_DIAGONAL; i++) {
        Cell a = sides[i], b = sides[(i + 1) % 4];
        if (open[i] && open[(i + 1) % 4])
            try_step(route, from, (Cell){from.x + a.x + b.x, from.y + a.y + b.y}, ROOT_2);
    }
}

void route_begin(Route *route, const RouteGrid *grid, Cell start, const Cell *goal, double budget) {
    route->grid = *grid;
    route->goal = goal ? *goal : start;
    route->has_goal = goal != NULL;
    route->budget = budget;
    route->search++;
    route->queue_length = 0;
    route->last = SETTLED;
    offer(route, start, index_of(route, start), 0);
}

bool route_next(Route *route, Cell *out) {
    if (route->last != SETTLED) spread(route, cell_of(route, route->last));
    route->last = route->queue_length > 0 ? take_soonest(route) : SETTLED;
    if (route->last == SETTLED) return false;
    *out = cell_of(route, route->last);
    return true;
}

double route_cost(const Route *route, Cell cell) {
    return route->nodes[index_of(route, cell)].cost;
}

Cell route_previous(const Route *route, Cell cell) {
    return cell_of(route, route->nodes[index_of(route, cell)].previous);
}
