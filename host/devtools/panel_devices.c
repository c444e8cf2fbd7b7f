// The panels of audio and of input.
#include "audio/device.h"
#include "devtools/panel.h"
#include "input/devices.h"

static void show_voice(Inspector *in, VoiceInfo voice) {
    const Subject *subject = in->subject;
    const Sound *sound = assets_data(subject->assets, voice.asset, &sound_kind);
    const Music *music = assets_data(subject->assets, voice.asset, &music_kind);
    double length = sound   ? sound_seconds(&sound->format)
                    : music ? sound_seconds(&music->format)
                            : 0;
    panel_gauge(in, assets_name(subject->assets, voice.asset),
                panel_format(in, "%.1f of %.1f s", voice.time, length),
                length > 0 ? voice.time / length : 0, voice.is_music ? PANEL_VIOLET : PANEL_GREEN);
    panel_format(in, "   %s, volume %.2f, pitch %.2f, pan %.2f%s%s",
                 audio_bus(subject->audio, voice.bus)->name, voice.volume, voice.pitch, voice.pan,
                 voice.loop ? ", loops" : "", voice.paused ? ", paused" : "");
    panel_note(in, buffer_text(&in->text));
}

void audio_panel(Inspector *in) {
    const Audio *audio = in->subject->audio;
    panel_fact(in, "Sound card",
               text_bytes(audio_device_is_open(in->subject->audio_device) ? "open" : "not open"));
    panel_heading(in, "Buses");
    for (int i = 0; i < audio_bus_count(audio); i++) {
        const Bus *bus = audio_bus(audio, i);
        panel_gauge(in, bus->name,
                    panel_format(in, "%s%s%.2f", bus->muted ? "muted, " : "",
                                 bus->paused ? "paused, " : "", bus->settings[BUS_VOLUME].value),
                    bus->settings[BUS_VOLUME].value, bus->muted ? PANEL_RED : PANEL_BLUE);
    }
    Handle voices[AUDIO_MAX_CUES];
    int count = audio_list_voices(audio, voices);
    panel_heading(in, "Voices");
    if (count == 0) panel_note(in, "Nothing is playing. Try any sound in the Assets panel.");
    for (int i = 0; i < count; i++) show_voice(in, audio_voice_info(audio, voices[i]));
}

// Input

static void draw_cap(Inspector *in, Rect rect, const char *label, bool down) {
    ui_draw_rect(in->ui, rect, panel_color(in, down ? UI_ACCENT : UI_CONTROL), 2, 0);
    ui_draw_text(in->ui, text_bytes(label), rect, panel_color(in, down ? UI_FIELD : UI_TEXT),
                 TEXT_CENTER);
}

// Each row lists keys by their position's code, with widths in quarters of a key.
static void show_keyboard(Inspector *in, const RawInput *raw) {
    static const struct {
        uint8_t code, run, quarters; // `run` keys whose codes follow each other.
        const char *label;
    } keys[] = {{41, 1, 12, "Esc"},
                {58, 12, 4},
                {0},
                {53, 1, 4},
                {30, 10, 4},
                {45, 2, 4},
                {42, 1, 8, "⌫"},
                {0},
                {43, 1, 6, "Tab"},
                {20, 1, 4},
                {26, 1, 4},
                {8, 1, 4},
                {21, 1, 4},
                {23, 1, 4},
                {28, 1, 4},
                {24, 1, 4},
                {12, 1, 4},
                {18, 2, 4},
                {47, 2, 4},
                {49, 1, 6},
                {0},
                {57, 1, 7, "Caps"},
                {4, 1, 4},
                {22, 1, 4},
                {7, 1, 4},
                {9, 3, 4},
                {13, 3, 4},
                {51, 2, 4},
                {40, 1, 9, "Enter"},
                {0},
                {225, 1, 9, "Shift"},
                {29, 1, 4},
                {27, 1, 4},
                {6, 1, 4},
                {25, 1, 4},
                {5, 1, 4},
                {17, 1, 4},
                {16, 1, 4},
                {54, 3, 4},
                {229, 1, 11, "Shift"},
                {0},
                {224, 1, 6, "Ctrl"},
                {226, 1, 6, "Alt"},
                {44, 1, 20, " "},
                {230, 1, 6, "Alt"},
                {228, 1, 6, "Ctrl"},
                {80, 1, 4, "←"},
                {82, 1, 4, "↑"},
                {81, 1, 4, "↓"},
                {79, 1, 4, "→"}};
    enum { ROWS = 6, QUARTERS = 60, ROW_HEIGHT = 21 };
    Rect board = ui_next(in->ui, ROWS * ROW_HEIGHT - 2);
    float quarter = (board.width + 2) / QUARTERS, x = 0;
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (keys[i].run == 0) x = 0, board.y += ROW_HEIGHT;
        for (int code = keys[i].code; code < keys[i].code + keys[i].run; code++) {
            float left = roundf(x * quarter);
            x += (float)keys[i].quarters;
            SourceText label = source_label((InputSource){.code = (uint16_t)code}, PAD_XBOX);
            draw_cap(
                in, (Rect){board.x + left, board.y, roundf(x * quarter) - left - 2, ROW_HEIGHT - 2},
                keys[i].label ? keys[i].label : label.text, raw->down[code]);
        }
    }
    buffer_clear(&in->text);
    for (int code = 1; code < SOURCE_MOUSE_END; code++)
        if (raw->down[code])
            buffer_printf(&in->text, " %s",
                          source_name((InputSource){.code = (uint16_t)code}).text);
    panel_fact(in, "Down", buffer_bytes(&in->text));
    panel_fact(in, "Pointer", panel_format(in, "%.0f, %.0f", raw->pointer.x, raw->pointer.y));
}

static void show_stick(Inspector *in, Vec2 position) {
    Rect cell = ui_next(in->ui, 64), ring = {cell.x, cell.y, 64, 64};
    ui_draw_rect(in->ui, ring, panel_color(in, UI_FIELD), 32, 0);
    ui_draw_rect(in->ui, ring, panel_color(in, UI_BORDER), 32, 1);
    ui_draw_rect(in->ui,
                 (Rect){ring.x + 27 * (1 + position.x), ring.y + 27 * (1 + position.y), 10, 10},
                 panel_color(in, UI_ACCENT), 5, 0);
}

static void rumble_button(Inspector *in, const char *label, int player, double low, double high) {
    if (panel_button(in, label))
        panel_request(in, REQUEST_RUMBLE, 3,
                      (EventValue[]){event_integer(player), event_number(low), event_number(high)});
}

static void show_pad(Inspector *in, const RawPad *pad, int player) {
    Ui *ui = in->ui;
    panel_format(in, "Pad %d: %s", player, pad->pad.name);
    panel_heading(in, buffer_text(&in->text));
    UI_ROW(ui, 64, 64, 0);
    show_stick(in, (Vec2){pad->axes[0], pad->axes[1]});
    show_stick(in, (Vec2){pad->axes[2], pad->axes[3]});
    ui_begin_scroll(ui, text_bytes("axes"), 64, 0);
    for (int axis = 0; axis < PAD_AXES; axis++) {
        if (axis % 2 == 0) UI_ROW(ui, 0, 0);
        panel_gauge(in, pad_axis_names[axis], panel_format(in, "%.2f", pad->axes[axis]),
                    fabsf(pad->axes[axis]), PANEL_BLUE);
    }
    ui_end_scroll(ui);
    for (int button = 0; button < PAD_BUTTONS; button++) {
        if (button % 4 == 0) UI_ROW(ui, 0, 0, 0, 0);
        SourceText label =
            source_label((InputSource){.code = (uint16_t)(SOURCE_PAD + button)}, pad->pad.style);
        draw_cap(in, ui_next(ui, 18), label.text, pad->buttons[button]);
    }
    UI_ROW(ui, 0, 0);
    rumble_button(in, "Rumble: heavy", player, 1, 0);
    rumble_button(in, "Rumble: light", player, 0, 1);
}

// As strong as the raw devices make it: the game itself hears nothing while this panel shows.
static float raw_level(const RawInput *raw, InputSource source) {
    if (!source_is_pad(source)) return source.code < SOURCE_MOUSE_END && raw->down[source.code];
    float level = 0;
    for (int player = 1; player <= INPUT_PLAYERS; player++) {
        const RawPad *pad = &raw->pads[player - 1];
        int half = source.code - SOURCE_STICK;
        if (source.pad && source.pad != player) continue;
        if (source.code >= SOURCE_TRIGGER)
            level = MAX(level, pad->axes[PAD_STICK_AXES + source.code - SOURCE_TRIGGER]);
        else if (half >= 0)
            level = MAX(level, pad->axes[half / 2] * (half % 2 ? 1.0f : -1.0f));
        else if (source.code - SOURCE_PAD < PAD_BUTTONS)
            level = MAX(level, (float)pad->buttons[source.code - SOURCE_PAD]);
    }
    return level;
}

static void show_actions(Inspector *in, const RawInput *raw) {
    const Input *input = in->subject->input;
    panel_heading(in, "Actions");
    for (int action = 0; action < input_action_count(input); action++) {
        const char *name = input_action_name(input, action);
        if (!name) continue;
        const Binding *binding = input_binding(input, action, 0);
        float level = 0;
        buffer_clear(&in->text);
        for (uint32_t i = 0; i < binding->count; i++) {
            buffer_printf(&in->text, " %s", source_name(binding->sources[i]).text);
            level = MAX(level, raw_level(raw, binding->sources[i]));
        }
        panel_gauge(in, name, buffer_bytes(&in->text), level, PANEL_GREEN);
    }
}

void input_panel(Inspector *in) {
    const RawInput *raw = input_devices_raw(in->subject->devices);
    panel_note(in, "The game gets no input while this panel shows.");
    show_keyboard(in, raw);
    bool any = false;
    for (int player = 1; player <= INPUT_PLAYERS; player++) {
        if (!raw->pads[player - 1].pad.connected) continue;
        show_pad(in, &raw->pads[player - 1], player);
        any = true;
    }
    if (!any) panel_fact(in, "Pads", text_bytes("none connected"));
    show_actions(in, raw);
}
