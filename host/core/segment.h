// Straight pieces of an outline.
#pragma once

#include "core/array.h"
#include "core/geometry.h"

typedef struct {
    Vec2 from, to;
} LineSegment;

typedef ARRAY(LineSegment) LineSegments;
