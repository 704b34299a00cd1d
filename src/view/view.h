// The playground's window, and pictures of a map made without one.
#ifndef YOMP_VIEW_VIEW_H
#define YOMP_VIEW_VIEW_H

#include "yomp.h"

/// Seconds between looks at the files in use, and at the folders for new ones.
#define YOMP_RELOAD_PERIOD 0.05
#define YOMP_LISTING_PERIOD 0.25

typedef enum yomp_quality {
    YOMP_SUITED_QUALITY, ///< Low in a window on software OpenGL, and otherwise high.
    YOMP_LOW_QUALITY,
    YOMP_MEDIUM_QUALITY,
    YOMP_HIGH_QUALITY
} yomp_quality;

/// A game with others. The caller keeps all of it, and closes it after the window.
typedef struct yomp_meeting_def {
    yomp_world *world;   ///< NULL to play alone.
    yomp_server *server; ///< It has one of these two.
    yomp_client *client;
    const char *address;
    /// A host's tick is these two in turn. The first steps the server. The second takes the world's events,
    /// and says which character is the host's and whether the game is over.
    void *user;
    bool (*step)(void *user, yomp_error *error);
    bool (*judge)(void *user, yomp_id *hero, bool *over, yomp_error *error);
} yomp_meeting_def;

typedef struct yomp_view_def {
    const char *map, *dir, *character, *weapon;
    const char *start;  ///< A marker, in place of the usual.
    const char *panels; ///< Those to open at once, with commas between; or NULL.
    const char *debug;  ///< The same for the layers of the debug drawing.
    int bots;           ///< Negative for the map's usual number.
    yomp_quality quality;
    int width, height; ///< In pixels.
    /// A recording is shown in place of the map if it is given, `with` as in yomp_replay_def.
    const char *recording, *with;
    bool ghosts;      ///< It plays as recorded, and `with` gives only the new ghost its rules.
    double tick;      ///< Negative for its start.
    yomp_id followed; ///< In a recording; or a host's own character.
    yomp_meeting_def meeting;
} yomp_view_def;

typedef struct yomp_film_def {
    const char *path;
    bool animated; ///< A GIF. Or else a PNG, with the frames side by side.
    bool bare;     ///< With no HUD.
    int frames;
    double run_up, interval; ///< Seconds of play before the first frame, and between two.
    /// A camera that stands still, in place of the playground's, unless `field_of_view` is 0.
    yomp_point eye;
    float yaw, pitch, field_of_view;
} yomp_film_def;

/// Opens the window and plays until it is closed.
bool yomp_view_play(const yomp_view_def *def, yomp_error *error);
/// Writes pictures of it to a file, with no display.
bool yomp_view_render(const yomp_view_def *def, const yomp_film_def *film, yomp_error *error);

#endif
