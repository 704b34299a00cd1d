#include "play.h"

#include "essential.h"

/// How often a button changes, and how likely it then is to be down. With no `down_one_in`, it is tapped.
typedef struct habit {
    const char *button;
    int ticks_between, down_one_in;
} habit;

enum { TICKS_BETWEEN_TURNS = 25, TICKS_BETWEEN_WEAPONS = 150 };

yomp_world *create_world(yomp_world_def def) {
    yomp_error error;
    yomp_world *world = yomp_world_create(&def, &error);
    require(world, &error);
    return world;
}

yomp_id spawn(yomp_world *world, yomp_spawn_def def) {
    yomp_error error;
    yomp_id id = yomp_spawn(world, &def, &error);
    require(id, &error);
    return id;
}

yomp_character_state read_character(const yomp_world *world, yomp_id id) {
    yomp_character_state state;
    if (!yomp_character_read(world, id, &state))
        give_up("a character has gone");
    return state;
}

static void follow_habits(yomp_world *world, yomp_id id, const habit *habits, dice *dice) {
    yomp_error error;
    for (const habit *next = habits; next->button; next++) {
        if (!one_in(dice, next->ticks_between))
            continue;
        if (next->down_one_in)
            require(yomp_character_hold(world, id, next->button, one_in(dice, next->down_one_in), &error),
                    &error);
        else
            require(yomp_character_press(world, id, next->button, &error), &error);
    }
}

static void steer(yomp_world *world, yomp_id id, dice *dice) {
    yomp_error error;
    vector stick = roll_vector(dice, one_in(dice, 8) ? 0 : 1.5);
    yomp_input input = {.move_x = (float)stick.x, .move_y = (float)stick.y};
    input.yaw = (float)roll(dice, -180, 180);
    input.pitch = (float)roll(dice, -20, 20);
    // Straight along an axis is where a level's walls and seams are met exactly.
    if (one_in(dice, 4))
        input = (yomp_input){.move_y = 1, .yaw = 45.0f * (float)roll_index(dice, 8)};
    require(yomp_character_set_input(world, id, &input, &error), &error);
}

void move_at_random(yomp_world *world, yomp_id id, dice *dice) {
    static const habit habits[] = {{"jump", 50, 0},   {"dodge", 150, 0}, {"sprint", 60, 2},
                                   {"crouch", 50, 4}, {"prone", 60, 8},  {0}};
    if (one_in(dice, TICKS_BETWEEN_TURNS))
        steer(world, id, dice);
    follow_habits(world, id, habits, dice);
}

void roam_at_random(yomp_world *world, yomp_id id, dice *dice) {
    static const habit habits[] = {{"climb", 60, 2}, {0}};
    yomp_input before, input;
    yomp_error error;
    yomp_character_get_input(world, id, &before);
    move_at_random(world, id, dice);
    follow_habits(world, id, habits, dice);
    yomp_character_get_input(world, id, &input);
    input.rise = one_in(dice, 2 * TICKS_BETWEEN_TURNS) ? (float)(roll_index(dice, 3) - 1) : before.rise;
    require(yomp_character_set_input(world, id, &input, &error), &error);
}

void fight_at_random(yomp_world *world, yomp_id id, const char *const *weapons, dice *dice) {
    static const habit habits[] = {
        {"aim", 40, 2},   {"fire", 10, 2},   {"reload", 120, 0},   {"melee", 90, 0},
        {"block", 60, 6}, {"throw", 120, 0}, {"lean_left", 60, 6}, {0}};
    follow_habits(world, id, habits, dice);
    if (!one_in(dice, TICKS_BETWEEN_WEAPONS))
        return;
    yomp_error error;
    int count = 1;
    while (weapons[count])
        count++;
    require(yomp_character_equip(world, id, weapons[roll_index(dice, count)], &error), &error);
}

void push_at_random(yomp_world *world, yomp_id id, double speed, dice *dice) {
    yomp_error error;
    vector direction = unit(roll_vector(dice, 1)), push = times(direction, roll(dice, 0, speed));
    require(yomp_character_push(world, id, narrowed(push), &error), &error);
}
