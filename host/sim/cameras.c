#include "sim/cameras.h"

#include "audio/audio.h"
#include "input/source.h"
#include "world/follow.h"

struct PlayerCameras {
    Camera *cameras[INPUT_PLAYERS + 1];
    Followed followed[INPUT_PLAYERS + 1]; // The world holds the selected one's.
    int selected;
};

static void select_made(Simulation *sim, int player) {
    struct PlayerCameras *all = sim->cameras;
    if (!all || !all->cameras[player]) return;
    if (player != all->selected)
        all->followed[all->selected] = world_swap_followed(sim->world, all->followed[player]);
    all->selected = player;
    sim->camera = all->cameras[player];
}

bool cameras_select(Simulation *sim, int player, Error *err) {
    if (!sim->cameras) {
        sim->cameras = region_alloc(sim->region, 1, sizeof *sim->cameras);
        if (!sim->cameras) return error_out_of_memory(err);
        sim->cameras->cameras[0] = sim->camera;
    }
    Camera **camera = &sim->cameras->cameras[player];
    Vec2 size = {(float)sim->window.width, (float)sim->window.height};
    if (!*camera) *camera = camera_create(sim->region, sim->origin.seed, size, err);
    select_made(sim, player);
    return *camera != NULL;
}

int cameras_selected(const Simulation *sim) { return sim->cameras ? sim->cameras->selected : 0; }
void cameras_select_shared(Simulation *sim) { select_made(sim, 0); }

static Camera *local_camera(const Simulation *sim) {
    if (!sim->cameras) return sim->camera;
    Camera *own = sim->cameras->cameras[sim->host->seat->input ? sim->host->seat->player : 1];
    return own ? own : sim->cameras->cameras[0];
}

// What the world follows is in its checksum, so that stays the shared camera's.
void cameras_select_local(Simulation *sim) {
    select_made(sim, 0);
    sim->camera = local_camera(sim);
}

void cameras_step(Simulation *sim, float dt, Vec2 size) {
    for (int player = sim->cameras ? INPUT_PLAYERS : 0; player >= 0; player--) {
        select_made(sim, player);
        if (cameras_selected(sim) != player) continue;
        world_aim_camera(sim->world, sim->camera);
        camera_step(sim->camera, dt, (float)(1.0 / sim->host->config.tick_rate), size);
    }
}

uint64_t cameras_checksum(const Simulation *sim, uint64_t sum) {
    if (!sim->cameras) return camera_checksum(sim->camera, sum);
    for (int player = 0; player <= INPUT_PLAYERS; player++)
        if (sim->cameras->cameras[player])
            sum = camera_checksum(sim->cameras->cameras[player], sum);
    return sum;
}

void cameras_listen(const Simulation *sim, bool shared) {
    const Camera *camera = shared && sim->cameras ? sim->cameras->cameras[0] : local_camera(sim);
    CameraPose pose = camera_pose(camera, 1);
    audio_set_view(sim->audio, (Listener){pose.position, (float)sim->window.width / 2 / pose.zoom});
}
