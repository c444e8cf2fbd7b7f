// After each impact, Box2D 2.4's continuous collision walks the list of all contacts to find the
// next, though only those with a bullet or a body that is not dynamic can be it. In a pile that is
// a third of a step. So the others are bypassed until the step ends. Meanwhile Box2D only adds
// contacts, at the list's head, and the backward links stay whole.
#include "physics/solver_box2d2.h"

namespace {

struct Links : b2Contact {
    static b2Contact *&next(b2Contact *contact) { return contact->*(&Links::m_next); }
    static b2Contact *previous(b2Contact *contact) { return contact->*(&Links::m_prev); }
};

bool is_swept(const b2Fixture *fixture) {
    return fixture->GetBody()->GetType() != b2_dynamicBody || fixture->GetBody()->IsBullet();
}

} // namespace

// The last contact of each stretch that is bypassed points forwards at the stretch's first.
void SweepShortcut::shorten(b2World &world) {
    if (last || !world.IsLocked() || !world.GetContactList()) return;
    b2Contact *kept = last = world.GetContactList();
    for (b2Contact *contact = last->GetNext();; last = contact, contact = contact->GetNext()) {
        if (contact && !is_swept(contact->GetFixtureA()) && !is_swept(contact->GetFixtureB()))
            continue;
        if (last != kept) Links::next(last) = kept->GetNext();
        kept = Links::next(kept) = contact;
        if (!contact) return;
    }
}

void SweepShortcut::restore(b2World &world) {
    for (b2Contact *kept = last ? world.GetContactList() : nullptr, *after; kept; kept = after) {
        after = kept->GetNext();
        b2Contact *end = after ? Links::previous(after) : last;
        if (end == kept) continue;
        Links::next(kept) = end->GetNext();
        Links::next(end) = after;
    }
    last = nullptr;
}
