// Fits a clip to a mantle or a vault. The capsule goes straight up and straight on; the figure takes the
// clip's own path, bent so that its hand is on the edge and it ends where the capsule does. Points here are
// from where the capsule began, with the ledge toward -z.
#include "pose/figure.h"

/// Metres: between looks for the edge, within which a surface is the ledge's top, and a wrist's height on it.
#define EDGE_PROBE 0.03f
#define TOP_SLACK 0.15f
#define WRIST_HEIGHT 0.03f
/// Shares of the clip's own rise and advance: the most that is skipped for a low ledge, and all that is
/// fitted.
#define MOST_SKIPPED 0.8f
#define ARRIVED 0.97f
/// The least share of the clip that is played, and that in which the path is bent to its end.
#define LEAST_SHARE 0.1f

typedef struct ledge {
    const yomp_clip *clip;
    float scale;
    yomp_vec3 grip, end;
} ledge;

static yomp_vec3 capsule_on(const yomp_mantle *path) {
    return vec3(0, min_float(path->done, path->rise), min_float(path->rise - path->done, 0));
}

static float find_edge(const yomp_sitter *sitter, const yomp_sitting *sitting) {
    const yomp_body *body = sitter->body;
    yomp_vec3 capsule = capsule_on(&body->mantle), normal;
    float top = body->mantle.rise - capsule.y, height;
    for (int look = 0; sitting->find_ground; look++) {
        float edge = body->radius + (float)look * EDGE_PROBE;
        if (edge > body->mantle.advance)
            break;
        if (sitting->find_ground(sitter, vec3_scale(body->wall_normal, -edge - capsule.z), top + TOP_SLACK,
                                 &height, &normal) &&
            height > top - TOP_SLACK)
            return edge;
    }
    return body->radius;
}

static yomp_vec3 root_at(const ledge *onto, float share) {
    return vec3_scale(yomp_path_key_at(onto->clip, share).root, onto->scale);
}

/// What moves the clip's hand to the edge.
static yomp_vec3 to_grip(const ledge *onto, float share) {
    yomp_path_key held =
        yomp_path_key_at(onto->clip, clamp_float(share, onto->clip->hold.from, onto->clip->hold.to));
    yomp_vec3 way =
        vec3_add_scaled(onto->grip, vec3_add(held.root, held.wrists[onto->clip->hold.side]), -onto->scale);
    return vec3(0, way.y, way.z);
}

/// A ledge that is lower than the clip's joins it part of the way up.
static float first_share(const ledge *onto) {
    const yomp_clip *clip = onto->clip;
    float peak = 0, share = 0;
    for (int frame = 0; frame < clip->frames.count; frame++)
        peak = max_float(peak, clip->path[frame].root.y);
    for (int frame = 0; frame < clip->frames.count; frame++) {
        share = (float)frame / (float)(clip->frames.count - 1);
        if (root_at(onto, share).y + to_grip(onto, share).y >= 0 ||
            clip->path[frame].root.y >= MOST_SKIPPED * peak)
            break;
    }
    return min_float(share, 1 - LEAST_SHARE);
}

/// What is left of the clip when it has come as far as the capsule will plays on as it fades.
static float last_share(const ledge *onto) {
    const yomp_clip *clip = onto->clip;
    float furthest = max_float(onto->end.z - to_grip(onto, 1).z, ARRIVED * root_at(onto, 1).z);
    for (int frame = 0; frame < clip->frames.count; frame++) {
        float share = (float)frame / (float)(clip->frames.count - 1);
        if (share >= clip->hold.to + LEAST_SHARE && root_at(onto, share).z <= furthest)
            return share;
    }
    return 1;
}

static yomp_vec3 figure_on(const ledge *onto, float first, float last, float share) {
    const yomp_hold *hold = &onto->clip->hold;
    yomp_vec3 bend = to_grip(onto, share), to_end = vec3_sub(onto->end, root_at(onto, last));
    // A clip that comes down on the far side stays low, and the capsule falls to meet it.
    bool stays_up = root_at(onto, 1).y > (onto->grip.y - to_grip(onto, 1).y) / 2;
    to_end.y = stays_up ? to_end.y : bend.y;
    if (share < hold->from)
        bend = vec3_scale(bend, smooth_between(first, hold->from, share));
    else if (share > hold->to)
        bend = vec3_lerp(bend, to_end, smooth_between(hold->to, last, share));
    yomp_vec3 at = vec3_add(root_at(onto, share), bend);
    return vec3(at.x, max_float(at.y, 0), at.z);
}

yomp_vec3 yomp_follow_ledge(yomp_play *play, const yomp_clip *clip, const yomp_sitter *sitter,
                            const yomp_sitting *sitting) {
    const yomp_body *body = sitter->body;
    const yomp_mantle *path = &body->mantle;
    float whole = path->rise + path->advance, first = 0, last = 1;
    if (play->amount == 0)
        play->amount = find_edge(sitter, sitting);
    ledge onto = {clip, sitter->kit->repertoire->scale, vec3(0, path->rise + WRIST_HEIGHT, -play->amount),
                  vec3(0, path->rise, -path->advance)};
    bool holds = clip->hold.to > clip->hold.from;
    if (holds)
        first = first_share(&onto), last = max_float(last_share(&onto), first + LEAST_SHARE);
    play->phase = lerp_float(first, last, path->done / whole);
    play->rate = (last - first) * vec3_length(body->velocity) / whole;
    if (!holds)
        return vec3(0, 0, 0);
    return vec3_turn(vec3_sub(figure_on(&onto, first, last, play->phase), capsule_on(path)),
                     yomp_turn_of(vec3_yaw(vec3_scale(body->wall_normal, -1))));
}
