// Pages of small pictures of characters, with labels, made without a display.
#ifndef YOMP_VIEW_STUDIO_H
#define YOMP_VIEW_STUDIO_H

#include "view/canvas.h"
#include "view/scene.h"

typedef struct yomp_framing {
    yomp_box box; ///< On the page, from its top left.
    yomp_point centre;
    float yaw, pitch; ///< That the camera looks along.
    float span;       ///< Metres from the bottom of the picture to its top, at `centre`.
} yomp_framing;

typedef struct yomp_studio {
    yomp_window window;
    yomp_scene_view scene;
    yomp_canvas canvas;
    yomp_target page, picture;
} yomp_studio;

/// Start from zero, and close it whether or not this succeeds. A process can have one open at a time.
bool yomp_studio_open(yomp_studio *studio, yomp_error *error);
void yomp_studio_close(yomp_studio *studio);

/// Starts a blank page, whose labels have lines of this height. All of its pictures are of one world.
bool yomp_studio_begin(yomp_studio *studio, int width, int height, int line_height, yomp_error *error);
/// Draws the level, and a character as it is now.
bool yomp_studio_shoot(yomp_studio *studio, const yomp_world *world, yomp_id id, const yomp_framing *shot,
                       yomp_error *error);
/// Labels go over all pictures.
void yomp_studio_label(yomp_studio *studio, int x, int y, yomp_text_size size, const char *text);
bool yomp_studio_write(yomp_studio *studio, const char *path, yomp_error *error);

#endif
