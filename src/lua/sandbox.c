#include "lua/sandbox.h"

#include "base/system.h"

#include <luajit.h>
#include <lualib.h>
#include <string.h>

/// What scripts/yomp/sandbox names a file's chunk. Lua would cut a long path short.
#define CHUNK "profile"

enum { INSTRUCTIONS_BETWEEN_LOOKS = 1000 };
/// Why an allocation has left a call.
enum { STARVED = 1, OVER_THE_LIMIT };

const yomp_limits yomp_profile_limits = {
    .file_size = 1 << 20, .memory = 32 << 20, .values = 1 << 18, .seconds = 0.1};
const yomp_limits yomp_map_limits = {
    .file_size = 32 << 20, .memory = 512 << 20, .values = 1 << 23, .seconds = 2, .is_map = true};

/// Also the handler of errors, which it leaves as they are.
static int note_line(lua_State *lua) {
    const int deepest = 16;
    lua_Debug frame;
    for (int level = 0; level < deepest && lua_getstack(lua, level, &frame); level++)
        if (lua_getinfo(lua, "Sl", &frame) && strcmp(frame.source, "=" CHUNK) == 0 && frame.currentline > 0) {
            yomp_sandbox_of(lua)->line = frame.currentline;
            break;
        }
    return 1;
}

/// LuaJIT may wreck its own stack when an allocation fails, so it is never told: the call is left from here.
static void *allocate(void *context, void *memory, size_t old_size, size_t new_size) {
    yomp_sandbox *sandbox = context;
    bool allowed =
        new_size <= old_size || sandbox->heap.used + (new_size - old_size) <= sandbox->limits.memory;
    void *moved = allowed ? yomp_heap_resize(&sandbox->heap, memory, old_size, new_size) : NULL;
    if (moved || !new_size || !sandbox->escape)
        return moved;
    if (!allowed && sandbox->lua)
        note_line(sandbox->lua);
    longjmp(*sandbox->escape, allowed ? STARVED : OVER_THE_LIMIT);
}

static void abandon(yomp_sandbox *sandbox) {
    yomp_heap_free(&sandbox->heap);
    sandbox->lua = NULL;
    sandbox->escape = NULL;
}

yomp_sandbox *yomp_sandbox_of(lua_State *lua) {
    void *sandbox;
    lua_getallocf(lua, &sandbox);
    return sandbox;
}

static void watch_the_clock(lua_State *lua, lua_Debug *frame) {
    (void)frame;
    const yomp_sandbox *sandbox = yomp_sandbox_of(lua);
    note_line(lua);
    if (yomp_thread_seconds() < sandbox->deadline)
        return;
    lua_sethook(lua, NULL, 0, 0);
    lua_pushfstring(lua, "the file was still running after %f s (is there an endless loop?)",
                    sandbox->limits.seconds);
    lua_error(lua);
}

/// Takes the place that Lua put before a message. One inside the sandbox's own scripts is dropped.
static const char *without_place(const char *message, int *line) {
    const char *colon = strchr(message, ':');
    bool own = strncmp(message, CHUNK ":", strlen(CHUNK ":")) == 0;
    double number;
    const char *end = colon ? yomp_parse_number(colon + 1, &number) : NULL;
    if (!end || end == colon + 1 || strncmp(end, ": ", 2) != 0 || !(own || message[0] == '<') ||
        number > INT32_MAX)
        return message;
    if (own && number >= 1)
        *line = (int)number;
    return end + 2;
}

typedef struct errand {
    yomp_errand *function;
    void *context;
} errand;

static bool refuse_greed(const yomp_sandbox *sandbox, const char *path, yomp_error *error) {
    return yomp_fail_at(error, path, sandbox->line, "it used more than the limit of %zu MB of memory",
                        sandbox->limits.memory >> 20);
}

static bool call(yomp_sandbox *sandbox, yomp_errand *function, void *context, const char *path,
                 yomp_error *error) {
    lua_State *lua = sandbox->lua;
    // The handler and the caller of functions are the first two on the stack.
    lua_pushvalue(lua, 2);
    lua_pushlightuserdata(lua, &(errand){function, context});
    int status = lua_pcall(lua, 1, 0, 1);
    lua_sethook(lua, NULL, 0, 0);
    if (status == 0)
        return true;
    if (status == LUA_ERRMEM)
        refuse_greed(sandbox, path, error);
    else if (lua_type(lua, -1) != LUA_TSTRING)
        yomp_fail_at(error, path, sandbox->line, "it raised an error that is %s, not a message",
                     luaL_typename(lua, -1));
    else {
        const char *cause = without_place(lua_tostring(lua, -1), &sandbox->line);
        yomp_fail_at(error, path, sandbox->line, "%s", cause);
    }
    lua_settop(lua, 2);
    lua_gc(lua, LUA_GCCOLLECT, 0);
    return false;
}

bool yomp_sandbox_protect(yomp_sandbox *sandbox, yomp_errand *function, void *context, const char *path,
                          yomp_error *error) {
    jmp_buf escape;
    switch (setjmp(escape)) {
    case STARVED:
        abandon(sandbox);
        return yomp_out_of_memory(error);
    case OVER_THE_LIMIT:
        abandon(sandbox);
        return refuse_greed(sandbox, path, error);
    default:
        sandbox->escape = &escape;
    }
    bool called = call(sandbox, function, context, path, error);
    sandbox->escape = NULL;
    return called;
}

static int call_errand(lua_State *lua) {
    const errand *asked = lua_touserdata(lua, 1);
    lua_settop(lua, 0);
    asked->function(lua, asked->context);
    return 0;
}

static int set_up(lua_State *lua) {
    luaL_openlibs(lua);
    // Compiled code would never meet the count hook.
    luaJIT_setmode(lua, 0, LUAJIT_MODE_ENGINE | LUAJIT_MODE_OFF);
    yomp_preload_stock(lua);
    lua_pushcfunction(lua, note_line);
    lua_setglobal(lua, "handler");
    lua_pushcfunction(lua, call_errand);
    lua_setglobal(lua, "caller");
    return 0;
}

bool yomp_sandbox_open(yomp_sandbox *sandbox, const yomp_limits *limits, yomp_error *error) {
    jmp_buf escape;
    *sandbox = (yomp_sandbox){.limits = *limits};
    if (setjmp(escape)) {
        abandon(sandbox);
        return yomp_out_of_memory(error);
    }
    sandbox->escape = &escape;
    sandbox->lua = lua_newstate(allocate, sandbox);
    bool opened = sandbox->lua && lua_cpcall(sandbox->lua, set_up, NULL) == 0;
    if (opened) {
        lua_getglobal(sandbox->lua, "handler");
        lua_getglobal(sandbox->lua, "caller");
    }
    sandbox->escape = NULL;
    return opened || yomp_out_of_memory(error);
}

void yomp_sandbox_close(yomp_sandbox *sandbox) {
    if (sandbox->lua)
        lua_close(sandbox->lua);
    abandon(sandbox);
}

typedef struct job {
    yomp_conversion conversion;
    yomp_value *value;
} job;

static void run_and_convert(lua_State *lua, void *context) {
    enum { CHUNK_FUNCTION = 1, PLACES, SEAL, FUNCTIONS };
    job *run = context;
    yomp_sandbox *sandbox = yomp_sandbox_of(lua);
    const yomp_source *source = run->conversion.source;
    lua_getglobal(lua, "require");
    lua_pushliteral(lua, "yomp.sandbox.prepare");
    lua_call(lua, 1, 1);
    lua_pushlstring(lua, source->text, source->size);
    yomp_push_exact_maths(lua);
    lua_pushboolean(lua, sandbox->limits.is_map);
    lua_call(lua, 3, 3);
    lua_newtable(lua);

    sandbox->deadline = yomp_thread_seconds() + sandbox->limits.seconds;
    lua_sethook(lua, watch_the_clock, LUA_MASKCOUNT, INSTRUCTIONS_BETWEEN_LOOKS);
    lua_pushvalue(lua, CHUNK_FUNCTION);
    lua_call(lua, 0, 1);
    lua_sethook(lua, NULL, 0, 0);
    sandbox->line = 1;
    if (!lua_istable(lua, -1))
        luaL_error(lua, "the file %s: it must end with return { ... }",
                   source->text[strspn(source->text, " \t\r\n")] ? "returns no table" : "is empty");

    run->conversion.places = PLACES;
    run->conversion.functions = FUNCTIONS;
    yomp_convert(lua, &run->conversion, run->value);
    if (!lua_objlen(lua, FUNCTIONS))
        return;
    lua_pushvalue(lua, SEAL);
    lua_pushvalue(lua, FUNCTIONS);
    lua_call(lua, 1, 0);
    lua_pushlightuserdata(lua, (void *)source);
    lua_pushvalue(lua, FUNCTIONS);
    lua_rawset(lua, LUA_REGISTRYINDEX);
}

const yomp_value *yomp_sandbox_run(yomp_sandbox *sandbox, const yomp_source *source, yomp_arena *arena,
                                   yomp_error *error) {
    job run = {{.arena = arena, .source = source, .values_left = sandbox->limits.values},
               yomp_arena_take(arena, sizeof(yomp_value))};
    if (!run.value) {
        yomp_out_of_memory(error);
        return NULL;
    }
    run.value->line = sandbox->line = 1;
    return yomp_sandbox_protect(sandbox, run_and_convert, &run, source->path, error) ? run.value : NULL;
}

const yomp_value *yomp_evaluate_source(const yomp_source *source, const yomp_limits *limits,
                                       yomp_arena *arena, yomp_error *error) {
    yomp_sandbox sandbox;
    const yomp_value *value =
        yomp_sandbox_open(&sandbox, limits, error) ? yomp_sandbox_run(&sandbox, source, arena, error) : NULL;
    yomp_sandbox_close(&sandbox);
    return value;
}
