// The corners of the terrain's quads. internal/view/render/bake.go gives their layout.
// CUTOUT: plants and leaves. CROWNS: the trees of a far wood.

uniform vec4 uCell;   // its lowest corner, and the size of its blocks

const uint GRASS = 1u, WATER = 3u;   // tints, as in internal/land/tint

#ifdef VERTEX
// Cells that touch may be drawn by different programs, which must agree on where their corners are.
invariant gl_Position;

layout(location = 0) in uvec2 aCorner;

uniform usampler2D uKinds;   // each block's layers, its colour and own light, and its flags
uniform vec4 uSea;           // the border between the cell's blocks at which the sea ends, and how far that rises

const uint WET = 1u << 21, CAP = 1u << 22, TALL = 1u << 23;
const uint FLOWING = 1u, STIRS = 2u, GREEN = 4u, LEAFY = 8u, MOLTEN = 16u, STACKED = 32u, TINT_SHIFT = 6u;

struct Corner {
    vec3 position, normal;
    vec2 place;   // on its texture
    uint face;
    uvec4 kind;
    float sky, lamp, coolness, occlusion;
};

bool has(uint flag) { return (aCorner.y & flag) != 0u; }

vec4 bytes(uint word) { return vec4((uvec4(word) >> uvec4(0, 8, 16, 24)) & 255u) / 255.0; }

// sixteenths returns the corner's place in its cell.
uvec3 sixteenths() {
    const uint RADIX = 724u;
    uint yz = (aCorner.x >> 10) & 0x7ffffu, z = yz / RADIX;
    return uvec3(aCorner.x & 1023u, yz - RADIX * z, z);
}

// luckOf returns four numbers up to 1 for some bits of the corner's place in its cell.
vec4 luckOf(uint bits) {
    uvec3 at = sixteenths();
    uint h = ((at.x | at.y << 10 | at.z << 20) & bits) * 0x9e3779b9u;
    h = (h ^ (h >> 15)) * 0x85ebca6bu;
    return bytes((h ^ (h >> 13)) * 0xc2b2ae35u);
}

const uint PLACE = 0x3fffffffu, COLUMN = 0x3ff003ffu;

vec4 luck() { return luckOf(PLACE); }

// wind returns how far the air has pushed a leaf. Its waves fit the noise's tile and the clock's period.
vec3 wind(vec3 position) {
    const float TURN = 6.2831853;
    vec2 at = position.xz + uPlaces.zw;
    float gust = 0.6 + 0.4 * sin(TURN * ((at.x + at.y) / 64.0 - uSeconds / 8.0));
    return gust * sin(TURN * fract(vec3(at.x, at.x + at.y, at.y) / 8.0 + uSeconds * vec3(0.375, 0.5, 0.3125)));
}

// seaRise returns how many blocks a height in the cell moves up. The sea's border goes to the true sea level, so the
// blocks under and over it are stretched or squashed.
float seaRise(float height) { return uSea.y * max(1.0 - abs(height - uSea.x), 0.0); }

Corner corner() {
    Corner c;
    int block = int(aCorner.y & 0x3fffu | (aCorner.x >> 15) & 0x4000u);
    c.kind = texelFetch(uKinds, ivec2(block & 127, block >> 7), 0);
    c.face = (aCorner.y >> 16) & 7u;
    c.occlusion = float((aCorner.y >> 19) & 3u);
    c.sky = float((aCorner.y >> 24) & 15u);
    c.lamp = float(aCorner.y >> 28);
    c.coolness = float((aCorner.y >> 14) & 3u) / 3.0;
    vec3 local = vec3(sixteenths()) / 16.0;
    // A cap of water ends just under the surface. Where a coarse lake stands higher than the next level's, that gap
    // would be a crack, so it is closed everywhere but at the sea.
    if (has(CAP) && uCell.w >= 8.0 && ceil(local.y) != uSea.x) local.y = ceil(local.y);
    vec2 side = vec2((aCorner.xx >> uvec2(30, 31)) & 1u), outward = 2.0 * side - 1.0;
#ifdef CROWNS
    float rise = seaRise(local.y + 1.0);   // a crown stands on top of its block
#else
    float rise = seaRise(local.y);
#endif
    c.position = uCell.xyz + (local + vec3(0.0, rise, 0.0)) * uCell.w;
#ifdef CROWNS
    // A crown is a card that faces the eye, narrower at its top. Far ones shrink into the wood.
    vec4 own = luck();
    c.position.xz += (own.xy - 0.5) * uCell.w * 0.9;
    float range = length(c.position), size = 3.2 * sqrt(uCell.w) * (0.7 + 0.5 * own.z);
    size *= 1.0 - smoothstep(18.0 * uFine, 32.0 * uFine, range);
    vec3 back = -c.position / range, right = normalize(vec3(back.z, 0.0, 1e-4 - back.x)), up = cross(back, right);
    c.position += vec3(0.0, uCell.w, 0.0) + size * (right * outward.x * mix(0.6, 0.1 + 0.3 * own.w, side.y) +
        up * (side.y * 0.95 - 0.2) + back * 0.3);
    c.normal = normalize(right * outward.x * 0.7 + up * (side.y + 0.1) + back * 0.6);
    c.occlusion = 2.6 * (1.0 - side.y) + own.w - 0.7;
    c.place = side;
#else
    uint axis = c.face >> 1;
    vec3 u = axis == 0u ? vec3(0, 0, 1) : vec3(1, 0, 0), v = axis == 1u ? vec3(0, 0, 1) : vec3(0, 1, 0);
    c.normal = (1.0 - u - v) * (float(c.face & 1u) * 2.0 - 1.0);
    // Merged quads meet at T-junctions, where rounding opens pinholes. Growing each by a fraction of a pixel
    // closes them.
#ifndef BLENDED
    c.position += (u * outward.x + v * outward.y) * (length(c.position) * uPixel * 0.08);
#else
    // Where a clear face lies on an opaque one, it gives way, and the two do not flicker.
    c.position *= 1.001;
#endif
    c.place = (vec2(dot(local, u), dot(local, v)) - 0.002 * outward) * uCell.w;
    // A picture reads the same way from every side, and a top is not upside down.
    c.place *= vec2(c.face == 1u || c.face == 4u ? -1.0 : 1.0, c.face == 3u ? 1.0 : -1.0);
    // Lava creeps along, and runs down.
    if ((c.kind.w & MOLTEN) != 0u) c.place -= uSeconds * (axis == 1u ? vec2(0.03125, 0.015625) : vec2(0.0, 0.25));
    // Its top has a larger picture, or a lake of it would look tiled.
    if ((c.kind.w & MOLTEN) != 0u && axis == 1u) c.place *= 0.25;
#ifdef CUTOUT
    float stirs = (c.kind.w & STIRS) != 0u ? 0.035 : 0.0;
    if (axis == 3u) {
        // The blocks of a tall plant stand and sway as one.
        bool stacked = (c.kind.w & STACKED) != 0u;
        vec2 shift = luckOf(stacked ? COLUMN : PLACE).xy * 0.3 - 0.15;
        vec2 along = vec2(outward.x, c.face == 6u ? outward.x : -outward.x) * 0.35;
        c.position = uCell.xyz + local + vec3(shift.x + along.x, side.y, shift.y + along.y);
        c.normal = vec3(0.0, 1.0, 0.0);
        c.place = vec2(side.x, 1.0 - side.y) * 0.998 + 0.001;
        stirs = stacked ? 0.02 : 0.07 * side.y;
    }
    c.position += wind(c.position) * vec3(1.0, 0.4, 1.0) * stirs;
#endif
#endif
    return c;
}

// layerOf returns a corner's texture. A block has one of 14 bits for each face. The last two follow its flags, but for
// their top bits, which follow the first two. Caps are all top, as a slope is from afar.
float layerOf(Corner c) {
    uint face = has(CAP) ? 3u : c.face, odd = face & 1u;
    uint slot = (face == 2u || face == 3u ? c.kind.y : c.kind.x) >> (16u * odd);
    return float(face < 4u ? slot & 0x3fffu : (c.kind.w >> (8u + 12u * odd)) & 0xfffu | (slot >> 2) & 0x3000u);
}
#else
uniform vec4 uFade;   // the range of dither in which the cell is drawn

// dissolve leaves a pixel to another level, while one takes the other's place. It comes last in a program,
// because a discard leaves the mipmaps of later fetches undefined.
void dissolve() {
    float pixel = dither();
    if (pixel < uFade.x || pixel >= uFade.y) discard;
}
#endif
