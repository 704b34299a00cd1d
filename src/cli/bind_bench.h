// The `yomp.stopwatch` module, which scripts/yomp/stopwatch.lua describes.
#ifndef YOMP_CLI_BIND_BENCH_H
#define YOMP_CLI_BIND_BENCH_H

#include "lua/binding.h"

int yomp_open_stopwatch(lua_State *lua);

#endif
