// The parts of a tick. A worker notes which one it is in, for a profiler to sample: that costs one store.
#ifndef YOMP_WORLD_STAGES_H
#define YOMP_WORLD_STAGES_H

typedef enum yomp_stage {
    YOMP_BETWEEN_TICKS,
    YOMP_STAGE_THINGS,
    YOMP_STAGE_GRID,
    YOMP_STAGE_INPUT,
    YOMP_STAGE_RULES,
    YOMP_STAGE_HOOKS,
    YOMP_STAGE_MOVEMENT,
    YOMP_STAGE_ACTIONS,
    YOMP_STAGE_ANIMATION,
    YOMP_STAGE_FIGURES,
    YOMP_STAGE_WAITING,
    YOMP_STAGE_MESSAGES,
    YOMP_STAGES
} yomp_stage;

extern const char *const yomp_stage_names[YOMP_STAGES];

#endif
