// The dome of the sky, as a grid of SKY_COLUMNS by SKY_ROWS, behind everything. It has the clouds overhead.

#include "cloud.glsl"

VARYING vec4 vColour;    // and how much the clouds show
VARYING vec3 vToSheet;   // the place on the sheet, times its last part

#ifdef VERTEX
void main() {
    int square = gl_VertexID / 6;
    ivec2 corner = squareCorner(gl_VertexID);
    float turn = 6.2831853 * float((square + corner.x) % SKY_COLUMNS) / float(SKY_COLUMNS);
    // Rows crowd toward the horizon, where the colour changes fastest. The bottom few are all that is below it.
    const int BELOW = 4;
    int row = square / SKY_COLUMNS + corner.y - BELOW;
    float part = float(row) / float(row < 0 ? BELOW : SKY_ROWS - BELOW), rise = 1.5707963 * part * abs(part);
    vec3 direction = vec3(cos(turn) * cos(rise), sin(rise), sin(turn) * cos(rise));
    vColour = vec4(tone(mix(skyColour(direction), uMurk.rgb, uSubmerged)), overhead(direction));
    vToSheet = vec3(direction.xz * uSheet.z / CLOUD_METRES + uSheet.xy * direction.y, direction.y);
    gl_Position = (uProjection * vec4(direction, 0.0)).xyww;
}
#else
void main() {
    vec4 sheet = sheetAt(vToSheet.xy / max(vToSheet.z, 1e-3));
    fragment = vec4(mix(vColour.rgb, sheet.rgb, sheet.a * vColour.a), 0.0);
}
#endif
