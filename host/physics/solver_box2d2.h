// What the files of the Box2D 2.4 back end share. Ids are addresses.
#pragma once

#include <box2d/box2d.h>

extern "C" {
#include "physics/solver.h"
}

struct Solver final : b2ContactListener {
    explicit Solver(const SolverDesc &given);

    void EndContact(b2Contact *contact) override;
    void PreSolve(b2Contact *contact, const b2Manifold *old) override;

    const void *tag(const b2Fixture *fixture, int child) const;
    SolverTouch touch(b2Contact *contact) const;

    SolverDesc desc;
    b2World world;
    b2Body *ground; // Stands for the world in joints.
    float inverse_dt = 0;
};

inline b2Vec2 to_b2(Vec2 v) { return {v.x, v.y}; }
inline Vec2 from_b2(b2Vec2 v) { return {v.x, v.y}; }

template <typename T> T *from_id(SolverId id) {
    return reinterpret_cast<T *>(static_cast<uintptr_t>(id));
}
inline SolverId to_id(const void *object) { return reinterpret_cast<uintptr_t>(object); }

// This solver counts whole turns, so an angle is given as its equal that is nearest to another.
inline float nearest_turn(float angle, float near) {
    return angle + 2 * PI * roundf((near - angle) / (2 * PI));
}
