/* Memory is one cache of fixed size. What falls out of it is written again under a new number. */
#include "collectors/agent/profiler/journal.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

#include "collectors/agent/profiler/clock.h"

#define CACHE_ROWS (1 << 15)
#define CACHE_WAYS 4
#define LONGEST_NAME 1024

/* Keys are 64-bit hashes, so two things share one about once in 10^14 lookups. */
struct cached {
    uint64_t key;
    uint32_t number;
};

enum key_seed {
    KEY_OF_NAME = 1,
    KEY_OF_METHOD,
    KEY_OF_STACK,
    KEY_OF_PLACEHOLDER
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static FILE *file;
static struct cached cache[CACHE_ROWS][CACHE_WAYS];
static uint32_t name_count, stack_count;
static atomic_ulong dropped[PROFILE_KIND_COUNT], failed[PROFILE_KIND_COUNT];

#define write_text(...) (file ? fprintf(file, __VA_ARGS__) : 0)

static uint64_t mix(uint64_t key, uint64_t word)
{
    key = (key * 0xbf58476d1ce4e5b9U ^ word) * 0x9e3779b97f4a7c15U;
    return key ^ key >> 29;
}

static uint32_t recall(uint64_t key)
{
    const struct cached *row = cache[key % CACHE_ROWS];
    for (int way = 0; way < CACHE_WAYS; way++)
        if (row[way].key == key)
            return row[way].number;
    return 0;
}

static uint32_t remember(uint64_t key, uint32_t number)
{
    struct cached *row = cache[key % CACHE_ROWS];
    memmove(row + 1, row, (CACHE_WAYS - 1) * sizeof *row);
    row[0] = (struct cached){key, number};
    return number;
}

static uint32_t number_name(const char *text)
{
    char line[LONGEST_NAME];
    uint64_t key = KEY_OF_NAME;
    size_t length = 0;
    for (; text[length] && length < sizeof line - 1; length++) {
        line[length] = (char)((unsigned char)text[length] < ' ' ? ' ' : text[length]);
        key = mix(key, (unsigned char)text[length]);
    }
    uint32_t known = recall(key);
    if (known)
        return known;
    write_text("name %.*s\n", (int)length, line);
    return remember(key, ++name_count);
}

static uint32_t number_method(JNIEnv *jni, jmethodID method)
{
    uint64_t key = mix(KEY_OF_METHOD, (uintptr_t)method);
    uint32_t known = recall(key);
    if (known)
        return known;
    char text[LONGEST_NAME] = "(unknown)", *name = NULL, *signature = NULL;
    jclass class = NULL;
    /* Its class may have been unloaded. The reference keeps that from happening now. */
    if (method && !agent_call(GetMethodDeclaringClass, method, &class) &&
        !agent_call(GetClassSignature, class, &signature, NULL) &&
        !agent_call(GetMethodName, method, &name, NULL, NULL))
        snprintf(text, sizeof text, "%.*s.%s", (int)strlen(signature) - 2, signature + 1, name);
    for (char *slash = text; (slash = strchr(slash, '/'));)
        *slash = '.';
    agent_free(name);
    agent_free(signature);
    if (class)
        (*jni)->DeleteLocalRef(jni, class);
    return remember(key, number_name(text));
}

bool journal_open(void)
{
    file = fopen(agent_settings.path, "we");
    if (!file) {
        perror(agent_settings.path);
        return false;
    }
    write_text("tare-profile 1\nstart %" PRId64 "\n", agent_clock_ns(CLOCK_REALTIME));
    for (int kind = 0; kind < PROFILE_KIND_COUNT; kind++) {
        const struct collection_rule *rule = agent_rule(kind);
        if (agent_settings.is_on[kind])
            write_text("type %s %" PRId64 " %d %d %d\n", profile_types[kind].name,
                       agent_settings.intervals[kind], !rule->leaf_only, rule->by_thread,
                       rule->by_type);
    }
    return true;
}

static void write_losses(void)
{
    for (int kind = 0; kind < PROFILE_KIND_COUNT; kind++) {
        unsigned long dropped_now = atomic_exchange(&dropped[kind], 0);
        unsigned long failed_now = atomic_exchange(&failed[kind], 0);
        if (dropped_now || failed_now)
            write_text("lost %s %lu %lu\n", profile_types[kind].name, dropped_now, failed_now);
    }
}

void journal_flush(void)
{
    pthread_mutex_lock(&lock);
    write_losses();
    if (file)
        fflush(file);
    pthread_mutex_unlock(&lock);
}

void journal_close(void)
{
    pthread_mutex_lock(&lock);
    write_losses();
    /* After a failed write there is a gap, and the file must not pass for whole. */
    if (file && !ferror(file))
        write_text("end\n");
    if (file && fclose(file) != 0)
        perror(agent_settings.path);
    file = NULL;
    pthread_mutex_unlock(&lock);
}

uint32_t journal_name(const char *text)
{
    pthread_mutex_lock(&lock);
    uint32_t number = number_name(text);
    pthread_mutex_unlock(&lock);
    return number;
}

uint32_t journal_stack(JNIEnv *jni, const jvmtiFrameInfo *frames, int depth)
{
    static uint32_t methods[MOST_FRAMES];
    if (depth <= 0)
        return journal_placeholder("(no Java frame)");
    uint64_t key = KEY_OF_STACK;
    for (int i = 0; i < depth; i++)
        key = mix(key, (uintptr_t)frames[i].method);
    pthread_mutex_lock(&lock);
    uint32_t number = recall(key);
    if (!number) {
        for (int i = 0; i < depth; i++)
            methods[i] = number_method(jni, frames[i].method);
        write_text("stack");
        for (int i = 0; i < depth; i++)
            write_text(" %" PRIu32, methods[i]);
        write_text("\n");
        number = remember(key, ++stack_count);
    }
    pthread_mutex_unlock(&lock);
    return number;
}

uint32_t journal_placeholder(const char *why)
{
    pthread_mutex_lock(&lock);
    uint32_t name = number_name(why);
    uint64_t key = mix(KEY_OF_PLACEHOLDER, name);
    uint32_t number = recall(key);
    if (!number) {
        write_text("stack %" PRIu32 "\n", name);
        number = remember(key, ++stack_count);
    }
    pthread_mutex_unlock(&lock);
    return number;
}

uint32_t journal_thread(enum profile_kind kind, JNIEnv *jni, jthread thread)
{
    jvmtiThreadInfo info;
    if (!agent_rule(kind)->by_thread || agent_call(GetThreadInfo, thread, &info))
        return 0;
    uint32_t number = journal_name(info.name);
    agent_free(info.name);
    (*jni)->DeleteLocalRef(jni, info.thread_group);
    (*jni)->DeleteLocalRef(jni, info.context_class_loader);
    return number;
}

struct journal_row journal_here(enum profile_kind kind, JNIEnv *jni)
{
    /* 32 KB, well inside the 80 KB and more that the JVM keeps free for native code. */
    jvmtiFrameInfo frames[MOST_FRAMES];
    jint depth = 0;
    if (agent_call(GetStackTrace, NULL, 0, agent_depth(kind), frames, &depth))
        journal_count_failed(kind);
    return (struct journal_row){journal_stack(jni, frames, depth), journal_thread(kind, jni, NULL)};
}

/* Whole numbers only, since the JVM sets the locale and with it the decimal mark. */
static void write_row(const char *record, enum profile_kind kind, int64_t epoch_ns,
                      struct journal_row row)
{
    pthread_mutex_lock(&lock);
    write_text("%s %s %" PRId64 " %" PRIu32 " %" PRIu32 " %" PRIu32 " %lld %lld\n", record,
               profile_types[kind].name, epoch_ns, row.stack, row.thread, row.class,
               (long long)(row.count * 1000.0 + 0.5), (long long)(row.weight + 0.5));
    pthread_mutex_unlock(&lock);
}

static void write_moment(const char *record, enum profile_kind kind)
{
    pthread_mutex_lock(&lock);
    write_text("%s %s %" PRId64 "\n", record, profile_types[kind].name,
               agent_clock_ns(CLOCK_REALTIME));
    pthread_mutex_unlock(&lock);
}

void journal_sample(enum profile_kind kind, int64_t epoch_ns, struct journal_row row)
{
    write_row("sample", kind, epoch_ns, row);
}

void journal_capture(enum profile_kind kind)
{
    write_moment("capture", kind);
}

void journal_row(enum profile_kind kind, struct journal_row row)
{
    write_row("row", kind, 0, row);
}

void journal_sighting(enum profile_kind kind)
{
    write_moment("seen", kind);
}

void journal_count_dropped(enum profile_kind kind)
{
    dropped[kind]++;
}

void journal_count_failed(enum profile_kind kind)
{
    failed[kind]++;
}
