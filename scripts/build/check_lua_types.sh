#!/bin/sh
# Checks the Lua source against its annotations: check_lua_types.sh TOOLS_FOLDER
# .luarc.json says which folders count.
set -eu

tools=$(cd "$1" && pwd)
PATH=$PATH:$tools/lua-language-server/bin

report=$(lua-language-server --check . --checklevel Warning --logpath "$tools/log" --metapath "$tools/meta") || {
    printf '%s\n' "$report" | tr '\r' '\n' | grep -v -e '^ *$' -e '^[>=]* [0-9]*/[0-9]*' -e '^Initializing' >&2
    exit 1
}
