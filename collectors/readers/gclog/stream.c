#include "collectors/readers/gclog/stream.h"

#include <stdlib.h>

#include "base/memory.h"
#include "collectors/readers/gclog/parser.h"
#include "collectors/readers/gclog/senders.h"
#include "collectors/readers/gclog/spool.h"

#define TRIAL_STEP_BYTES 4096
#define TRIAL_STEPS_IN_TIME 100

struct jvm {
    char name[SENDER_BYTES];
    struct sender_mark mark;
    struct parser parser;
};

struct stream {
    struct gclog_audience audience;
    struct senders senders;
    struct jvm *jvms[GCLOG_JVM_LIMIT], *current;
    size_t jvm_count;
    struct parser probe; /* tries the lines of senders that may be no JVM */
};

struct trial {
    struct senders senders;
    bool in_arrays;
    int64_t gc_lines, steps_forward, steps_back;
    size_t jvms, jvms_of_one_line;
};

static struct stream *stream_create(struct gclog_audience audience, struct senders senders)
{
    struct stream *stream = memory_new(1, sizeof *stream);
    stream->audience = audience;
    stream->senders = senders;
    parser_init(&stream->probe, (struct gclog_listener){0});
    return stream;
}

static bool is_gc_line(struct stream *stream, const struct log_line *line)
{
    if (!parser_read(&stream->probe, line))
        return false;
    memset(&stream->probe, 0, sizeof stream->probe);
    parser_init(&stream->probe, (struct gclog_listener){0});
    return true;
}

static struct jvm *find_jvm(const struct stream *stream, const char *name)
{
    if (stream->current && strcmp(stream->current->name, name) == 0)
        return stream->current;
    for (size_t i = 0; i < stream->jvm_count; i++) {
        if (strcmp(stream->jvms[i]->name, name) == 0)
            return stream->jvms[i];
    }
    return NULL;
}

static struct jvm *add_jvm(struct stream *stream, const char *name)
{
    struct jvm *jvm = stream->jvms[stream->jvm_count++] = memory_new(1, sizeof *jvm);
    snprintf(jvm->name, sizeof jvm->name, "%s", name);
    struct gclog_audience *audience = &stream->audience;
    parser_init(&jvm->parser, audience->meet ? audience->meet(audience->context, name)
                                             : (struct gclog_listener){0});
    jvm->parser.awaits_late_lines = true;
    return jvm;
}

/* NULL if the line is another program's. */
static struct jvm *jvm_of(struct stream *stream, const struct log_line *line)
{
    for (size_t i = 0; !line->sender && i < stream->jvm_count; i++) {
        if (senders_has_mark(&stream->jvms[i]->mark, line))
            return stream->jvms[i];
    }
    char found[SENDER_BYTES];
    struct sender_mark mark;
    bool is_named = line->sender || senders_name(&stream->senders, line->text, found, &mark);
    const char *name = line->sender ? line->sender : found;
    struct jvm *jvm = find_jvm(stream, name);
    if (jvm && is_named && !line->sender)
        jvm->mark = mark;
    if (jvm)
        return jvm;
    /* The later lines of an entry of JDK 8 can lack a prefix. */
    if (stream->current && !is_named)
        return stream->current;
    if (stream->jvm_count == GCLOG_JVM_LIMIT) {
        if (parser_looks_like_collection(line->text))
            parser_refuse(&stream->current->parser, line, "the stream has more JVMs than 256");
        return NULL;
    }
    return !name[0] || is_gc_line(stream, line) ? add_jvm(stream, name) : NULL;
}

static void take_line(void *context, const struct log_line *line)
{
    struct stream *stream = context;
    /* A program can print more than the trial read before its first collection. */
    if (!stream->senders.learnt && !(stream->current && stream->current->parser.facts.gc_lines) &&
        (strstr(line->text, "[gc") || strstr(line->text, "GC")) && is_gc_line(stream, line))
        senders_learn(&stream->senders, line->text);
    bool has_names = line->sender || stream->senders.prefix_words || stream->senders.decorators;
    struct jvm *jvm = stream->current && !has_names ? stream->current : jvm_of(stream, line);
    if (jvm) {
        stream->current = jvm;
        parser_read(&jvm->parser, line);
    }
}

static void stream_finish(struct stream *stream, const struct lines *lines)
{
    for (size_t i = 0; i < stream->jvm_count; i++) {
        struct parser *parser = &stream->jvms[i]->parser;
        parser_finish(parser, i ? NULL : lines);
        if (stream->audience.part)
            stream->audience.part(parser->listener.context, &parser->facts);
        free(stream->jvms[i]);
    }
    free(stream);
}

static void take_trial_line(void *context, const struct log_line *line)
{
    struct stream *stream = context;
    int64_t before = stream->current ? stream->current->parser.facts.gc_lines : 0;
    take_line(stream, line);
    if (!stream->senders.learnt && stream->current &&
        stream->current->parser.facts.gc_lines > before)
        senders_learn(&stream->senders, line->text);
}

static struct trial try_with(const unsigned char *head, size_t size, bool in_arrays,
                             struct senders senders)
{
    struct stream *stream = stream_create((struct gclog_audience){0}, senders);
    struct lines *lines = lines_create((struct line_sink){take_trial_line, stream}, in_arrays);
    struct trial trial = {0};
    for (size_t done = 0;
         done < size && trial.steps_forward + trial.steps_back < TRIAL_STEPS_IN_TIME;
         done += TRIAL_STEP_BYTES) {
        lines_feed(lines, head + done,
                   size - done < TRIAL_STEP_BYTES ? size - done : TRIAL_STEP_BYTES);
        if (done + TRIAL_STEP_BYTES >= size)
            lines_finish(lines);
        trial = (struct trial){stream->senders, in_arrays};
        for (size_t i = 0; i < stream->jvm_count; i++) {
            const struct parser *parser = &stream->jvms[i]->parser;
            trial.gc_lines += parser->facts.gc_lines;
            trial.steps_forward += parser->steps_forward;
            trial.steps_back += parser->steps_back;
            trial.jvms++;
            trial.jvms_of_one_line += parser->facts.gc_lines == 1;
        }
    }
    stream_finish(stream, NULL);
    lines_destroy(lines);
    return trial;
}

/* What differs on nearly every line is no JVM's name, whatever it looks like. */
static struct trial try_reading(const unsigned char *head, size_t size, bool in_arrays)
{
    struct trial trial = try_with(head, size, in_arrays, (struct senders){0});
    bool names_lines = trial.jvms >= 8 && 10 * trial.jvms_of_one_line >= 9 * trial.jvms;
    return names_lines ? try_with(head, size, in_arrays, (struct senders){.learnt = true}) : trial;
}

static bool may_be_json(const unsigned char *head, size_t size)
{
    char first[2] = "";
    for (size_t i = 0, found = 0; i < size && found < sizeof first; i++) {
        if (head[i] > ' ' && head[i] <= '~') /* which passes over a byte order mark too */
            first[found++] = (char)head[i];
    }
    return (first[0] == '[' || first[0] == '{') && first[1] && strchr("{[\"", first[1]);
}

static struct trial best_trial(const unsigned char *head, size_t size)
{
    struct trial by_lines = try_reading(head, size, false);
    if (!may_be_json(head, size))
        return by_lines;
    struct trial by_elements = try_reading(head, size, true);
    bool finds_enough = by_elements.gc_lines * 2 >= by_lines.gc_lines ||
                        by_elements.steps_forward + by_elements.steps_back >= TRIAL_STEPS_IN_TIME;
    return by_elements.gc_lines && finds_enough ? by_elements : by_lines;
}

bool gclog_stream_has_lines(const unsigned char *head, size_t size)
{
    return best_trial(head, size).gc_lines > 0;
}

bool gclog_read_stream(struct input *input, struct gclog_audience audience, struct error *err)
{
    const unsigned char *head;
    size_t size;
    if (!input_peek(input, &head, &size, err))
        return false;
    struct trial trial = best_trial(head, size);
    struct stream *stream = stream_create(audience, trial.senders);
    struct line_sink sink = {take_line, stream};
    struct spool *spool = trial.steps_back > 2 * trial.steps_forward + 1 ? spool_create() : NULL;
    struct lines *lines =
        lines_create(spool ? (struct line_sink){spool_add, spool} : sink, trial.in_arrays);
    bool readable;
    while ((readable = input_read(input, lines->chunk, LINES_CHUNK_BYTES, &size, err)) && size)
        lines_feed_chunk(lines, size);
    lines_finish(lines);
    if (spool)
        readable &= spool_rewind(spool, sink, err);
    stream_finish(stream, lines);
    lines_destroy(lines);
    return readable;
}
