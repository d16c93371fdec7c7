/* The one place where a JVM is started, for comparisons, tests and causes alike. It gets a folder
 * of its own, with command.txt and output.txt. */
#pragma once

#include "model/profiler.h"
#include "os/os.h"

struct jvm {
    char *folder, *output_path;
    int folder_fd;
    int port; /* 0 if it needs none */
    struct words argv;
    struct words variables;      /* changes to its environment that no report may show */
    double attach_stall_seconds; /* in safepoints, while attach_run waited for it */
    struct os_process process;
};

struct jvm_order {
    const char *java;
    const struct words *environment; /* NAME=VALUE */
    const struct words *arguments;   /* all that follows java */
    const struct named_text *files;  /* for its folder */
    size_t file_count;
    const struct words *private_environment; /* may be NULL */
};

/* Names its files, and takes the folder's path. */
struct jvm jvm_in(char *folder);
/* Makes the folder and the command line. */
bool jvm_prepare(struct jvm *jvm, const struct jvm_order *order, struct error *err);
/* Leaves the process waiting just before exec. `shared_fd` may be -1. */
bool jvm_create_process(struct jvm *jvm, int shared_fd, struct error *err);
/* Ends it if it still runs. */
void jvm_release(struct jvm *jvm);

bool jvm_save_text(const struct jvm *jvm, const char *name, const char *text, struct error *err);
/* A copy with its folder and port in place of their placeholders. */
char *jvm_fill(const struct jvm *jvm, const char *text);
void jvm_fill_all(const struct jvm *jvm, const struct words *texts, struct words *out);
