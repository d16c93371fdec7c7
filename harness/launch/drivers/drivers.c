#include <string.h>

#include "base/memory.h"
#include "launch/drivers/driver.h"

extern const struct driver service_driver, printed_driver, server_driver, http_driver;

/* A command that is timed from start to exit needs no following. */
static const struct driver whole_driver = {.name = "whole"};

static const struct driver *const drivers[] = {
    &loop_driver,    /* a workload under tare.Main */
    &service_driver, /* the same, under an open-loop load */
    &printed_driver, /* a program that prints its iterations' times */
    &server_driver,  /* a user's server, under their own load */
    &http_driver,    /* the same, under tare's */
};

const struct driver *driver_named(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(drivers); i++)
        if (strcmp(drivers[i]->name, name) == 0)
            return drivers[i];
    return &whole_driver;
}
