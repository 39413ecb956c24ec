// Falling water, as white streaks that run down. It mirrors nothing, and is lit at its corners.
// BLENDED: the near levels, where the rock behind shows between the streaks.

#include "light.glsl"
#include "quads.glsl"

VARYING vec3 vLight;      // multiplies its colour
VARYING vec3 vHaze;       // is added to that
VARYING vec3 vOnStreaks;  // and how far its foam has thinned out on a pool

#ifdef VERTEX
void main() {
    const float METRES_A_SECOND = 6.0, TILE_WIDTH = 64.0, TILE_HEIGHT = 512.0;
    Corner c = corner();
    vec4 air = haze(c.position);
    // Foam scatters light, so it is about as bright from every side.
    float sun = landAt(c.position, 0.6 * c.normal).sun * (0.6 + 0.25 * dot(c.normal, uToLight.xyz));
    vec3 light = ambient(vec3(0.0, 1.0, 0.0), c.sky, c.lamp, c.coolness);
    light += uDirect.rgb * ((0.2 + 0.8 * sun) * reached(c.sky));
#ifdef HELD_LIGHT
    light += heldLight(c.position, vec3(0.0));
#endif
    vLight = sqrt(light) * (1.0 - air.a);
    vHaze = air.rgb * air.a;
    vec2 place = c.position.xz + uPlaces.zw;
    float height = c.position.y + uAltitude * THINNING_METRES;
    vOnStreaks.xy = vec2((place.x + place.y) / TILE_WIDTH, (height + uSeconds * METRES_A_SECOND) / TILE_HEIGHT);
    // On the level it has no streaks, and churns.
    if (c.normal.y != 0.0) vOnStreaks.xy = (place + uSeconds * 0.75) / TILE_WIDTH;
    vOnStreaks.z = c.occlusion / 3.0;
    gl_Position = uProjection * vec4(c.position, 1.0);
}
#else
uniform sampler2D uNoise;

const vec3 BETWEEN = vec3(0.42, 0.68, 0.78), FOAM = vec3(0.95, 0.98, 1.0);

void main() {
    // Broad ropes of foam, and finer flecks on them.
    float ropes = texture(uNoise, vOnStreaks.xy).x - 0.5;
    float flecks = texture(uNoise, vOnStreaks.xy * vec2(4.0, 6.0)).y - 0.5;
    float foam = saturate(0.62 + 2.6 * ropes + 2.0 * flecks + 0.4 * vOnStreaks.z);
    fragment = vec4(tone(mix(BETWEEN, FOAM, foam) * vLight + vHaze), 0.0);
#ifdef BLENDED
    fragment.a = (0.76 + 0.24 * foam) * saturate((1.0 - vOnStreaks.z) * (1.3 + 3.0 * (ropes + flecks)));
#endif
    dissolve();
}
#endif
