// Blocks. TEXTURED: level 0. CUTOUT: its plants and leaves. CLEAR: glass. FAR: the rest, in flat colours.
// CROWNS: far trees. FADING: a cell that is coming or going. RIM: one at the end of the view. HELD_LIGHT: a torch in
// the hand. TINTED: a world with climates. TINT_LEVELS: for debugging.
//
// This file has what all qualities share. Each then has a file of its own for the two stages.

#if defined(FAR) || defined(CROWNS)
#define FLAT_COLOURS
#endif
#ifdef CLEAR
#define BLENDED
#endif
#if defined(FADING) || defined(CUTOUT) || defined(CLEAR) || defined(CROWNS)
#define DISSOLVES
#endif

#include "blocks.glsl"
#include "light.glsl"
#include "quads.glsl"
#include "sun.glsl"

VARYING vec3 vPosition;
#ifdef TINTED
#include "tint.glsl"
VARYING vec3 vColour;
VARYING vec3 vDyed;    // multiplies the green parts of its texture
#else
flat VARYING vec3 vColour;
#endif
#ifndef FLAT_COLOURS
VARYING vec3 vPlace;   // on its texture; and how much of that shows
flat VARYING float vLayer;
#endif

// withSky returns the haze before a point, with the clouds and the sun that are behind it. Land at the end of the view
// takes those on as it fades, or it would cut holes in them.
vec3 withSky(vec3 hazeColour, vec3 position) {
    float range = length(position);
    vec3 direction = position / range, above = toSheet(vec3(0.0), direction);
    float texels = length(above) * uPixel / (CLOUD_TEXEL * max(direction.y, 0.01));   // to a pixel
    vec4 sheet = cloud(textureLod(uClouds, onSheet(above), log2(texels)));
    sheet.a *= overhead(direction);
    vec3 sun = sunDisc(distance(direction, uSun.xyz)) * aboveHorizon(direction.y) * (1.0 - uSubmerged);
    return mix(hazeColour, mix(hazeColour + sun, sheet.rgb, sheet.a), rim(range));
}

// grain returns a number from -0.5 to 0.5 for the block that a point of the cell is in, given in the cell's blocks.
float grain(vec3 within) {
    vec3 block = floor(within);
    vec2 luck = fract(block.xz * vec2(0.3183, 0.3679) + block.y * 0.271 + 0.1);
    return fract(dot(luck, luck.yx + 17.3) * (luck.x + 11.7)) - 0.5;
}

#ifdef VERTEX
// Lighting is the light at a corner, before any shadow.
struct Lighting {
    vec3 ambient;
    // It takes this much of the direct light, and this much more of what the slope of the land there takes.
    float own, sloped;
    float glow;
};

// begin sets all that the qualities share, and returns the corner's light.
Lighting begin(Corner c) {
    vec4 colour = bytes(c.kind.z);
    bool leafy = (c.kind.w & LEAFY) != 0u;
    gl_Position = uProjection * vec4(c.position, 1.0);
    vPosition = c.position;
    vColour = colour.rgb;
    uint tint = (c.kind.w >> TINT_SHIFT) & 3u;
#ifdef TINTED
    vDyed = vec3(1.0);
    if (tint != 0u) {
        vColour = dyed(colour.rgb, dyeAt(c.position, tint), colour.ggg);
        vDyed = vColour / colour.rgb;
    }
#endif
#ifdef FAR
    // A lake may be at two heights where two levels meet. The cap between them must look like its surface, which
    // mirrors more of the sky the flatter it is seen.
    if (tint == WATER && has(CAP)) {
        float slant = 1.0 - abs(c.position.y) / length(c.position);
        vColour = mix(0.5 * vColour + vec3(0.1, 0.2, 0.16), vec3(0.5, 0.64, 0.76), 0.15 + 0.8 * slant * slant * slant);
        c.normal = vec3(0.0, 1.0, 0.0);
    }
#endif

    // From afar, the steps of a hill are lit as the hill is. Walls and single trees keep more of their own light.
    float sloped = has(TALL) ? 0.6 : 0.9;
    if (leafy && uCell.w < 8.0) sloped = 0.25;
#ifdef CROWNS
    sloped = 0.45;
#endif
    sloped *= saturate(c.sky - 9.0);
#ifdef CROWNS
    float shade = 1.0 - 0.14 * c.occlusion;
#elif defined(FAR)
    float shade = leafy ? 0.8 + 0.3 * luck().x : 1.0;   // leaves are never even
#else
    // Textures and occlusion fade to the flat colours of the next level before that can begin.
    float range = length(c.position), detail = 1.0 - smoothstep(0.45 * uFine, uFine, range);
    sloped *= smoothstep(0.25 * uFine, uFine, range);
    float shade = 1.0 - 0.14 * c.occlusion * detail;
    vPlace = vec3(c.place, detail);
    vLayer = layerOf(c);
#endif
    float facing = sunward(dot(c.normal, uToLight.xyz));
    if (leafy || c.face > 5u) facing = 0.3 + 0.65 * facing;   // light comes through leaves
    vec3 light = ambient(mix(c.normal, vec3(0.0, 1.0, 0.0), sloped), c.sky, c.lamp, c.coolness) * shade * shade;
    float sun = reached(c.sky) * shade * (1.0 - colour.a);
    if (has(WET)) {
        light *= mix(vec3(0.6, 1.05, 1.05), vec3(1.7, 2.3, 2.3), uSubmerged);   // a diver's eyes adapt
        sun *= 0.6;
    }
#ifdef TINT_LEVELS
    light *= 1.6 + 1.5 * cos(log2(uCell.w) * 2.2 + vec3(0.0, 2.1, 4.2));
#endif
    // What glows less than a lamp is darker on some sides, or a heap of it would have no shape.
    float sides = (0.7 + 0.3 * c.normal.y + 0.15 * (abs(c.normal.x) - abs(c.normal.z))) * shade * shade;
    float own = colour.a * colour.a * 1.15 * mix(1.3 * sides, 1.0, step(0.9, colour.a));
    return Lighting(max(light, own), facing * (1.0 - sloped) * sun, sloped * sun, colour.a);
}
#elif !defined(FLAT_COLOURS)
// texelOfBlock returns the pixel's texel, unless that is cut out.
vec4 texelOfBlock() {
    vec4 texel = filteredTexel(vPlace.xy, vLayer);
#ifdef CUTOUT
    if (texel.a < 0.45) discard;
#endif
#ifdef TINTED
    texel.rgb *= mix(vec3(1.0), vDyed, saturate(0.5 + 12.0 * (texel.g - texel.r)));   // not the dirt under grass
#endif
    return texel;
}
#endif

#if QUALITY == LOW
#include "terrain_low.glsl"
#else
#include "terrain_high.glsl"
#endif
