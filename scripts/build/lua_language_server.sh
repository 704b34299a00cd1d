#!/bin/sh
# Fetches lua-language-server unless it is on PATH: lua_language_server.sh TOOLS_FOLDER
# Debian does not package it, so it comes from conda-forge.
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
