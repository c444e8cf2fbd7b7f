// TexturePacker's polygon packing lets the rectangles of frames overlap. Each such frame is cut out
// along its outline, so that it draws as a rectangle like any other.
#include "assets/sheet/builder.h"

#include <string.h>

#define MAX_CUTTING ((int64_t)1 << 30) // Pixels in the bounds of all a sheet's triangles.

static bool read_image(SheetBuilder *sheet, const char *image, Error *err) {
    if (sheet->uncut.name == image) return true;
    texture_free(&sheet->uncut.texture);
    sheet->uncut.name = image;
    Bytes file;
    return asset_read(sheet->load, NULL, image, &file, err) &&
           (texture_decode(file, &sheet->uncut.texture, err) || error_prefix(err, "%s", image));
}

// The corners, from the top left of `region`.
static bool read_triangle(Node triangle, Node points, Rect region, Vec2 corners[3]) {
    for (size_t i = 0; i < 3; i++) {
        double index = node_as_number(node_item(triangle, i));
        bool known = index >= 0 && index < (double)node_count(points);
        Node point = node_item(points, known ? (size_t)index : SIZE_MAX);
        double x = node_as_number(node_item(point, 0)), y = node_as_number(node_item(point, 1));
        if (!(fabs(x) <= UINT16_MAX && fabs(y) <= UINT16_MAX))
            return node_fail(triangle, NULL, "expected three places in 'verticesUV', from 0");
        corners[i] = (Vec2){(float)x - region.x, (float)y - region.y};
    }
    return true;
}

static bool holds(const Vec2 corners[3], Vec2 point) {
    bool left = false, right = false;
    for (int i = 0; i < 3; i++) {
        float side =
            vec2_cross(vec2_sub(corners[(i + 1) % 3], corners[i]), vec2_sub(point, corners[i]));
        left |= side < 0;
        right |= side > 0;
    }
    return left != right;
}

static bool copy_triangle(SheetBuilder *sheet, const Vec2 c[3], Rect region, Texture *to) {
    const Texture *from = &sheet->uncut.texture;
    int left = (int)MAX(MIN(MIN(c[0].x, c[1].x), c[2].x), 0);
    int top = (int)MAX(MIN(MIN(c[0].y, c[1].y), c[2].y), 0);
    int right = MIN((int)MAX(MAX(c[0].x, c[1].x), c[2].x) + 1, to->width);
    int bottom = MIN((int)MAX(MAX(c[0].y, c[1].y), c[2].y) + 1, to->height);
    sheet->uncut.work += (int64_t)MAX(right - left, 0) * MAX(bottom - top, 0);
    if (sheet->uncut.work > MAX_CUTTING)
        return error_set(sheet->reading.err, "the polygons cover more pixels than the limit of %d",
                         (int)MAX_CUTTING);
    for (int y = top; y < bottom; y++) {
        for (int x = left; x < right; x++) {
            int u = (int)region.x + x, v = (int)region.y + y;
            if (u >= 0 && v >= 0 && u < from->width && v < from->height &&
                holds(c, (Vec2){(float)x + 0.5F, (float)y + 0.5F}))
                memcpy(to->pixels + ((size_t)y * to->width + x) * 4,
                       from->pixels + ((size_t)v * from->width + u) * 4, 4);
        }
    }
    return true;
}

void sheet_add_polygon(SheetBuilder *sheet, Frame frame, Node value, const char *image) {
    Error *err = sheet->reading.err;
    Rect region = frame.region;
    Texture picture = {0};
    READING_TRY(&sheet->reading, read_image(sheet, image, err));
    NODE_TRY(value, "frame",
             texture_allocate(&picture, (int64_t)region.width, (int64_t)region.height, err));
    NODE_EACH (triangle, node_child(value, "triangles"), NODE_LIST) {
        Vec2 corners[3] = {0};
        if (read_triangle(triangle.item, node_child(value, "verticesUV"), region, corners))
            reading_check(&sheet->reading, copy_triangle(sheet, corners, region, &picture));
    }
    sheet_add_picture(sheet, frame, picture);
}
