// Anti-aliasing. Each frame is drawn a fraction of a pixel aside, and is blended with what the earlier ones showed
// of the same place. uProjection takes a pixel and its nearness to where that place was in the last frame.

#include "screen.glsl"
#include "depth.glsl"

#ifdef FRAGMENT
uniform sampler2D uScene, uSceneDepth, uEarlier;
uniform vec4 uBlend;   // x is the most that the earlier frames count for

void main() {
    ivec2 size = textureSize(uScene, 0), at = ivec2(gl_FragCoord.xy);
    vec4 now = texelFetch(uScene, at, 0);
    ivec2 before = max(at - 1, 0), after = min(at + 1, size - 1);
    vec3 west = texelFetch(uScene, ivec2(before.x, at.y), 0).rgb;
    vec3 east = texelFetch(uScene, ivec2(after.x, at.y), 0).rgb;
    vec3 down = texelFetch(uScene, ivec2(at.x, before.y), 0).rgb;
    vec3 up = texelFetch(uScene, ivec2(at.x, after.y), 0).rgb;
    vec3 least = min(min(min(west, east), min(down, up)), now.rgb);
    vec3 most = max(max(max(west, east), max(down, up)), now.rgb);

    float depth = texelFetch(uSceneDepth, at, 0).r;
    vec4 was = uProjection * vec4(2.0 * vPlace - 1.0, 1.0, nearness(depth));
    vec2 place = depth < HAND_DEPTH ? vPlace : 0.5 + 0.5 * was.xy / was.w;
    // What has moved or come into sight is unlike all its neighbours now, and must leave no ghost.
    vec3 earlier = clamp(textureLod(uEarlier, place, 0.0).rgb, least, most);
    // Reading between pixels blurs, so earlier frames count for less where the picture moves.
    float moved = saturate(length((place - vPlace) * vec2(size)));
    float weight = place == clamp(place, 0.0, 1.0) ? uBlend.x * (1.0 - 0.17 * moved) : 0.0;
    fragment = vec4(mix(now.rgb, earlier, weight), 1.0);
}
#endif
