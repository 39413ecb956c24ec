// Quads, expanded from a buffer texture; internal/mesh gives their layout.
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
flat VARYING float vIsWater;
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
uniform vec4 uKinds[BLOCKS];    // each block's colour; w is its own light, or −1 for water
uniform float uPixel;           // the angle that a pixel spans

const uint WET = 1u << 24, CAP = 1u << 25, HALF = 1u << 26;

// brightness turns a level of light into how bright it looks.
float brightness(uint level) {
    float l = float(level & 15u) / 15.0;
    return l * (0.35 + 0.65 * l);
}

void main() {
    uvec4 quad = texelFetch(uQuads, gl_VertexID >> 2);
    vec4 cell = texelFetch(uCells, int(quad.w));
    uint face = quad.x >> 25, block = quad.y & 0xffffu, shade = quad.y >> 16;

    // Wind the quad to face outward, and cut it along the diagonal that hides its shading best.
    uvec2 corner = uvec2(gl_VertexID & 1, gl_VertexID >> 1 & 1);
    if ((0x1au >> face & 1u) != 0u) corner = corner.yx;
#ifndef FAR
    if ((shade & 3u) + (shade >> 6 & 3u) < (shade >> 2 & 3u) + (shade >> 4 & 3u)) corner = uvec2(1u - corner.y, corner.x);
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
    if ((quad.y & HALF) != 0u) offset.y *= 0.5;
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
#endif
#endif
    gl_Position = uProjection * vec4(position, 1.0);

    vec4 kind = uKinds[block], daylight = uFaces[face];
    float isWater = max(-kind.w, 0.0);
#ifdef FAR
    const float sky = 1.0;
    vec3 light = daylight.rgb;
#else
    float sky = brightness(quad.z >> 4u * index), lamp = brightness(quad.z >> 16u + 4u * index);
    vec3 light = daylight.rgb * sky;
    light += max(vec3(1.15, 0.95, 0.66) - light, 0.0) * lamp * daylight.w + 0.09 * (1.0 - sky);
    light *= 1.0 - 0.14 * float(shade >> 2u * index & 3u);
    // A block's layers are its top, side and bottom. Caps are all top, as a slope is from afar.
    vLayer = float(3u * block + (face == 3u || (quad.y & CAP) != 0u ? 0u : face == 2u ? 2u : 1u));
#endif
    light = max(light, kind.w * (0.6 + 0.4 * daylight.w));
#ifdef TINT_LEVELS
    light *= 0.75 + 0.55 * cos(log2(cell.w) * 2.2 + vec3(0.0, 2.1, 4.2));
#endif

    vec3 added = vec3(0.0);
#ifdef CLEAR
    vPosition = position;
    vIsWater = isWater;
#else
    if ((quad.y & WET) != 0u) {
        float depth = clamp(-position.y - uWater.w, 1.0, 40.0), murk = depth * depth / (depth * depth + 30.0);
        light *= vec3(0.62, 0.92, 0.9) * (1.0 - murk);
        added = uWater.rgb * (murk * sky);
    }
#endif
#ifdef FAR
    float shine = isWater * mirror(position);
    // Each terrace has a shade of its own, or a slope seen from above would be one flat colour.
    float terrace = face == 3u ? 1.03 - 0.12 * fract(float(quad.x >> 5 & 31u) * 0.375) * (1.0 - isWater) : 1.0;
    light *= kind.rgb * terrace * (1.0 - shine);
    added += mirrored() * shine;
    vGrain = 0.1 - 0.09 * isWater;
#endif
    vec4 air = haze(position);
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
    float shine = vIsWater * mirror(vPosition);
    fragment = mix(fragment, vec4(mirrored(), 1.0), shine);
#endif
#endif
}
#endif
