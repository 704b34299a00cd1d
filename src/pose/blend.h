// Sampling, blending and local-to-model, over buffers that the caller owns, four joints at a time. Clips
// never change and keep no cursor, so any number of threads may share them.
#ifndef YOMP_POSE_BLEND_H
#define YOMP_POSE_BLEND_H

#include "pose/puppet.h"

enum { YOMP_QUAD = 4, YOMP_MAX_SAMPLES = 64, YOMP_MAX_FRAME_BYTES = 1 << 28 };

/// The local placements of four joints. A local pose is an array of these, and so is a mask, of floats:
/// both are rounded up to whole quads.
typedef struct yomp_quad {
    float rotation[4][YOMP_QUAD], translation[3][YOMP_QUAD], scale[3][YOMP_QUAD];
} yomp_quad;

static inline int yomp_quads_for(int joint_count) {
    return (joint_count + YOMP_QUAD - 1) / YOMP_QUAD;
}

static inline yomp_placement yomp_get_local(const yomp_quad *pose, int joint) {
    const yomp_quad *quad = &pose[(unsigned)joint / YOMP_QUAD];
    unsigned i = (unsigned)joint % YOMP_QUAD;
    return (yomp_placement){
        {quad->rotation[0][i], quad->rotation[1][i], quad->rotation[2][i], quad->rotation[3][i]},
        {quad->translation[0][i], quad->translation[1][i], quad->translation[2][i]},
        {quad->scale[0][i], quad->scale[1][i], quad->scale[2][i]}};
}

static inline void yomp_set_rotation(yomp_quad *pose, int joint, yomp_quat rotation) {
    yomp_quad *quad = &pose[(unsigned)joint / YOMP_QUAD];
    unsigned i = (unsigned)joint % YOMP_QUAD;
    quad->rotation[0][i] = rotation.x, quad->rotation[1][i] = rotation.y;
    quad->rotation[2][i] = rotation.z, quad->rotation[3][i] = rotation.w;
}

void yomp_set_local(yomp_quad *pose, int joint, yomp_placement local);
/// Fills the rest of the last quad with identities.
void yomp_pack_locals(yomp_quad *pose, const yomp_placement *locals, int joint_count);

/// Poses at even times. The first is at the start and the last at the end, which for a loop is the start
/// again.
typedef struct yomp_frames {
    yomp_quad *poses;
    int count, quads;
} yomp_frames;

static inline yomp_quad *yomp_frame_at(const yomp_frames *frames, int frame) {
    return frames->poses + (size_t)frame * (size_t)frames->quads;
}

typedef struct yomp_between {
    int before, after;
    float fraction;
} yomp_between;

/// Where a share of the length, kept within 0 to 1, falls among `count` frames.
static inline yomp_between yomp_frames_around(int count, float share) {
    float place = clamp_float(share, 0, 1) * (float)(count - 1);
    int before = (int)place;
    return (yomp_between){before, before + (before + 1 < count), place - (float)before};
}

static inline float yomp_time_in(const yomp_take *take, int frame, int count) {
    return take->start + (take->end - take->start) * (frame ? (float)frame / (float)(count - 1) : 0);
}

/// How many frames stand for a take: as many as it has keys if those are even, or else 60 a second.
int yomp_frames_for(const yomp_take *take);
/// Gives each rotation the sign of the one before it. Frames cannot be sampled without that.
void yomp_align_frames(yomp_frames *frames);
/// A take as frames in `arena`. False when memory runs out, or they would pass YOMP_MAX_FRAME_BYTES.
bool yomp_resample(const yomp_puppet *puppet, const yomp_take *take, yomp_arena *arena, yomp_frames *frames);

/// One part of a blend.
typedef struct yomp_sample {
    const yomp_frames *frames;
    float share; ///< Of its length, kept within 0 to 1.
    float weight;
    const float *mask; ///< Times the weight, for each joint. NULL is all ones.
} yomp_sample;

/// The weighted mean of up to YOMP_MAX_SAMPLES, joint by joint. A joint that has no weight is as in `rest`.
void yomp_blend(const yomp_sample *samples, int count, const yomp_quad *rest, int quads, yomp_quad *pose);
/// Turns `pose` into its difference from `reference`, in each joint's own frame.
void yomp_subtract_pose(yomp_quad *pose, const yomp_quad *reference, int quads);
/// Lays a sample of such differences over a pose.
void yomp_add_sample(yomp_quad *pose, yomp_sample difference);
/// Each parent comes before its children; a root's is -1.
void yomp_local_to_model(const yomp_quad *pose, const int *parents, int joint_count, yomp_matrix *model);
/// Loses any shear, and fills the rest of the last quad with identities.
void yomp_model_to_local(const yomp_matrix *model, const int *parents, int joint_count, yomp_quad *pose);

#endif
