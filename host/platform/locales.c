#include "platform/user.h"

#include <SDL_locale.h>

void os_user_locales(Buffer *out) {
    SDL_Locale *locales = SDL_GetPreferredLocales();
    for (const SDL_Locale *locale = locales; locale && locale->language; locale++) {
        if (SDL_strlen(locale->language) < 2 || SDL_strlen(locale->language) > 3) continue; // "C".
        buffer_append_text(out, locale->language);
        if (locale->country) buffer_printf(out, "-%s", locale->country);
        buffer_u8(out, 0);
    }
    SDL_free(locales);
}
