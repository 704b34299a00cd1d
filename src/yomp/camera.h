/// Cameras that follow a character.
/// Part of yomp.h, which is the one to include.
#ifndef YOMP_PUBLIC_CAMERA_H
#define YOMP_PUBLIC_CAMERA_H

typedef enum yomp_camera_view {
    YOMP_ORBIT_VIEW,
    YOMP_SHOULDER_VIEW,
    YOMP_FIRST_PERSON_VIEW,
    YOMP_FREE_VIEW
} yomp_camera_view;

typedef struct yomp_jolt {
    float value, rate;
} yomp_jolt;

typedef struct yomp_camera_framing {
    float distance, shoulder, height, focus_radius, fov, aim;
} yomp_camera_framing;

/// What a camera carries from frame to frame. It is of no use to a host.
typedef struct yomp_camera_memory {
    yomp_point feet;
    double moment;
    uint64_t tick;
    yomp_axes axes_before, axes_latest, axes_shown;
    yomp_camera_framing framing;
    yomp_vec3 focus, from_eye;
    yomp_jolt dip, kick_up, kick_left;
    float impact, shots, shots_aside, kicked_up, kicked_left;
    float eye_height, lag, reach, side_reach, free_speed;
    float min_pitch, max_pitch, unattended, centre_yaw, parked_yaw, parked_pitch;
    uint32_t mask;
    int declared_view;
    bool running, grounded, aiming, trailing, recentring, flying;
} yomp_camera_memory;

/// Follows one character, as its profile's `camera` says. It is plain data, and never changes the world.
typedef struct yomp_camera {
    yomp_point position;
    yomp_axes axes; ///< The frame that yaw and pitch turn within. It follows the character's.
    float yaw, pitch;
    float field_of_view; ///< Vertical.
    float clearance;     ///< Nothing solid is this near to `position`.
    float aim;           ///< From 0 to 1, as it closes in to aim.

    // A host may set these at any time.
    yomp_id character;
    yomp_camera_view view;
    bool left_shoulder;
    bool mirrors; ///< It looks as the character's input says, as for a replay or a spectator.

    yomp_camera_memory memory;
} yomp_camera;

/// Places it at rest behind a character. False if there is none, as for yomp_camera_follow.
bool yomp_camera_start(yomp_camera *camera, yomp_world *world, yomp_id id);
/// Once a frame, after the ticks: `blend` is the frame's, and `seconds` the wall time since the last call.
bool yomp_camera_follow(yomp_camera *camera, yomp_world *world, double blend, double seconds);
/// Give it each event before it follows. It dips at its character's `land`, and kicks at `recoil`.
void yomp_camera_hear(yomp_camera *camera, const yomp_event *event);
/// By hand, in degrees. That ends a swing or a recentring.
void yomp_camera_turn(yomp_camera *camera, float left, float up);
/// Starts a turn to behind the body.
void yomp_camera_recentre(yomp_camera *camera);
/// After a teleport or a restore: the next follow smooths nothing.
void yomp_camera_cut(yomp_camera *camera);
/// Moves the free view, sliding along solids. `way` is right, up and back, as a share of its speed.
void yomp_camera_fly(yomp_camera *camera, yomp_world *world, yomp_vec3 way, double seconds);
/// Sets an input's `yaw`, `pitch` and `camera`. In the free view it stops the character too.
void yomp_camera_direct(const yomp_camera *camera, yomp_input *input);
/// The picture's right, up and back.
yomp_axes yomp_camera_sight(const yomp_camera *camera);
/// The furthest near plane that fits within its clearance, for a picture of this width over height.
float yomp_camera_near_plane(const yomp_camera *camera, float aspect);

#endif
