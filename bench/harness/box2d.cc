/* Drops bodies into a bowl ("pile") or onto a jointed bridge, and prints where they end. */
#include <box2d/box2d.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>

static b2Body *add_body(b2World &world, const b2Shape &shape, b2Vec2 position)
{
    b2BodyDef definition;
    definition.type = b2_dynamicBody;
    definition.position = position;
    b2Body *body = world.CreateBody(&definition);
    body->CreateFixture(&shape, 1)->SetRestitution(0.1F);
    return body;
}

static void add_bridge(b2World &world, b2Body *ground)
{
    const int planks = 24;
    b2PolygonShape plank;
    plank.SetAsBox(0.5F, 0.12F);
    b2Body *previous = ground;
    for (int i = 0; i <= planks; i++) {
        b2Body *next = i < planks ? add_body(world, plank, b2Vec2(i - 11.5F, 5)) : ground;
        b2RevoluteJointDef hinge;
        hinge.Initialize(previous, next, b2Vec2(i - 12.0F, 5));
        world.CreateJoint(&hinge);
        previous = next;
    }
}

static void add_debris(b2World &world, int count)
{
    const b2Vec2 corners[] = {{-0.5F, 0}, {0.5F, 0}, {0.3F, 0.5F}, {-0.1F, 0.7F}};
    b2PolygonShape box, wedge;
    b2CircleShape ball;
    box.SetAsBox(0.4F, 0.4F);
    wedge.Set(corners, 4);
    ball.m_radius = 0.45F;
    const b2Shape *shapes[] = {&box, &wedge, &ball};
    for (int i = 0; i < count; i++) {
        const b2Vec2 position(1.1F * (i % 13) - 7, 6 + 0.09F * i);
        add_body(world, *shapes[i % 3], position)->SetBullet(i % 20 == 0);
    }
}

int main(int argc, char **argv)
{
    if (argc != 3)
        return 1;
    b2World world(b2Vec2(0, -10));
    const b2BodyDef fixed;
    b2Body *ground = world.CreateBody(&fixed);
    const b2Vec2 outline[] = {{14, 30}, {12, 2}, {4, 0}, {-4, 0}, {-12, 2}, {-14, 30}};
    b2ChainShape bowl;
    bowl.CreateLoop(outline, 6);
    ground->CreateFixture(&bowl, 0);
    const bool pile = strcmp(argv[1], "pile") == 0;
    if (!pile)
        add_bridge(world, ground);
    add_debris(world, pile ? 150 : 45);
    for (long steps = strtol(argv[2], nullptr, 10); steps > 0; steps--)
        world.Step(1.0F / 60, 8, 3);
    for (const b2Body *body = world.GetBodyList(); body; body = body->GetNext())
        printf("%.3f %.3f %.3f\n", body->GetPosition().x, body->GetPosition().y, body->GetAngle());
    return 0;
}
