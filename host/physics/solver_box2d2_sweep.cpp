// After each impact, Box2D 2.4's continuous collision walks the list of all contacts to find the
// next, though only those with a bullet or a body that is not dynamic can be it. In a pile that is
// a third of a step. So the others are bypassed until the step ends. Meanwhile Box2D only adds
// contacts, at the list's head, and the backward links stay whole.
#include "physics/solver_box2d2.h"

namespace {

constexpr int WORTH_SHORTENING = 8; // Contacts that continuous collision has touched in one step.

struct Links : b2Contact {
    static b2Contact *&next(b2Contact *contact) { return contact->*(&Links::m_next); }
    static b2Contact *previous(b2Contact *contact) { return contact->*(&Links::m_prev); }
};

bool is_swept(const b2Fixture *fixture) {
    return fixture->GetBody()->GetType() != b2_dynamicBody || fixture->GetBody()->IsBullet();
}

} // namespace

void SweepShortcut::note_contact(b2World &world) {
    if (!solved || ++contacts != WORTH_SHORTENING) return;
    b2Contact *kept = last = world.GetContactList();
    while (last->GetNext()) {
        last = last->GetNext();
        if (is_swept(last->GetFixtureA()) || is_swept(last->GetFixtureB()))
            kept = Links::next(kept) = last;
    }
    Links::next(kept) = nullptr;
}

void SweepShortcut::end_step() {
    for (b2Contact *contact = last; contact && Links::previous(contact);
         contact = Links::previous(contact))
        Links::next(Links::previous(contact)) = contact;
    *this = {};
}
