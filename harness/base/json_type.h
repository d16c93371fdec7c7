/* For a header that only passes JSON along, so that its users need not see Jansson. */
#pragma once

typedef struct json_t json_t;
