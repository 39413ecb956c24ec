// Textured triangles in the world: figures, items, dust and marks. internal/view/models makes them.

VARYING vec3 vPlace;
VARYING vec4 vLight;   // multiplies the texture
VARYING vec3 vHaze;    // is added to it

#ifdef VERTEX
layout(location = 0) in vec3 aPosition;
layout(location = 1) in vec3 aNormal;   // zero for what takes no daylight
layout(location = 2) in vec3 aPlace;
layout(location = 3) in vec4 aColour;
layout(location = 4) in vec3 aLight;    // the levels of sky and lamp light, and its own brightness

void main() {
    // A slanted face takes a share of the daylight on each of a cube's.
    vec3 share = aNormal * aNormal;
    vec4 daylight = share.x * (aNormal.x > 0.0 ? uFaces[1] : uFaces[0]) +
        share.y * (aNormal.y > 0.0 ? uFaces[3] : uFaces[2]) +
        share.z * (aNormal.z > 0.0 ? uFaces[5] : uFaces[4]);
    vec3 light = max(lit(daylight, brightness(aLight.x), brightness(aLight.y)), aLight.z);
    vec4 air = haze(aPosition);
    vPlace = aPlace;
    vLight = vec4(aColour.rgb * light * (1.0 - air.a), aColour.a);
    vHaze = air.rgb * air.a;
    gl_Position = uProjection * vec4(aPosition, 1.0);
}
#else
uniform sampler2DArray uTextures;
uniform float uLeastAlpha;

void main() {
    // Patches are small, and a mipmap would bring in their neighbours.
    vec4 texel = textureLod(uTextures, vPlace, 0.0);
    if (texel.a < uLeastAlpha) discard;
    fragment = texel * vLight + vec4(vHaze, 0.0);
}
#endif
