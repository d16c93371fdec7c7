#include "base/input.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"

#define BLOCK_BYTES (256 << 10)
/* libarchive drops what it has copied when a call ends in an error, so ask for little. */
#define STEP_BYTES (16 << 10)
#define COMPRESSED_SUFFIXES ".gz .bz2 .xz .lz4 .zst .zstd"
#define TAR_SUFFIXES                                                                               \
    ".tar .tar.gz .tgz .tar.bz2 .tbz2 .tbz .tar.xz .txz .tar.lz4 .tar.zst .tar.zstd .tzst"

struct input {
    struct archive *archive;
    struct archive *packed_member; /* unpacks a member that is itself compressed */
    unsigned char packed[STEP_BYTES];
    int descriptor; /* -1 if there is none to close */
    char *path, *member_name;
    size_t members_seen;
    int64_t member_bytes, total_bytes; /* unpacked so far */
    unsigned char *head;               /* what input_peek read ahead */
    size_t head_size, head_delivered;
    bool member_ended, failed;
    struct error failure;
};

bool input_name_ends_in(const char *name, const char *suffixes)
{
    for (size_t length; (length = strcspn(suffixes, " ")); suffixes += length + !!suffixes[length])
        if (strlen(name) >= length &&
            strncasecmp(name + strlen(name) - length, suffixes, length) == 0)
            return true;
    return false;
}

static void support_compression(struct archive *archive)
{
    archive_read_support_filter_gzip(archive);
    archive_read_support_filter_bzip2(archive);
    archive_read_support_filter_xz(archive);
    archive_read_support_filter_lz4(archive);
    archive_read_support_filter_zstd(archive);
}

static struct input *input_create(const char *path, int descriptor)
{
    struct input *input = memory_new(1, sizeof *input);
    input->path = text_copy(path);
    input->descriptor = descriptor;
    input->member_ended = true;
    input->archive = archive_read_new();
    support_compression(input->archive);
    archive_read_support_format_zip(input->archive);
    /* By name, because to tar a log that starts with NUL bytes, as logrotate's copytruncate leaves
     * it, is an empty archive. */
    if (input_name_ends_in(path, TAR_SUFFIXES))
        archive_read_support_format_tar(input->archive);
    archive_read_support_format_raw(input->archive);
    archive_read_support_format_empty(input->archive);
    return input;
}

static void note_damage(struct input *input, struct archive *archive)
{
    if (input->failed)
        return;
    const char *cause = archive_error_string(archive);
    input->failed = true;
    error_write(&input->failure, EXIT_BAD_INPUT,
                "%s: cannot read past byte %" PRId64 ": %s; fetch the file again, or unpack it "
                "with another tool",
                input_name(input), input->member_bytes, cause ? cause : "the archive is damaged");
}

static bool report_failure(const struct input *input, struct error *err)
{
    *err = input->failure;
    return false;
}

static struct input *opened(struct input *input, int status, struct error *err)
{
    if (status == ARCHIVE_OK)
        return input;
    note_damage(input, input->archive);
    report_failure(input, err);
    input_close(input);
    return NULL;
}

struct input *input_open(const char *path, struct error *err)
{
    bool standard = strcmp(path, "-") == 0;
    int descriptor = standard ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        error_write(err, EXIT_BAD_INPUT, "cannot open %s: %s", path, strerror(errno));
        return NULL;
    }
    struct input *input = input_create(path, standard ? -1 : descriptor);
    struct stat status;
    if (fstat(descriptor, &status) == 0 && S_ISDIR(status.st_mode)) {
        error_write(err, EXIT_BAD_INPUT, "%s is a folder; name the files in it, as in %s/*", path,
                    path);
        input_close(input);
        return NULL;
    }
    return opened(input, archive_read_open_fd(input->archive, descriptor, BLOCK_BYTES), err);
}

struct input *input_from_memory(const char *name, const void *bytes, size_t size, struct error *err)
{
    struct input *input = input_create(name, -1);
    return opened(input, archive_read_open_memory(input->archive, bytes, size), err);
}

void input_close(struct input *input)
{
    if (!input)
        return;
    archive_read_free(input->packed_member);
    archive_read_free(input->archive);
    if (input->descriptor >= 0)
        close(input->descriptor);
    free(input->head);
    free(input->member_name);
    free(input->path);
    free(input);
}

const char *input_name(const struct input *input)
{
    return input->member_name ? input->member_name : input->path;
}

/* 0 at the member's end and on failure. */
static size_t read_step(struct input *input, struct archive *archive, void *buffer, size_t size)
{
    if (input->failed)
        return 0;
    la_ssize_t count = archive_read_data(archive, buffer, size < STEP_BYTES ? size : STEP_BYTES);
    if (count < 0) {
        note_damage(input, archive);
        return 0;
    }
    input->total_bytes += count;
    if ((input->total_bytes - INPUT_FREE_BYTES) / INPUT_EXPANSION_LIMIT >
        archive_filter_bytes(input->archive, -1)) {
        input->failed = true;
        error_write(&input->failure, EXIT_BAD_INPUT,
                    "%s: by byte %" PRId64 " it unpacks to more than %d times its size, which "
                    "is the limit; if you trust it, unpack it first",
                    input_name(input), input->member_bytes, INPUT_EXPANSION_LIMIT);
    }
    return (size_t)count;
}

static size_t unpack(struct input *input, unsigned char *buffer, size_t size)
{
    struct archive *archive = input->packed_member ? input->packed_member : input->archive;
    size_t got = 0;
    while (got < size && !input->member_ended) {
        size_t count = read_step(input, archive, buffer + got, size - got);
        input->member_ended = count == 0;
        got += count;
        input->member_bytes += (int64_t)count;
    }
    return got;
}

static la_ssize_t read_packed(struct archive *archive, void *context, const void **bytes)
{
    struct input *input = context;
    *bytes = input->packed;
    return (la_ssize_t)read_step(input, input->archive, input->packed, sizeof input->packed);
}

/* An archive of a log folder holds the files that logrotate has compressed. */
static void open_packed_member(struct input *input)
{
    struct archive *member = input->packed_member = archive_read_new();
    support_compression(member);
    archive_read_support_format_raw(member);
    archive_read_support_format_empty(member);
    struct archive_entry *entry;
    int status = archive_read_open(member, input, NULL, read_packed, NULL);
    if (status == ARCHIVE_OK)
        status = archive_read_next_header(member, &entry);
    input->member_ended = status != ARCHIVE_OK;
    if (status != ARCHIVE_OK && status != ARCHIVE_EOF)
        note_damage(input, member);
}

static bool is_archive(const struct input *input)
{
    int format = archive_format(input->archive);
    return format != ARCHIVE_FORMAT_RAW && format != ARCHIVE_FORMAT_EMPTY;
}

/* Read rather than skipped, so that the expansion limit holds for unwanted members too. */
static void drain_member(struct input *input)
{
    archive_read_free(input->packed_member);
    input->member_ended &= !input->packed_member;
    input->packed_member = NULL;
    unsigned char discarded[STEP_BYTES];
    while (unpack(input, discarded, sizeof discarded))
        continue;
}

static bool is_resource_fork(const char *name)
{
    const char *slash = strrchr(name, '/');
    return strncmp(slash ? slash + 1 : name, "._", 2) == 0;
}

bool input_next(struct input *input, bool *found, struct error *err)
{
    *found = false;
    if (input->members_seen && !is_archive(input))
        return true;
    free(input->head);
    input->head = NULL;
    input->head_size = input->head_delivered = 0;
    while (!*found) {
        drain_member(input);
        if (input->failed)
            return report_failure(input, err);
        free(input->member_name);
        input->member_name = NULL;
        input->member_bytes = 0;

        struct archive_entry *entry;
        int status = archive_read_next_header(input->archive, &entry);
        if (status == ARCHIVE_EOF) {
            *found = input->members_seen++ == 0;
            return true;
        }
        if (status != ARCHIVE_OK && status != ARCHIVE_WARN) {
            note_damage(input, input->archive);
            return report_failure(input, err);
        }
        input->member_ended = false;
        /* A name that the locale cannot spell is NULL. */
        const char *name = archive_entry_pathname(entry) ? archive_entry_pathname(entry) : "?";
        if (is_archive(input))
            input->member_name = text_format("%s:%s", input->path, name);
        *found = !is_archive(input) ||
                 (archive_entry_filetype(entry) == AE_IFREG && !is_resource_fork(name));
        if (*found && is_archive(input) && input_name_ends_in(name, COMPRESSED_SUFFIXES))
            open_packed_member(input);
    }
    input->members_seen++;
    return true;
}

bool input_peek(struct input *input, const unsigned char **bytes, size_t *size, struct error *err)
{
    if (!input->head) {
        input->head = memory_resize(NULL, INPUT_PEEK_BYTES, 1);
        input->head_size = unpack(input, input->head, INPUT_PEEK_BYTES);
    }
    *bytes = input->head;
    *size = input->head_size;
    return *size || !input->failed || report_failure(input, err);
}

bool input_read(struct input *input, void *buffer, size_t size, size_t *got, struct error *err)
{
    size_t ahead = input->head_size - input->head_delivered;
    *got = ahead < size ? ahead : size;
    if (*got)
        memcpy(buffer, input->head + input->head_delivered, *got);
    input->head_delivered += *got;
    if (*got < size)
        *got += unpack(input, (unsigned char *)buffer + *got, size - *got);
    return *got || !size || !input->failed || report_failure(input, err);
}
