// How the sun looks.

const float SUN_HALO = 0.3;   // in radians

// sunDisc returns what the sun adds to the sky at some angle from its middle.
vec3 sunDisc(float angle) {
    float halo = max(1.0 - angle / SUN_HALO, 0.0);
    halo *= halo;
    halo *= halo;
    vec3 colour = mix(vec3(1.0, 0.5, 0.18), vec3(1.0, 0.93, 0.8), smoothstep(0.0, 0.3, uSun.y));
    return colour * (3.0 * (1.0 - smoothstep(0.019, 0.024, angle)) + 0.3 * halo + 0.25 * halo * halo * halo);
}

float aboveHorizon(float height) { return smoothstep(-0.002, 0.012, height); }
