// The sky and the haze, which every program shares. Positions are metres from the camera. Colours are as the screen
// shows them, and lights are in proportion to their power, which is the square of that.

#ifdef GL_ES
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp sampler2DArray;
precision highp sampler2DShadow;
precision highp usampler2D;
#endif

#define LOW 0
#define MEDIUM 1
#define HIGH 2
#ifndef QUALITY
#define QUALITY LOW
#endif

uniform mat4 uProjection;

// internal/view/render/air.go fills this, and says what each member is.
layout(std140) uniform Air {
    mat4 uToShadow;
    vec4 uSun, uToLight;
    vec4 uZenith, uHorizon, uDusk, uHalo, uMurk;
    vec4 uDirect, uAmbient, uCloudLit, uCloudShade, uSunColour, uGild;
    vec4 uPlaces, uSheet;
    float uAltitude, uLowHaze, uHaze, uMurkiness;
    float uView, uFine, uPixel, uSeconds;
    float uStars, uPlain, uLeastLight, uHeldLight;
    float uLandReach, uLandEdge, uLandFinest, uLandCoarsest;
    float uLandHeight, uShadowTexel, uPhase, uSubmerged;
};

const float NOISE_METRES = 4096.0;   // the last two of uPlaces repeat after this
const float THINNING_METRES = 330.0;   // the unit of uAltitude

float saturate(float x) { return clamp(x, 0.0, 1.0); }

vec3 skyColour(vec3 direction) {
    float low = 1.0 - saturate(direction.y);
    low *= low;
    float lower = low * low, lowest = lower * lower * lower;
    float toward = 0.5 + 0.5 * dot(direction, uSun.xyz);
    toward *= toward;
    float near = toward * toward;
    near *= near;
    near *= near;
    vec3 colour = mix(uZenith.rgb, uHorizon.rgb, 0.68 * lower + 0.32 * lowest);
    colour = mix(colour, uDusk.rgb, uDusk.a * (0.15 + 0.85 * toward * toward) * (0.25 * low + 0.75 * lower * low));
    return colour + uHalo.rgb * near * (0.35 + 0.65 * lowest) * (0.45 + 0.55 * near * near);
}

// rim returns how far the land at some distance has melted into the sky, at the end of the view.
float rim(float range) { return smoothstep(max(0.8 * uView, uView - 3000.0), uView, range) * (1.0 - uPlain); }

// hidden returns the share of light that is lost in some thickness of air or water.
float hidden(float thickness) { return 1.0 - 1.0 / (1.0 + thickness * (1.0 + 0.5 * thickness)); }

// haze returns the colour of the air before a point, and how much of the point it hides. Part of the haze thins out
// with height, and the mean of that part along a ray has a closed form.
vec4 haze(vec3 position) {
    float range = length(position);
    float to = max(uAltitude + position.y / THINNING_METRES, 0.0), apart = to - max(uAltitude, 0.0);
    float low = abs(apart) < 5e-3 ? uLowHaze : (uLowHaze - exp(-to)) / apart;
    float thick = hidden(range * uHaze * (0.42 + 0.8 * low)), edge = rim(range);
    vec3 sky = skyColour(position / range);
    // Thin haze is bluer than the horizon.
    vec3 colour = mix(mix(sky, uZenith.rgb, 0.5), sky, max(thick, edge));
    vec4 air = vec4(colour, mix(thick, 1.0, edge) * (1.0 - uPlain));
    return mix(air, vec4(uMurk.rgb, hidden(range * uMurkiness)), uSubmerged);
}

// tone bends what is too bright for the screen toward white, so that it keeps some detail.
vec3 tone(vec3 colour) {
    vec3 over = clamp(colour - 0.8, 0.0, 0.4);
    return min(colour, 0.8) + over - 1.25 * over * over;
}

// The corners of a square's two triangles, by a vertex's number.
ivec2 squareCorner(int vertex) {
    int corner = (0x312210 >> (4 * (vertex % 6))) & 3;
    return ivec2(corner & 1, corner >> 1);
}

#ifdef FRAGMENT
// Its alpha is how much it glows, if it is opaque, and otherwise how opaque it is.
layout(location = 0) out vec4 fragment;

// dither returns a number below 1 for the pixel, which is as unlike its neighbours' as can be. It changes with each
// frame if frames are blended.
float dither() { return fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403)) + uPhase); }
#else
float dither() { return 0.5; }
#endif
