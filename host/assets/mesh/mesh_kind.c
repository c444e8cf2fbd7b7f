// OBJ files: polygons with their materials. Lines, points and curves are ignored.
#include "assets/mesh/obj.h"

#include "core/polygon.h"
#include "pak/path.h"

// What a corner has in place of an index into the normals or the texture coordinates.
enum { ABSENT = -1, SMOOTHED = -2 };
enum { MAX_LIBRARIES = 256, SHARING_SEARCH = 16 };

typedef struct {
    float x, y, z;
} Vec3;

typedef struct {
    Vec3 position;
    Vec3 smoothed; // The sum of the normals of the smooth faces that meet here.
    uint8_t color[4];
    uint32_t newest_vertex; // Plus 1.
} ObjPoint;

typedef struct {
    int32_t point, coordinates, normal;
    uint32_t material;
} Corner;

typedef struct {
    Corner corner;
    Vec3 face_normal;
    uint32_t older; // Another vertex at the same point, plus 1.
} DraftVertex;

typedef struct {
    uint32_t vertices[3], material;
} Triangle;

typedef struct {
    AssetLoad *load;
    Statements file;
    Materials materials;
    ARRAY(ObjPoint) points;
    ARRAY(Vec2) coordinates;
    ARRAY(Vec3) normals;
    ARRAY(DraftVertex) vertices;
    ARRAY(Triangle) triangles;
    uint32_t material;
    int libraries;
    bool smooth;
    // The face being read.
    Corner corners[MESH_MAX_CORNERS];
    uint32_t corner_vertices[MESH_MAX_CORNERS], cut[3 * MESH_MAX_CORNERS];
    Vec2 flattened[MESH_MAX_CORNERS];
} Obj;

// `fallback` stands in for a vector that has no direction.
static Vec3 unit(double x, double y, double z, Vec3 fallback) {
    double length = sqrt(x * x + y * y + z * z);
    return length > 0 ? (Vec3){(float)(x / length), (float)(y / length), (float)(z / length)}
                      : fallback;
}

static bool past_limit(const Obj *obj, const char *what, int limit, Error *err) {
    return statements_fail(&obj->file, err, "more %s than the limit of %d", what, limit);
}

static bool read_point(Obj *obj, Error *err) {
    float values[6];
    int count = statements_numbers(&obj->file, values, 3, 6, err);
    if (count < 0) return false;
    if (obj->points.count == MESH_MAX_VERTICES)
        return past_limit(obj, "vertices", MESH_MAX_VERTICES, err);
    ObjPoint point = {{values[0], values[1], values[2]}, .color = {255, 255, 255, 255}};
    for (int i = 0; count == 6 && i < 3; i++)
        point.color[i] = (uint8_t)lrintf(CLAMP(values[3 + i], 0, 1) * 255);
    return ARRAY_PUSH(&obj->points, point) || error_out_of_memory(err);
}

static bool read_coordinates(Obj *obj, Error *err) {
    float values[2] = {0};
    if (statements_numbers(&obj->file, values, 1, 2, err) < 0) return false;
    if (obj->coordinates.count == MESH_MAX_VERTICES)
        return past_limit(obj, "texture coordinates", MESH_MAX_VERTICES, err);
    return ARRAY_PUSH(&obj->coordinates, (Vec2){values[0], values[1]}) || error_out_of_memory(err);
}

static bool read_normal(Obj *obj, Error *err) {
    float values[3];
    if (statements_numbers(&obj->file, values, 3, 3, err) < 0) return false;
    if (obj->normals.count == MESH_MAX_VERTICES)
        return past_limit(obj, "normals", MESH_MAX_VERTICES, err);
    return ARRAY_PUSH(&obj->normals, (Vec3){values[0], values[1], values[2]}) ||
           error_out_of_memory(err);
}

// Takes one index, counted from 1 or back from the latest, off "point/coordinates/normal".
static int32_t take_index(Bytes *rest, size_t count) {
    const uint8_t *slash = memchr(rest->data, '/', rest->size);
    Bytes digits = {rest->data, slash ? (size_t)(slash - rest->data) : rest->size};
    size_t taken = digits.size + (slash != NULL);
    *rest = (Bytes){rest->data + taken, rest->size - taken};
    int64_t index;
    if (!text_to_integer(digits, &index) || index == 0) return ABSENT;
    index = index < 0 ? (int64_t)count + index : index - 1;
    return index >= 0 && index < (int64_t)count ? (int32_t)index : ABSENT;
}

// Real files name normals and coordinates that they lack, and those can be done without.
static bool read_corner(Obj *obj, Bytes word, Corner *out, Error *err) {
    Bytes rest = word;
    out->material = obj->material;
    out->point = take_index(&rest, obj->points.count);
    out->coordinates = take_index(&rest, obj->coordinates.count);
    out->normal = take_index(&rest, obj->normals.count);
    if (out->normal == ABSENT && obj->smooth) out->normal = SMOOTHED;
    return out->point != ABSENT ||
           statements_fail(&obj->file, err,
                           "the face's corner '%.*s' names no vertex: they count from 1, and there "
                           "are %zu so far",
                           (int)MIN(word.size, 40), word.data, obj->points.count);
}

static Vec3 position_of(const Obj *obj, size_t corner) {
    return obj->points.items[obj->corners[corner].point].position;
}

// Newell's method, which holds for concave faces and those that are not quite flat.
static Vec3 face_normal(const Obj *obj, size_t count) {
    double x = 0, y = 0, z = 0;
    for (size_t i = 0; i < count; i++) {
        Vec3 a = position_of(obj, i), b = position_of(obj, (i + 1) % count);
        x += ((double)a.y - b.y) * ((double)a.z + b.z);
        y += ((double)a.z - b.z) * ((double)a.x + b.x);
        z += ((double)a.x - b.x) * ((double)a.y + b.y);
    }
    return unit(x, y, z, (Vec3){0, 0, 1});
}

// Corners that agree share a vertex. The search is cut short where very many meet at one point.
static bool find_vertex(Obj *obj, Corner corner, Vec3 normal, uint32_t *out, Error *err) {
    ObjPoint *point = &obj->points.items[corner.point];
    if (corner.normal == SMOOTHED)
        point->smoothed = (Vec3){point->smoothed.x + normal.x, point->smoothed.y + normal.y,
                                 point->smoothed.z + normal.z};
    uint32_t at = point->newest_vertex;
    for (int tries = 0; at && corner.normal != ABSENT && tries < SHARING_SEARCH; tries++) {
        const DraftVertex *vertex = &obj->vertices.items[at - 1];
        if (vertex->corner.normal == corner.normal &&
            vertex->corner.coordinates == corner.coordinates &&
            vertex->corner.material == corner.material) {
            *out = at - 1;
            return true;
        }
        at = vertex->older;
    }
    if (obj->vertices.count == MESH_MAX_VERTICES)
        return past_limit(obj, "vertices", MESH_MAX_VERTICES, err);
    *out = (uint32_t)obj->vertices.count;
    if (!ARRAY_PUSH(&obj->vertices, (DraftVertex){corner, normal, point->newest_vertex}))
        return error_out_of_memory(err);
    point->newest_vertex = *out + 1;
    return true;
}

// Fills `cut` with count - 2 triangles, as other tools count them. Where corners repeat or lie in a
// line, the last are empty.
static void triangulate(Obj *obj, size_t count, Vec3 normal) {
    float x = fabsf(normal.x), y = fabsf(normal.y), z = fabsf(normal.z);
    for (size_t i = 0; i < count; i++) {
        Vec3 p = position_of(obj, i);
        obj->flattened[i] = z >= x && z >= y ? (Vec2){p.x, p.y}
                            : y >= x         ? (Vec2){p.z, p.x}
                                             : (Vec2){p.y, p.z};
        obj->cut[i] = (uint32_t)i;
    }
    size_t made = count == 3 ? 1 : polygon_triangulate(obj->flattened, count, obj->cut);
    memset(obj->cut + 3 * made, 0, 3 * (count - 2 - made) * sizeof *obj->cut);
}

static bool read_face(Obj *obj, Error *err) {
    size_t count = 0;
    for (Bytes word; text_next_word(&obj->file.arguments, &word); count++) {
        if (count == MESH_MAX_CORNERS)
            return past_limit(obj, "corners to a face", MESH_MAX_CORNERS, err);
        if (!read_corner(obj, word, &obj->corners[count], err)) return false;
    }
    if (count < 3)
        return statements_fail(&obj->file, err, "a face needs 3 corners, and has %zu", count);
    if (obj->triangles.count + count - 2 > MESH_MAX_TRIANGLES)
        return past_limit(obj, "triangles", MESH_MAX_TRIANGLES, err);
    Vec3 normal = face_normal(obj, count);
    for (size_t i = 0; i < count; i++)
        if (!find_vertex(obj, obj->corners[i], normal, &obj->corner_vertices[i], err)) return false;
    triangulate(obj, count, normal);
    for (size_t i = 0; i < count - 2; i++) {
        Triangle triangle = {.material = obj->material};
        for (int k = 0; k < 3; k++)
            triangle.vertices[k] = obj->corner_vertices[obj->cut[3 * i + k]];
        if (!ARRAY_PUSH(&obj->triangles, triangle)) return error_out_of_memory(err);
        obj->materials.list.items[obj->material].triangle_count++;
    }
    return true;
}

static bool read_statement(Obj *obj, Error *err) {
    Bytes keyword = obj->file.keyword;
    char name[PAK_PATH_MAX];
    if (text_equals(keyword, "v")) return read_point(obj, err);
    if (text_equals(keyword, "vt")) return read_coordinates(obj, err);
    if (text_equals(keyword, "vn")) return read_normal(obj, err);
    if (text_equals(keyword, "f")) return read_face(obj, err);
    statements_name(&obj->file, name, sizeof name);
    if (text_equals(keyword, "s")) obj->smooth = strcmp(name, "off") != 0 && strcmp(name, "0") != 0;
    if (text_equals(keyword, "usemtl"))
        return materials_find(&obj->materials, obj->load, name, &obj->material, err);
    if (!text_equals(keyword, "mtllib")) return true;
    return ++obj->libraries <= MAX_LIBRARIES
               ? materials_read(&obj->materials, obj->load, &obj->file, err)
               : past_limit(obj, "material files", MAX_LIBRARIES, err);
}

static MeshVertex finish_vertex(const Obj *obj, const DraftVertex *draft) {
    Corner corner = draft->corner;
    const ObjPoint *point = &obj->points.items[corner.point];
    Vec3 normal = corner.normal == SMOOTHED ? point->smoothed
                  : corner.normal == ABSENT ? draft->face_normal
                                            : obj->normals.items[corner.normal];
    normal = unit(normal.x, normal.y, normal.z, draft->face_normal);
    Vec2 at =
        corner.coordinates == ABSENT ? (Vec2){0, 1} : obj->coordinates.items[corner.coordinates];
    const ObjMaterial *material = &obj->materials.list.items[corner.material];
    // The file counts from the bottom of the texture.
    MeshVertex vertex = {{point->position.x, point->position.y, point->position.z},
                         {normal.x, normal.y, normal.z},
                         at.x * material->scale.x + material->offset.x,
                         1 - (at.y * material->scale.y + material->offset.y)};
    memcpy(vertex.color, point->color, sizeof vertex.color);
    return vertex;
}

static void finish_vertices(const Obj *obj, Mesh *mesh) {
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        mesh->vertices[i] = finish_vertex(obj, &obj->vertices.items[i]);
        for (int axis = 0; axis < 3; axis++) {
            float value = mesh->vertices[i].position[axis];
            if (i == 0 || value < mesh->low[axis]) mesh->low[axis] = value;
            if (i == 0 || value > mesh->high[axis]) mesh->high[axis] = value;
        }
    }
}

// Gathers the triangles of each material, so that each is one run.
static bool finish_surfaces(Obj *obj, Mesh *mesh, Error *err) {
    uint32_t next_index[MESH_MAX_MATERIALS], total = 0;
    for (size_t i = 0; i < obj->materials.list.count; i++) {
        const ObjMaterial *material = &obj->materials.list.items[i];
        next_index[i] = total;
        if (material->triangle_count == 0) continue;
        MeshSurface *surface = &mesh->surfaces[mesh->surface_count++];
        *surface =
            (MeshSurface){material->name, total, 3 * material->triangle_count, material->color};
        total += surface->index_count;
        if (material->texture && !asset_refer(obj->load, &texture_kind, NULL, material->texture, 0,
                                              &surface->texture, err))
            return false;
    }
    ARRAY_EACH (const Triangle, triangle, &obj->triangles)
        for (int k = 0; k < 3; k++)
            mesh->indices[next_index[triangle->material]++] = triangle->vertices[k];
    return true;
}

static Mesh *read_mesh(Obj *obj, Error *err) {
    AssetLoad *load = obj->load;
    bool ok = statements_open(&obj->file, load->path, load->bytes, err) &&
              materials_find(&obj->materials, load, "", &obj->material, err);
    while (ok && statements_next(&obj->file)) ok = read_statement(obj, err);
    ok = ok && (obj->triangles.count > 0 || error_set(err, "not an OBJ mesh: it has no faces"));
    Mesh *mesh = ok ? asset_alloc(load, 1, sizeof *mesh, err) : NULL;
    if (!mesh) return NULL;
    *mesh = (Mesh){
        .vertices = asset_alloc(load, obj->vertices.count, sizeof(MeshVertex), err),
        .indices = asset_alloc(load, obj->triangles.count, 3 * sizeof(uint32_t), err),
        .surfaces = asset_alloc(load, obj->materials.list.count, sizeof(MeshSurface), err),
        .vertex_count = (uint32_t)obj->vertices.count,
        .triangle_count = (uint32_t)obj->triangles.count,
    };
    if (!mesh->vertices || !mesh->indices || !mesh->surfaces) return NULL;
    finish_vertices(obj, mesh);
    return finish_surfaces(obj, mesh, err) ? mesh : NULL;
}

static void *decode(AssetLoad *load, Error *err) {
    Obj *obj = calloc(1, sizeof *obj);
    if (!obj) return NULL_OUT_OF_MEMORY(err);
    obj->load = load;
    Mesh *mesh = read_mesh(obj, err);
    statements_close(&obj->file);
    ARRAY_FREE(&obj->materials.list);
    name_map_free(&obj->materials.by_name);
    ARRAY_FREE(&obj->points);
    ARRAY_FREE(&obj->coordinates);
    ARRAY_FREE(&obj->normals);
    ARRAY_FREE(&obj->vertices);
    ARRAY_FREE(&obj->triangles);
    free(obj);
    return mesh;
}

static const char *const extensions[] = {".obj", NULL};

const AssetKind mesh_kind = {
    .name = "mesh",
    .extensions = extensions,
    .claims = extensions,
    .decode = decode,
};
