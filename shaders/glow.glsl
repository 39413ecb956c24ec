// The glow around lamps, at a quarter of the picture's width. GATHER: takes what glows from the scene. Otherwise it
// blurs that, along one axis.

#include "screen.glsl"

#ifdef FRAGMENT
uniform sampler2D uScene, uGlow;
uniform vec4 uStep;   // xy is from one sample to the next

void main() {
    vec3 sum = vec3(0.0);
#ifdef GATHER
    for (int i = 0; i < 4; i++) {
        vec4 texel = textureLod(uScene, vPlace + uStep.xy * (vec2(i & 1, i >> 1) - 0.5), 0.0);
        sum += texel.rgb * texel.rgb * texel.a / 4.0;
    }
#else
    for (int i = -3; i <= 3; i++) {
        sum += textureLod(uGlow, vPlace + uStep.xy * float(i), 0.0).rgb * float(4 - abs(i)) / 16.0;
    }
#endif
    fragment = vec4(sum, 1.0);
}
#endif
