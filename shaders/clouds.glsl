// One sheet of cloud, as a disc of SKY_COLUMNS by SKY_ROWS around the camera.

VARYING vec2 vPlace;
VARYING vec4 vColour;

#ifdef VERTEX
uniform vec3 uSheet;   // where the camera is over the texture, and the sheet's height above it

void main() {
    int square = gl_VertexID / 6, corner = 0x312210 >> 4 * (gl_VertexID % 6) & 3;
    float turn = 6.2831853 * float((square + (corner & 1)) % SKY_COLUMNS) / float(SKY_COLUMNS);
    float ring = float(square / SKY_COLUMNS + (corner >> 1)) / float(SKY_ROWS);
    vec3 position = vec3(cos(turn), 0.0, sin(turn)) * (ring * ring * CLOUD_REACH) + vec3(0.0, uSheet.z, 0.0);
    vPlace = position.xz / CLOUD_TILE + uSheet.xy;
    vec3 sky = skyColour(normalize(position));
    vec3 lit = uFaces[3].rgb * 0.86 + uGlow.rgb * 0.5 + 0.14 * sky;
    // It thins toward its rim, and as the camera passes through it.
    vColour = vec4(mix(lit, sky, 0.6 * ring), smoothstep(1.0, 0.55, ring) * smoothstep(20.0, 250.0, abs(uSheet.z)));
    gl_Position = uProjection * vec4(position, 1.0);
}
#else
uniform sampler2D uClouds;

void main() { fragment = vColour * texture(uClouds, vPlace); }
#endif
