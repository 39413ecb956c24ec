// The textures of blocks, items and skins. Where a driver has few array layers, each holds STACK of them, one under
// another.

#ifndef STACK
#define STACK 1
#endif

#ifdef FRAGMENT
uniform sampler2DArray uTextures;

vec3 inAtlas(vec2 place, float number) {
#if STACK == 1
    return vec3(place, number);
#else
    int whole = int(number + 0.5);
    return vec3(place.x, (min(fract(place.y), 0.999) + float(whole % STACK)) / float(STACK), whole / STACK);
#endif
}

// texelAt returns a texel of one mipmap, and filteredTexel one of the mipmap that suits the pixel.
vec4 texelAt(vec2 place, float number, float level) { return textureLod(uTextures, inAtlas(place, number), level); }

vec4 filteredTexel(vec2 place, float number) {
#if STACK == 1
    return texture(uTextures, inAtlas(place, number));
#else
    vec2 unwrapped = place / vec2(1, STACK);
    return textureGrad(uTextures, inAtlas(place, number), dFdx(unwrapped), dFdy(unwrapped));
#endif
}
#endif
