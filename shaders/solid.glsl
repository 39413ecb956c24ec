// Coloured triangles in the world: figures, and the outline of the aimed block.

VARYING vec3 vColour;

#ifdef VERTEX
layout(location = 0) in vec3 aPosition;
layout(location = 1) in vec4 aColour;   // w is the face whose daylight it takes

void main() {
    vec4 air = haze(aPosition);
    vColour = mix(aColour.rgb * max(uFaces[int(aColour.w)].rgb, 0.25), air.rgb, air.a);
    gl_Position = uProjection * vec4(aPosition, 1.0);
}
#else
void main() { fragment = vec4(vColour, 1.0); }
#endif
