// `studio` of the `yomp.view` module, which scripts/yomp/view.lua describes.
#ifndef YOMP_CLI_BIND_STUDIO_H
#define YOMP_CLI_BIND_STUDIO_H

#include "lua/binding.h"

int yomp_new_studio(lua_State *lua);

#endif
