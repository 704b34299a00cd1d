// Bullet's kinematic controller at its fastest: the world is never stepped, and each character's one
// broad-phase pair, with the level, is made once.
#include "bench/controller.h"

#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletDynamics/Character/btKinematicCharacterController.h>
#include <btBulletCollisionCommon.h>

#include <cmath>
#include <ctime>
#include <deque>

namespace {

// The stock survivor's body and feel, but for the slope limit.
constexpr double CROWD_HZ = 60, CROWD_RADIUS = 0.4, CROWD_HEIGHT = 1.8, CROWD_STEP = 0.4,
                 CROWD_MAX_SLOPE = 50, CROWD_SPEED = 4.5, CROWD_JUMP_SPEED = 7, CROWD_GRAVITY = 29.43;
constexpr double RADIANS_PER_DEGREE = 3.14159265358979323846 / 180;

btVector3 vector_of(double x, double y, double z) {
    return {btScalar(x), btScalar(y), btScalar(z)};
}

btVector3 vector_of(yomp_point point) {
    return vector_of(point.x, point.y, point.z);
}

struct level_mesh : btTriangleMesh {
    level_mesh(const yomp_point *corners, size_t triangle_count) {
        for (const yomp_point *next = corners; next < corners + 3 * triangle_count; next += 3)
            addTriangle(vector_of(next[0]), vector_of(next[1]), vector_of(next[2]));
    }
};

struct character {
    btPairCachingGhostObject ghost;
    btKinematicCharacterController mover;

    explicit character(btCapsuleShape *capsule) : mover(&ghost, capsule, CROWD_STEP, vector_of(0, 1, 0)) {
        ghost.setCollisionShape(capsule);
        ghost.setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
        mover.setUseGhostSweepTest(true);
        mover.setGravity(vector_of(0, -CROWD_GRAVITY, 0));
        mover.setMaxSlope(CROWD_MAX_SLOPE * RADIANS_PER_DEGREE);
    }
};

struct bullet_crowd {
    level_mesh mesh;
    btBvhTriangleMeshShape shape{&mesh, /*useQuantizedAabbCompression=*/true};
    btCollisionObject level;
    btCapsuleShape capsule{CROWD_RADIUS, CROWD_HEIGHT - 2 * CROWD_RADIUS};
    std::deque<character> characters;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btSimpleBroadphase broadphase;
    btCollisionWorld world{&dispatcher, &broadphase, &configuration};

    explicit bullet_crowd(const yomp_crowd_def &def)
        : mesh(def.corners, def.triangle_count), broadphase(def.count + 1) {
        level.setCollisionShape(&shape);
        world.addCollisionObject(&level, btBroadphaseProxy::StaticFilter, btBroadphaseProxy::CharacterFilter);
        for (int i = 0; i < def.count; i++) {
            btPairCachingGhostObject &ghost = characters.emplace_back(&capsule).ghost;
            world.addCollisionObject(&ghost, btBroadphaseProxy::CharacterFilter,
                                     btBroadphaseProxy::StaticFilter);
            ghost.addOverlappingObjectInternal(level.getBroadphaseHandle());
        }
    }

    ~bullet_crowd() {
        for (character &each : characters)
            each.ghost.removeOverlappingObjectInternal(level.getBroadphaseHandle(), &dispatcher);
    }
};

bullet_crowd &crowd_of(void *opaque) {
    return *static_cast<bullet_crowd *>(opaque);
}

void *create(const yomp_crowd_def *def, yomp_error * /*error*/) {
    return new bullet_crowd(*def);
}

void destroy(void *crowd) {
    delete &crowd_of(crowd);
}

void place(void *crowd, int index, yomp_point feet) {
    btKinematicCharacterController &mover = crowd_of(crowd).characters[index].mover;
    mover.reset(&crowd_of(crowd).world);
    mover.warp(vector_of(feet.x, feet.y + CROWD_HEIGHT / 2, feet.z));
    // Resetting empties the ghost's pairs.
    btPairCachingGhostObject *ghost = mover.getGhostObject();
    ghost->getOverlappingPairCache()->addOverlappingPair(ghost->getBroadphaseHandle(),
                                                         crowd_of(crowd).level.getBroadphaseHandle());
}

void steer(void *crowd, int index, double yaw) {
    double radians = yaw * RADIANS_PER_DEGREE, stride = CROWD_SPEED / CROWD_HZ;
    btVector3 each_tick = vector_of(-stride * std::sin(radians), 0, -stride * std::cos(radians));
    crowd_of(crowd).characters[index].mover.setWalkDirection(each_tick);
}

void jump(void *crowd, int index, const char * /*button*/) {
    crowd_of(crowd).characters[index].mover.jump(vector_of(0, CROWD_JUMP_SPEED, 0));
}

void step(void *crowd) {
    for (character &each : crowd_of(crowd).characters)
        each.mover.updateAction(&crowd_of(crowd).world, btScalar(1 / CROWD_HZ));
}

yomp_reading read_one(void *crowd, int index) {
    const character &each = crowd_of(crowd).characters[index];
    const btVector3 &centre = each.ghost.getWorldTransform().getOrigin();
    return {{centre.x(), centre.y() - CROWD_HEIGHT / 2, centre.z()}, each.mover.onGround()};
}

yomp_built_mesh build_mesh(const yomp_point *corners, size_t triangle_count) {
    std::clock_t start = std::clock();
    level_mesh mesh(corners, triangle_count);
    btBvhTriangleMeshShape shape(&mesh, /*useQuantizedAabbCompression=*/true);
    double seconds = double(std::clock() - start) / CLOCKS_PER_SEC;
    return {seconds, shape.getOptimizedBvh()->calculateSerializeBufferSize() +
                         3 * triangle_count * (sizeof(btVector3) + sizeof(int))};
}

const yomp_controller bullet = {"Bullet", create, destroy, place, steer, jump, step, read_one, build_mesh};

} // namespace

const yomp_controller *const yomp_bench_peer = &bullet;
