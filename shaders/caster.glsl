// Blocks as the sun sees them, for the shadow map. CUTOUT: leaves, whose holes let it through.

#include "blocks.glsl"
#include "quads.glsl"

#ifdef CUTOUT
VARYING vec3 vPlace;
#endif

#ifdef VERTEX
void main() {
    Corner c = corner();
#ifdef CUTOUT
    vPlace = vec3(c.place, layerOf(c));
#endif
    gl_Position = uProjection * vec4(c.position, 1.0);
}
#else
void main() {
#ifdef CUTOUT
    if (texelAt(vPlace.xy, vPlace.z, 1.0).a < 0.55) discard;
#endif
    fragment = vec4(0.0);
}
#endif
