// The sheet of cloud from above, as a disc of SKY_COLUMNS by SKY_ROWS around the camera. From below it is in the sky.

#include "cloud.glsl"

VARYING vec2 vPlace;
VARYING float vFade;

#ifdef VERTEX
void main() {
    int square = gl_VertexID / 6;
    ivec2 corner = squareCorner(gl_VertexID);
    float turn = 6.2831853 * float((square + corner.x) % SKY_COLUMNS) / float(SKY_COLUMNS);
    float ring = float(square / SKY_COLUMNS + corner.y) / float(SKY_ROWS);
    vec3 position = vec3(cos(turn), 0.0, sin(turn)) * (ring * ring * uSheet.w) + vec3(0.0, uSheet.z, 0.0);
    vPlace = onSheet(position);
    vFade = cloudFade(position);
    gl_Position = uProjection * vec4(position, 1.0);
}
#else
void main() {
    fragment = sheetAt(vPlace);
    fragment.a *= vFade;
}
#endif
