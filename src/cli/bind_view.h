// The `yomp.view` module, which scripts/yomp/view.lua describes. A headless build has it from no_view.c.
#ifndef YOMP_CLI_BIND_VIEW_H
#define YOMP_CLI_BIND_VIEW_H

#include "lua/binding.h"

int yomp_open_view(lua_State *lua);

#endif
