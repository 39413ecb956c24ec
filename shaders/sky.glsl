// The dome of the sky, as a grid of SKY_COLUMNS by SKY_ROWS, behind everything.

VARYING vec3 vColour;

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
    vColour = tone(mix(skyColour(direction), uMurk.rgb, uSubmerged));
    gl_Position = (uProjection * vec4(direction, 0.0)).xyww;
}
#else
void main() { fragment = vec4(vColour, 0.0); }
#endif
