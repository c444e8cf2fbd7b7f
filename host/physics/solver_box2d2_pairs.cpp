// Two searches of Box2D 2.4's broad phase take time with the square of a level's size. These ways
// round them change no result.
#include "physics/solver_box2d2.h"

#include <cstdlib>

namespace {

// An explicit instantiation may name a private member.
template <typename Tag, typename Tag::Type member> struct Expose {
    friend typename Tag::Type exposed(Tag) { return member; }
};

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names.
#define EXPOSE(Tag, Class, Member, name)                                                           \
    struct Tag {                                                                                   \
        using Type = Member Class::*;                                                              \
        friend Type exposed(Tag);                                                                  \
    };                                                                                             \
    template struct Expose<Tag, &Class::name>
// NOLINTEND(bugprone-macro-parentheses)

EXPOSE(MoveCount, b2BroadPhase, int32, m_moveCount);
EXPOSE(MoveBuffer, b2BroadPhase, int32 *, m_moveBuffer);
EXPOSE(Tree, b2BroadPhase, b2DynamicTree, m_tree);
EXPOSE(Nodes, b2DynamicTree, b2TreeNode *, m_nodes);
EXPOSE(ContactList, b2Body, b2ContactEdge *, m_contactList);

b2BroadPhase &broad_phase(b2World &world) {
    return const_cast<b2BroadPhase &>(world.GetContactManager().m_broadPhase);
}

constexpr int SHORT_LIST = 64; // Of a body's contacts.

struct Piece {
    const b2Fixture *fixture;
    int32 child;

    bool operator==(Piece other) const { return fixture == other.fixture && child == other.child; }
    uint64_t hash() const {
        uint64_t mixed =
            (to_id(fixture) + (static_cast<uint64_t>(child) << 32)) * 0x9E3779B97F4A7C15u;
        return mixed ^ mixed >> 32;
    }
};

Piece first_of(const b2Contact *contact) {
    return {contact->GetFixtureA(), contact->GetChildIndexA()};
}
Piece second_of(const b2Contact *contact) {
    return {contact->GetFixtureB(), contact->GetChildIndexB()};
}

bool joins(const b2Contact *contact, Piece a, Piece b) {
    return (first_of(contact) == a && second_of(contact) == b) ||
           (first_of(contact) == b && second_of(contact) == a);
}

// To see whether a pair has a contact, Box2D walks all those of one body. Where that has many, this
// looks in a hash set, and hides the list while Box2D makes the contact.
class PairFinder {
  public:
    explicit PairFinder(b2ContactManager &given) : manager(given) {}
    ~PairFinder() { free(static_cast<void *>(set)); }

    void AddPair(void *first, void *second) {
        const auto *a = static_cast<b2FixtureProxy *>(first),
                   *b = static_cast<b2FixtureProxy *>(second);
        b2Body *body = b->fixture->GetBody();
        if (body == a->fixture->GetBody() ||
            has_contact(body, {a->fixture, a->childIndex}, {b->fixture, b->childIndex}))
            return;
        b2ContactEdge *&list = body->*exposed(ContactList{}), *hidden = list;
        list = nullptr;
        manager.AddPair(first, second);
        if (!list) {
            list = hidden;
            return;
        }
        list->next = hidden;
        if (hidden) hidden->prev = list;
        if (set) insert(list->contact);
    }

  private:
    const b2Contact *&place_of(Piece a, Piece b) const {
        size_t at = (a.hash() + b.hash()) % size;
        while (set[at] && !joins(set[at], a, b)) at = (at + 1) % size;
        return set[at];
    }

    void insert(const b2Contact *contact) {
        if (2 * static_cast<size_t>(manager.m_contactCount) > size)
            fill();
        else
            place_of(first_of(contact), second_of(contact)) = contact;
    }

    void fill() {
        free(static_cast<void *>(set));
        size = 4 * static_cast<size_t>(manager.m_contactCount) + 1;
        set = static_cast<const b2Contact **>(calloc(size, sizeof(void *)));
        for (const b2Contact *contact = manager.m_contactList; set && contact;
             contact = contact->GetNext())
            place_of(first_of(contact), second_of(contact)) = contact;
    }

    bool has_contact(const b2Body *body, Piece a, Piece b) {
        const b2Body *other = a.fixture->GetBody();
        int count = 0;
        for (const b2ContactEdge *edge = body->GetContactList(); edge; edge = edge->next) {
            if (edge->other == other && joins(edge->contact, a, b)) return true;
            if (++count < SHORT_LIST) continue;
            if (!set && ++walked > 4 * manager.m_contactCount) fill();
            if (set) return place_of(a, b) != nullptr;
        }
        return false;
    }

    b2ContactManager &manager;
    int walked = 0; // Along long lists. The set is made once that has cost as much.
    const b2Contact **set = nullptr;
    size_t size = 0;
};

} // namespace

void find_new_contacts(b2ContactManager &manager) {
    PairFinder finder(manager);
    manager.m_broadPhase.UpdatePairs(&finder);
}

QuickRemoval::QuickRemoval(b2World &given)
    : world(given), count(broad_phase(world).*exposed(MoveCount{})) {
    broad_phase(world).*exposed(MoveCount{}) = 0;
}

QuickRemoval::~QuickRemoval() {
    broad_phase(world).*exposed(MoveCount{}) = count;
    if (count > 2 * world.GetProxyCount()) tidy(world);
}

// A destroyed proxy's node is free, or a branch, or a newer proxy's, which is then listed twice.
void QuickRemoval::tidy(b2World &world) {
    b2BroadPhase &phase = broad_phase(world);
    b2TreeNode *nodes = phase.*exposed(Tree{}).*exposed(Nodes{});
    int32 *ids = phase.*exposed(MoveBuffer{}), &count = phase.*exposed(MoveCount{}), kept = 0;
    for (int32 i = 0; i < count; i++) {
        b2TreeNode &node = nodes[ids[i]];
        if (node.height != 0 || !node.moved) continue;
        node.moved = false;
        ids[kept++] = ids[i];
    }
    count = kept;
    for (int32 i = 0; i < count; i++) nodes[ids[i]].moved = true;
}
