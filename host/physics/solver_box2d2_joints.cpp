// The Box2D 2.4 back end: joints. Each is made with its frame, then tuned like a changed one.
//
// This solver's hinges and sliders have no spring. A second joint on the same frame, kept in the
// first one's user data, supplies it: a soft weld for a hinge, and a wheel joint for a slider.
#include "physics/solver_box2d2.h"

namespace {

struct Spring {
    float stiffness, damping;
};

b2Body *first_body(const Solver *solver, const SolverJoint &desc) {
    return desc.a ? from_id<b2Body>(desc.a) : solver->ground;
}

float central_inertia(const b2Body *body) {
    return body->GetInertia() - body->GetMass() * body->GetLocalCenter().LengthSquared();
}

// `a` and `b` are the two masses or inertias, of which 0 is immovable.
Spring spring_between(float a, float b, const JointSettings &settings) {
    float reduced = a > 0 && b > 0 ? a * b / (a + b) : b2Max(0.0f, b2Max(a, b));
    float omega = 2 * PI * settings.hertz;
    return {reduced * omega * omega, 2 * reduced * settings.damping_ratio * omega};
}

template <typename Joint> void set_linear_spring(Joint *joint, const JointSettings &settings) {
    Spring spring =
        spring_between(joint->GetBodyA()->GetMass(), joint->GetBodyB()->GetMass(), settings);
    joint->SetStiffness(spring.stiffness);
    joint->SetDamping(spring.damping);
}

void set_angular_spring(b2WeldJoint *joint, const JointSettings &settings) {
    Spring spring = spring_between(central_inertia(joint->GetBodyA()),
                                   central_inertia(joint->GetBodyB()), settings);
    joint->SetStiffness(spring.stiffness);
    joint->SetDamping(spring.damping);
}

template <typename Def> Def linked(const Solver *solver, const SolverJoint &desc) {
    Def def;
    def.bodyA = first_body(solver, desc);
    def.bodyB = from_id<b2Body>(desc.b);
    def.collideConnected = desc.collide;
    return def;
}

template <typename Def> Def anchored(const Solver *solver, const SolverJoint &desc) {
    Def def = linked<Def>(solver, desc);
    def.localAnchorA = to_b2(desc.local_a);
    def.localAnchorB = to_b2(desc.local_b);
    return def;
}

template <typename Def> Def aligned(const Solver *solver, const SolverJoint &desc) {
    Def def = anchored<Def>(solver, desc);
    def.referenceAngle =
        nearest_turn(desc.reference_angle, def.bodyB->GetAngle() - def.bodyA->GetAngle());
    return def;
}

b2Joint *create_joint(Solver *solver, JointType type, const SolverJoint &desc) {
    auto create = [solver](const b2JointDef &def) { return solver->world.CreateJoint(&def); };
    switch (type) {
    case JOINT_DISTANCE: return create(anchored<b2DistanceJointDef>(solver, desc));
    case JOINT_REVOLUTE: return create(aligned<b2RevoluteJointDef>(solver, desc));
    case JOINT_WELD: return create(aligned<b2WeldJointDef>(solver, desc));
    case JOINT_MOTOR: return create(linked<b2MotorJointDef>(solver, desc));
    case JOINT_PRISMATIC: {
        auto def = aligned<b2PrismaticJointDef>(solver, desc);
        def.localAxisA = to_b2(desc.local_axis);
        return create(def);
    }
    case JOINT_WHEEL: {
        auto def = anchored<b2WheelJointDef>(solver, desc);
        def.localAxisA = to_b2(desc.local_axis);
        return create(def);
    }
    case JOINT_MOUSE: break;
    }
    auto def = linked<b2MouseJointDef>(solver, desc);
    def.target = def.bodyB->GetWorldPoint(to_b2(desc.local_b));
    return create(def);
}

b2Joint *spring_of(b2Joint *joint) { return from_id<b2Joint>(joint->GetUserData().pointer); }

// Makes or removes the joint that supplies a spring, as the settings ask, and returns it.
b2Joint *update_spring(Solver *solver, b2Joint *joint, JointType type, const SolverJoint &desc) {
    b2Joint *spring = spring_of(joint);
    if (desc.settings.hertz > 0 && !spring) {
        spring = create_joint(solver, type, desc);
    } else if (desc.settings.hertz == 0 && spring) {
        solver->world.DestroyJoint(spring);
        spring = nullptr;
    }
    joint->GetUserData().pointer = to_id(spring);
    return spring;
}

template <typename Joint>
Joint *set_limits_and_motor(b2Joint *base, const JointSettings &settings) {
    auto *joint = static_cast<Joint *>(base);
    joint->EnableLimit(settings.limited);
    joint->SetLimits(settings.lower, settings.upper);
    joint->EnableMotor(settings.motor);
    joint->SetMotorSpeed(settings.motor_speed);
    return joint;
}

void tune_distance(b2DistanceJoint *joint, const JointSettings &settings) {
    joint->SetLength(settings.length);
    joint->SetMinLength(0); // Each limit is clamped by the other.
    joint->SetMaxLength(settings.upper);
    joint->SetMinLength(settings.lower);
    set_linear_spring(joint, settings);
}

void tune_motor(b2MotorJoint *joint, const JointSettings &settings) {
    float angle = joint->GetBodyB()->GetAngle() - joint->GetBodyA()->GetAngle();
    joint->SetLinearOffset(to_b2(settings.target));
    joint->SetAngularOffset(nearest_turn(settings.target_angle, angle));
    joint->SetMaxForce(settings.max_force);
    joint->SetMaxTorque(settings.max_torque);
}

} // namespace

void solver_tune_joint(Solver *solver, SolverId joint_id, const SolverJoint *desc) {
    auto *joint = from_id<b2Joint>(joint_id);
    const JointSettings &settings = desc->settings;
    switch (desc->type) {
    case JOINT_DISTANCE: tune_distance(static_cast<b2DistanceJoint *>(joint), settings); break;
    case JOINT_MOTOR: tune_motor(static_cast<b2MotorJoint *>(joint), settings); break;
    case JOINT_WELD: set_angular_spring(static_cast<b2WeldJoint *>(joint), settings); break;
    case JOINT_REVOLUTE:
        set_limits_and_motor<b2RevoluteJoint>(joint, settings)
            ->SetMaxMotorTorque(settings.max_torque);
        if (b2Joint *spring = update_spring(solver, joint, JOINT_WELD, *desc))
            set_angular_spring(static_cast<b2WeldJoint *>(spring), settings);
        break;
    case JOINT_PRISMATIC:
        set_limits_and_motor<b2PrismaticJoint>(joint, settings)
            ->SetMaxMotorForce(settings.max_force);
        if (b2Joint *spring = update_spring(solver, joint, JOINT_WHEEL, *desc))
            set_linear_spring(static_cast<b2WheelJoint *>(spring), settings);
        break;
    case JOINT_WHEEL: {
        auto *wheel = set_limits_and_motor<b2WheelJoint>(joint, settings);
        wheel->SetMaxMotorTorque(settings.max_torque);
        set_linear_spring(wheel, settings);
        break;
    }
    case JOINT_MOUSE: {
        auto *mouse = static_cast<b2MouseJoint *>(joint);
        mouse->SetTarget(to_b2(settings.target));
        mouse->SetMaxForce(settings.max_force);
        set_linear_spring(mouse, settings);
        break;
    }
    }
}

SolverId solver_add_joint(Solver *solver, const SolverJoint *desc) {
    solver_memory_use(solver->desc.region);
    SolverId joint = to_id(create_joint(solver, desc->type, *desc));
    solver_tune_joint(solver, joint, desc);
    return joint;
}

void solver_remove_joint(Solver *solver, SolverId joint_id) {
    solver_memory_use(solver->desc.region);
    auto *joint = from_id<b2Joint>(joint_id);
    if (b2Joint *spring = spring_of(joint)) solver->world.DestroyJoint(spring);
    solver->world.DestroyJoint(joint);
}

float solver_joint_force(const Solver *solver, SolverId joint_id) {
    auto *joint = from_id<b2Joint>(joint_id);
    b2Vec2 force = joint->GetReactionForce(solver->inverse_dt);
    if (const b2Joint *spring = spring_of(joint))
        force += spring->GetReactionForce(solver->inverse_dt);
    return force.Length();
}
