// Stands in for FluidSynth in an exported game. SDL2_mixer links it to play MIDI, which Ghost does
// not do, and the real library would bring GNU Readline along, and with it the GPL.

// Each gives NULL or 0, so SDL2_mixer gets no further than its first call.
#define ABSENT(name)                                                                               \
    void *name(void);                                                                              \
    void *name(void) { return 0; }

// clang-format off
ABSENT(new_fluid_settings) ABSENT(delete_fluid_settings)
ABSENT(fluid_settings_getnum) ABSENT(fluid_settings_setnum)
ABSENT(new_fluid_synth) ABSENT(delete_fluid_synth)
ABSENT(fluid_synth_get_settings) ABSENT(fluid_synth_set_gain) ABSENT(fluid_synth_sfload)
ABSENT(fluid_synth_write_float) ABSENT(fluid_synth_write_s16)
ABSENT(new_fluid_player) ABSENT(delete_fluid_player)
ABSENT(fluid_player_add) ABSENT(fluid_player_add_mem) ABSENT(fluid_player_get_status)
ABSENT(fluid_player_play) ABSENT(fluid_player_seek) ABSENT(fluid_player_set_loop)
ABSENT(fluid_player_stop)
