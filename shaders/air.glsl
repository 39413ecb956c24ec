// The sky and the haze, which every program shares. Positions are metres from the camera.

uniform mat4 uProjection;

layout(std140) uniform Air {
    vec4 uSun;        // its direction; w is how far the stars are out
    vec4 uZenith;     // w is 1 where the debug views want plain colours
    vec4 uHorizon;    // w is the haze for each metre
    vec4 uGlow;       // what the sun adds around itself; w is the view distance
    vec4 uWater;      // deep water in this light; w is the camera's height
    vec4 uLevels;     // x is the least distance at which level 0 ends; y is a clock, in seconds
    vec4 uFaces[8];   // daylight on each kind of face
};

vec3 skyColour(vec3 direction) {
    float low = 1.0 - clamp(direction.y, 0.0, 1.0);
    low *= low;
    low *= low;
    float toward = 0.5 + 0.5 * dot(direction, uSun.xyz);
    toward *= toward;
    toward *= toward;
    return mix(uZenith.rgb, uHorizon.rgb, low) + uGlow.rgb * (toward * (0.3 + 0.7 * low));
}

// haze returns the colour of the air before a point, and how much of the point it hides. Everything
// melts into the sky at the end of the view.
vec4 haze(vec3 position) {
    float range = length(position);
    float thick = range * uHorizon.w;
    thick /= 1.0 + thick;
    float edge = smoothstep(0.78 * uGlow.w, uGlow.w, range);
    // Near haze is bluer than the horizon.
    vec3 colour = mix(mix(uZenith.rgb, uHorizon.rgb, 0.6), skyColour(position / range), max(thick, edge));
    return vec4(colour, mix(thick, 1.0, edge) * (1.0 - uZenith.w));
}

// brightness turns a level of light into how bright it looks.
float brightness(float level) {
    float l = level / 15.0;
    return l * (0.35 + 0.65 * l);
}

// lit returns the light on a face, given what the open sky would cast on it, and the brightness of
// the sky and of lamps where it is.
vec3 lit(vec4 daylight, float sky, float lamp) {
    vec3 light = daylight.rgb * sky;
    return light + max(vec3(1.15, 0.95, 0.66) - light, 0.0) * lamp * daylight.w + 0.09 * (1.0 - sky);
}

#ifdef FRAGMENT
out vec4 fragment;
#endif
