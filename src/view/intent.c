#include "view/intent.h"

#include "view/controls.h"
#include "world/world.h"

static bool is_held(const yomp_playground *playground, const char *button) {
    int64_t place = yomp_place_of(playground->world, playground->hero, NULL);
    if (place < 0)
        return false;
    const yomp_intent *intent = &yomp_character_at(playground->world, (uint32_t)place)->intent;
    int bit = yomp_find_name(yomp_button_names, button, NULL);
    yomp_key key = yomp_key_of(button);
    for (int i = 0; bit < 0 && i < YOMP_MAX_OWN_BUTTONS; i++)
        bit = intent->own_buttons[i] == key ? YOMP_STOCK_BUTTONS + i : -1;
    return bit >= 0 && yomp_has_bit(intent->held, bit);
}

void yomp_intend_button(yomp_playground *playground, const char *button, bool down) {
    // A button that its profiles do not declare is refused, and so its key does nothing.
    if (yomp_playground_has_control(playground) && down != is_held(playground, button))
        yomp_character_hold(playground->world, playground->hero, button, down, NULL);
}

void yomp_intend(yomp_playground *playground) {
    yomp_input input = {.move_x = playground->move_x, .move_y = playground->move_y, .rise = playground->rise};
    yomp_camera_direct(&playground->camera, &input);
    yomp_character_set_input(playground->world, playground->hero, &input, NULL);
    // A restore brings back the buttons of its own time, and a new hero holds none.
    if (playground->controls)
        yomp_actions_restate(&playground->controls->actions, playground);
}

bool yomp_intend_weapon(yomp_playground *playground, const char *weapon, yomp_error *error) {
    if (!yomp_playground_is_live(playground))
        return yomp_fail(error, "the past cannot be changed until it is resumed");
    if (!yomp_playground_has_control(playground))
        return yomp_fail(error, "you are only watching");
    return yomp_character_equip(playground->world, playground->hero, weapon, error);
}
