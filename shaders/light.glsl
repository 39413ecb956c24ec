// The light that falls on things, and the shadows that they are in.

#include "cloud.glsl"

const vec3 LAMP = vec3(1.25, 0.8, 0.4), COOL_LAMP = vec3(0.55, 1.1, 1.7);
const float LEVEL_OPENNESS = 0.85;   // that of a plain, in the relief

// power turns a level of light into its share of the most that there is.
float power(float level) {
    float l = level / 15.0, looks = l * (0.35 + 0.65 * l);
    return looks * looks;
}

// ambient returns the light of the sky, of the ground and of lamps on a face, given their levels where it is, and
// the share of the lamps' that is cool.
vec3 ambient(vec3 normal, float skyLevel, float lampLevel, float coolness) {
    // The sky is brighter on the sun's side. Walls differ a little anyway, so that a corner shows in the shade.
    float open = 0.72 + 0.28 * normal.y + 0.07 * (normal.x * normal.x - normal.z * normal.z);
    open += 0.14 * dot(normal.xz, uToLight.xz) * power(skyLevel) * saturate(4.0 * uDirect.r);
    vec3 bounced = uDirect.rgb * (0.13 * (1.0 - normal.y) * saturate(uToLight.y + 0.2));
    float sky = power(skyLevel), day = saturate(3.0 * uAmbient.g) * sky;
    // Cool light carries further, as a few mushrooms or crystals have a whole hall to show.
    float share = lampLevel / 15.0;
    vec3 lamps = mix(LAMP * power(lampLevel), COOL_LAMP * (share * (0.3 + 0.7 * share)), coolness);
    lamps *= 1.0 - 0.85 * day;
    return (uAmbient.rgb * sky + lamps + uLeastLight * vec3(0.8, 0.95, 1.3)) * open + bounced * sky;
}

// sunward returns how much of the direct light a face takes, given the cosine between them. Land is rough, and so
// catches a low sun better than its angle says.
float sunward(float cosine) {
    float share = saturate(cosine + 0.03);
    return share * (1.55 - 0.55 * share);
}

// reached returns how much of the direct light gets to where the sky's has some level. None gets deep into a cave.
float reached(float skyLevel) { return smoothstep(2.0, 9.0, skyLevel); }

// gilded returns a colour as it looks under a low sun, which turns even green toward gold, or the moon, toward silver.
// It takes the share of the sun that falls on it, and all of its light.
vec3 gilded(vec3 colour, float sun, vec3 light) {
    vec3 gold = dot(colour, vec3(0.38, 0.6, 0.1)) * uGild.rgb;
    return mix(colour, gold, uGild.a * saturate(1.4 * sun * uDirect.r / light.r));
}

uniform sampler2DArray uLand;

// heldLight returns the light of the torch in the player's hand.
vec3 heldLight(vec3 position, vec3 normal) {
    float range = length(position) + 0.01;
    float facing = 0.6 - 0.4 * dot(normal, position) / range;
    return LAMP * (power(max(uHeldLight - range, 0.0)) * facing * 1.6);
}

// Land is what internal/view/relief knows of a place.
struct Land {
    vec3 normal;
    float sun;        // 0 in a shadow, and 1 out of it
    float openness;   // to the sky
    float depth;      // of the water
};

// outOfShadow returns how much of the sun reaches something that is some blocks above the top of a shadow, before that
// is held between 0 and 1. The land's blocks are up to half a block from its smooth height, and must not fall into its
// own shadow for that.
float outOfShadow(float blocks) { return 1.3 * blocks + 1.35; }

// landAt reads the finest layer that reaches a point, some way out from a face of it, in that layer's blocks. Pixels
// change layer at distances that differ a little, so that no ring shows.
Land landAt(vec3 position, vec3 outward) {
    vec3 apart = abs(position);
    float needed = max(max(apart.x, apart.y), apart.z) * uLandReach * (2.0 + 0.7 * dither());
    // A float's exponent alone is the power of two below it.
    int exponent = floatBitsToInt(clamp(needed, uLandFinest, uLandCoarsest)) & 0x7f800000;
    float perBlock = intBitsToFloat(0x7f000000 - exponent);
    vec2 place = ((position.xz + uPlaces.xy) * perBlock + outward.xz) * uLandEdge;
    vec4 texel = textureLod(uLand, vec3(place, float((exponent >> 23) - 127)), 0.0);
    float sun = saturate(outOfShadow((position.y + uLandHeight - texel.x) * perBlock));
    return Land(normalize(vec3(-texel.y, 1.0, -texel.z)), sun, min(texel.w, 1.0), max(texel.w - 1.0, 0.0));
}

// underCloud returns how much of the sun the clouds let through to a point, blurred over some metres.
float underCloud(vec3 position, float blur) {
#if QUALITY == HIGH
    float thickness = textureLod(uClouds, onSheet(toSheet(position, uToLight.xyz)), log2(blur / CLOUD_TEXEL)).b;
    float under = smoothstep(0.1, 0.3, uToLight.y) * step(position.y, uSheet.z);   // a low sun shines beneath them
    return 1.0 - 0.62 * smoothstep(0.575, 0.65, thickness) * under;
#else
    return 1.0;
#endif
}

#if defined(FRAGMENT) && QUALITY > LOW
uniform sampler2DShadow uShadows;

// nearLand is landAt for what is close enough to be in the shadow map, which knows of windows, leaves and creatures.
// There the land need only tell of the shadows from beyond the map, so it is asked about a point toward the sun.
Land nearLand(vec3 position, vec3 normal) {
    const float BEYOND_METRES = 48.0;
    vec3 place = (uToShadow * vec4(position + normal * (0.3 * uShadowTexel), 1.0)).xyz;
    vec3 apart = abs(place - 0.5);
    float outside = 2.0 * max(max(apart.x, apart.y), apart.z);
    float mapped = 1.0 - smoothstep(0.88, 0.98, outside);
#if QUALITY == HIGH
    // Each frame looks a little aside, and blending them softens the edge.
    float turn = 4.0 * dither();
    vec2 aside = (abs(vec2(turn, mod(turn + 1.0, 4.0)) - 2.0) - 1.0) * 0.9 / vec2(textureSize(uShadows, 0));
    place.xy += aside;
#endif
    float sun = mix(1.0, textureLod(uShadows, place, 0.0), mapped);
    bool beyond = outside < 0.7 + 0.18 * dither();
    Land land = landAt(position + uToLight.xyz * (beyond ? BEYOND_METRES : 0.0), 0.6 * normal);
    land.sun = min(land.sun, sun);
    if (beyond) {
        land.normal = vec3(0.0, 1.0, 0.0);
        land.openness = LEVEL_OPENNESS;
    }
    return land;
}
#endif
