#include "cli/commands.h"

#include <string.h>

extern const struct command overhead_command, versus_command, run_command, init_command,
    cause_command, replay_command, inspect_command, snapshot_command, report_command,
    compare_command, export_command, history_command, merge_command, topology_command,
    machine_command, calibrate_command, doctor_command, list_command, manual_command;

const struct command *const commands[] = {
    &overhead_command,  &versus_command,  &run_command,      &init_command,     &report_command,
    &compare_command,   &export_command,  &history_command,  &merge_command,    &cause_command,
    &replay_command,    &inspect_command, &snapshot_command, &topology_command, &machine_command,
    &calibrate_command, &doctor_command,  &list_command,     &manual_command,   NULL,
};

const struct command *commands_find(const char *name, struct error *err)
{
    struct words names = {0};
    const struct command *found = NULL;
    FOR_EACH_COMMAND (command) {
        words_add(&names, command->name);
        if (strcmp(command->name, name) == 0)
            found = command;
    }
    if (!found)
        error_input(err, "unknown command \"%s\"; did you mean \"%s\"? (tare --help lists them)",
                    name, words_nearest(&names, name));
    words_release(&names);
    return found;
}

void commands_print_overview(FILE *out)
{
    fputs("tare " COMMANDS_PURPOSE ".\n\nUsage: tare COMMAND [options]\n\n", out);
    FOR_EACH_COMMAND (command)
        fprintf(out, "  %-10s %s\n", command->name, command->summary);
    fputs("\nExample:\n  tare overhead --workload h2 --profiler jfr:profile\n\n"
          "tare COMMAND --help lists a command's options.\n"
          "Exit codes: " COMMANDS_EXIT_CODES "\n",
          out);
}
