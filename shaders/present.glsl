// Copies the finished picture to the window. STRETCHED: it may be smaller than that.
// GLOWING: adds the glow around lamps.

#include "screen.glsl"

#ifdef FRAGMENT
uniform sampler2D uEarlier, uGlow;

void main() {
#ifdef STRETCHED
    vec3 colour = textureLod(uEarlier, vPlace, 0.0).rgb;
#else
    vec3 colour = texelFetch(uEarlier, ivec2(gl_FragCoord.xy), 0).rgb;
#endif
#ifdef GLOWING
    // The glow shows most against the dark, and makes nothing brighter than white.
    vec3 glow = textureLod(uGlow, vPlace, 0.0).rgb;
    colour += (1.0 - colour) * glow * inversesqrt(glow + 0.03) * 0.75;
#endif
    fragment = vec4(colour, 1.0);
}
#endif
