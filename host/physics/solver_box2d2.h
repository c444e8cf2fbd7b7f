// What the files of the Box2D 2.4 back end share. Ids are addresses.
#pragma once

#include <box2d/box2d.h>

extern "C" {
#include "physics/solver.h"
#include "physics/solver_memory.h"
}

// Spares continuous collision most of its searching, with no change in the results.
struct SweepShortcut {
    // Call after each search for contacts. A step's first comes just before continuous collision.
    void shorten(b2World &world);
    void restore(b2World &world); // Call after the step.

  private:
    b2Contact *last = nullptr; // Of the world's list, while that is shortened.
};

void find_new_contacts(b2ContactManager &manager); // As Box2D does, but in linear time.

// While one lives, Box2D does not search its list of moved proxies for each that is destroyed.
class QuickRemoval {
  public:
    explicit QuickRemoval(b2World &given);
    ~QuickRemoval();
    static void tidy(b2World &world); // Takes the destroyed ones out. Call it before a step.

  private:
    b2World &world;
    int count;
};

struct Solver final : b2ContactListener {
    explicit Solver(const SolverDesc &given);

    void EndContact(b2Contact *contact) override;
    void PreSolve(b2Contact *contact, const b2Manifold *old) override;

    const void *tag(const b2Fixture *fixture, int child) const;
    SolverTouch touch(b2Contact *contact) const;
    bool holds(b2Contact *contact) const;

    SolverDesc desc;
    b2World world;
    b2Body *ground; // Stands for the world in joints.
    float inverse_dt = 0;
    float resting_speed = 0; // This solver counts a step's gravity in the speed of an impact.
    SweepShortcut shortcut;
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
