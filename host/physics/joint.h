// Joints between two bodies, or between a body and the world.
#pragma once

#include "physics/physics.h"

#define JOINT_MAX_ANGLE 3.1f // Of a revolute joint's limits.
#define JOINT_MAX_HERTZ 120.0f

typedef enum {
    JOINT_DISTANCE,  // A rod, a spring or a rope between two anchors.
    JOINT_REVOLUTE,  // A hinge.
    JOINT_PRISMATIC, // A slider.
    JOINT_WELD,
    JOINT_WHEEL, // A hinge on a sprung slider.
    JOINT_MOTOR, // Drives a body to a place and angle in the other's frame.
    JOINT_MOUSE, // Drags a point of a body towards a place in the world.
} JointType;

extern const char *const joint_type_names[]; // By type, then NULL.

// What can be changed about a joint at any time. Each type uses some of it.
typedef struct {
    float length; // Distance: at rest.
    bool limited;
    float lower, upper; // An angle for a revolute joint, and otherwise a length.
    bool motor;
    float motor_speed; // Along the axis for a prismatic joint, and otherwise a spin.
    float max_force, max_torque;
    float hertz, damping_ratio; // The spring, which 0 Hz turns off.
    Vec2 target;                // Motor and mouse.
    float target_angle;         // Motor.
} JointSettings;

typedef struct {
    JointType type;
    Handle a, b; // Angles, travel and motors are those of `b` against `a`. {0} as `a` is the world.
    Vec2 anchor_a, anchor_b; // In the world.
    Vec2 axis;               // Prismatic and wheel. In the world, of any length.
    bool collide;            // The two bodies still collide with each other.
    JointSettings settings;
} JointDesc;

typedef struct {
    JointType type;
    Handle a, b;
    Vec2 anchor_a, anchor_b;
    float angle;       // Since the joint was made.
    float translation; // Along the axis; for a joint without one, between the anchors.
    float force;       // That it took to hold in the last step.
} JointState;

// Settings that hold the bodies as they stand, with motors strong enough to move them easily.
JointSettings physics_default_joint_settings(const Physics *physics, const JointDesc *desc);
bool physics_add_joint(Physics *physics, const JointDesc *desc, Handle *out, Error *err);
void physics_remove_joint(Physics *physics, Handle joint); // Does nothing to a dead handle.
bool physics_configure_joint(Physics *physics, Handle joint, const JointSettings *settings,
                             Error *err);

bool physics_joint_alive(const Physics *physics, Handle joint);
size_t physics_joint_count(const Physics *physics);
JointSettings physics_joint_settings(const Physics *physics, Handle joint);
JointState physics_joint_state(const Physics *physics, Handle joint, float alpha);
