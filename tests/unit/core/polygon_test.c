#include "core/polygon.h"

#include "core/rng.h"
#include "support/unit.h"

enum { MOST_POINTS = 64 };

// The triangles are wound as the polygon is, so equal areas mean that none overlaps or sticks out.
static size_t assert_covered(const Vec2 *points, size_t count) {
    uint32_t indices[3 * MOST_POINTS];
    size_t triangles = polygon_triangulate(points, count, indices);
    double whole = polygon_signed_area(points, count), sum = 0;
    for (const uint32_t *at = indices; at < indices + 3 * triangles; at += 3) {
        double area = polygon_signed_area((Vec2[]){points[at[0]], points[at[1]], points[at[2]]}, 3);
        assert_true(area * whole > 0);
        sum += area;
    }
    assert_near(sum, whole, 1e-6);
    return triangles;
}

static void concave_polygons_are_covered_in_either_winding(void **state) {
    (void)state;
    Vec2 cup[] = {{0, 0}, {1, 0}, {1, 2}, {2, 2}, {2, 0}, {3, 0}, {3, 3}, {0, 3}}, reversed[8];
    for (int i = 0; i < 8; i++) reversed[i] = cup[7 - i];
    assert_near(polygon_signed_area(cup, 8), 7, 0);
    assert_near(polygon_signed_area(reversed, 8), -7, 0);
    assert_covered(cup, 8);
    assert_covered(reversed, 8);
}

static void repeated_and_collinear_points_give_no_empty_triangle(void **state) {
    (void)state;
    Vec2 square[] = {{0, 0}, {1, 0}, {2, 0}, {2, 0}, {2, 2}, {0, 2}, {0, 1}, {0, 0}};
    assert_int_equal(assert_covered(square, COUNT_OF(square)), 2);
    assert_int_equal(assert_covered((Vec2[]){{0, 0}, {1, 1}, {2, 2}, {3, 3}}, 4), 0);
    assert_int_equal(assert_covered(square, 2), 0);
}

static void a_hole_reached_by_a_slit_stays_open(void **state) {
    (void)state;
    Vec2 frame[] = {{0, 0}, {6, 0}, {6, 6}, {0, 6}, {0, 0}, {2, 2}, {2, 4}, {4, 4}, {4, 2}, {2, 2}};
    assert_false(polygon_crosses_itself(frame, COUNT_OF(frame)));
    assert_near(polygon_signed_area(frame, COUNT_OF(frame)), 32, 0);
    assert_covered(frame, COUNT_OF(frame));
}

static void random_stars_and_skylines_are_covered(void **state) {
    (void)state;
    Rng rng = rng_seeded(1, 0);
    Vec2 points[MOST_POINTS];
    for (int round = 0; round < 300; round++) {
        size_t count = 4 + 2 * rng_up_to(&rng, MOST_POINTS / 2 - 2);
        for (size_t i = 0; i < count; i++)
            points[i] = vec2_rotate((Vec2){rng_between(&rng, 1, 100), 0}, 2 * PI * i / count);
        assert_false(polygon_crosses_itself(points, count));
        assert_int_equal(assert_covered(points, count), count - 2);

        // Whole numbers put many corners on each other's diagonals.
        float x = 0;
        for (size_t i = 0; i + 2 < count; i += 2) {
            float height = 1 + (float)rng_up_to(&rng, 3);
            points[i] = (Vec2){x, height};
            points[i + 1] = (Vec2){++x, height};
        }
        points[count - 2] = (Vec2){x, 0};
        points[count - 1] = (Vec2){0, 0};
        assert_covered(points, count);
    }
}

static void tangled_polygons_are_recognised_and_give_valid_indices(void **state) {
    (void)state;
    assert_true(polygon_crosses_itself((Vec2[]){{0, 0}, {2, 2}, {2, 0}, {0, 2}}, 4));
    Rng rng = rng_seeded(2, 0);
    Vec2 points[MOST_POINTS];
    uint32_t indices[3 * MOST_POINTS];
    for (int round = 0; round < 100; round++) {
        for (size_t i = 0; i < MOST_POINTS; i++)
            points[i] = (Vec2){rng_between(&rng, 0, 9), i == 5 && round % 2 ? NAN : (float)(i % 7)};
        size_t triangles = polygon_triangulate(points, MOST_POINTS, indices);
        assert_in_range(triangles, 0, MOST_POINTS - 2);
        for (size_t i = 0; i < 3 * triangles; i++) assert_in_range(indices[i], 0, MOST_POINTS - 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(concave_polygons_are_covered_in_either_winding),
        cmocka_unit_test(repeated_and_collinear_points_give_no_empty_triangle),
        cmocka_unit_test(a_hole_reached_by_a_slit_stays_open),
        cmocka_unit_test(random_stars_and_skylines_are_covered),
        cmocka_unit_test(tangled_polygons_are_recognised_and_give_valid_indices),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
