// The `yomp.process` module, which scripts/yomp/process.lua describes.
#ifndef YOMP_CLI_BIND_PROCESS_H
#define YOMP_CLI_BIND_PROCESS_H

#include "lua/binding.h"

int yomp_open_process(lua_State *lua);

/// Calls `handler` as a signal's, every so many seconds of wall time (under 1). With 0, it stops.
void yomp_interrupt_every(double seconds, void (*handler)(void));

#endif
