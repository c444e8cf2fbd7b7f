// The cheapest ways across a grid of squares or hexagons, by A*. It allocates nothing, so the cost
// callback may leave by a long jump.
#pragma once

#include "kit/hex.h"

#define ROUTE_MAX_CELLS (2048 * 2048)

typedef enum { ROUTE_SQUARE, ROUTE_DIAGONAL, ROUTE_HEX } RouteMoves;

typedef struct {
    int32_t width, height;
    RouteMoves moves; // A diagonal step costs the root of 2 times as much, and cuts no corner.
    HexLayout layout; // For ROUTE_HEX.
    // The cost of entering `to` from its neighbour `from`: `least_cost` or more. INFINITY: a wall.
    double (*cost)(void *context, Cell to, Cell from);
    void *context;
    double least_cost;
} RouteGrid;

// Zeroed memory of route_size bytes. It serves any number of searches, each in time that depends
// only on the cells that it visits.
typedef struct Route Route;
size_t route_size(size_t cells);

// Starts from a cell of the grid. With a `goal`, the search heads for it.
void route_begin(Route *route, const RouteGrid *grid, Cell start, const Cell *goal, double budget);
// Gives the next cell whose cheapest way is known: the start first. False when none is left.
bool route_next(Route *route, Cell *out);
// Of a cell that route_next has given. The start comes from itself.
double route_cost(const Route *route, Cell cell);
Cell route_previous(const Route *route, Cell cell);
