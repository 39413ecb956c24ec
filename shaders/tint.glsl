// The colours that grass, leaves and water take from their climate. Only a program with TINTED has this file.

const uint DYES = 3u;

uniform sampler2DArray uDyes;   // for each of the relief's layers, one for each kind of block

vec4 dyeOfLevel(vec3 position, uint kind, float level) {
    vec2 place = (position.xz + uPlaces.xy) * exp2(-level) * uLandEdge;
    return textureLod(uDyes, vec3(place, level * float(DYES) + float(kind - GRASS)), 0.0);
}

// dyeAt returns the dye for one kind of block at a point. Its layer goes by the distance alone, so that cells of two
// levels agree where they meet. Above low quality it blends into the next.
vec4 dyeAt(vec3 position, uint kind) {
    float needed = 2.0 * max(abs(position.x), abs(position.z)) * uLandReach;
    float level = log2(clamp(needed, uLandFinest, uLandCoarsest)) + 1e-3, finer = floor(level);
#if QUALITY == LOW
    return dyeOfLevel(position, kind, finer);
#else
    float coarser = smoothstep(0.5, 1.0, level - finer);
    return mix(dyeOfLevel(position, kind, finer), dyeOfLevel(position, kind, finer + 1.0), coarser);
#endif
}

// dyed returns a colour in a dye, given how much of each of the dye's parts it takes.
vec3 dyed(vec3 own, vec4 dye, vec3 strength) { return own * (1.0 - dye.a) + 2.0 * dye.rgb * strength; }
