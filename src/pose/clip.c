// Finds a take by name, and turns it into a clip.
#include "pose/clip.h"

#include "pose/limb.h"

#include <stdio.h>

/// Metres. Less than this from first frame to last is no root motion.
#define LEAST_TRAVEL 0.05f
/// Hips that go further in a clip that plays once are carrying the character, and not just falling over.
#define FURTHEST_FALL 1.3f

yomp_found_take yomp_own_take(const yomp_rig *rig, const char *name, yomp_guess *guess) {
    for (const yomp_clip_file *file = rig->files.items; file < rig->files.items + rig->files.count; file++) {
        int take = yomp_find_take(file->puppet, name, guess);
        if (take < 0 && file->name && strcmp(file->name, name) == 0)
            take = 0;
        if (take >= 0)
            return (yomp_found_take){file, &file->puppet->takes[take]};
    }
    return (yomp_found_take){0};
}

static const char *alias_of(const yomp_aliases *aliases, const char *name) {
    for (int i = 0; i < aliases->count; i++)
        if (strcmp(aliases->items[i].name, name) == 0)
            return aliases->items[i].target;
    return NULL;
}

static yomp_found_take twin_of(const yomp_rig *rig, const char *name) {
    static const char *const endings[] = {"_RM", " RM", "RM", "_rm"};
    const char *given = alias_of(&rig->twins, name);
    yomp_found_take twin = given ? yomp_own_take(rig, given, NULL) : (yomp_found_take){0};
    for (int i = 0; !twin.take && i < YOMP_COUNT(endings); i++) {
        char longer[256];
        snprintf(longer, sizeof longer, "%s%s", name, endings[i]);
        twin = yomp_own_take(rig, longer, NULL);
    }
    return twin;
}

/// Reaching takes a limb's scale to be uniform, so a bone that a take stretches only gets longer.
static void unstretch(yomp_matrix *joint) {
    const float noise = 1e-4f;
    yomp_vec3 scale = vec3(vec3_length(matrix_column(joint, 0)), vec3_length(matrix_column(joint, 1)),
                           vec3_length(matrix_column(joint, 2)));
    float mean = (scale.x + scale.y + scale.z) / 3;
    if (!(vec3_length(vec3_sub(scale, vec3(mean, mean, mean))) > noise))
        return;
    yomp_placement parts = yomp_placement_from(joint);
    if (parts.scale.x > 0)
        *joint = yomp_matrix_from((yomp_placement){parts.rotation, parts.translation, {mean, mean, mean}});
}

/// Every joint in the rig's space, at a time in a take.
static void place_joints(const yomp_rig *rig, yomp_found_take found, float time, yomp_matrix *joints) {
    yomp_placement locals[YOMP_MAX_JOINTS];
    yomp_matrix placed[YOMP_MAX_JOINTS], nodes[YOMP_MAX_JOINTS];
    yomp_play_take(found.file->puppet, found.take, time, locals);
    yomp_place_nodes(found.file->puppet, locals, placed);
    for (int i = 0; i < rig->joint_count; i++) {
        const yomp_puppet_node *node = &rig->puppet->nodes[i];
        if (found.file->nodes[i] >= 0) {
            nodes[i] = matrix_mul(&rig->from_file, &placed[found.file->nodes[i]]);
        } else {
            yomp_matrix local = yomp_matrix_from(node->rest);
            nodes[i] = matrix_mul(node->parent < 0 ? &rig->from_file : &nodes[node->parent], &local);
        }
        joints[rig->joint_of_node[i]] = matrix_mul(&nodes[i], &rig->joints[rig->joint_of_node[i]].unframe);
    }
    for (int role = 0; role < YOMP_ROLES; role++)
        if (rig->roles[role] >= 0)
            unstretch(&joints[rig->roles[role]]);
}

typedef struct root_motion {
    int carrier; ///< The highest joint that travels; -1 for none.
    yomp_vec3 start, travel;
} root_motion;

static root_motion root_motion_of(const yomp_rig *rig, yomp_found_take found) {
    yomp_matrix first[YOMP_MAX_JOINTS], last[YOMP_MAX_JOINTS];
    place_joints(rig, found, found.take->start, first);
    place_joints(rig, found, found.take->end, last);
    root_motion motion = {.carrier = -1};
    for (int node = rig->joints[rig->roles[YOMP_HIPS]].node; node >= 0;
         node = rig->puppet->nodes[node].parent) {
        int joint = rig->joint_of_node[node];
        yomp_vec3 start = matrix_origin(&first[joint]), travel = vec3_sub(matrix_origin(&last[joint]), start);
        if (vec3_length(travel) > LEAST_TRAVEL)
            motion = (root_motion){joint, start, travel};
    }
    return motion;
}

/// Summed frame by frame, so that half a turn or more keeps its sign.
static float yaw_over(const yomp_rig *rig, yomp_found_take found, int count) {
    yomp_matrix joints[YOMP_MAX_JOINTS];
    float total = 0, before = 0;
    for (int frame = 0; frame < count; frame++) {
        place_joints(rig, found, yomp_time_in(found.take, frame, count), joints);
        float now = yomp_quat_heading(matrix_rotation(&joints[rig->roles[YOMP_HIPS]]));
        total += frame ? (float)yomp_wrap_degrees(now - before) : 0;
        before = now;
    }
    return total;
}

/// A root bone's motion goes whole. The hips' goes only on average, which leaves them their sway.
static yomp_vec3 travelled(const yomp_rig *rig, const yomp_clip *clip, const root_motion *motion,
                           const yomp_matrix *joints, float share) {
    if (motion->carrier < 0)
        return vec3(0, 0, 0);
    if (clip->use == YOMP_AS_CYCLE ||
        (clip->use == YOMP_AS_TRAVEL && motion->carrier == rig->roles[YOMP_HIPS]))
        return vec3_scale(motion->travel, share);
    if (motion->carrier != rig->roles[YOMP_HIPS])
        return vec3_sub(matrix_origin(&joints[motion->carrier]), motion->start);
    yomp_vec3 across = vec3_flat(motion->travel);
    return vec3_scale(across, vec3_length(across) > FURTHEST_FALL ? share : 0);
}

static void keep_frame(const yomp_rig *rig, yomp_clip *clip, int frame, const yomp_matrix *joints) {
    yomp_quad *pose = yomp_frame_at(&clip->frames, frame);
    yomp_model_to_local(joints, rig->parents, rig->joint_count, pose);
    yomp_set_local(pose, rig->joint_count,
                   placement_of(matrix_rotation(&joints[rig->roles[YOMP_CHEST]]), vec3(0, 0, 0)));
    for (int side = 0; side < YOMP_SIDES; side++) {
        yomp_placement foot = yomp_placement_from(&joints[rig->roles[YOMP_FOOT + side]]);
        foot.translation.y -= yomp_ankle_height(&rig->soles[side], foot.rotation);
        clip->keys[frame].feet[side] = (yomp_footprint){foot.rotation, foot.translation};
    }
}

static yomp_vec3 between_hands(const yomp_rig *rig, const yomp_matrix *joints) {
    yomp_matrix from_right = yomp_matrix_inverse(&joints[rig->roles[YOMP_HAND + YOMP_RIGHT]]);
    return matrix_point(&from_right, matrix_origin(&joints[rig->roles[YOMP_HAND + YOMP_LEFT]]));
}

bool yomp_allot_frames(yomp_rig *rig, yomp_clip *clip, int count) {
    size_t size = (size_t)rig->quads * sizeof(yomp_quad);
    clip->frames = (yomp_frames){yomp_arena_take(&rig->arena, (size_t)count * size), count, rig->quads};
    clip->keys = yomp_arena_take(&rig->arena, (size_t)count * sizeof *clip->keys);
    for (int frame = 0; clip->frames.poses && frame < count; frame++)
        memcpy(yomp_frame_at(&clip->frames, frame), rig->rest, size);
    if (clip->use == YOMP_AS_TRAVEL)
        clip->path = yomp_arena_take(&rig->arena, (size_t)count * sizeof *clip->path);
    return clip->frames.poses && clip->keys && (clip->path || clip->use != YOMP_AS_TRAVEL);
}

static void take_velocity(yomp_clip *clip, const yomp_take *take, root_motion motion,
                          yomp_evidence evidence) {
    if (motion.carrier < 0 || take->end <= take->start)
        return;
    clip->velocity = vec3_scale(motion.travel, 1 / (take->end - take->start));
    clip->evidence = evidence;
}

static bool make_clip(yomp_rig *rig, yomp_found_take found, yomp_clip *clip) {
    const yomp_take *take = found.take;
    int count = yomp_frames_for(take);
    if (!yomp_allot_frames(rig, clip, count))
        return false;
    root_motion motion = root_motion_of(rig, found);
    clip->seconds = take->end - take->start;
    clip->turn = clip->use == YOMP_AS_TURN ? yaw_over(rig, found, count) : 0;
    take_velocity(clip, take, motion, YOMP_FROM_ROOT);
    bool needs_speed = !clip->evidence && (clip->use == YOMP_AS_CYCLE || clip->use == YOMP_AS_TRAVEL);
    yomp_found_take twin = needs_speed ? twin_of(rig, take->name) : (yomp_found_take){0};
    if (twin.take)
        take_velocity(clip, twin.take, root_motion_of(rig, twin), YOMP_FROM_TWIN);

    for (int frame = 0; frame < count; frame++) {
        yomp_matrix joints[YOMP_MAX_JOINTS];
        float share = frame ? (float)frame / (float)(count - 1) : 0;
        place_joints(rig, found, yomp_time_in(take, frame, count), joints);
        yomp_quat unturn = quat_yaw(-clip->turn * share);
        yomp_vec3 root = travelled(rig, clip, &motion, joints, share);
        yomp_matrix to_the_spot = matrix_turning(unturn, quat_turn(unturn, vec3_scale(root, -1)));
        if (clip->path)
            clip->path[frame].root = root;
        for (int i = 0; i < rig->joint_count; i++)
            joints[i] = matrix_mul(&to_the_spot, &joints[i]);
        keep_frame(rig, clip, frame, joints);
        clip->keys[frame].hands = between_hands(rig, joints);
    }
    if (!clip->path)
        yomp_measure_clip(rig, clip);
    return true;
}

static const yomp_clip *remember(yomp_rig *rig, yomp_clip *clip) {
    for (int i = 0; i < clip->frames.count * YOMP_SIDES; i++)
        clip->keys[i / YOMP_SIDES].hip_joints[i % YOMP_SIDES] =
            yomp_place_joint(rig, yomp_frame_at(&clip->frames, i / YOMP_SIDES),
                             rig->roles[YOMP_THIGH + i % YOMP_SIDES])
                .translation;
    for (int frame = clip->frames.count; clip->use == YOMP_AS_DIFFERENCE && frame-- > 0;)
        yomp_subtract_pose(yomp_frame_at(&clip->frames, frame), clip->frames.poses, rig->quads);
    if (clip->path)
        yomp_measure_path(rig, clip);
    yomp_align_frames(&clip->frames);
    clip->next = rig->clips;
    return rig->clips = clip;
}

static void offer_names(const yomp_rig *rig, yomp_guess *guess) {
    for (; rig && guess; rig = rig->fallback) {
        for (int i = 0; i < rig->aliases.count; i++)
            yomp_guess_offer(guess, rig->aliases.items[i].name);
        yomp_own_take(rig, guess->wrong, guess);
    }
}

bool yomp_has_clip(const yomp_rig *rig, const char *name) {
    const char *alias = alias_of(&rig->aliases, name);
    return yomp_own_take(rig, alias ? alias : name, NULL).take ||
           (rig->fallback && yomp_has_clip(rig->fallback, name));
}

const yomp_clip *yomp_clip_named(yomp_rig *rig, const char *name, yomp_clip_use use, yomp_guess *guess) {
    const char *alias = alias_of(&rig->aliases, name);
    yomp_found_take found = yomp_own_take(rig, alias ? alias : name, NULL);
    const yomp_clip *source = NULL;
    if (!found.take && rig->fallback)
        source = yomp_clip_named(rig->fallback, name, use == YOMP_AS_DIFFERENCE ? YOMP_AS_IT_IS : use, NULL);
    if (!found.take && !source) {
        offer_names(rig, guess);
        return NULL;
    }
    const yomp_take *take = source ? source->take : found.take;
    for (const yomp_clip *made = rig->clips; made; made = made->next)
        if (made->take == take && made->use == use && made->retargeted == (source != NULL))
            return made;
    yomp_clip *clip = yomp_arena_take(&rig->arena, sizeof *clip);
    if (!clip)
        return NULL;
    *clip = source ? *source : (yomp_clip){.name = take->name, .take = take};
    clip->use = use;
    return (source ? yomp_retarget(rig, source, clip) : make_clip(rig, found, clip)) ? remember(rig, clip)
                                                                                     : NULL;
}

yomp_footprint yomp_foot_at(const yomp_clip *clip, int side, float share) {
    yomp_between at = yomp_frames_around(clip->frames.count, share);
    const yomp_footprint *before = &clip->keys[at.before].feet[side],
                         *after = &clip->keys[at.after].feet[side];
    return (yomp_footprint){quat_lerp(before->rotation, after->rotation, at.fraction),
                            vec3_lerp(before->at, after->at, at.fraction)};
}

yomp_clip_key yomp_key_at(const yomp_clip *clip, float share) {
    yomp_between at = yomp_frames_around(clip->frames.count, share);
    const yomp_clip_key *before = &clip->keys[at.before], *after = &clip->keys[at.after];
    return (yomp_clip_key){{yomp_foot_at(clip, YOMP_LEFT, share), yomp_foot_at(clip, YOMP_RIGHT, share)},
                           .hands = vec3_lerp(before->hands, after->hands, at.fraction)};
}

void yomp_place_clip(const yomp_rig *rig, const yomp_clip *clip, float share, yomp_matrix *model) {
    yomp_quad pose[YOMP_MAX_QUADS];
    yomp_blend(&(yomp_sample){&clip->frames, share, 1, NULL}, 1, rig->rest, rig->quads, pose);
    yomp_local_to_model(pose, rig->parents, rig->joint_count, model);
}
