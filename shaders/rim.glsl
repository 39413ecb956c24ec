// Land at the end of the view has taken the sky's colour. This draws it again with the clouds and the sun that are
// behind it, or it would cut holes in them.

#include "cloud.glsl"
#include "quads.glsl"
#include "sun.glsl"

VARYING vec3 vPosition;

#ifdef VERTEX
void main() {
    vPosition = corner().position;
    gl_Position = uProjection * vec4(vPosition, 1.0);
}
#else
void main() {
    float range = length(vPosition);
    vec3 direction = vPosition / range, above = toSheet(vec3(0.0), direction);
    vec4 sheet = cloud(texture(uClouds, onSheet(above)));
    sheet.a *= cloudFade(above) * step(0.0, uSheet.z) * step(0.01, direction.y);
    vec3 sun = sunDisc(distance(direction, uSun.xyz)) * aboveHorizon(direction.y);
    fragment = vec4(mix(sun, tone(sheet.rgb), sheet.a), sheet.a) * rim(range);
}
#endif
