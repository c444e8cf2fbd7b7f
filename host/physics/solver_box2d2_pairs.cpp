// Searches of Box2D 2.4's broad phase. Two of its own take time with the square of a level's size.
// These ways round them change no result.
#include "physics/solver_box2d2.h"

#include <cstdlib>
#include <cstring>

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
EXPOSE(Root, b2DynamicTree, int32, m_root);
EXPOSE(ContactList, b2Body, b2ContactEdge *, m_contactList);

b2BroadPhase &broad_phase(b2World &world) {
    return const_cast<b2BroadPhase &>(world.GetContactManager().m_broadPhase);
}

// As b2DynamicTree::Query, in the same order, but with few branches for the processor to guess.
template <typename Visit> void search(const b2BroadPhase &phase, b2AABB box, Visit visit) {
    const b2DynamicTree &tree = phase.*exposed(Tree{});
    const b2TreeNode *nodes = tree.*exposed(Nodes{});
    int32 root = tree.*exposed(Root{});
    if (root == b2_nullNode) return;
    auto *stack = static_cast<int32 *>(__builtin_alloca((nodes[root].height + 2) * sizeof(int32)));
    int count = 0;
    using Floats = float __attribute__((vector_size(16)));
    using Halves = uint64_t __attribute__((vector_size(16)));
    const Floats signs = {1, 1, -1, -1},
                 reach = {box.upperBound.x, box.upperBound.y, -box.lowerBound.x, -box.lowerBound.y};
    auto offer = [&](int32 id) {
        Floats other;
        memcpy(&other, &nodes[id].aabb, sizeof other);
        auto beyond = reinterpret_cast<Halves>(other * signs > reach);
        stack[count] = id;
        count += (beyond[0] | beyond[1]) == 0;
    };
    for (offer(root); count > 0;) {
        int32 id = stack[--count];
        if (nodes[id].IsLeaf()) {
            visit(id, nodes[id]);
        } else {
            offer(nodes[id].child1);
            offer(nodes[id].child2);
        }
    }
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
    b2BroadPhase &phase = manager.m_broadPhase;
    b2TreeNode *nodes = phase.*exposed(Tree{}).*exposed(Nodes{});
    int32 *ids = phase.*exposed(MoveBuffer{}), &count = phase.*exposed(MoveCount{});
    for (int32 i = 0; i < count; i++) {
        int32 mover = ids[i];
        if (mover == b2BroadPhase::e_nullProxy) continue;
        search(phase, nodes[mover].aabb, [&](int32 id, const b2TreeNode &node) {
            if (id == mover || (node.moved && id > mover)) return;
            finder.AddPair(nodes[b2Min(id, mover)].userData, nodes[b2Max(id, mover)].userData);
        });
    }
    for (; count > 0; count--)
        if (ids[count - 1] != b2BroadPhase::e_nullProxy) nodes[ids[count - 1]].moved = false;
}

// b2World::QueryAABB does not say which edge of a chain it found.
void solver_query(const Solver *solver, Vec2 low, Vec2 high,
                  void (*visit)(void *context, const void *tag), void *context) {
    search(solver->world.GetContactManager().m_broadPhase, {to_b2(low), to_b2(high)},
           [&](int32, const b2TreeNode &node) {
               const auto *proxy = static_cast<const b2FixtureProxy *>(node.userData);
               visit(context, solver->tag(proxy->fixture, proxy->childIndex));
           });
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
