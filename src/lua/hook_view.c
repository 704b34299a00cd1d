// Runs a hook, and gives it `c`: its view of the character.
#include "lua/binding.h"

#include <string.h>

/// A count, and not a clock, so that every machine stops a hook on the same tick.
enum { MOST_INSTRUCTIONS = 100000 };

/// `c` and each of its parts is a userdata that holds one of these.
typedef enum part { WHOLE = -2, VARS, FIRST_BITS = YOMP_HELD } part;

static const char *const part_names[] = {"vars", "", "held", "pressed", "released", "running", NULL};

static yomp_hook_call *call_of(lua_State *lua) {
    return yomp_sandbox_of(lua)->call;
}

static int part_of(lua_State *lua) {
    return *(const int *)luaL_checkudata(lua, 1, "view");
}

static void push_part(lua_State *lua, int which) {
    lua_getfield(lua, LUA_REGISTRYINDEX, "parts");
    lua_rawgeti(lua, -1, which - WHOLE + 1);
    lua_replace(lua, -2);
}

/// One table for the whole call, so that `c.velocity.y = 10` takes effect.
static void push_velocity(lua_State *lua, yomp_hook_call *call) {
    yomp_sandbox *sandbox = yomp_sandbox_of(lua);
    if (!sandbox->velocity_is_out) {
        yomp_push_vector(lua, call->velocity);
        lua_setfield(lua, LUA_REGISTRYINDEX, "velocity");
        sandbox->velocity_is_out = true;
    }
    lua_getfield(lua, LUA_REGISTRYINDEX, "velocity");
}

static bool push_gate(lua_State *lua, const yomp_facts *facts, const char *name, yomp_guess *guess) {
    int number = yomp_find_in(facts->kit, YOMP_GATES, name, guess);
    if (number < 0)
        return false;
    const yomp_expression *when = facts->kit->gates.items[number].when;
    if (when->calls_a_hook)
        luaL_error(lua, "the gate '%s' calls a function, so a function cannot read it", name);
    lua_pushboolean(lua, yomp_holds(when, facts));
    return true;
}

/// A hook sees what it has written itself.
static bool push_var(lua_State *lua, const yomp_hook_call *call, const char *name, yomp_guess *guess) {
    const yomp_facts *facts = &call->actor->mover.facts;
    int number = yomp_find_in(facts->kit, YOMP_VARS, name, guess);
    if (number < 0)
        return false;
    const yomp_var *var = &facts->kit->vars.items[number];
    double value = *yomp_cell_in(facts, var->cell);
    for (int i = 0; i < call->var_count; i++)
        value = call->vars[i].var == number ? call->vars[i].value : value;
    if (var->boolean)
        lua_pushboolean(lua, value != 0);
    else
        lua_pushnumber(lua, value);
    return true;
}

bool yomp_push_fact(lua_State *lua, const yomp_facts *facts, const char *name, yomp_guess *guess) {
    for (int fact = 0; fact < YOMP_FACT_COUNT; fact++) {
        const yomp_fact_info *info = &yomp_fact_table[fact];
        if (guess)
            yomp_guess_offer(guess, info->name);
        if (strcmp(info->name, name) != 0)
            continue;
        if (info->type == YOMP_WORD)
            lua_pushstring(lua, facts->oracle->word(facts, (yomp_fact)fact));
        else if (info->type == YOMP_TRUTH)
            lua_pushboolean(lua, facts->oracle->measure(facts, (yomp_fact)fact) != 0);
        else
            lua_pushnumber(lua, facts->oracle->measure(facts, (yomp_fact)fact));
        return true;
    }
    return false;
}

static bool push_bit(lua_State *lua, const yomp_facts *facts, int word, const char *name, yomp_guess *guess) {
    yomp_space space = word == YOMP_RUNNING ? YOMP_ACTIONS : YOMP_BUTTONS;
    int number = yomp_find_in(facts->kit, word == YOMP_FLAGS ? YOMP_TAGS : space, name, guess);
    if (number >= 0)
        lua_pushboolean(
            lua, yomp_has_bit(facts->bits[word], number + (word == YOMP_FLAGS ? YOMP_FIRST_TAG_BIT : 0)));
    return number >= 0;
}

static void require_writer(lua_State *lua, const yomp_hook_call *call) {
    if (call->role == YOMP_HOOK_TRUTH || call->role == YOMP_HOOK_NUMBER)
        luaL_error(lua, "a function in place of an expression may only read");
}

static int emit(lua_State *lua) {
    yomp_hook_call *call = call_of(lua);
    size_t size;
    const char *name = luaL_checklstring(lua, lua_gettop(lua) > 1 ? 2 : 1, &size);
    require_writer(lua, call);
    if (size >= sizeof call->events[0] || call->event_count == YOMP_MAX_HOOK_EVENTS)
        return luaL_error(lua, "a hook may emit %d events, with names of up to %d bytes",
                          YOMP_MAX_HOOK_EVENTS, (int)sizeof call->events[0] - 1);
    memcpy(call->events[call->event_count++], name, size + 1);
    return 0;
}

static bool push_member(lua_State *lua, const char *name, yomp_guess *guess) {
    enum { VELOCITY, WISH, VIEW, POSITION, EMIT };
    static const char *const extras[] = {"velocity", "wish", "view", "position", "emit", NULL};
    yomp_hook_call *call = call_of(lua);
    const yomp_mover *mover = &call->actor->mover;
    int found = *name ? yomp_find_name(part_names, name, guess) : -1,
        extra = yomp_find_name(extras, name, guess);
    if (found >= 0)
        push_part(lua, VARS + found);
    else if (extra == VELOCITY)
        push_velocity(lua, call);
    else if (extra == WISH)
        yomp_push_vector(lua, vec3_scale(vec3_unit(mover->direction), mover->body->wished_speed));
    else if (extra == VIEW)
        yomp_push_vector(lua, yomp_direction_of(call->actor, YOMP_TOWARD_VIEW));
    else if (extra == POSITION)
        yomp_push_point(lua, mover->body->position);
    else if (extra == EMIT)
        lua_pushvalue(lua, lua_upvalueindex(1));
    return found >= 0 || extra >= 0;
}

static bool push_named(lua_State *lua, int which, const char *name, yomp_guess *guess) {
    const yomp_hook_call *call = call_of(lua);
    const yomp_facts *facts = &call->actor->mover.facts;
    if (which >= FIRST_BITS)
        return push_bit(lua, facts, which, name, guess);
    return push_var(lua, call, name, guess) ||
           (which == WHOLE &&
            (push_member(lua, name, guess) || push_gate(lua, facts, name, guess) ||
             yomp_push_fact(lua, facts, name, guess) || push_bit(lua, facts, YOMP_FLAGS, name, guess)));
}

static int read_view(lua_State *lua) {
    yomp_guess guess = {.wrong = luaL_checkstring(lua, 2)};
    if (push_named(lua, part_of(lua), guess.wrong, NULL) ||
        push_named(lua, part_of(lua), guess.wrong, &guess))
        return 1;
    return luaL_error(lua, "unknown name '%s'%s", guess.wrong, yomp_guess_hint(&guess));
}

static float speed_at(lua_State *lua, int index) {
    if (lua_type(lua, index) != LUA_TNUMBER || !isfinite(lua_tonumber(lua, index)))
        luaL_error(lua, "it must return two finite numbers, the x and z velocity");
    return (float)clamp_double(lua_tonumber(lua, index), -YOMP_MAX_SPEED, YOMP_MAX_SPEED) + 0.0f;
}

static void take_velocity(lua_State *lua, yomp_hook_call *call, int index) {
    yomp_vec3 velocity = vec3_limit(yomp_check_vector(lua, index, "the velocity"), YOMP_MAX_SPEED);
    call->sets_velocity |= !vec3_is_zero(vec3_sub(velocity, call->velocity));
    call->velocity = velocity;
    yomp_sandbox_of(lua)->velocity_is_out = false;
}

static int write_view(lua_State *lua) {
    yomp_hook_call *call = call_of(lua);
    const yomp_kit *kit = call->actor->mover.facts.kit;
    yomp_guess guess = {.wrong = luaL_checkstring(lua, 2)};
    require_writer(lua, call);
    if (part_of(lua) == WHOLE && strcmp(guess.wrong, "velocity") == 0) {
        take_velocity(lua, call, 3);
        return 0;
    }
    int number = part_of(lua) >= FIRST_BITS ? -1 : yomp_find_in(kit, YOMP_VARS, guess.wrong, &guess);
    if (number < 0)
        return luaL_error(lua, "a hook may set only declared vars and velocity, not '%s'%s", guess.wrong,
                          yomp_guess_hint(&guess));
    const yomp_var *var = &kit->vars.items[number];
    if (var->boolean ? !lua_isboolean(lua, 3)
                     : lua_type(lua, 3) != LUA_TNUMBER || isnan(lua_tonumber(lua, 3)))
        return luaL_error(lua, "the var '%s' must be %s", guess.wrong,
                          var->boolean ? "true or false" : "a number");
    int place = 0;
    while (place < call->var_count && call->vars[place].var != number)
        place++;
    call->var_count += place == call->var_count;
    call->vars[place].var = number;
    call->vars[place].value =
        var->boolean ? lua_toboolean(lua, 3) : clamp_double(lua_tonumber(lua, 3), var->min, var->max);
    return 0;
}

static void make_views(lua_State *lua, void *context) {
    (void)context;
    yomp_require_vectors(lua);
    luaL_newmetatable(lua, "view");
    lua_pushcfunction(lua, emit);
    lua_pushcclosure(lua, read_view, 1);
    lua_setfield(lua, 1, "__index");
    lua_pushcfunction(lua, write_view);
    lua_setfield(lua, 1, "__newindex");
    lua_newtable(lua);
    for (int which = WHOLE; which < YOMP_BIT_WORDS; which++) {
        *(int *)lua_newuserdata(lua, sizeof which) = which;
        luaL_setmetatable(lua, "view");
        lua_rawseti(lua, 2, which - WHOLE + 1);
    }
    lua_setfield(lua, LUA_REGISTRYINDEX, "parts");
}

static void stop_runaway(lua_State *lua, lua_Debug *frame) {
    (void)frame;
    lua_sethook(lua, NULL, 0, 0);
    lua_pushfstring(lua, "it ran more than the limit of %d instructions (is there an endless loop?)",
                    MOST_INSTRUCTIONS);
    lua_error(lua);
}

static void take_result(lua_State *lua, yomp_hook_call *call) {
    if (call->role == YOMP_HOOK_TRUTH) {
        call->result = lua_toboolean(lua, -2);
    } else if (call->role == YOMP_HOOK_NUMBER) {
        if (lua_type(lua, -2) != LUA_TNUMBER)
            luaL_error(lua, "it must return a number, not %s", luaL_typename(lua, -2));
        call->result = lua_tonumber(lua, -2);
    } else if (call->role == YOMP_HOOK_VELOCITY) {
        call->velocity = vec3(speed_at(lua, -2), call->velocity.y, speed_at(lua, -1));
        call->sets_velocity = true;
    } else if (yomp_sandbox_of(lua)->velocity_is_out) {
        push_velocity(lua, call);
        take_velocity(lua, call, -1);
    }
}

static void push_functions(lua_State *lua, const yomp_source *source) {
    lua_pushlightuserdata(lua, (void *)source);
    lua_rawget(lua, LUA_REGISTRYINDEX);
}

static void call_function(lua_State *lua, void *context) {
    yomp_hook_call *call = context;
    push_functions(lua, call->hook->source);
    lua_rawgeti(lua, 1, call->hook->function);
    push_part(lua, WHOLE);
    if (call->role == YOMP_HOOK_EVENT)
        lua_pushstring(lua, call->event);
    else
        lua_pushnumber(lua, call->actor->mover.seconds);
    lua_sethook(lua, stop_runaway, LUA_MASKCOUNT, MOST_INSTRUCTIONS);
    lua_call(lua, 2, 2);
    lua_sethook(lua, NULL, 0, 0);
    take_result(lua, call);
}

/// Each worker runs the file for itself. It has loaded once, so no clock may stop it now.
static bool prepare(yomp_sandbox *sandbox, const yomp_source *source, yomp_error *error) {
    if (!sandbox->lua) {
        yomp_limits limits = yomp_profile_limits;
        limits.seconds = INFINITY;
        limits.memory *= 8;
        if (!yomp_sandbox_open(sandbox, &limits, error) ||
            !yomp_sandbox_protect(sandbox, make_views, NULL, source->path, error)) {
            yomp_sandbox_close(sandbox);
            return false;
        }
    }
    push_functions(sandbox->lua, source);
    bool loaded = lua_istable(sandbox->lua, -1);
    lua_pop(sandbox->lua, 1);
    yomp_arena scratch = {0};
    loaded = loaded || yomp_sandbox_run(sandbox, source, &scratch, error);
    yomp_arena_free(&scratch);
    return loaded;
}

bool yomp_run_hook(yomp_rulebook *book, int worker, yomp_hook_call *call) {
    yomp_sandbox *sandbox = &((yomp_shelf *)book)->hook_states[worker];
    const yomp_origin *origin = &call->hook->origin;
    if (!prepare(sandbox, call->hook->source, &call->error))
        return false;
    sandbox->call = call;
    sandbox->velocity_is_out = false;
    sandbox->line = origin->line;
    return yomp_sandbox_protect(sandbox, call_function, call, origin->path, &call->error) ||
           yomp_fail(&call->error, "%.800s; the hook %s is now off", call->error.message, origin->name);
}
