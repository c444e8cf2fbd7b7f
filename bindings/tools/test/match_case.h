// A case of ghost.test.match.
#pragma once

#include "api/test/harness.h"

bool match_case_run(Harness *harness, size_t index, const MatchInfo *match, const Origin *origin,
                    Failure *failure);
