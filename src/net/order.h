// A player's intent for one tick: all that a client may say about its character.
#ifndef YOMP_NET_ORDER_H
#define YOMP_NET_ORDER_H

#include "net/wire.h"

typedef struct yomp_order {
    yomp_input input;
    uint32_t held, pressed;
    uint32_t lag;   ///< Subticks by which the others were shown before this tick.
    yomp_id hero;   ///< Whom it was meant for.
    yomp_key equip; ///< 0 for no change.
    yomp_key own_buttons[YOMP_MAX_OWN_BUTTONS];
} yomp_order;

/// What has been asked of a character since it was `before`.
yomp_order yomp_order_of(const yomp_character *character, const yomp_character *before);
/// For the tick after: the same, but for what happens once.
yomp_order yomp_order_held(yomp_order order);
/// Through the public calls, which clamp it and which a recording notes. What makes no sense is left out.
void yomp_obey_order(yomp_world *world, yomp_id id, const yomp_order *order, bool any_weapon);

#endif
