#!/bin/sh
# Checks the Lua source against its annotations: check_lua_types.sh TOOLS_FOLDER
# .luarc.json says which folders count. Debian does not package the checker, so it comes from conda-forge.
set -eu

mkdir -p "$1"
tools=$(cd "$1" && pwd)
PATH=$PATH:$tools/lua-language-server/bin

if ! command -v lua-language-server >/dev/null; then
    echo "Installing lua-language-server in $1"
    micromamba create --quiet --yes --prefix "$tools/lua-language-server" --channel conda-forge \
        'lua-language-server=3.17' >/dev/null || {
        echo "Cannot install lua-language-server. Put it on PATH, or micromamba to fetch it with." >&2
        exit 1
    }
fi

report=$(lua-language-server --check . --checklevel Warning --logpath "$tools/log" --metapath "$tools/meta") || {
    printf '%s\n' "$report" | tr '\r' '\n' | grep -v -e '^ *$' -e '^[>=]* [0-9]*/[0-9]*' -e '^Initializing' >&2
    exit 1
}
