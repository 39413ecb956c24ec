// The dome of the sky, as a grid of SKY_COLUMNS by SKY_ROWS, behind everything.

VARYING vec3 vColour;

#ifdef VERTEX
void main() {
    int square = gl_VertexID / 6, corner = 0x312210 >> 4 * (gl_VertexID % 6) & 3;
    float turn = 6.2831853 * float((square + (corner & 1)) % SKY_COLUMNS) / float(SKY_COLUMNS);
    // Rows crowd toward the horizon, where the colour changes fastest.
    float row = 2.0 * float(square / SKY_COLUMNS + (corner >> 1)) / float(SKY_ROWS) - 1.0;
    float rise = 1.5707963 * row * abs(row);
    vec3 direction = vec3(cos(turn) * cos(rise), sin(rise), sin(turn) * cos(rise));
    vColour = skyColour(direction);
    gl_Position = (uProjection * vec4(direction, 0.0)).xyww;
}
#else
void main() { fragment = vec4(vColour, 1.0); }
#endif
