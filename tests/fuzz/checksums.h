// Each rewrites a format's checksums to fit its bytes, as far as those can be found.
#pragma once

#include "core/base.h"

void mend_pak(uint8_t *data, size_t size);
void mend_seven_zip(uint8_t *data, size_t size);
void mend_tar(uint8_t *data, size_t size);
void mend_save(uint8_t *data, size_t size);
void mend_bundle(uint8_t *data, size_t size);
