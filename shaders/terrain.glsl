// Quads, expanded from a buffer texture; internal/view/mesh gives their layout.
// FAR: coarse levels, in flat colours. CUTOUT: plants. CLEAR: water and glass. TINT_LEVELS: for debugging.

VARYING vec3 vLight;   // multiplies the block's colour
VARYING vec3 vHaze;    // is added to it
VARYING vec2 vPlace;
#ifdef FAR
flat VARYING float vGrain;
#else
flat VARYING float vLayer;
#endif
#ifdef CLEAR
VARYING vec3 vPosition;
VARYING vec3 vMirrored;
VARYING vec2 vWater;   // 1 for water, and how far it has thickened
#endif

uniform sampler2DArray uTextures;

// mirror returns how much sky water shows, seen from a direction.
float mirror(vec3 position) {
    float flatness = 1.0 - abs(position.y) * inversesqrt(dot(position, position));
    flatness *= flatness;
    return 0.5 * flatness * flatness * flatness;
}

vec3 mirrored() { return mix(uZenith.rgb, uHorizon.rgb, 0.4); }

#ifdef VERTEX
uniform usamplerBuffer uQuads;
uniform samplerBuffer uCells;   // each slot's corner, and the size of its blocks
uniform usamplerBuffer uKinds;  // each block's layers, its colour and own light, and its flags
uniform float uPixel;           // the angle that a pixel spans

const uint WET = 1u << 24, CAP = 1u << 25, PART = 1u << 26;
const uint WATER = 1u, FLOWING = 2u;

void main() {
    uvec4 quad = texelFetch(uQuads, gl_VertexID >> 2);
    vec4 cell = texelFetch(uCells, int(quad.w & 0xfffffu));
    uvec4 kind = texelFetch(uKinds, int(quad.y & 0xffffu));
    uint face = quad.x >> 25, shade = quad.y >> 16;

    // Wind the quad to face outward, and cut it along the diagonal that hides its shading best.
    uvec2 corner = uvec2(gl_VertexID & 1, gl_VertexID >> 1 & 1);
    if ((0x1au >> face & 1u) != 0u) corner = corner.yx;
#ifndef FAR
    if ((shade & 3u) + (shade >> 6 & 3u) < (shade >> 2 & 3u) + (shade >> 4 & 3u)) {
        corner = uvec2(1u - corner.y, corner.x);
    }
    uint index = corner.x + 2u * corner.y;
#endif

    vec3 local = vec3(quad.xxx >> uvec3(0, 5, 10) & 31u);
    vec2 span = vec2(corner) * vec2((quad.xx >> uvec2(15, 20) & 31u) + 1u);
#ifdef CUTOUT
    vec2 sway = fract(sin(vec2(dot(local, vec3(12.9, 3.1, 78.2)), dot(local, vec3(39.3, 7.7, 11.1)))) * 437.5) * 0.3;
    local += vec3(sway.x + 0.7 * span.x, span.y, sway.y + 0.7 * (face == 6u ? span.x : 1.0 - span.x));
    vec3 position = cell.xyz + local;
    vPlace = vec2(span.x, 1.0 - span.y) * 0.998 + 0.001;
#else
    uint axis = face >> 1;
    vec3 u = axis == 0u ? vec3(0, 0, 1) : vec3(1, 0, 0), v = axis == 1u ? vec3(0, 0, 1) : vec3(0, 1, 0);
    vec3 offset = u * span.x + v * span.y + (1.0 - u - v) * float(face & 1u);
#ifdef CLEAR
    offset.y -= float(quad.w >> 20u + 3u * index & 7u) / 8.0;
#elif !defined(FAR)
    if ((quad.y & PART) != 0u) offset = (offset + vec3(quad.www >> uvec3(20, 24, 28) & 15u)) / 16.0;
#endif
    local += offset;
    vec3 position = cell.xyz + local * cell.w;
#ifndef CLEAR
    // Merged quads meet at T-junctions, where rounding opens pinholes. Growing each by a fraction
    // of a pixel closes them.
    vec2 outward = vec2(corner) * 2.0 - 1.0;
    position += (u * outward.x + v * outward.y) * (length(position) * uPixel * 0.08);
#endif
    vPlace = vec2(dot(local, u), -dot(local, v));
#ifndef FAR
    vPlace = (vPlace - vec2(0.002, -0.002) * (vec2(corner) * 2.0 - 1.0)) * cell.w;
    // A picture reads the same way from every side, and a top is not upside down.
    if (face == 1u || face == 4u) vPlace.x = -vPlace.x;
    if (face == 3u) vPlace.y = -vPlace.y;
#endif
#endif
    gl_Position = uProjection * vec4(position, 1.0);

    vec4 colour = unpackUnorm4x8(kind.z), daylight = uFaces[face];
    float isWater = float(kind.w & WATER);
#ifdef FAR
    const float sky = 1.0;
    vec3 light = daylight.rgb;
#else
    // Textures and occlusion fade to the flat colours of the next level before that can begin, and
    // clear water, which lasts one level more, thickens.
    float range = length(position), flatten = smoothstep(0.55 * uLevels.x, uLevels.x, range);
    float sky = brightness(float(quad.z >> 4u * index & 15u));
    vec3 light = lit(daylight, sky, brightness(float(quad.z >> 16u + 4u * index & 15u)));
    light *= 1.0 - 0.14 * float(shade >> 2u * index & 3u) * (1.0 - flatten);
    // A block's layers are its top, front, flank and bottom. Caps are all top, as a slope is from afar.
    uint side = (quad.y & CAP) != 0u ? 0u : 0x553au >> 2u * face & 3u;
    vLayer = float((side < 2u ? kind.x : kind.y) >> 16u * (side & 1u) & 0xffffu);
#endif
    light = max(light, colour.a * (0.6 + 0.4 * daylight.w));
#ifdef TINT_LEVELS
    light *= 0.75 + 0.55 * cos(log2(cell.w) * 2.2 + vec3(0.0, 2.1, 4.2));
#endif

    vec3 added = vec3(0.0);
    vec4 air = haze(position);
#ifdef CLEAR
    vPosition = position;
    vWater = isWater * vec2(1.0, smoothstep(1.1 * uLevels.x, 2.0 * uLevels.x, range));
    vMirrored = mix(mirrored() * sky, air.rgb, air.a);
    // Falling water runs down, a stream hurries along, and still water drifts.
    vec2 drift = (kind.w & FLOWING) != 0u ? vec2(0.25, 0.375) : vec2(0.0625, 0.125);
    vPlace -= isWater * uLevels.y * (axis != 1u ? vec2(0.0, 1.5) : drift);
#else
    if ((quad.y & WET) != 0u) {
        // Depth is reckoned from the sea, so it does not count for the pools of caves.
        float depth = clamp(-position.y - uWater.w, 1.0, 40.0), murk = sky * depth * depth / (depth * depth + 30.0);
        light *= vec3(0.62, 0.92, 0.9) * (1.0 - murk);
        added = uWater.rgb * murk;
    }
#endif
#ifdef FAR
    float shine = isWater * mirror(position);
    // Each terrace has a shade of its own, or a slope seen from above would be one flat colour.
    float terrace = face == 3u ? 1.0 + (0.05 - 0.11 * fract(float(quad.x >> 5 & 31u) * 0.375)) * (1.0 - isWater) : 1.0;
    light *= colour.rgb * terrace * (1.0 - shine);
    added += mirrored() * shine;
    vGrain = 0.1 - 0.09 * isWater;
#elif defined(TEXTURED)
    added += light * colour.rgb * flatten;
    light *= 1.0 - flatten;
#endif
    vLight = light * (1.0 - air.a);
    vHaze = mix(added, air.rgb, air.a);
}
#else
void main() {
#ifdef FAR
    // Each block is a little lighter or darker, so that far woods and fields have a grain.
    vec2 p = fract(floor(vPlace) * vec2(0.3183, 0.3679) + 0.1);
    fragment = vec4(vLight * (1.0 + vGrain * (fract(dot(p, p.yx + 17.3) * (p.x + 11.7)) - 0.5)) + vHaze, 1.0);
#else
    vec4 texel = texture(uTextures, vec3(vPlace, vLayer));
    fragment = vec4(texel.rgb * vLight + vHaze, texel.a);
#ifdef CUTOUT
    if (texel.a < 0.4) discard;
#elif defined(CLEAR)
    fragment.a = mix(fragment.a, 1.0, vWater.y);
    fragment = mix(fragment, vec4(vMirrored, 1.0), vWater.x * mirror(vPosition));
#endif
#endif
}
#endif
