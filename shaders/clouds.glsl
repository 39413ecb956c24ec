// The sheet of cloud, as a disc of SKY_COLUMNS by SKY_ROWS around the camera.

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
    vec4 texel = texture(uClouds, vPlace);
#if QUALITY == HIGH
    texel.a += 0.09 * (texture(uClouds, 7.0 * vPlace).a - 0.5);   // ragged edges
#endif
    vec4 sheet = cloud(texel);
    fragment = vec4(tone(sheet.rgb), sheet.a * vFade);
}
#endif
