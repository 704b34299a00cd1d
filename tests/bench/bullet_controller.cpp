// Bullet's kinematic controller at its fastest: the world is never stepped, and each character's one
// broad-phase pair, with the level, is made once.
#include "controller.h"

#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletDynamics/Character/btKinematicCharacterController.h>
#include <btBulletCollisionCommon.h>

#include <cmath>
#include <deque>

namespace {

btVector3 vector_of(double x, double y, double z) {
    return {btScalar(x), btScalar(y), btScalar(z)};
}

btVector3 vector_of(yomp_point point) {
    return vector_of(point.x, point.y, point.z);
}

struct level_mesh : btTriangleMesh {
    explicit level_mesh(const crowd_def &def) {
        for (const yomp_point *next = def.corners; next < def.corners + 3 * def.triangle_count; next += 3)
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

    explicit bullet_crowd(const crowd_def &def) : mesh(def), broadphase(def.characters + 1) {
        level.setCollisionShape(&shape);
        world.addCollisionObject(&level, btBroadphaseProxy::StaticFilter, btBroadphaseProxy::CharacterFilter);
        for (int i = 0; i < def.characters; i++) {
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

void *create(const crowd_def *def) {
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

void jump(void *crowd, int index) {
    crowd_of(crowd).characters[index].mover.jump(vector_of(0, CROWD_JUMP_SPEED, 0));
}

void step(void *crowd) {
    for (character &each : crowd_of(crowd).characters)
        each.mover.updateAction(&crowd_of(crowd).world, btScalar(1 / CROWD_HZ));
}

reading read_one(void *crowd, int index) {
    const character &each = crowd_of(crowd).characters[index];
    const btVector3 &centre = each.ghost.getWorldTransform().getOrigin();
    return {{centre.x(), centre.y() - CROWD_HEIGHT / 2, centre.z()}, each.mover.onGround()};
}

} // namespace

const controller bullet_controller = {create, destroy, place, steer, jump, step, read_one};
