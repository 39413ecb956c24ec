// One triangle that covers the target, for the programs that work on a whole picture.

VARYING vec2 vPlace;

#ifdef VERTEX
void main() {
    vPlace = 2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = vec4(2.0 * vPlace - 1.0, 0.0, 1.0);
}
#endif
