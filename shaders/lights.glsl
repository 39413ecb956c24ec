// The sun, the moon and the stars, in that order: six vertices each, added to the sky.

#include "cloud.glsl"
#include "sun.glsl"

VARYING vec2 vPlace;
VARYING vec3 vDirection;
flat VARYING vec4 vColour;   // w is 0 for the sun, 1 for the moon and 2 for a star

#ifdef VERTEX
float luck(int n) {
    uint h = uint(n) * 0x9e3779b9u;
    h = (h ^ (h >> 15)) * 0x85ebca6bu;
    return float(((h ^ (h >> 13)) * 0xc2b2ae35u) >> 8) / 16777216.0;
}

void main() {
    int body = gl_VertexID / 6;
    vec3 direction = body == 0 ? uSun.xyz : -uSun.xyz;
    float size = body == 0 ? SUN_HALO : 0.11;
    vColour = vec4(0.8, 0.84, 0.9, float(body));
    if (body > 1) {
        // Stars are placed about the sun, so that they wheel with it.
        vec3 across = normalize(cross(uSun.xyz, vec3(0.0, 0.0, 1.0)));
        float along = 2.0 * luck(3 * body) - 1.0, turn = 6.2831853 * luck(3 * body + 1);
        float bright = pow(luck(3 * body + 2) + 1e-3, 5.0);
        vec3 around = cos(turn) * across + sin(turn) * cross(uSun.xyz, across);
        direction = along * uSun.xyz + sqrt(1.0 - along * along) * around;
        size = uPixel * (1.3 + 1.2 * bright);
        vColour = vec4(vec3(0.9, 0.93, 1.0) * (0.3 + 0.7 * bright) * uStars, 2.0);
    }
    vec3 right = normalize(cross(direction, vec3(0.0, 0.01, 1.0)));
    vPlace = vec2(squareCorner(gl_VertexID)) * 2.0 - 1.0;
    direction += (right * vPlace.x + cross(right, direction) * vPlace.y) * size;
    vDirection = direction;
    gl_Position = (uProjection * vec4(direction, 0.0)).xyww;
}
#else
// disc returns 1 within some radius of a place, and 0 beyond it.
float disc(vec2 middle, float radius) { return 1.0 - smoothstep(radius - 0.02, radius, distance(vPlace, middle)); }

void main() {
    float radius = length(vPlace), halo = max(1.0 - radius, 0.0);
    vec3 light = vColour.rgb * halo;
    if (vColour.w == 0.0) {
        light = sunDisc(radius * SUN_HALO);
    } else if (vColour.w == 1.0) {
        float seas = disc(vec2(0.08, 0.1), 0.09) + disc(vec2(-0.12, 0.01), 0.07) + disc(vec2(0.05, -0.14), 0.05);
        light = vColour.rgb * (disc(vec2(0.0), 0.29) * (0.9 - 0.2 * seas) + 0.2 * halo * halo);
    }
    vec3 direction = normalize(vDirection);
    float cover = cloud(textureLod(uClouds, onSheet(toSheet(vec3(0.0), direction)), 0.0)).a * overhead(direction);
    fragment = vec4(light * aboveHorizon(direction.y) * (1.0 - cover), 0.0);
}
#endif
