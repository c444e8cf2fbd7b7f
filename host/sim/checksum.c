#include "sim/checksum.h"

#include "audio/audio.h"
#include "core/checksum.h"
#include "input/input.h"
#include "map/terrain.h"
#include "particles/particles.h"
#include "sim/cameras.h"
#include "sim/timers.h"
#include "text/labels.h"
#include "ui/ui.h"

static uint64_t part_checksum(const Simulation *sim, SumPart part) {
    if (!sim->camera) return 0; // It failed to build.
    switch (part) {
    case PART_PHYSICS: return physics_checksum(sim->physics, 0);
    case PART_WORLD:
        return terrain_checksum(sim->terrain,
                                particles_checksum(sim->particles, world_checksum(sim->world, 0)));
    case PART_RANDOM: return CHECKSUM_VALUE(0, *sim->random);
    case PART_WATCHED: return sim->watched;
    default: {
        uint64_t sum = CHECKSUM_VALUE(0, sim->time);
        sum = timers_checksum(sim->timers, sum);
        sum = input_checksum(sim->input, sum);
        sum = audio_checksum(sim->audio, sum);
        sum = labels_checksum(sim->labels, sum);
        sum = ui_checksum(sim->ui, sum);
        return cameras_checksum(sim, sum);
    }
    }
}

void simulation_part_checksums(const Simulation *sim, int count, uint64_t *parts) {
    for (int part = 0; part < count; part++) parts[part] = part_checksum(sim, (SumPart)part);
}

uint64_t simulation_checksum(const Simulation *sim) {
    uint64_t sum = 0, parts[PART_COUNT];
    simulation_part_checksums(sim, PART_COUNT, parts);
    for (int part = 0; part < PART_COUNT; part++) sum = CHECKSUM_VALUE(sum, parts[part]);
    return sum;
}
