#include "cli/bind_studio.h"

#include "view/studio.h"

#include <SDL.h>

#define STUDIO_TYPE "yomp.Studio"

/// In pixels.
enum { LARGEST_PAGE = 16384, TALLEST_LINE = 96 };

static yomp_studio *check_studio(lua_State *lua) {
    yomp_studio *studio = luaL_checkudata(lua, 1, STUDIO_TYPE);
    if (!studio->window.context)
        luaL_error(lua, "the studio is closed");
    return studio;
}

static yomp_studio *check_page(lua_State *lua) {
    yomp_studio *studio = check_studio(lua);
    if (studio->canvas.line_height == 0 || studio->page.width == 0)
        luaL_error(lua, "no page has been begun");
    return studio;
}

static int check_pixels(lua_State *lua, int index, const char *what, int least, int most) {
    double pixels = yomp_check_finite(lua, index, what);
    if (pixels < least || pixels > most)
        luaL_error(lua, "%s must be from %d to %d pixels", what, least, most);
    return (int)pixels;
}

static int pixels_option(lua_State *lua, int table, const char *key, int least) {
    lua_getfield(lua, table, key);
    return check_pixels(lua, lua_gettop(lua), key, least, LARGEST_PAGE);
}

static int begin(lua_State *lua) {
    yomp_studio *studio = check_studio(lua);
    int width = check_pixels(lua, 2, "a page's width", 1, LARGEST_PAGE);
    int height = check_pixels(lua, 3, "a page's height", 1, LARGEST_PAGE);
    int line_height = check_pixels(lua, 4, "a line's height", 1, TALLEST_LINE);
    yomp_error error;
    return yomp_succeed(lua, yomp_studio_begin(studio, width, height, line_height, &error), &error);
}

static int shoot(lua_State *lua) {
    static const char *const keys[] = {"x", "y", "width", "height", "centre", "yaw", "pitch", "span", NULL};
    yomp_studio *studio = check_page(lua);
    const yomp_world *world = yomp_check_world(lua, 2);
    yomp_id id = yomp_check_id(lua, 3, world);
    yomp_check_options(lua, 4, keys);
    yomp_framing shot = {.box = {pixels_option(lua, 4, "x", 0), pixels_option(lua, 4, "y", 0),
                                 pixels_option(lua, 4, "width", 1), pixels_option(lua, 4, "height", 1)},
                         .yaw = (float)yomp_number_option(lua, 4, "yaw", 0),
                         .pitch = (float)yomp_number_option(lua, 4, "pitch", 0),
                         .span = (float)yomp_number_option(lua, 4, "span", 0)};
    luaL_argcheck(lua, shot.span > 0, 4, "span must be above 0");
    lua_getfield(lua, 4, "centre");
    shot.centre = yomp_check_point(lua, lua_gettop(lua), "centre");
    yomp_error error;
    return yomp_succeed(lua, yomp_studio_shoot(studio, world, id, &shot, &error), &error);
}

static int label(lua_State *lua) {
    yomp_studio *studio = check_page(lua);
    int x = check_pixels(lua, 2, "x", 0, LARGEST_PAGE), y = check_pixels(lua, 3, "y", 0, LARGEST_PAGE);
    yomp_text_size size = lua_toboolean(lua, 5) ? YOMP_TEXT_LARGE : YOMP_TEXT_BODY;
    yomp_studio_label(studio, x, y, size, luaL_checkstring(lua, 4));
    return 0;
}

static int write_page(lua_State *lua) {
    yomp_studio *studio = check_page(lua);
    yomp_error error;
    return yomp_succeed(lua, yomp_studio_write(studio, luaL_checkstring(lua, 2), &error), &error);
}

static int close_studio(lua_State *lua) {
    yomp_studio *studio = luaL_checkudata(lua, 1, STUDIO_TYPE);
    // Closing twice would shut SDL down under a later studio.
    if (studio->window.context)
        yomp_studio_close(studio);
    return 0;
}

int yomp_new_studio(lua_State *lua) {
    static const luaL_Reg methods[] = {{"begin", begin},      {"shoot", shoot},        {"label", label},
                                       {"write", write_page}, {"close", close_studio}, {NULL, NULL}};
    if (SDL_GL_GetCurrentContext())
        return luaL_error(lua, "a studio is open already");
    yomp_studio *studio = lua_newuserdata(lua, sizeof *studio);
    *studio = (yomp_studio){0};
    if (luaL_newmetatable(lua, STUDIO_TYPE)) {
        lua_newtable(lua);
        luaL_setfuncs(lua, methods, 0);
        lua_setfield(lua, -2, "__index");
        lua_pushcfunction(lua, close_studio);
        lua_setfield(lua, -2, "__gc");
    }
    lua_setmetatable(lua, -2);
    yomp_error error;
    if (yomp_studio_open(studio, &error))
        return 1;
    yomp_studio_close(studio);
    return yomp_raise_error(lua, &error);
}
