#include "cli/scenarios.h"

#include <dirent.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/document.h"
#include "base/files.h"
#include "base/memory.h"

static int is_lua_file(const struct dirent *entry)
{
    return fnmatch("*.lua", entry->d_name, 0) == 0;
}

static json_t *describe(const char *path, const char *name)
{
    char line[256] = "";
    FILE *file = fopen(path, "re");
    if (file && fgets(line, sizeof line, file))
        line[strcspn(line, "\n")] = '\0';
    if (file)
        fclose(file);
    return json_pack("{ss# so so}", "name", name, (int)(strlen(name) - strlen(".lua")), "summary",
                     document_text(line + strspn(line, "- ")), "path", document_text(path));
}

static void add_folder(const char *shipped, const char *prefix, json_t *list)
{
    char *folder = text_format("%s/%s", shipped, prefix);
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_lua_file, alphasort);
    for (int i = 0; i < count; i++) {
        char *path = text_format("%s%s", folder, entries[i]->d_name);
        json_array_append_new(list, describe(path, path + strlen(shipped) + strlen("/")));
        free(path);
        free(entries[i]);
    }
    free(entries);
    free(folder);
}

json_t *scenarios_list(void)
{
    char *shipped = files_shipped("scenarios");
    json_t *list = json_array();
    add_folder(shipped, "", list);
    add_folder(shipped, "bugs/", list);
    free(shipped);
    return list;
}

char *scenarios_find(const char *name, struct error *err)
{
    struct stat status;
    bool exists = stat(name, &status) == 0;
    if (exists && !S_ISDIR(status.st_mode))
        return text_copy(name);
    json_t *list = scenarios_list();
    struct words names = {0};
    char *path = NULL;
    for (size_t i = 0; i < json_array_size(list); i++) {
        words_add(&names, document_get_text(json_array_get(list, i), "name"));
        if (strcmp(names.items[i], name) == 0)
            path = text_copy(document_get_text(json_array_get(list, i), "path"));
    }
    if (!path && exists)
        error_input(err, "%s is a folder; name the .lua files in it", name);
    else if (!path && (strchr(name, '.') || *name == '/' || !names.count))
        error_input(err, "there is no file %s; check the path, or see tare list scenarios", name);
    else if (!path)
        error_input(err, "there is no scenario \"%s\"; did you mean \"%s\"?", name,
                    words_nearest(&names, name));
    words_release(&names);
    json_decref(list);
    return path;
}
