// Emitters and their effect files as scripts hold them.
#pragma once

#include "vm/api.h"
#include "world/particles.h"

extern const ApiType emitter_type;         // ghost.Emitter
extern const ApiType particle_effect_type; // ghost.ParticleEffect
