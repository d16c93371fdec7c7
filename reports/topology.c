#include "reports/topology.h"

#include <stdlib.h>

#include "base/document.h"
#include "base/memory.h"
#include "base/units.h"
#include "reports/markup.h"
#include "reports/wording.h"

#define LINE_COLUMNS 96
#define SVG_WIDTH 880
#define CPU_WIDTH 46
#define ROW_HEIGHT 26
#define GAP 8
#define LEGEND "A and B are the sides, P is for the profiler's threads, and x may not be used"

static const char svg_style[] = ".paper{fill:#fff} .cpu{fill:#f2f2f2;stroke:#666} "
                                ".A{fill:#9ecbff} .B{fill:#ffd08a} .P{fill:#c9b3f5} .x{fill:#bbb} "
                                "@media (prefers-color-scheme: dark){text{fill:#e4e7eb} "
                                ".paper{fill:#15181c} .cpu{fill:#1f242b} "
                                ".A{fill:#17508f} .B{fill:#7a4f0a} .P{fill:#5a3f94} .x{fill:#555}}";

static bool holds(const json_t *cpus, const json_t *cpu)
{
    for (size_t i = 0; i < json_array_size(cpus); i++)
        if (json_equal(json_array_get(cpus, i), cpu))
            return true;
    return false;
}

static const char *mark_of(const json_t *machine, const json_t *placement, const json_t *cpu)
{
    const json_t *sides = json_object_get(placement, "sides");
    return holds(json_array_get(sides, 0), cpu)                  ? "A"
           : holds(json_array_get(sides, 1), cpu)                ? "B"
           : holds(json_object_get(placement, "profiler"), cpu)  ? "P"
           : holds(json_object_get(machine, "usable_cpus"), cpu) ? ""
                                                                 : "x";
}

static char *title_of(const json_t *machine)
{
    static const char *const counts[][2] = {{"packages", "package"},
                                            {"numa_nodes", "NUMA node"},
                                            {"l3_caches", "L3 cache"},
                                            {"cores", "core"},
                                            {"pus", "CPU"}};
    struct words parts = {0};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        double count = document_get_number(machine, counts[i][0]);
        words_take(&parts, text_format("%.0f %s%s", count, counts[i][1], count == 1 ? "" : "s"));
    }
    const char *cpu = document_get_text(machine, "cpu");
    char *joined = words_join(&parts, ", "),
         *raw = text_format("%s: %s", cpu ? cpu : "A machine", joined);
    char *title = wording_one_line(raw);
    words_release(&parts);
    free(joined);
    free(raw);
    return title;
}

static char *heading_of(const json_t *machine, const json_t *group)
{
    static const char *const places[][2] = {{"package", "package"}, {"node", "node"}, {"l3", "L3"}};
    struct words parts = {0};
    for (size_t i = 0; i < COUNT_OF(places); i++)
        if (json_is_integer(json_object_get(group, places[i][0])))
            words_take(&parts, text_format("%s %.0f", places[i][1],
                                           document_get_number(group, places[i][0])));
    if (document_get_number(group, "l3_bytes") > 0)
        words_add(&parts, units_bytes(document_get_number(group, "l3_bytes")).text);
    if (document_get_number(machine, "cpu_kinds") > 1)
        words_take(&parts, text_format("cores of kind %.0f", document_get_number(group, "kind")));
    char *heading = words_join(&parts, ", ");
    words_release(&parts);
    return heading;
}

static char *caption_of(const json_t *placement)
{
    const char *reason = document_get_text(placement, "schedule_reason");
    const json_t *node = json_object_get(placement, "memory_node");
    char memory[40] = "";
    if (json_is_integer(node))
        snprintf(memory, sizeof memory, ", with memory on node %lld", json_integer_value(node));
    return text_format("%s%s: %s%s%s", document_get_text(placement, "policy"), memory,
                       json_array_size(json_object_get(placement, "sides")) > 1
                           ? "a swapped duet"
                           : "one JVM at a time",
                       reason ? ", because " : "", reason ? reason : "");
}

/* Frees the line. */
static void print_line(char *line, FILE *out)
{
    fprintf(out, "%s\n", line);
    free(line);
}

void topology_print_title(const json_t *machine, FILE *out)
{
    print_line(title_of(machine), out);
}

void topology_print(const json_t *machine, const json_t *placement, FILE *out)
{
    topology_print_title(machine, out);
    size_t index, core_index, cpu_index;
    json_t *group, *core, *cpu;
    json_array_foreach (json_object_get(machine, "layout"), index, group) {
        fputs(index ? "" : "\n", out);
        print_line(heading_of(machine, group), out);
        int column = 0;
        json_array_foreach (json_object_get(group, "cores"), core_index, core) {
            column = column > LINE_COLUMNS - 6 * (int)json_array_size(core) && fputc('\n', out)
                         ? 0
                         : column;
            column += fprintf(out, "%s[", column ? " " : "  ");
            json_array_foreach (core, cpu_index, cpu)
                column += fprintf(out, "%s%lld%s", cpu_index ? " " : "", json_integer_value(cpu),
                                  mark_of(machine, placement, cpu));
            column += fprintf(out, "]");
        }
        fputc('\n', out);
    }
    fputs("\nBrackets hold one core's CPUs", out);
    fputs(placement ||
                  document_get_number(machine, "usable_pus") < document_get_number(machine, "pus")
              ? "; " LEGEND ".\n"
              : ".\n",
          out);
    if (document_get_number(machine, "cpu_kinds") > 1)
        fputs("A higher kind is faster.\n", out);
    if (placement)
        print_line(caption_of(placement), out);
}

/* Frees the text, and gives the height below it. */
static int draw_text(char *text, int y, FILE *out)
{
    fprintf(out, "<text x=\"%d\" y=\"%d\">", GAP, y + ROW_HEIGHT - GAP);
    markup_print(text, out);
    fputs("</text>\n", out);
    free(text);
    return y + ROW_HEIGHT;
}

static int draw_cores(const json_t *machine, const json_t *placement, const json_t *cores, int y,
                      FILE *out)
{
    size_t core_index, cpu_index;
    json_t *core, *cpu;
    int x = 2 * GAP;
    json_array_foreach (cores, core_index, core) {
        if (x + CPU_WIDTH * (int)json_array_size(core) > SVG_WIDTH) {
            x = 2 * GAP;
            y += ROW_HEIGHT + GAP / 2;
        }
        json_array_foreach (core, cpu_index, cpu) {
            const char *mark = mark_of(machine, placement, cpu);
            fprintf(out,
                    "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" class=\"cpu %s\"/>"
                    "<text x=\"%d\" y=\"%d\" text-anchor=\"middle\">%lld%s</text>\n",
                    x, y, CPU_WIDTH, ROW_HEIGHT, mark, x + CPU_WIDTH / 2, y + ROW_HEIGHT - GAP,
                    json_integer_value(cpu), mark);
            x += CPU_WIDTH;
        }
        x += GAP;
    }
    return y + ROW_HEIGHT;
}

void topology_print_svg(const json_t *machine, const json_t *placement, FILE *out)
{
    char *body;
    size_t length, index;
    FILE *drawing = open_memstream(&body, &length);
    json_t *group;
    int y = draw_text(title_of(machine), 0, drawing);
    json_array_foreach (json_object_get(machine, "layout"), index, group) {
        y = draw_text(heading_of(machine, group), y, drawing);
        y = draw_cores(machine, placement, json_object_get(group, "cores"), y, drawing);
    }
    if (placement)
        y = draw_text(caption_of(placement), draw_text(text_copy(LEGEND), y + GAP, drawing),
                      drawing);
    fclose(drawing);
    fprintf(out,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %d %d\" width=\"%d\" "
            "font-family=\"sans-serif\" font-size=\"13\">\n<style>%s</style>\n<rect "
            "width=\"100%%\" height=\"100%%\" "
            "class=\"paper\"/>\n%s</svg>\n",
            SVG_WIDTH, y + GAP, SVG_WIDTH, svg_style, body);
    free(body);
}
