// ghost.camera: following an entity or a body.
#include "api/physics/body_options.h"
#include "api/world/entity_view.h"
#include "world/follow.h"

static int l_follow(lua_State *L) {
    Followed followed = {0};
    if (view_test(L, 1, &entity_type)) {
        followed.entity = entity_check(L, 1);
    } else if (view_test(L, 1, &body_type)) {
        followed.body = view_check(L, 1, &body_type);
    } else if (!lua_isnoneornil(L, 1)) {
        api_bad_argument(L, 1, "an entity, a body or nil");
    }
    followed.offset.x = api_float_or(L, 2, 0);
    followed.offset.y = api_float_or(L, 3, 0);
    if (MAX(fabsf(followed.offset.x), fabsf(followed.offset.y)) > WORLD_MAX_VALUE) {
        api_fail(L, "the offset is past the limit of %g", WORLD_MAX_VALUE);
    }
    Camera *camera = api_sim(L)->camera;
    world_follow(api_world(L), camera, followed, !camera_has_target(camera));
    return 0;
}

const ApiModule follow_api = {
    .name = "camera",
    .functions =
        (const ApiFunction[]){
            {"follow", l_follow, API_CHANGE,
             "subject?: ghost.Entity|ghost.Body, offset_x?: number, offset_y?: number", NULL,
             "Keeps the camera on an entity or a body until that is destroyed, the camera is given "
             "a position, or this is called with nil. If it was following nothing, it jumps there; "
             "otherwise it moves there with its smoothing."},
            {0},
        },
};
