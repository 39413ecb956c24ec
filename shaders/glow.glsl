// The glow around lamps, at a quarter of the picture's width.

#include "screen.glsl"

#ifdef FRAGMENT
uniform sampler2D uScene, uGlow;
// Its xy is from one sample to the next, for a blur along one axis. With none, this takes what glows from the scene.
uniform vec4 uStep;

void main() {
    bool gathers = uStep.xy == vec2(0.0);
    vec2 twoPixels = 2.0 / vec2(textureSize(uScene, 0));
    vec3 sum = vec3(0.0);
    for (int i = gathers ? 0 : 4; i < 4; i++) {
        vec4 texel = textureLod(uScene, vPlace + twoPixels * (vec2(i & 1, i >> 1) - 0.5), 0.0);
        sum += texel.rgb * texel.rgb * texel.a / 4.0;
    }
    for (int i = gathers ? 4 : -3; i < 4; i++) {
        sum += textureLod(uGlow, vPlace + uStep.xy * float(i), 0.0).rgb * float(4 - abs(i)) / 16.0;
    }
    fragment = vec4(sum, 1.0);
}
#endif
