// The Box2D 3.1 back end: joints. Each is made with its frame, then tuned like a changed one.
#include "physics/solver_box2d3.h"

// Box2D's joint definitions share these fields by name only.
#define LINK(def)                                                                                  \
    ((def).bodyIdA = first_body(solver, desc), (def).bodyIdB = b2LoadBodyId(desc->b),              \
     (def).collideConnected = desc->collide)
#define ANCHOR(def)                                                                                \
    (LINK(def), (def).localAnchorA = to_b2(desc->local_a),                                         \
     (def).localAnchorB = to_b2(desc->local_b))

static b2BodyId first_body(const Solver *solver, const SolverJoint *desc) {
    return desc->a ? b2LoadBodyId(desc->a) : solver->ground;
}

static b2JointId create_joint(const Solver *solver, const SolverJoint *desc) {
    switch (desc->type) {
    case JOINT_DISTANCE: {
        b2DistanceJointDef def = b2DefaultDistanceJointDef();
        ANCHOR(def);
        return b2CreateDistanceJoint(solver->world, &def);
    }
    case JOINT_REVOLUTE: {
        b2RevoluteJointDef def = b2DefaultRevoluteJointDef();
        ANCHOR(def);
        def.referenceAngle = desc->reference_angle;
        return b2CreateRevoluteJoint(solver->world, &def);
    }
    case JOINT_PRISMATIC: {
        b2PrismaticJointDef def = b2DefaultPrismaticJointDef();
        ANCHOR(def);
        def.localAxisA = to_b2(desc->local_axis);
        def.referenceAngle = desc->reference_angle;
        return b2CreatePrismaticJoint(solver->world, &def);
    }
    case JOINT_WELD: {
        b2WeldJointDef def = b2DefaultWeldJointDef();
        ANCHOR(def);
        def.referenceAngle = desc->reference_angle;
        return b2CreateWeldJoint(solver->world, &def);
    }
    case JOINT_WHEEL: {
        b2WheelJointDef def = b2DefaultWheelJointDef();
        ANCHOR(def);
        def.localAxisA = to_b2(desc->local_axis);
        return b2CreateWheelJoint(solver->world, &def);
    }
    case JOINT_MOTOR: {
        b2MotorJointDef def = b2DefaultMotorJointDef();
        LINK(def);
        return b2CreateMotorJoint(solver->world, &def);
    }
    case JOINT_MOUSE: break;
    }
    b2MouseJointDef def = b2DefaultMouseJointDef();
    LINK(def);
    def.target = b2Body_GetWorldPoint(def.bodyIdB, to_b2(desc->local_b));
    return b2CreateMouseJoint(solver->world, &def);
}

static void tune_distance(b2JointId id, const JointSettings *settings) {
    // Limits act only while the spring is on, so a rope is a spring of 0 Hz.
    b2DistanceJoint_EnableSpring(id, settings->hertz > 0 || settings->limited);
    b2DistanceJoint_SetSpringHertz(id, settings->hertz);
    b2DistanceJoint_SetSpringDampingRatio(id, settings->damping_ratio);
    b2DistanceJoint_EnableLimit(id, settings->limited);
    b2DistanceJoint_SetLengthRange(id, settings->lower, settings->upper);
    b2DistanceJoint_SetLength(id, settings->length);
}

static void tune_revolute(b2JointId id, const JointSettings *settings) {
    b2RevoluteJoint_EnableSpring(id, settings->hertz > 0);
    b2RevoluteJoint_SetSpringHertz(id, settings->hertz);
    b2RevoluteJoint_SetSpringDampingRatio(id, settings->damping_ratio);
    b2RevoluteJoint_EnableLimit(id, settings->limited);
    b2RevoluteJoint_SetLimits(id, settings->lower, settings->upper);
    b2RevoluteJoint_EnableMotor(id, settings->motor);
    b2RevoluteJoint_SetMotorSpeed(id, settings->motor_speed);
    b2RevoluteJoint_SetMaxMotorTorque(id, settings->max_torque);
}

static void tune_prismatic(b2JointId id, const JointSettings *settings) {
    b2PrismaticJoint_EnableSpring(id, settings->hertz > 0);
    b2PrismaticJoint_SetSpringHertz(id, settings->hertz);
    b2PrismaticJoint_SetSpringDampingRatio(id, settings->damping_ratio);
    b2PrismaticJoint_EnableLimit(id, settings->limited);
    b2PrismaticJoint_SetLimits(id, settings->lower, settings->upper);
    b2PrismaticJoint_EnableMotor(id, settings->motor);
    b2PrismaticJoint_SetMotorSpeed(id, settings->motor_speed);
    b2PrismaticJoint_SetMaxMotorForce(id, settings->max_force);
}

static void tune_wheel(b2JointId id, const JointSettings *settings) {
    b2WheelJoint_EnableSpring(id, settings->hertz > 0);
    b2WheelJoint_SetSpringHertz(id, settings->hertz);
    b2WheelJoint_SetSpringDampingRatio(id, settings->damping_ratio);
    b2WheelJoint_EnableLimit(id, settings->limited);
    b2WheelJoint_SetLimits(id, settings->lower, settings->upper);
    b2WheelJoint_EnableMotor(id, settings->motor);
    b2WheelJoint_SetMotorSpeed(id, settings->motor_speed);
    b2WheelJoint_SetMaxMotorTorque(id, settings->max_torque);
}

void solver_tune_joint(Solver *solver, SolverId joint, const SolverJoint *desc) {
    solver_memory_use(solver->desc.region);
    b2JointId id = b2LoadJointId(joint);
    const JointSettings *settings = &desc->settings;
    switch (desc->type) {
    case JOINT_DISTANCE: tune_distance(id, settings); break;
    case JOINT_REVOLUTE: tune_revolute(id, settings); break;
    case JOINT_PRISMATIC: tune_prismatic(id, settings); break;
    case JOINT_WHEEL: tune_wheel(id, settings); break;
    case JOINT_WELD:
        b2WeldJoint_SetAngularHertz(id, settings->hertz);
        b2WeldJoint_SetAngularDampingRatio(id, settings->damping_ratio);
        break;
    case JOINT_MOTOR:
        // This solver does not turn the offset with the first body.
        b2MotorJoint_SetLinearOffset(
            id, b2Body_GetWorldVector(first_body(solver, desc), to_b2(settings->target)));
        b2MotorJoint_SetAngularOffset(id, settings->target_angle);
        b2MotorJoint_SetMaxForce(id, settings->max_force);
        b2MotorJoint_SetMaxTorque(id, settings->max_torque);
        break;
    case JOINT_MOUSE:
        b2MouseJoint_SetTarget(id, to_b2(settings->target));
        b2MouseJoint_SetSpringHertz(id, settings->hertz);
        b2MouseJoint_SetSpringDampingRatio(id, settings->damping_ratio);
        b2MouseJoint_SetMaxForce(id, settings->max_force);
        break;
    }
}

SolverId solver_add_joint(Solver *solver, const SolverJoint *desc) {
    solver_memory_use(solver->desc.region);
    SolverId joint = b2StoreJointId(create_joint(solver, desc));
    solver_tune_joint(solver, joint, desc);
    return joint;
}

void solver_remove_joint(Solver *solver, SolverId joint) {
    solver_memory_use(solver->desc.region);
    b2DestroyJoint(b2LoadJointId(joint));
}

float solver_joint_force(const Solver *solver, SolverId joint) {
    (void)solver;
    return b2Length(b2Joint_GetConstraintForce(b2LoadJointId(joint)));
}
