// The sheet of cloud, for whatever shows it, mirrors it or lies in its shadow.

const float CLOUD_METRES = 16384.0, CLOUD_TEXEL = CLOUD_METRES / 512.0;   // the width of its tile, and of a texel

uniform sampler2D uClouds;

// uSheet has where the camera is on the tile, the sheet's height above the camera, and how far the sheet reaches.
vec2 onSheet(vec3 position) { return position.xz / CLOUD_METRES + uSheet.xy; }

// toSheet returns where a ray that rises meets the sheet.
vec3 toSheet(vec3 from, vec3 direction) { return from + direction * ((uSheet.z - from.y) / max(direction.y, 0.01)); }

// cloudFade returns how much of the sheet shows at a point of it. It thins toward its rim, and as the camera passes
// through it.
float cloudFade(vec3 position) {
    float near = 1.0 - smoothstep(0.1 * uSheet.w, uSheet.w, length(position.xz));
    return near * smoothstep(20.0, 250.0, abs(uSheet.z)) * (1.0 - uSubmerged);
}

// overhead returns how much of the sheet shows along a ray from the camera, which is none unless both look up.
float overhead(vec3 direction) {
    return cloudFade(toSheet(vec3(0.0), direction)) * step(0.0, uSheet.z) * step(0.01, direction.y);
}

// cloud returns the colour and the opacity of a texel of the sheet. It is bright where it thins toward the light.
vec4 cloud(vec4 texel) {
    float facing = dot(0.5 - texel.xy, uToLight.xz), thickness = max(texel.a - 0.55, 0.0);
    float bright = 1.0 - hidden(max(0.15 - 6.0 * facing + (uSheet.z > 0.0 ? 3.6 : 0.6) * thickness, 0.0));
    return vec4(mix(uCloudShade.rgb, uCloudLit.rgb, bright), 0.96 * smoothstep(0.565, 0.635, texel.a));
}

#ifdef FRAGMENT
// sheetAt returns the colour and the opacity of the sheet, as the camera sees it at some place on its tile.
vec4 sheetAt(vec2 place) {
    vec4 texel = texture(uClouds, place);
#if QUALITY == LOW
    float thickness = texel.a - 0.565;
    return vec4(mix(0.89 * uCloudLit.rgb, uCloudShade.rgb, saturate(2.6 * thickness)), saturate(12.0 * thickness));
#else
    // Two slices further along the ray give a cloud its height. Higher ones are narrower, and brighter.
    const float TALL_METRES = 260.0;
    vec2 through = (place - uSheet.xy) * (TALL_METRES / max(abs(uSheet.z), 5.0 * TALL_METRES));
    float under = step(0.0, uSheet.z);
    vec4 sum = vec4(0.0);
    for (int slice = 0; slice < 3; slice++) {
        float along = 0.36 * float(slice), height = mix(1.0 - along, along, under);
        if (slice > 0) texel = texture(uClouds, place + through * along).rgbb;   // its detail would show three times
        vec4 part = cloud(texel - vec4(0.0, 0.0, 0.0, 0.07 * height));
        part.rgb = mix(mix(part.rgb, uCloudShade.rgb, 0.2), uCloudLit.rgb, min(1.5 * height, 0.5 + 0.4 * under));
        sum += vec4(part.rgb, 1.0) * (part.a * (1.0 - sum.a));
    }
    return vec4(tone(sum.rgb / max(sum.a, 1e-3)), sum.a);
#endif
}
#endif
