/* Tells a file's kind by its first bytes. */
#include <string.h>

#include "collectors/readers/jfr/reader.h"
#include "collectors/readers/profile/journal_lines.h"
#include "collectors/readers/profile/pprof_file.h"
#include "collectors/readers/profile/profile.h"

static bool needs_no_events(const struct profiles *profiles, const struct input *input,
                            struct error *err)
{
    return !profiles->event ||
           error_input(err, "%s has only types; give --type in place of --event",
                       input_name(input));
}

static bool needs_no_times(const struct profiles *profiles, const struct input *input,
                           struct error *err)
{
    return profile_span_is_all(&profiles->span) ||
           error_input(err,
                       "%s does not say when each sample was taken; --from and --to need a JFR "
                       "recording or the file of tare's agent",
                       input_name(input));
}

static bool read_member(struct profiles *profiles, struct input *input, struct error *err)
{
    const unsigned char *head;
    size_t size, blanks = 0;
    if (!input_peek(input, &head, &size, err))
        return false;
    while (blanks < size && head[blanks] && strchr(" \t\r\n", head[blanks]))
        blanks++;
    if (jfr_recognises(head, size))
        return profiles_read_jfr(profiles, input, err);
    if (size >= strlen(JOURNAL_MAGIC) && memcmp(head, JOURNAL_MAGIC, strlen(JOURNAL_MAGIC)) == 0)
        return needs_no_events(profiles, input, err) && profiles_read_journal(profiles, input, err);
    if (pprof_recognises(head, size))
        return needs_no_times(profiles, input, err) && profiles_read_pprof(profiles, input, err);
    if (blanks < size && head[blanks] == '{')
        return needs_no_events(profiles, input, err) && needs_no_times(profiles, input, err) &&
               profiles_read_saved(profiles, input, err);
    return error_input(err,
                       "%s is %s; give a JFR recording, the file of tare's agent, a pprof profile, "
                       "or a snapshot's JSON just as it was saved",
                       input_name(input), size ? "not a profile" : "empty");
}

bool profiles_read(struct profiles *profiles, struct input *input, struct error *err)
{
    bool found;
    return input_next(input, &found, err) && (found || error_input(err, "the archive is empty")) &&
           read_member(profiles, input, err) && input_next(input, &found, err) &&
           (!found || error_input(err, "%s: the archive holds more files; unpack the one to fold",
                                  input_name(input)));
}

bool profiles_read_file(struct profiles *profiles, const char *path, struct error *err)
{
    struct input *input = input_open(path, err);
    bool ok = input && profiles_read(profiles, input, err);
    input_close(input);
    return ok;
}
