// Says in words where a layer lacks something, and what stands in for it.
#include "pose/repertoire.h"

typedef struct wanted {
    const char *name;
    int stance;
    bool aimed;
} wanted;

static void start_line(yomp_text *lines, wanted key) {
    yomp_text_print(lines, "%s%s%s%s: ", key.aimed ? "aim_" : "",
                    key.stance ? yomp_stance_names[key.stance] : "", key.stance ? "_" : "", key.name);
}

static void describe_routine(yomp_text *lines, wanted key, const yomp_routine *routine,
                             const char *otherwise) {
    if (!routine->count ? !otherwise : !routine->cover && routine->entry->stance == key.stance)
        return;
    start_line(lines, key);
    if (!routine->count)
        yomp_text_print(lines, "%s\n", otherwise);
    else if (routine->cover)
        yomp_text_print(lines, "%s, under the %s of %s\n", routine->clips[0]->name,
                        routine->covered == YOMP_UPPER_REGIONS ? "upper body" : "arm",
                        routine->cover->clips[0]->name);
    else if (routine->regions != YOMP_ALL_REGIONS)
        yomp_text_print(lines, "%s, %s this stance's legs\n", routine->clips[0]->name,
                        routine->additive ? "added over" : "over");
    else
        yomp_text_print(lines, "%s\n", routine->clips[0]->name);
}

static const yomp_blend_point *point_of(const yomp_blend_space *space, int heading,
                                        const yomp_routine *gait) {
    for (int i = 0; i < space->counts[heading]; i++)
        if (space->points[heading][i].routine == gait)
            return &space->points[heading][i];
    return NULL;
}

static void describe_headings(yomp_text *lines, wanted key, const yomp_blend_space *space,
                              const yomp_routine *gait) {
    static const char *const compass[] = {"f", "fl", "l", "bl", "b", "br", "r", "fr"};
    const float noticeable = 12;
    for (int heading = 0; heading < YOMP_HEADINGS; heading++) {
        const yomp_blend_point *point = point_of(space, heading, gait);
        const yomp_cycle *cycles = point ? point->cycles : NULL;
        if (cycles && !cycles[1].clip && !cycles->reversed && fabsf(cycles->turn) <= noticeable)
            continue;
        start_line(lines, key);
        if (!cycles)
            yomp_text_print(lines, "toward %s, another gait\n", compass[heading]);
        else if (cycles[1].clip)
            yomp_text_print(lines, "toward %s, %s blended with %s\n", compass[heading], cycles[0].clip->name,
                            cycles[1].clip->name);
        else
            yomp_text_print(lines, "toward %s, %s%s, turned by %.0f degrees\n", compass[heading],
                            cycles->clip->name, cycles->reversed ? " backward" : "",
                            (double)fabsf(cycles->turn));
    }
}

static void describe_stance(const yomp_kit *kit, yomp_text *lines, int stance, bool aimed) {
    const yomp_repertoire *repertoire = kit->repertoire;
    const yomp_blend_space *space = &repertoire->spaces[stance][aimed];
    for (int i = 0; i < YOMP_GAITS; i++) {
        wanted key = {yomp_gait_names[i], stance, aimed};
        const yomp_routine *gait = &space->gaits[i];
        describe_routine(lines, key, gait, stance || aimed ? NULL : "the nearest gait, stretched");
        if (gait->count && gait->entry->stance == stance && gait->entry->aimed == aimed)
            describe_headings(lines, key, space, gait);
    }
    for (const yomp_variants *state = repertoire->states; state < repertoire->states + kit->states.count;
         state++)
        describe_routine(lines, (wanted){state->name, stance, aimed}, &state->by[stance][aimed],
                         stance || aimed || state->kind == YOMP_MOVING ? NULL
                                                                       : "idle, or the cycles while moving");
    for (int i = YOMP_REFLEXES; !aimed && i < repertoire->gestures.count; i++) {
        const yomp_variants *gesture = &repertoire->gestures.items[i];
        describe_routine(lines, (wanted){gesture->name, stance, false}, gesture->by[stance], NULL);
    }
    if (aimed && !repertoire->grids[stance].count) {
        start_line(lines, (wanted){"offset", stance, false});
        yomp_text_print(lines, "the chest turns\n");
    }
}

void yomp_list_fallbacks(const yomp_kit *kit, yomp_text *lines) {
    for (int stance = 0; kit->repertoire && stance < YOMP_STANCES; stance++)
        for (int aimed = 0; aimed <= kit->can_aim; aimed++)
            describe_stance(kit, lines, stance, aimed);
}
