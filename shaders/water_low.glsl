// The stages of water.glsl for the near levels at low quality. Each corner is shaded twice, with a wave that leans away
// from the eye and with one that leans toward it. A pixel lies between the two by its own wave, and adds the sun.

VARYING vec4 vMean, vChange;   // its colour, and how that changes with the slope away from the eye
VARYING vec3 vAway;            // the level way from the eye; and how far a slope turns the mirrored ray
VARYING vec3 vOffSun;          // of the ray that level water mirrors
VARYING vec3 vGlint;           // the brightness of the sun's image, its spread, and how much of it shows
flat VARYING float vFoam;      // the brightness of a stream's foam

#ifdef VERTEX
void main() {
    const float USUAL_SLOPE = 0.04;
    begin();
    Spot s = spot();
    vec2 away = s.view.xz / max(length(s.view.xz), 0.3);
    Look rising = look(s, away * USUAL_SLOPE, 0.0), falling = look(s, -away * USUAL_SLOPE, 0.0);
    vMean = 0.5 * (shown(rising) + shown(falling));
    vChange = (shown(rising) - vMean) / USUAL_SLOPE;
    vAway = vec3(away, 2.0 * tilt(s.view));
    vOffSun = 0.5 * (rising.ray + falling.ray) - uToLight.xyz;
    vGlint = vec3(0.5 * (rising.shine + falling.shine), glintSpread(s.range), (1.0 - rising.hazy) / vMean.a);
    vFoam = vFace.w * 0.9 * s.light.g;
}
#else
void main() {
    vec2 slope = waves();
    float lean = dot(slope, vAway.xy), steep = vOffSun.y + uToLight.y;
    vec3 off = vOffSun + vAway.z * vec3(steep * slope.x, -lean, steep * slope.y);
    vec4 water = vMean + vChange * clamp(lean, -0.07, 0.07);
    water = mix(water, vec4(vec3(vFoam), 1.0), vFoam > 0.0 ? foamOn(slope) : 0.0);
    water.rgb += sqrt(uDirect.rgb) * (min(vGlint.x * glint(off, vGlint.y), MOST_GLINT) * vGlint.z);
    fragment = water;
    dissolve();
}
#endif
