// The interface, in pixels: plain colour, glyphs and block textures.

VARYING vec3 vPlace;   // z is a texture layer, −1 for a glyph, or −2 for plain colour
VARYING vec4 vColour;

#ifdef VERTEX
layout(location = 0) in vec2 aPosition;
layout(location = 1) in vec3 aPlace;
layout(location = 2) in vec4 aColour;

void main() {
    vPlace = aPlace;
    vColour = aColour;
    gl_Position = uProjection * vec4(aPosition, 0.0, 1.0);
}
#else
uniform sampler2DArray uTextures;
uniform sampler2D uGlyphs;

void main() {
    fragment = vColour;
    if (vPlace.z > -0.5) {
        fragment *= textureLod(uTextures, vPlace, 0.0);
    } else if (vPlace.z > -1.5) {
        fragment.a *= texelFetch(uGlyphs, ivec2(vPlace.xy), 0).r;
    }
}
#endif
