/* The folder that holds one run: result.json, and each launch's files. */
#pragma once

#include "base/error.h"

struct run_folder {
    char *path, *result_path, *launches_path; /* absolute */
    int lock_fd;
};

/* NULL asks for a new folder under tare-runs. An earlier run in the folder is kept: its result is
 * renamed, and its launches stay where it says they are. Release even on failure. */
bool run_folder_open(struct run_folder *folder, const char *wanted, struct error *err);
/* The same in two steps. With `also_in_place`, the result stays where it is as well. */
bool run_folder_claim(struct run_folder *folder, const char *wanted, struct error *err);
bool run_folder_keep_result(const struct run_folder *folder, bool also_in_place, struct error *err);
bool run_folder_has_result(const struct run_folder *folder);
/* Fails while there is still room to save: a JVM that cannot log would give a wrong figure. */
bool run_folder_check_room(const struct run_folder *folder, struct error *err);
void run_folder_release(struct run_folder *folder);
