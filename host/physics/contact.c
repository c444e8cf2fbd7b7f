// Contacts between bodies, and their events.
//
// The solver reports pieces, but scripts hear of bodies. A contact begins with the first touch.
// When the solver says that two pieces parted, or a body is changed, the contact is only doubted:
// it ends once geometry finds the bodies apart. So it lasts across the edges of a chain, a change
// of shapes, and the flicker of a resting contact.
#include "physics/state.h"

static Contact *contact_of(const Physics *physics, uint32_t link) {
    return &physics->contacts.items[link >> 1];
}

static uint32_t next_link(const Physics *physics, uint32_t link) {
    return contact_of(physics, link)->next[link & 1];
}

static uint32_t other_body(const Physics *physics, uint32_t link) {
    return contact_of(physics, link)->bodies[(link & 1) ^ 1];
}

#define EACH_LINK(link, physics, body)                                                             \
    for (uint32_t link = (body)->first_contact; (link) != NO_SLOT;                                 \
         (link) = next_link(physics, link))

static Handle contact_handle(const Physics *physics, const Contact *contact) {
    return pool_handle(&physics->contact_pool, (size_t)(contact - physics->contacts.items));
}

Contact *contact_between(const Physics *physics, uint32_t a, uint32_t b) {
    bool a_has_fewer = body_at(physics, a)->contact_count <= body_at(physics, b)->contact_count;
    EACH_LINK (link, physics, body_at(physics, a_has_fewer ? a : b))
        if (other_body(physics, link) == (a_has_fewer ? b : a)) return contact_of(physics, link);
    return NULL;
}

static Contact *link_bodies(Physics *physics, uint32_t a, uint32_t b) {
    Handle handle;
    if (!ARRAY_RESERVE(&physics->contacts, physics->contact_pool.slots.count + 1) ||
        !pool_claim(&physics->contact_pool, &handle))
        return NULL;
    Contact *contact = &physics->contacts.items[handle.slot];
    *contact =
        (Contact){.bodies = {a, b}, .previous = {NO_SLOT, NO_SLOT}, .began_in = physics->step};
    contact->with_static = body_at(physics, a)->settings.type == BODY_STATIC ||
                           body_at(physics, b)->settings.type == BODY_STATIC;
    for (uint32_t side = 0; side < 2; side++) {
        Body *body = body_at(physics, contact->bodies[side]);
        uint32_t link = handle.slot * 2 + side, next = body->first_contact;
        contact->next[side] = next;
        if (next != NO_SLOT) contact_of(physics, next)->previous[next & 1] = link;
        body->first_contact = link;
        body->contact_count++;
        body->static_contacts += contact->with_static;
    }
    return contact;
}

static void unlink_bodies(Physics *physics, const Contact *contact) {
    for (int side = 0; side < 2; side++) {
        Body *body = body_at(physics, contact->bodies[side]);
        uint32_t previous = contact->previous[side], next = contact->next[side];
        if (previous == NO_SLOT)
            body->first_contact = next;
        else
            contact_of(physics, previous)->next[previous & 1] = next;
        if (next != NO_SLOT) contact_of(physics, next)->previous[next & 1] = previous;
        body->contact_count--;
        body->static_contacts -= contact->with_static;
    }
    pool_release(&physics->contact_pool, contact_handle(physics, contact));
}

// Every event of a contact names its bodies in the same order.
static void send_touch(Physics *physics, const char *name, const Contact *contact,
                       const Touch *touch) {
    Vec2 normal = vec2_scale(touch->normal, touch->a->body == contact->bodies[0] ? 1 : -1);
    EventValue values[] = {
        event_handle(PHYSICS_BODY_TYPE, body_handle(physics, contact->bodies[0])),
        event_handle(PHYSICS_BODY_TYPE, body_handle(physics, contact->bodies[1])),
        event_number(touch->point.x),
        event_number(touch->point.y),
        event_number(normal.x),
        event_number(normal.y),
        event_number(touch->speed),
    };
    events_push(physics->events, name, EVENT_NEEDS_LIVE | EVENT_MEETING, COUNT_OF(values), values);
}

static void send_end(Physics *physics, Handle a, Handle b) {
    EventValue values[] = {event_handle(PHYSICS_BODY_TYPE, a), event_handle(PHYSICS_BODY_TYPE, b)};
    events_push(physics->events, PHYSICS_CONTACT_END, 0, COUNT_OF(values), values);
}

// The body in the lower slot comes first, on either solver. NULL if memory ran out.
static Contact *begin(Physics *physics, const Touch *touch) {
    uint32_t a = touch->a->body, b = touch->b->body;
    Contact *contact = link_bodies(physics, MIN(a, b), MAX(a, b));
    if (contact) send_touch(physics, PHYSICS_CONTACT_BEGIN, contact, touch);
    return contact;
}

static void doubt(Physics *physics, Contact *contact) {
    contact->doubted = true;
    contact->checked = false;
    if (!contact->listed)
        contact->listed = ARRAY_PUSH(&physics->doubted, contact_handle(physics, contact));
}

void contact_notice(Physics *physics, const Touch *touch) {
    if (contact_between(physics, touch->a->body, touch->b->body)) return;
    Contact *contact = begin(physics, touch);
    if (contact) doubt(physics, contact);
}

void contact_hit(Physics *physics, const Touch *touch) {
    Contact *contact = contact_between(physics, touch->a->body, touch->b->body);
    if (!contact || contact->hit_in == physics->step) return;
    contact->hit_in = physics->step;
    send_touch(physics, PHYSICS_CONTACT_HIT, contact, touch);
}

bool contact_is_new(const void *context, const void *a, const void *b) {
    return !contact_between(context, ((const Part *)a)->body, ((const Part *)b)->body);
}

Touch touch_in_pixels(const SolverTouch *touch) {
    Vec2 point = to_pixels(touch->point), normal = touch->normal;
    if (!isfinite(point.x + point.y + normal.x + normal.y)) return (Touch){touch->a, touch->b};
    return (Touch){touch->a, touch->b, point, normal,
                   fminf(touch->speed * PHYSICS_METRE, 2 * PHYSICS_TOP_SPEED)};
}

void contact_on_began(void *context, const SolverTouch *reported) {
    Physics *physics = context;
    Touch touch = touch_in_pixels(reported);
    Contact *contact = contact_between(physics, touch.a->body, touch.b->body);
    if (!contact) contact = begin(physics, &touch);
    if (!contact) return;
    contact->doubted = false;
    if (part_material(physics, touch.a)->one_way)
        contact->platform = touch.a;
    else if (part_material(physics, touch.b)->one_way)
        contact->platform = touch.b;
}

void contact_on_ended(void *context, const void *tag_a, const void *tag_b) {
    const Part *a = tag_a, *b = tag_b;
    Contact *contact = contact_between(context, a->body, b->body);
    if (!contact) return;
    if (contact->platform == a || contact->platform == b) contact->platform = NULL;
    doubt(context, contact);
}

void contact_on_hit(void *context, const SolverTouch *reported) {
    Touch touch = touch_in_pixels(reported);
    contact_hit(context, &touch);
}

void contacts_doubt(Physics *physics, const Body *body) {
    EACH_LINK (link, physics, body) {
        contact_of(physics, link)->platform = NULL;
        doubt(physics, contact_of(physics, link));
    }
}

void contacts_drop(Physics *physics, Body *body) {
    while (body->first_contact != NO_SLOT) {
        const Contact *contact = contact_of(physics, body->first_contact);
        HandleList *parted = &physics->parted;
        bool heard = contact->delivered || contact->began_in != physics->step;
        if (heard && ARRAY_RESERVE(parted, parted->count + 2)) {
            parted->items[parted->count++] = body_handle(physics, contact->bodies[0]);
            parted->items[parted->count++] = body_handle(physics, contact->bodies[1]);
        }
        unlink_bodies(physics, contact);
    }
}

void contacts_send_parted(Physics *physics) {
    for (size_t i = 0; i < physics->parted.count; i += 2)
        send_end(physics, physics->parted.items[i], physics->parted.items[i + 1]);
    physics->parted.count = 0;
}

// Ends a doubted contact if its bodies are apart. Returns whether it is still in doubt.
static bool review(Physics *physics, Contact *contact) {
    if (!contact->doubted) return false;
    const Body *a = body_at(physics, contact->bodies[0]), *b = body_at(physics, contact->bodies[1]);
    bool still = a->listed_in != physics->step && b->listed_in != physics->step;
    contact->checked = (contact->checked && still) || bodies_touch(physics, a, b);
    if (contact->checked) return true;
    send_end(physics, body_handle(physics, contact->bodies[0]),
             body_handle(physics, contact->bodies[1]));
    unlink_bodies(physics, contact);
    return false;
}

void contacts_review(Physics *physics) {
    size_t kept = 0;
    ARRAY_EACH (Handle, handle, &physics->doubted) {
        if (!pool_alive(&physics->contact_pool, *handle)) continue;
        Contact *contact = &physics->contacts.items[handle->slot];
        contact->listed = review(physics, contact);
        if (contact->listed) physics->doubted.items[kept++] = *handle;
    }
    physics->doubted.count = kept;
}

void body_wake_touching(Physics *physics, const Body *body) {
    EACH_LINK (link, physics, body) {
        const Body *other = body_at(physics, other_body(physics, link));
        if (other->id && other->settings.type == BODY_DYNAMIC) solver_wake(other->id);
    }
}

static Contact *find_contact(const Physics *physics, Handle a, Handle b) {
    bool alive = find_body(physics, a) && find_body(physics, b);
    return alive ? contact_between(physics, a.slot, b.slot) : NULL;
}

bool physics_touching(const Physics *physics, Handle a, Handle b) {
    return find_contact(physics, a, b) != NULL;
}

size_t physics_contacts(const Physics *physics, Handle body_id, Handle *out, size_t capacity) {
    const Body *body = find_body(physics, body_id);
    if (!body) return 0;
    size_t count = 0;
    EACH_LINK (link, physics, body)
        if (count < capacity) out[count++] = body_handle(physics, other_body(physics, link));
    return body->contact_count;
}

void physics_begin_delivered(Physics *physics, Handle a, Handle b) {
    Contact *contact = find_contact(physics, a, b);
    if (contact) contact->delivered = true;
}
