// ghost.save. The disk lies outside the simulation, so the outcome of each request, a write's too,
// passes through the tick's record.
#include "api/attempt.h"
#include "api/pak/pak_view.h"
#include "api/save/table_codec.h"
#include "core/checksum.h"
#include "core/text.h"
#include "save/save.h"

// These numbers are stored in recordings.
typedef enum {
    READ_SLOT = 1,
    LIST_SLOTS = 2,
    READ_FILE = 3,
    LIST_FILES = 4,
    WRITE_SLOT = 5,
    DELETE_SLOT = 6,
    WRITE_FILE = 7,
    DELETE_FILE = 8,
} SaveAction;

typedef struct {
    SaveAction action;
    const char *name;
    Bytes bytes; // To write.
} SaveRequest;

// The texts last while the string that `ask` pushes is on the stack.
typedef struct {
    SaveOutcome outcome;  // SAVE_READ for a change that was made.
    Bytes bytes, message; // The bytes of a write are the checksum of what it wrote.
} Answer;

static SaveOutcome outcome_of(bool ok) { return ok ? SAVE_READ : SAVE_FAILED; }

static SaveOutcome change(const Simulation *sim, SideEffectKind kind, SaveRequest request,
                          Error *err) {
    return outcome_of(outbox_send(sim, (SideEffect){kind, request.name, request.bytes}, err));
}

static SaveOutcome carry_out(const Simulation *sim, SaveRequest request, Buffer *out, Error *err) {
    const Saves *saves = sim->host->saves;
    const char *name = request.name;
    switch (request.action) {
    case READ_SLOT: return saves_read(saves, name, out, err);
    case READ_FILE: return saves_read_file(saves, name, out, err);
    case WRITE_SLOT: return change(sim, EFFECT_WRITE_SLOT, request, err);
    case WRITE_FILE: return change(sim, EFFECT_WRITE_FILE, request, err);
    case DELETE_SLOT: return change(sim, EFFECT_DELETE_SLOT, request, err);
    case DELETE_FILE: return change(sim, EFFECT_DELETE_FILE, request, err);
    case LIST_SLOTS:
    case LIST_FILES: break;
    }
    OsListing listing;
    bool ok = request.action == LIST_SLOTS ? saves_list(saves, &listing, err)
                                           : saves_list_files(saves, name, &listing, err);
    listing_pack(&listing, out);
    return outcome_of(ok);
}

// An answer is kept as [u64 request][u8 outcome][u32 size][bytes][message]. The first tells whether
// a recorded answer is to this request, which it may not be when the game has been edited since.
static uint64_t identify(SaveRequest request) {
    return checksum_add(request.action, request.name, strlen(request.name));
}

static bool is_write(SaveRequest request) {
    return request.action == WRITE_SLOT || request.action == WRITE_FILE;
}

static uint64_t sum_of(SaveRequest request) {
    return checksum_add(0, request.bytes.data, request.bytes.size);
}

// `recorded` stands at the outcome of a recorded write. One from version 1 has no checksum.
static void compare_write(Inbox *inbox, SaveRequest request, Reader recorded) {
    reader_u8(&recorded);
    if (inbox->is_replay && !inbox->difference.message[0] &&
        reader_u32(&recorded) == sizeof(uint64_t) && reader_u64(&recorded) != sum_of(request))
        error_set(&inbox->difference, "what it saved to '%s' is not what the run saved",
                  request.name);
}

static void answer_now(const Simulation *sim, SaveRequest request, Buffer *out) {
    Buffer bytes = {0};
    Error err;
    SaveOutcome outcome = carry_out(sim, request, &bytes, &err);
    sim->host->inbox->has_players_text |= bytes.size > 0;
    if (is_write(request)) buffer_u64(&bytes, sum_of(request));
    buffer_u64(out, identify(request));
    buffer_u8(out, (uint8_t)outcome);
    buffer_u32(out, (uint32_t)bytes.size);
    buffer_append(out, bytes.data, bytes.size);
    if (outcome == SAVE_FAILED || outcome == SAVE_RECOVERED) buffer_append_text(out, err.message);
    out->failed |= bytes.failed;
    buffer_free(&bytes);
}

// Frees `owned`, which may hold the request's bytes, and pushes a string.
static Answer ask(lua_State *L, SaveRequest request, Buffer *owned) {
    const Simulation *sim = api_sim(L);
    Reader reader = {0};
    if (request.action < WRITE_SLOT)
        api_local(L, "what is saved",
                  "read it in draw, or before the match and give it to ghost.net.lobby as data or "
                  "a profile");
    // In a match a change always succeeds for the script, and a failure is only logged.
    if (simulation_is_shared(sim) && request.action >= WRITE_SLOT) {
        Error err;
        if (carry_out(sim, request, NULL, &err) == SAVE_FAILED)
            outbox_log(sim, LOG_WARN, "game", "%s", err.message);
        if (owned) buffer_free(owned);
        return (Answer){SAVE_READ};
    }
    bool recalled =
        inbox_recall(sim->host->inbox, &reader.bytes) && reader_u64(&reader) == identify(request);
    Buffer answer = {0};
    if (!recalled || request.action >= WRITE_SLOT) answer_now(sim, request, &answer);
    if (recalled && is_write(request)) compare_write(sim->host->inbox, request, reader);
    if (owned) buffer_free(owned);
    if (recalled) {
        buffer_assign(&answer, reader.bytes);
    } else {
        inbox_remember(sim->host->inbox, buffer_bytes(&answer));
    }
    api_push_buffer(L, &answer);
    if (api_context(L)->drawing) {
        Bytes now = api_bytes(L, lua_gettop(L));
        const char *question = lua_pushfstring(L, "save %d %s", (int)request.action, request.name);
        api_push_bytes(L, inbox_exchange(sim->host->inbox, question, now));
    }
    reader = reader_of(api_bytes(L, lua_gettop(L)));
    reader_u64(&reader);
    Answer result = {.outcome = (SaveOutcome)reader_u8(&reader)};
    result.bytes = reader_take(&reader, reader_u32(&reader));
    result.message = reader_take(&reader, reader_left(&reader));
    return result;
}

static Answer insist(lua_State *L, SaveRequest request, Buffer *owned) {
    Answer answer = ask(L, request, owned);
    if (answer.outcome == SAVE_FAILED)
        api_fail(L, "%.*s", (int)answer.message.size, (const char *)answer.message.data);
    return answer;
}

static void push_bytes(lua_State *L, Bytes bytes) {
    lua_pushlstring(L, (const char *)bytes.data, bytes.size);
}

// A whole number names the slot of its digits.
static const char *slot_argument(lua_State *L) {
    if (lua_type(L, 1) == LUA_TNUMBER) {
        lua_pushfstring(L, "%I", api_integer(L, 1, 0, LUA_MAXINTEGER));
        lua_replace(L, 1);
    }
    const char *slot = api_name(L, 1);
    API_ATTEMPT(L, saves_check_slot, slot);
    return slot;
}

static const char *file_argument(lua_State *L) {
    const char *name = api_name(L, 1);
    API_ATTEMPT(L, saves_check_file, name);
    return name;
}

static int l_read(lua_State *L) {
    const char *slot = slot_argument(L);
    Answer answer = ask(L, (SaveRequest){READ_SLOT, slot}, NULL);
    Error err;
    if (answer.outcome != SAVE_READ && answer.outcome != SAVE_RECOVERED) {
        lua_pushnil(L);
    } else if (!table_decode(L, answer.bytes, &err)) {
        error_prefix(&err, "slot '%s' is damaged", slot);
        outbox_log(api_sim(L), LOG_WARN, "save", "%s", err.message);
        answer.message = text_bytes(err.message);
        lua_pushnil(L);
    }
    if (answer.message.size == 0) return 1;
    push_bytes(L, answer.message);
    return 2;
}

static int l_write(lua_State *L) {
    const char *slot = slot_argument(L);
    api_expect(L, 2, LUA_TTABLE);
    Buffer bytes = {0};
    API_ATTEMPT(L, table_encode, L, 2, &bytes);
    insist(L, (SaveRequest){WRITE_SLOT, slot, buffer_bytes(&bytes)}, &bytes);
    return 0;
}

static int l_delete(lua_State *L) {
    insist(L, (SaveRequest){DELETE_SLOT, slot_argument(L)}, NULL);
    return 0;
}

static int l_list(lua_State *L) {
    listing_push(L, insist(L, (SaveRequest){LIST_SLOTS, ""}, NULL).bytes);
    return 1;
}

static int l_read_file(lua_State *L) {
    Answer answer = insist(L, (SaveRequest){READ_FILE, file_argument(L)}, NULL);
    if (answer.outcome == SAVE_READ)
        push_bytes(L, answer.bytes);
    else
        lua_pushnil(L);
    return 1;
}

static int l_write_file(lua_State *L) {
    const char *name = file_argument(L);
    insist(L, (SaveRequest){WRITE_FILE, name, api_bytes(L, 2)}, NULL);
    return 0;
}

static int l_delete_file(lua_State *L) {
    insist(L, (SaveRequest){DELETE_FILE, file_argument(L)}, NULL);
    return 0;
}

static int l_list_files(lua_State *L) {
    const char *folder = lua_isnoneornil(L, 1) ? "" : api_name(L, 1);
    listing_push(L, insist(L, (SaveRequest){LIST_FILES, folder}, NULL).bytes);
    return 1;
}

const ApiModule save_api = {
    .name = "save",
    .summary = "The game's save folder: tables in named slots, and plain files. Every write is "
               "atomic, and on the disk when it returns.",
    .open = table_codec_open,
    .functions =
        (const ApiFunction[]){
            {"read", l_read, API_READ, "slot: string|integer", "data: table?, problem: string?",
             "The table in a slot, or nil if there is none. A damaged slot gives its previous "
             "copy, "
             "or else nil, and a second result that says what is wrong."},
            {"write", l_write, API_CHANGE, "slot: string|integer, data: table", NULL,
             "Stores a table of booleans, numbers, strings and tables, which may be shared or "
             "cyclic. Vectors stay vectors; no other metatable is stored. Raises for any other "
             "value, naming its key, and "
             "when the disk fails; the slot is then as it was."},
            {"list", l_list, API_READ, "", "slots: string[]", "The names of the slots, sorted."},
            {"delete", l_delete, API_CHANGE, "slot: string|integer", NULL,
             "Removes a slot and its previous copy. A missing slot is no error."},
            {"read_file", l_read_file, API_READ, "name: string", "bytes: string?",
             "A plain file in the save folder, or nil if there is none."},
            {"write_file", l_write_file, API_CHANGE, "name: string, bytes: string", NULL,
             "Writes a plain file, making the folders in its name."},
            {"list_files", l_list_files, API_READ, "dir?: string", "names: string[]",
             "The plain files and folders directly in the save folder or one below it, sorted."},
            {"delete_file", l_delete_file, API_CHANGE, "name: string", NULL,
             "Removes a plain file, or a folder with all in it. A missing one is no error."},
            {0},
        },
};
