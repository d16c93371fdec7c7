/* HotSpot listens on a socket once it gets SIGQUIT and finds a file that asks it to. A request is a
 * version, an operation and three arguments, each ended by a NUL. The answer starts with a code. */
#include "launch/attach.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "base/files.h"
#include "base/memory.h"
#include "base/units.h"

#define RETRY_MS 10
#define SIGNAL_AGAIN_NS (NS_PER_SECOND / 2)
#define MOST_ANSWER_BYTES 1024

/* Only on macOS does HotSpot keep these files in the user's own temporary folder. */
static const char *socket_folder(void)
{
    return TARE_JVM_HEEDS_TMPDIR ? files_temporary_folder() : "/tmp";
}

static int try_to_connect(pid_t pid)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "%s/.java_pid%d", socket_folder(), pid);
    int fd = socket(AF_UNIX, SOCK_STREAM, 0);
    if (fd < 0 || connect(fd, (struct sockaddr *)&address, sizeof address) == 0)
        return fd;
    close(fd);
    return -1;
}

static int ask_to_listen(pid_t pid, int64_t deadline_ns)
{
    char *request = text_format("%s/.attach_pid%d", socket_folder(), pid);
    int request_fd = open(request, O_WRONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0600), fd = -1;
    for (int64_t signal_ns = 0;
         request_fd >= 0 && fd < 0 && os_monotonic_ns() < deadline_ns && !os_interrupted();
         fd = try_to_connect(pid)) {
        if (os_monotonic_ns() >= signal_ns) {
            kill(pid, SIGQUIT);
            signal_ns = os_monotonic_ns() + SIGNAL_AGAIN_NS;
        }
        poll(NULL, 0, RETRY_MS);
    }
    if (request_fd >= 0) {
        close(request_fd);
        unlink(request);
    }
    free(request);
    return fd;
}

/* False if the answer did not end in time. Only its start is kept. */
static bool read_answer(int fd, int64_t deadline_ns, char answer[MOST_ANSWER_BYTES])
{
    size_t kept = 0;
    while (os_monotonic_ns() < deadline_ns && !os_interrupted()) {
        char part[MOST_ANSWER_BYTES];
        if (poll(&(struct pollfd){fd, POLLIN}, 1, 10 * RETRY_MS) <= 0)
            continue;
        ssize_t length = read(fd, part, sizeof part);
        if (length <= 0)
            return true;
        kept +=
            (size_t)snprintf(answer + kept, MOST_ANSWER_BYTES - kept, "%.*s", (int)length, part);
        kept = kept < MOST_ANSWER_BYTES ? kept : MOST_ANSWER_BYTES - 1;
    }
    return false;
}

/* The code is 0 after most refusals too. Those that this misses leave no evidence. */
static bool is_accepted(const char *answer)
{
    const char *agents_code = strstr(answer, "return code: ");
    return strncmp(answer, "0\n", 2) == 0 && !strstr(answer, "Exception") &&
           (!agents_code || atoi(strchr(agents_code, ':') + 1) == 0);
}

bool attach_run(const struct jvm *jvm, const char *command, double timeout_seconds,
                struct error *err)
{
    int64_t deadline_ns = os_monotonic_ns() + (int64_t)(timeout_seconds * NS_PER_SECOND);
    int fd = try_to_connect(jvm->process.pid);
    fd = fd < 0 ? ask_to_listen(jvm->process.pid, deadline_ns) : fd;
    char *filled = jvm_fill(jvm, command), answer[MOST_ANSWER_BYTES] = "";
    bool answered = fd >= 0 && dprintf(fd, "1%cjcmd%c%s%c%c%c", 0, 0, filled, 0, 0, 0) > 0 &&
                    read_answer(fd, deadline_ns, answer);
    free(filled);
    if (fd >= 0)
        close(fd);
    if (!answered)
        return error_set(err,
                         "it did not answer a jcmd command within %s; do its flags disable "
                         "attaching? If it is only slow, raise the timeout",
                         units_seconds(timeout_seconds).text);
    return is_accepted(answer) ||
           error_set(err, "attaching failed, and it answered %.*s with: %s",
                     (int)strcspn(command, " "), command, answer + strcspn(answer, "\n"));
}
