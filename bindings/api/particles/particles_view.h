// Emitters and their effect files as scripts hold them.
#pragma once

#include "particles/particles.h"
#include "vm/api.h"

extern const ApiType emitter_type;         // ghost.Emitter
extern const ApiType particle_effect_type; // ghost.ParticleEffect
