// ghost.camera.
#include "api/render/arguments.h"
#include "render/camera.h"

static Camera *api_camera(lua_State *L) { return api_sim(L)->camera; }

static Vec2 read_size(lua_State *L, int index) {
    float width = api_size(L, index);
    return (Vec2){width, api_size(L, index + 1)};
}

static int l_set_position(lua_State *L) {
    camera_set_position(api_camera(L), api_vec2(L, 1));
    return 0;
}

static int l_move_to(lua_State *L) {
    camera_set_target(api_camera(L), api_vec2(L, 1), (Vec2){0, 0});
    return 0;
}

static int l_set_zoom(lua_State *L) {
    float zoom = api_float(L, 1);
    if (zoom < CAMERA_MIN_ZOOM || zoom > CAMERA_MAX_ZOOM)
        api_fail(L, "zoom must be from %g to %g, got %g", CAMERA_MIN_ZOOM, CAMERA_MAX_ZOOM, zoom);
    camera_set_zoom(api_camera(L), zoom);
    return 0;
}

static int l_set_angle(lua_State *L) {
    camera_set_angle(api_camera(L), api_float(L, 1));
    return 0;
}

static int l_set_smoothing(lua_State *L) {
    camera_set_smoothing(api_camera(L), api_size(L, 1));
    return 0;
}

static int l_set_dead_zone(lua_State *L) {
    camera_set_dead_zone(api_camera(L), read_size(L, 1));
    return 0;
}

static int l_set_bounds(lua_State *L) {
    if (lua_isnoneornil(L, 1)) {
        camera_set_bounds(api_camera(L), NULL);
        return 0;
    }
    Vec2 corner = api_vec2(L, 1), size = read_size(L, 3);
    camera_set_bounds(api_camera(L), &(Rect){corner.x, corner.y, size.x, size.y});
    return 0;
}

static int l_shake(lua_State *L) {
    float strength = api_size(L, 1);
    camera_shake(api_camera(L), strength, lua_isnoneornil(L, 2) ? 0.3F : api_size(L, 2));
    return 0;
}

static Transform view_of(lua_State *L) {
    const Simulation *sim = api_sim(L);
    return camera_transform(sim->camera, sim->alpha, (Vec2){1, 1},
                            render_is_pixel_art(sim->host->render));
}

static int l_to_screen(lua_State *L) {
    return api_return_vec2(L, transform_point(view_of(L), api_vec2(L, 1)));
}

static int l_to_world(lua_State *L) {
    Transform inverse = TRANSFORM_IDENTITY;
    transform_invert(view_of(L), &inverse); // The zoom is never 0.
    return api_return_vec2(L, transform_point(inverse, api_vec2(L, 1)));
}

static void get_pose(lua_State *L, Handle handle, int which) {
    (void)handle;
    CameraPose pose = camera_pose(api_camera(L), api_sim(L)->alpha);
    lua_pushnumber(L, (float[]){pose.position.x, pose.position.y, pose.zoom, pose.angle}[which]);
}

static const ApiField fields[] = {
    {"x", "number", get_pose, 0, "ghost.camera.set_position",
     "The point of the world at the centre of the screen, without the shake."},
    {"y", "number", get_pose, 1, "ghost.camera.set_position", "Likewise."},
    {"zoom", "number", get_pose, 2, "ghost.camera.set_zoom", "Screen pixels per world pixel."},
    {"angle", "number", get_pose, 3, "ghost.camera.set_angle", "The camera's clockwise turn."},
    {0},
};

static const ApiFunction functions[] = {
    {"set_position", l_set_position, API_CHANGE, "x: number, y: number", NULL,
     "Jumps to a point, and stops following."},
    {"move_to", l_move_to, API_CHANGE, "x: number, y: number", NULL,
     "Heads for a point, with the smoothing and the dead zone. Call it each tick to follow "
     "something that the game moves itself; unlike `set_position` it is drawn interpolated."},
    {"set_zoom", l_set_zoom, API_CHANGE, "zoom: number", NULL, "Above 1 enlarges the world."},
    {"set_angle", l_set_angle, API_CHANGE, "angle: number", NULL,
     "Turns the camera clockwise, so that the world seems to turn the other way."},
    {"set_smoothing", l_set_smoothing, API_CHANGE, "seconds: number", NULL,
     "Makes the camera lag: it covers about two thirds of the way in this time. 0 is no lag."},
    {"set_dead_zone", l_set_dead_zone, API_CHANGE, "width: number, height: number", NULL,
     "Lets what is followed move within a box, in the world's units, before the camera does."},
    {"set_bounds", l_set_bounds, API_CHANGE,
     "x?: number, y?: number, width?: number, height?: number", NULL,
     "Keeps the view inside a rectangle, or centred on one that is smaller than the view. With no "
     "arguments, removes the bounds."},
    {"shake", l_shake, API_CHANGE, "strength: number, seconds?: number", NULL,
     "Shakes the view by up to `strength` screen pixels, dying away over 0.3 seconds by default. "
     "It ignores pause and the time scale."},
    {"to_world", l_to_world, API_READ, "x: number, y: number", "x: number, y: number",
     "The point of the world that shows at a place on the screen, such as the mouse's."},
    {"to_screen", l_to_screen, API_READ, "x: number, y: number", "x: number, y: number",
     "Where on the screen a point of the world shows."},
    {0},
};

const ApiModule camera_api = {
    .name = "camera",
    .summary = "The view of the world. It moves by ticks, and applies to what is drawn after "
               "`ghost.render.camera()`.",
    .functions = functions,
    .fields = fields,
};
