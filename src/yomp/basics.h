/// Handles, vectors and errors.
/// Part of yomp.h, which is the one to include.
#ifndef YOMP_PUBLIC_BASICS_H
#define YOMP_PUBLIC_BASICS_H

typedef struct yomp_world yomp_world;

/// A character or an item. Ids count up from 1 and survive a restore; 0 is nobody.
typedef uint32_t yomp_id;

/// A place in the world.
typedef struct yomp_point {
    double x, y, z;
} yomp_point;

/// A direction, an offset or a velocity.
typedef struct yomp_vec3 {
    float x, y, z;
} yomp_vec3;

/// A frame's own axes, in world coordinates. In a character's, y is up whichever way that points.
typedef struct yomp_axes {
    yomp_vec3 right, up, back;
} yomp_axes;

/// An affine transform, column by column, as glTF and OpenGL have it.
typedef struct yomp_matrix {
    float columns[4][4];
} yomp_matrix;

/// Reads `path:line: what is wrong` where a file is at fault.
typedef struct yomp_error {
    char message[1024];
} yomp_error;

#endif
