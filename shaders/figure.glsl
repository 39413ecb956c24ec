// Textured triangles in the world: figures, items, dust and marks. internal/view/models makes them.
// CASTER: only their shape, for the shadow map. BLENDED: those that are seen through.
// SHEET_LEVELS: the text of signs, from sheets that internal/view/lettering paints.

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
    vAmbient = ambient(aNormal, aLight.x, aLight.y, 0.0);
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
#ifdef SHEET_LEVELS
uniform sampler2DArray uSheets;

float inkAt(float level) {
    float size = exp2(-level);
    return textureLod(uSheets, vec3(vPlace.x * size, 1.0 - size + 0.5 * size * vPlace.y, vPlace.z), 0.0).r;
}

// surface blends the two copies whose texels are nearest in size to the pixel.
vec4 surface() {
    vec2 texels = vPlace.xy * vec2(1.0, 0.5) * float(textureSize(uSheets, 0).x);
    float level = clamp(log2(max(length(dFdx(texels)), length(dFdy(texels)))) - 0.5, 0.0, float(SHEET_LEVELS) - 1.001);
    return vec4(1.0, 1.0, 1.0, mix(inkAt(floor(level)), inkAt(floor(level) + 1.0), fract(level)));
}
#else
// Patches are small, and a mipmap would bring in their neighbours.
vec4 surface() { return texelAt(vPlace.xy, vPlace.z, 0.0); }
#endif

void main() {
    vec4 texel = surface();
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
