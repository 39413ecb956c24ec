// Stretches the finished picture over the window. GLOWING: adds the glow around lamps.

#include "screen.glsl"

#ifdef FRAGMENT
uniform sampler2D uEarlier, uGlow;

void main() {
    vec3 colour = textureLod(uEarlier, vPlace, 0.0).rgb;
#ifdef GLOWING
    // The glow shows less in daylight, and never makes anything brighter than white.
    vec3 glow = textureLod(uGlow, vPlace, 0.0).rgb;
    colour += (1.0 - colour) * glow * inversesqrt(glow + 0.03) * 0.75;
#endif
    fragment = vec4(colour, 1.0);
}
#endif
