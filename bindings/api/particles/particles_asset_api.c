// ghost.assets: particle effects.
#include "api/assets/asset_view.h"
#include "api/particles/particles_view.h"

static const ApiField fields[] = {ASSET_FIELDS, {0}};

const ApiType particle_effect_type =
    ASSET_TYPE("ghost.ParticleEffect", "An emitter's settings, from a file that reloads.", fields);

static int l_particles(lua_State *L) {
    return asset_view_load(L, &particle_effect_type, &particles_kind, 0);
}

const ApiModule particles_asset_api = {
    .name = "assets",
    .functions =
        (const ApiFunction[]){
            {"particles", l_particles, API_PREPARE, "name: string", "effect: ghost.ParticleEffect",
             "Loads a JSON file of emitter settings, for the `effect` of "
             "`ghost.particles.emitter`."},
            {0},
        },
    .types = (const ApiType *const[]){&particle_effect_type, NULL},
};
