// The interface, in pixels: colours, times a part of its atlas.

VARYING vec2 vPlace;
VARYING vec4 vColour;

#ifdef VERTEX

layout(location = 0) in vec2 aPosition;
layout(location = 1) in vec2 aPlace;
layout(location = 2) in vec4 aColour;

void main() {
    vPlace = aPlace;
    vColour = aColour;
    gl_Position = uProjection * vec4(aPosition, 0.0, 1.0);
}

#else

uniform sampler2D uInterface;

void main() {
    fragment = vColour * texelFetch(uInterface, ivec2(vPlace), 0);
}

#endif
