// Blocks. TEXTURED: level 0. CUTOUT: its plants and leaves. CLEAR: glass. FAR: coarse levels, in flat colours.
// CROWNS: far trees. FADING: a cell that is coming or going. HELD_LIGHT: a torch in the hand. TINT_LEVELS: for debugging.

#if defined(FAR) || defined(CROWNS)
#define FLAT_COLOURS
#endif
#ifdef CLEAR
#define BLENDED
#endif

#include "light.glsl"
#include "quads.glsl"

VARYING vec3 vPosition;
VARYING vec4 vHaze;
VARYING vec3 vAmbient;
#ifdef FLAT_COLOURS
flat VARYING vec3 vColour;
VARYING vec2 vSun;        // how much the face takes by its own angle, and how much its slope decides instead
#else
flat VARYING vec3 vColour;
VARYING vec4 vSun;        // the same; how much of the sun reaches it; and how much of its texture shows
VARYING vec2 vPlace;
flat VARYING float vLayer;
#endif
flat VARYING vec3 vNormal;
#if QUALITY > LOW
VARYING vec2 vOnNoise;
flat VARYING vec4 vGrain;   // how much it takes of the speckle, the blotches and the ripples; and how much it glows
#endif

#ifdef VERTEX
void main() {
    Corner c = corner();
    vec4 colour = bytes(c.kind.z);
    bool leafy = (c.kind.w & LEAFY) != 0u;
    float range = length(c.position);
    vPosition = c.position;
    vNormal = c.normal;
    vHaze = haze(c.position);

    // From afar, the steps of a hill are lit as the hill is. Walls and single trees keep more of their own light.
    float sloped = has(TALL) ? 0.45 : 0.93;
    if (leafy && uCell.w < 8.0) sloped = 0.3;
#ifdef CROWNS
    sloped = 0.5;
    vNormal = vec3(0.0, 1.0, 0.0);
#endif
#ifdef FLAT_COLOURS
    c.sky = 15.0;
    float shade = 1.0 - 0.14 * c.occlusion;
#else
    // Textures and occlusion fade to the flat colours of the next level before that can begin.
    float detail = 1.0 - smoothstep(0.5 * uFine, uFine, range);
    sloped *= smoothstep(0.25 * uFine, uFine, range) * saturate(c.sky - 9.0);
    float shade = 1.0 - 0.14 * c.occlusion * detail;
    vPlace = c.place;
    vLayer = layerOf(c);
#endif
    float facing = sunward(dot(c.normal, uToLight.xyz));
    if (leafy || c.face > 5u) facing = 0.25 + 0.7 * facing;   // light comes through leaves
    vec3 light = ambient(mix(c.normal, vec3(0.0, 1.0, 0.0), sloped), c.sky, c.lamp) * shade * shade;
    vAmbient = max(light, colour.a * colour.a * 1.3);
#ifdef FLAT_COLOURS
    vSun = vec2(facing * (1.0 - sloped), sloped) * shade * shade;
#else
    vSun = vec4(facing * (1.0 - sloped), sloped, reached(c.sky) * shade * (1.0 - colour.a), detail);
#endif
    vColour = colour.rgb;
    if (has(WET)) {
        vAmbient *= vec3(0.5, 0.9, 0.95);
        vSun.xy *= 0.45;
    }
#ifdef TINT_LEVELS
    vAmbient *= 1.6 + 1.5 * cos(log2(uCell.w) * 2.2 + vec3(0.0, 2.1, 4.2));
#endif
#if QUALITY > LOW
    vOnNoise = (c.position.xz + uPlaces.zw + c.position.y * vec2(0.7, 0.5) * step(8.0, uCell.w)) / 4096.0;
    float wood = leafy ? smoothstep(3.0 * uFine, 8.0 * uFine, range) : 0.0;
    vGrain = vec4(0.12 + 0.75 * wood, (c.kind.w & GREEN) != 0u ? 1.0 : 0.25, 0.0, colour.a);
#ifndef FLAT_COLOURS
    if (has(WET)) {
        vOnNoise = (c.position.xz + c.position.y * 0.3 + uPlaces.zw) / 32.0 + uSeconds / 128.0;
        vGrain.xyz = vec3(0.0, 0.0, detail);
    }
#endif
#endif
    gl_Position = uProjection * vec4(c.position, 1.0);
}
#else
uniform sampler2DArray uTextures;
uniform sampler2D uNoise;

void main() {
#if defined(FADING) || defined(CUTOUT) || defined(CLEAR) || defined(CROWNS)
    dissolve();
#endif
    vec3 colour = vColour, light = vAmbient;
    float alpha = 0.0;
#ifdef FLAT_COLOURS
    Land land = landAt(vPosition, 0.3 * vNormal);
    float sun = land.sun;
#else
    vec4 texel = texture(uTextures, vec3(vPlace, vLayer));
#ifdef CUTOUT
    if (texel.a < 0.45) discard;
#elif defined(TEXTURED)
    texel.rgb *= 0.55 + 0.45 * texel.a;   // the holes of leaves that are drawn solid
#endif
    colour = mix(colour, texel.rgb, vSun.w);
    Land land = nearLand(vPosition, vNormal);
    float sun = land.sun * vSun.z;
#ifdef HELD_LIGHT
    light += heldLight(vPosition, vNormal);
#endif
#endif
    sun *= (vSun.x + vSun.y * sunward(dot(land.normal, uToLight.xyz))) * underCloud(vPosition);
    light *= 1.0 + vSun.y * (land.openness / 0.85 - 1.0);
#if QUALITY > LOW
    vec4 noise = texture(uNoise, vOnNoise) - 0.5;
    colour *= 1.0 + vGrain.x * noise.b + vGrain.y * noise.a * vec3(0.62, 0.2, 0.1);
    float ripple = saturate(1.0 - 7.0 * length(noise.xy));
    sun *= 1.0 + vGrain.z * (3.5 * ripple * ripple - 0.3);
    alpha = vGrain.w;
#endif
    colour = mix(colour, gilded(colour), saturate(2.0 * sun)) * sqrt(light + uDirect.rgb * sun);
    float hazy = vHaze.a;
#if QUALITY > LOW && !defined(FLAT_COLOURS)
    hazy = mix(hazy, hidden(length(vPosition) * uMurkiness), uSubmerged);   // it changes too fast for corners to tell
#endif
#ifdef CLEAR
    alpha = texel.a;
#else
    alpha *= 1.0 - hazy;
#endif
    fragment = vec4(tone(mix(colour, vHaze.rgb, hazy)), alpha);
}
#endif
