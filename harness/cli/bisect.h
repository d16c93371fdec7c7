/* The exit codes that `git bisect run` reads. */
#pragma once

enum bisect_code {
    BISECT_GOOD = 0,
    BISECT_BAD = 1,
    BISECT_SKIP = 125,
    BISECT_ABORT = 130,
};
