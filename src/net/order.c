#include "net/order.h"

#include <string.h>

enum { BUTTONS = YOMP_STOCK_BUTTONS + YOMP_MAX_OWN_BUTTONS };

yomp_order yomp_order_of(const yomp_character *character, const yomp_character *before) {
    const yomp_intent *intent = &character->intent;
    yomp_order order = {intent->input, intent->held, intent->latched, .hero = character->id,
                        .equip = intent->weapon == before->intent.weapon ? 0 : intent->weapon};
    for (int i = 0; i < YOMP_MAX_OWN_BUTTONS; i++)
        if (yomp_has_bit(order.held | order.pressed, YOMP_STOCK_BUTTONS + i))
            order.own_buttons[i] = intent->own_buttons[i];
    return order;
}

yomp_order yomp_order_held(yomp_order order) {
    order.pressed = order.equip = 0;
    return order;
}

/// NULL if no kit has it.
static const char *button_name(const yomp_world *world, const yomp_key *own_buttons, int bit) {
    if (bit < YOMP_STOCK_BUTTONS)
        return yomp_button_names[bit];
    for (size_t i = 0; i < world->rulebook->kits.count; i++) {
        const yomp_kit *kit = world->rulebook->kits.items[i];
        int number = yomp_find_key(&kit->spaces[YOMP_BUTTONS], own_buttons[bit - YOMP_STOCK_BUTTONS]);
        if (number >= 0)
            return yomp_name_in(kit, YOMP_BUTTONS, number);
    }
    return NULL;
}

/// A declared button need not have the same bit in the two.
static bool holds(const yomp_order *order, const yomp_intent *intent, int bit) {
    for (int own = 0; bit >= YOMP_STOCK_BUTTONS && own < YOMP_MAX_OWN_BUTTONS; own++)
        if (order->own_buttons[own] == intent->own_buttons[bit - YOMP_STOCK_BUTTONS] &&
            yomp_has_bit(order->held, YOMP_STOCK_BUTTONS + own))
            return true;
    return bit < YOMP_STOCK_BUTTONS && yomp_has_bit(order->held, bit);
}

static void work_buttons(yomp_world *world, yomp_id id, const yomp_intent *intent, const yomp_order *order) {
    for (uint32_t bits = intent->held; bits; bits &= bits - 1) {
        int bit = __builtin_ctz(bits);
        const char *name = holds(order, intent, bit) ? NULL : button_name(world, intent->own_buttons, bit);
        if (name)
            yomp_character_hold(world, id, name, false, NULL);
    }
    for (uint32_t bits = (order->held | order->pressed) & ((1u << BUTTONS) - 1); bits; bits &= bits - 1) {
        int bit = __builtin_ctz(bits);
        const char *name = button_name(world, order->own_buttons, bit);
        if (name && yomp_has_bit(order->held, bit))
            yomp_character_hold(world, id, name, true, NULL);
        if (name && yomp_has_bit(order->pressed, bit))
            yomp_character_press(world, id, name, NULL);
    }
}

void yomp_obey_order(yomp_world *world, yomp_id id, const yomp_order *order, bool any_weapon) {
    int64_t place = yomp_place_of(world, id, NULL);
    if (place < 0)
        return;
    const yomp_character *character = yomp_character_at(world, (uint32_t)place);
    // Only a kit that is loaded already, so that no client makes the server read a file.
    const yomp_kit *kit =
        order->equip ? yomp_find_kit(world->rulebook, character->profile, order->equip) : NULL;
    if (kit && (any_weapon || yomp_find_carried(character, order->equip) >= 0))
        yomp_character_equip(world, id, kit->weapon_id, NULL);
    yomp_character_set_input(world, id, &order->input, NULL);
    work_buttons(world, id, &yomp_character_at(world, (uint32_t)place)->intent, order);
}
