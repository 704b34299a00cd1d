// The `yomp.process` module, which scripts/yomp/process.lua describes.
#ifndef YOMP_CLI_BIND_PROCESS_H
#define YOMP_CLI_BIND_PROCESS_H

#include "lua/binding.h"

int yomp_open_process(lua_State *lua);

#endif
