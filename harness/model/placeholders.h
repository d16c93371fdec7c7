/* Words in an arm's texts that each launch fills in for itself. */
#pragma once

/* Stands for the launch's own folder in any flag. */
#define FOLDER_PLACEHOLDER "{dir}"
/* The same folder, by a path with no comma, space or quote, for options that have no escapes. */
#define PLAIN_FOLDER_PLACEHOLDER "{plain_dir}"
/* A free port on loopback, for a launch that serves a load. */
#define PORT_PLACEHOLDER "{port}"
/* Where the JVM's flags go, in a command that is not java itself or in its variables. */
#define FLAGS_PLACEHOLDER "{flags}"
/* The JVM's process, in a command that starts or stops its profiler. */
#define PID_PLACEHOLDER "{pid}"

/* The caller frees both. In the second, the folder stands for both of its placeholders. */
char *placeholders_fill(const char *text, const char *placeholder, const char *value);
char *placeholders_fill_folder(const char *text, const char *folder);
