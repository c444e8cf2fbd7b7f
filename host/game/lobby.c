#include "game/lobby.h"

#include "core/text.h"
#include "game/run.h"
#include "input/devices.h"
#include "platform/clock.h"
#include "sim/widgets.h"
#include "ui/ui.h"

#define WIDTH 440.0f
#define READING_SECONDS 0.5
#define BUTTON 120.0f
enum { FITS_A_FIELD = 32, CODE_SIZE = 30 };

static const Color red = {1, 0.52f, 0.5f, 1}, green = {0.55f, 0.86f, 0.58f, 1};

struct Lobby {
    const Host *host;
    Ui *ui;
    Buffer name, relay, code, address, text, pasted;
    int players;
    double opened_at;
    bool watches;
    bool arrives; // The room has not been shown since it was entered, or since a match.
};

Lobby *lobby_create(const Host *host) {
    Lobby *lobby = calloc(1, sizeof *lobby);
    if (lobby) *lobby = (Lobby){host, ui_create(NULL, ui_ruler_of(host->typesetter))};
    if (lobby && lobby->ui) return lobby;
    free(lobby);
    return NULL;
}

void lobby_destroy(Lobby *lobby) {
    if (!lobby) return;
    Buffer *buffers[] = {&lobby->name,    &lobby->relay, &lobby->code,
                         &lobby->address, &lobby->text,  &lobby->pasted};
    for (size_t i = 0; i < COUNT_OF(buffers); i++) buffer_free(buffers[i]);
    ui_destroy(lobby->ui);
    free(lobby);
}

// What the player has typed stays.
static void suggest(Buffer *field, const char *given, Bytes wished) {
    if (field->size == 0) buffer_assign(field, given ? text_bytes(given) : wished);
}

void lobby_suggest(Lobby *lobby, const Online *online, const OnlineDesc *given) {
    const OnlineConfig *config = &lobby->host->config.online;
    LobbyWish wish = lobby_wish_read(buffer_bytes(&online->wish));
    OnlineDesc desc = given ? *given : (OnlineDesc){.players = wish.players};
    suggest(&lobby->name, desc.name, wish.name);
    suggest(&lobby->address, desc.host ? desc.host : desc.join, wish.address);
    suggest(&lobby->code, desc.room, wish.room);
    suggest(&lobby->relay, desc.relay, text_bytes(config->relay ? config->relay : ""));
    lobby->players = desc.players ? desc.players : MAX(lobby->players, 2);
    lobby->watches = desc.watches;
    lobby->opened_at = os_seconds();
}

static Bytes format(Lobby *lobby, const char *form, ...) PRINTF_LIKE(2, 3);
static Bytes format(Lobby *lobby, const char *form, ...) {
    va_list arguments;
    va_start(arguments, form);
    buffer_clear(&lobby->text);
    buffer_vprintf(&lobby->text, form, arguments);
    va_end(arguments);
    return buffer_bytes(&lobby->text);
}

static void note(Ui *ui, Bytes text, TextAlign align) {
    ui_label(ui, text, ui_theme(ui)->colors[UI_FAINT], align);
}
static bool button(Ui *ui, const char *label) { return ui_button(ui, text_bytes(label)); }

// All of an address is on the screen before it can be used.
static void address_field(Ui *ui, const char *hint, Buffer *address) {
    ui_text_field(ui, text_bytes(hint), address, LOBBY_MOST_TEXT);
    if (address->size > FITS_A_FIELD) note(ui, buffer_bytes(address), TEXT_LEFT);
}

static void choose_players(Lobby *lobby) {
    Ui *ui = lobby->ui;
    int most = lobby->host->config.online.players;
    if (most > 2) ui_row(ui, most - 1, (const float[INPUT_PLAYERS]){0});
    for (int count = 2; most > 2 && count <= most; count++)
        if (ui_tab(ui, format(lobby, "%d players", count), lobby->players == count))
            lobby->players = count;
    ui_checkbox(ui, text_bytes("Only watch"), &lobby->watches);
}

static void show_menu(Lobby *lobby, Online *online) {
    Ui *ui = lobby->ui;
    OnlineDesc desc = {0};
    ui_text_field(ui, text_bytes("Your name"), &lobby->name, PARTY_NAME_SIZE - 1);
    choose_players(lobby);
    ui_separator(ui);
    note(ui, text_bytes("Through a relay"), TEXT_LEFT);
    address_field(ui, "The relay's address", &lobby->relay);
    UI_ROW(ui, 0, BUTTON / 2 + 10, BUTTON + 10);
    ui_text_field(ui, text_bytes("Room code"), &lobby->code, LOBBY_MOST_TEXT);
    if (button(ui, "Join##room")) desc.room = buffer_text(&lobby->code);
    if (button(ui, "Open a room") || desc.room) desc.relay = buffer_text(&lobby->relay);
    if (transport_is_direct) {
        ui_separator(ui);
        note(ui, text_bytes("Directly"), TEXT_LEFT);
        address_field(ui, "The host's address, such as 192.168.1.5:7777", &lobby->address);
        UI_ROW(ui, 0, 0);
        if (button(ui, "Join##address")) desc.join = buffer_text(&lobby->address);
        if (button(ui, "Host")) desc.host = buffer_text(&lobby->address);
    }
    ui_separator(ui);
    if (button(ui, "Back") || ui_take_key(ui, UI_KEY_BACK)) online_close(online);
    desc.name = buffer_text(&lobby->name);
    desc.players = lobby->players;
    desc.watches = lobby->watches;
    // A script could open the lobby under a click that was meant for the game.
    if (online_is_asked(&desc) && os_seconds() > lobby->opened_at + READING_SECONDS)
        online_enter(online, &desc);
}

static void show_code(Lobby *lobby, const char *code) {
    Ui *ui = lobby->ui;
    ShownCode shown = room_code_show(code);
    UiTheme usual = *ui_theme(ui), large = usual;
    large.font.size = CODE_SIZE;
    ui_set_theme(ui, &large);
    ui_label(ui, text_bytes(shown.text), usual.colors[UI_TEXT], TEXT_CENTER);
    ui_set_theme(ui, &usual);
    if (button(ui, "Copy the code"))
        input_devices_set_clipboard(lobby->host->input_devices, shown.text, &(Error){0});
}

static void show_members(Lobby *lobby, const Party *party) {
    Ui *ui = lobby->ui;
    int players = 0;
    for (const Member *one = party_next_member(party, NULL); one;
         one = party_next_member(party, one)) {
        bool plays = one->plays && ++players <= party->terms.players;
        const char *you = one == party_self(party) ? " (you)" : "";
        UI_ROW(ui, 0, BUTTON);
        ui_label(ui,
                 one->name[0] ? format(lobby, "%s%s", one->name, you)
                 : plays      ? format(lobby, "Player %d%s", players, you)
                              : format(lobby, "Spectator%s", you),
                 ui_theme(ui)->colors[UI_TEXT], TEXT_LEFT);
        if (plays && one->ready)
            ui_label(ui, text_bytes("Ready"), green, TEXT_RIGHT);
        else
            note(ui, text_bytes(plays ? "Not ready" : "Watching"), TEXT_RIGHT);
    }
    for (; players < party->terms.players; players++)
        note(ui, text_bytes("Waiting for a player…"), TEXT_LEFT);
}

static void show_room(Lobby *lobby, Online *online) {
    Ui *ui = lobby->ui;
    Party *party = &online->party;
    const char *doing = !party->is_in ? "Connecting to"
                        : online->hub ? "Hosting at"
                                      : "In a room at";
    note(ui, format(lobby, "%s %s", doing, online->address), TEXT_CENTER);
    if (party->is_in) {
        if (party->link.code[0]) show_code(lobby, party->link.code);
        ui_separator(ui);
        show_members(lobby, party);
        ui_separator(ui);
    }
    const Member *self = party_self(party);
    if (party->is_in && self->plays) {
        UI_ROW(ui, 0, 0);
        if (lobby->arrives) ui_focus_next(ui);
        if (button(ui, self->ready ? "Not ready##ready" : "Ready##ready"))
            party_send_ready(party, !self->ready);
    }
    lobby->arrives = !party->is_in;
    if (button(ui, "Leave") || ui_take_key(ui, UI_KEY_BACK)) online_leave(online);
}

void lobby_update(Lobby *lobby, Online *online) {
    const Host *host = lobby->host;
    Ui *ui = lobby->ui;
    Input *input = online->controls.input;
    UiInput fed = widgets_read(online->run->sim, input, true);
    fed.size = window_layout_points(window_layout(host->window));
    fed.pointer = window_from_game(host->window, fed.pointer);
    if (ui_is_typing(ui) && widgets_pastes(input, &fed)) {
        buffer_clear(&lobby->pasted);
        input_devices_clipboard(host->input_devices, &lobby->pasted);
        fed.text = buffer_bytes(&lobby->pasted);
    }
    ui_begin(ui, &fed);
    bool in_menu = online->state == ONLINE_MENU;
    ui_begin_window(ui, text_bytes(in_menu ? "Play online##menu" : "Play online##room"),
                    &(UiWindowDesc){.width = MIN(WIDTH, fed.size.x), .fixed = true, .modal = true});
    if (online->notice.message[0]) ui_label(ui, text_bytes(online->notice.message), red, TEXT_LEFT);
    in_menu ? show_menu(lobby, online) : show_room(lobby, online);
    ui_end_window(ui);
    ui_end(ui, &(Error){0});
    input_set_text_entry(input, ui_is_typing(ui));
    input_set_cursor(input, (Cursor){0});
    if (ui_copied(ui).size)
        input_devices_set_clipboard(host->input_devices, (const char *)ui_copied(ui).data,
                                    &(Error){0});
}

static void show_status(Lobby *lobby, const Online *online, Vec2 size) {
    const Track *awaited = match_awaited(&online->match);
    const Party *party = &online->party;
    Ui *ui = lobby->ui;
    lobby->arrives = true;
    ui_begin(ui, &(UiInput){.size = size, .pointer = {-1, -1}});
    if (awaited || !party_self(party)->player) {
        ui_begin_window(
            ui, text_bytes("Status"),
            &(UiWindowDesc){
                {0, size.y - 64}, .has_y = true, .width = MIN(WIDTH, size.x), .untitled = true});
        ui_label(ui,
                 awaited ? format(lobby, "Waiting for %s… Esc leaves.", awaited->name)
                         : text_bytes("You are watching. Esc leaves."),
                 ui_theme(ui)->colors[UI_TEXT], TEXT_CENTER);
        ui_end_window(ui);
    }
    ui_end(ui, &(Error){0});
}

void lobby_draw(Lobby *lobby, const Online *online) {
    const Host *host = lobby->host;
    WindowLayout layout = window_layout(host->window);
    if (online_plays(online)) show_status(lobby, online, window_layout_points(layout));
    if (ui_draw_list(lobby->ui)->commands.count == 0) return;
    render_begin_overlay(host->render);
    render_set_transform(host->render,
                         transform_scale(TRANSFORM_IDENTITY, layout.density, layout.density));
    ui_paint(ui_draw_list(lobby->ui), host->typesetter, host->render);
}
