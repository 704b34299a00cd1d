// Copies of this process, the pipes to them, and a limit on their time.
#define _DEFAULT_SOURCE
#include "cli/bind_process.h"

#include "base/system.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define ON_OVERTIME "yomp.process.on_overtime"

enum { READ_END, WRITE_END };

/// How long Lua has to notice that its time is up, before the same signal ends the process.
static const struct timeval PROCESSOR_GRACE = {.tv_usec = 100000}, WALL_GRACE = {.tv_sec = 2};

/// A signal handler has no argument to find it by.
static lua_State *volatile limited;
static volatile sig_atomic_t overtime_signal, stop_signal;

static void (*volatile sampler)(void);

static void call_sampler(int signal) {
    (void)signal;
    sampler();
}

/// It has a timer and a signal of its own, so a limit on the time still holds.
void yomp_interrupt_every(double seconds, void (*handler)(void)) {
    static timer_t timer;
    static bool running;
    if (running)
        timer_delete(timer);
    sampler = handler;
    struct timespec interval = {.tv_nsec = (long)(seconds * 1e9)};
    struct sigevent event = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGUSR1};
    running = seconds > 0 &&
              sigaction(SIGUSR1, &(struct sigaction){.sa_handler = call_sampler, .sa_flags = SA_RESTART},
                        NULL) == 0 &&
              timer_create(CLOCK_MONOTONIC, &event, &timer) == 0;
    if (running)
        timer_settime(timer, 0, &(struct itimerspec){interval, interval}, NULL);
}

static int raise_errno(lua_State *lua, const char *attempt) {
    return luaL_error(lua, "cannot %s: %s", attempt, strerror(errno));
}

static int descriptor_at(lua_State *lua, int index) {
    return (int)luaL_checkinteger(lua, index);
}

static void close_pipe(const int ends[2]) {
    close(ends[READ_END]);
    close(ends[WRITE_END]);
}

static void redirect_streams(int output) {
    int nothing = open("/dev/null", O_RDONLY);
    if (nothing > STDIN_FILENO) {
        dup2(nothing, STDIN_FILENO);
        close(nothing);
    }
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
    setvbuf(stdout, NULL, _IONBF, 0);
}

static int fork_process(lua_State *lua) {
    int up[2] = {-1, -1}, down[2] = {-1, -1};
    fflush(NULL);
    pid_t child = pipe(up) == 0 && pipe(down) == 0 ? fork() : -1;
    if (child < 0) {
        int cause = errno;
        close_pipe(up);
        close_pipe(down);
        errno = cause;
        return raise_errno(lua, "start a process");
    }
    int reads = child ? up[READ_END] : down[READ_END], writes = child ? down[WRITE_END] : up[WRITE_END];
    close(child ? up[WRITE_END] : up[READ_END]);
    close(child ? down[READ_END] : down[WRITE_END]);
    fcntl(reads, F_SETFD, FD_CLOEXEC);
    fcntl(writes, F_SETFD, FD_CLOEXEC);
    if (!child)
        redirect_streams(writes);
    lua_pushinteger(lua, child);
    lua_pushinteger(lua, reads);
    lua_pushinteger(lua, writes);
    return 3;
}

static int read_some(lua_State *lua) {
    char bytes[1 << 16];
    ssize_t size;
    do
        size = read(descriptor_at(lua, 1), bytes, sizeof bytes);
    while (size < 0 && errno == EINTR);
    if (size <= 0)
        return 0;
    lua_pushlstring(lua, bytes, (size_t)size);
    return 1;
}

/// A reader that has died must not take the writer with it.
static int write_all(lua_State *lua) {
    size_t size;
    int descriptor = descriptor_at(lua, 1);
    const char *bytes = luaL_checklstring(lua, 2, &size);
    void (*before)(int) = signal(SIGPIPE, SIG_IGN);
    while (size) {
        ssize_t written = write(descriptor, bytes, size);
        if (written < 0 && errno != EINTR)
            break;
        bytes += written > 0 ? written : 0;
        size -= written > 0 ? (size_t)written : 0;
    }
    signal(SIGPIPE, before);
    lua_pushboolean(lua, size == 0);
    return 1;
}

static int close_descriptor(lua_State *lua) {
    close(descriptor_at(lua, 1));
    return 0;
}

static int readable(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    int count = (int)lua_objlen(lua, 1), milliseconds = (int)(1000 * luaL_checknumber(lua, 2));
    struct pollfd *watched = lua_newuserdata(lua, (size_t)(count + 1) * sizeof *watched);
    for (int i = 0; i < count; i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, 1, i + 1);
        watched[i] = (struct pollfd){.fd = descriptor_at(lua, -1), .events = POLLIN};
    }
    if (poll(watched, (nfds_t)count, milliseconds) < 0 && errno != EINTR)
        return raise_errno(lua, "wait for a process");
    lua_newtable(lua);
    for (int i = 0; i < count; i++) {
        lua_pushboolean(lua, watched[i].revents != 0);
        lua_rawseti(lua, -2, watched[i].fd);
    }
    return 1;
}

static int ending(lua_State *lua) {
    int status = 0;
    pid_t found = waitpid((pid_t)luaL_checkinteger(lua, 1), &status, lua_toboolean(lua, 2) ? 0 : WNOHANG);
    if (found == 0)
        return 0;
    lua_newtable(lua);
    if (!WIFSIGNALED(status)) {
        yomp_set_number(lua, "status", WEXITSTATUS(status));
        return 1;
    }
    int number = WTERMSIG(status);
    yomp_set_string(lua, "signal", strsignal(number));
    yomp_set_string(lua, "overtime", number == SIGPROF ? "processor" : number == SIGALRM ? "wall" : NULL);
    return 1;
}

static void start_timer(int which, double seconds) {
    const double microseconds = 1e6;
    struct itimerval timer = {which == ITIMER_PROF ? PROCESSOR_GRACE : WALL_GRACE, {(time_t)seconds, 0}};
    timer.it_value.tv_usec = (suseconds_t)((seconds - (double)timer.it_value.tv_sec) * microseconds);
    setitimer(which, &timer, NULL);
}

static void stop_timers(lua_State *lua) {
    start_timer(ITIMER_PROF, 0);
    start_timer(ITIMER_REAL, 0);
    lua_sethook(lua, NULL, 0, 0);
}

static void call_on_overtime(lua_State *lua, lua_Debug *frame) {
    (void)frame;
    stop_timers(lua);
    lua_getfield(lua, LUA_REGISTRYINDEX, ON_OVERTIME);
    lua_pushstring(lua, overtime_signal == SIGPROF ? "processor" : "wall");
    lua_call(lua, 1, 0);
}

/// Setting a hook is the one thing that Lua allows a signal handler to do.
static void note_overtime(int number) {
    overtime_signal = number;
    lua_sethook(limited, call_on_overtime, LUA_MASKCALL | LUA_MASKRET | LUA_MASKCOUNT, 1);
}

static int limit(lua_State *lua) {
    stop_timers(lua);
    if (lua_isnoneornil(lua, 1))
        return 0;
    double processor = luaL_checknumber(lua, 1), wall = luaL_checknumber(lua, 2);
    luaL_checktype(lua, 3, LUA_TFUNCTION);
    lua_settop(lua, 3);
    lua_setfield(lua, LUA_REGISTRYINDEX, ON_OVERTIME);
    struct sigaction once = {.sa_handler = note_overtime, .sa_flags = (int)SA_RESETHAND};
    sigaction(SIGPROF, &once, NULL);
    sigaction(SIGALRM, &once, NULL);
    start_timer(ITIMER_PROF, processor);
    start_timer(ITIMER_REAL, wall);
    return 0;
}

static int now(lua_State *lua) {
    const double nanosecond = 1e-9;
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    lua_pushnumber(lua, (double)time.tv_sec + (double)time.tv_nsec * nanosecond);
    return 1;
}

static int sleep_for(lua_State *lua) {
    const double nanoseconds = 1e9;
    double seconds = yomp_check_finite(lua, 1, "the time");
    if (seconds > 0 && seconds < INT32_MAX)
        nanosleep(&(struct timespec){(time_t)seconds, (long)((seconds - floor(seconds)) * nanoseconds)},
                  NULL);
    return 0;
}

static void note_stop(int number) {
    stop_signal = number;
}

static int catch_stop(lua_State *lua) {
    (void)lua;
    struct sigaction once = {.sa_handler = note_stop, .sa_flags = (int)(SA_RESETHAND | SA_RESTART)};
    sigaction(SIGINT, &once, NULL);
    sigaction(SIGTERM, &once, NULL);
    return 0;
}

static int asked_to_stop(lua_State *lua) {
    lua_pushboolean(lua, stop_signal);
    return 1;
}

static int stamp(lua_State *lua) {
    uint64_t value = yomp_inspect_path(luaL_checkstring(lua, 1)).stamp;
    lua_pushlstring(lua, (const char *)&value, sizeof value);
    return 1;
}

static int enter_folder(lua_State *lua) {
    return chdir(luaL_checkstring(lua, 1)) == 0 ? 0 : raise_errno(lua, "enter the folder");
}

int yomp_open_process(lua_State *lua) {
    static const luaL_Reg functions[] = {{"fork", fork_process},
                                         {"read", read_some},
                                         {"write", write_all},
                                         {"close", close_descriptor},
                                         {"readable", readable},
                                         {"ending", ending},
                                         {"limit", limit},
                                         {"now", now},
                                         {"stamp", stamp},
                                         {"enter", enter_folder},
                                         {"sleep", sleep_for},
                                         {"catch_stop", catch_stop},
                                         {"asked_to_stop", asked_to_stop},
                                         {NULL, NULL}};
    // The commands require it from the main coroutine, which outlives every other.
    limited = lua;
    lua_newtable(lua);
    luaL_setfuncs(lua, functions, 0);
    return 1;
}
