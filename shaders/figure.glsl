// Textured triangles in the world: figures, items, dust and marks. internal/view/models makes them.
// CASTER: only their shape, for the shadow map. BLENDED: those that are seen through.

#include "blocks.glsl"
#include "light.glsl"

VARYING vec3 vPlace;
#ifndef CASTER
VARYING vec3 vPosition, vNormal, vAmbient;
VARYING vec4 vColour, vHaze;
VARYING vec2 vOwn;   // how much of the sun it takes, and its own brightness
#endif

#ifndef CASTER
vec3 light(Land land) { return vAmbient + heldLight(vPosition, vNormal) + uDirect.rgb * (vOwn.x * land.sun); }
#endif

#ifdef VERTEX
layout(location = 0) in vec3 aPosition;
layout(location = 1) in vec3 aNormal;   // zero for what takes no daylight
layout(location = 2) in vec3 aPlace;
layout(location = 3) in vec4 aColour;
layout(location = 4) in vec3 aLight;    // the levels of sky and lamp light, and its own brightness

void main() {
    vPlace = aPlace;
#ifndef CASTER
    vPosition = aPosition;
    vNormal = aNormal;
    vAmbient = ambient(aNormal, aLight.x, aLight.y);
    vColour = aColour;
    vHaze = haze(aPosition);
    vOwn = vec2(sunward(dot(aNormal, uToLight.xyz)) * reached(aLight.x), aLight.z);
#if QUALITY == LOW
    vAmbient = light(landAt(aPosition, 0.6 * aNormal));
#endif
#endif
    gl_Position = uProjection * vec4(aPosition, 1.0);
}
#else
void main() {
    // Patches are small, and a mipmap would bring in their neighbours.
    vec4 texel = texelAt(vPlace.xy, vPlace.z, 0.0);
#ifndef BLENDED
    if (texel.a < 0.5) discard;
#endif
#ifdef CASTER
    fragment = vec4(0.0);
#else
#if QUALITY == LOW
    vec3 whole = vAmbient;   // the corners have found it
#else
    vec3 whole = light(nearLand(vPosition, vNormal));
#endif
    vec3 colour = texel.rgb * vColour.rgb * max(sqrt(whole), vOwn.y);
#ifdef BLENDED
    float alpha = texel.a * vColour.a;
#else
    float alpha = 0.5 * vOwn.y;
#endif
    fragment = vec4(tone(mix(colour, vHaze.rgb, vHaze.a)), alpha);
#endif
}
#endif
