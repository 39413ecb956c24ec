// The sheet of cloud, for whatever shows it, mirrors it or lies in its shadow.

const float CLOUD_METRES = 16384.0;   // the width of its tile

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

// cloud returns the colour and the opacity of a texel of the sheet. It is bright where it thins toward the light.
vec4 cloud(vec4 texel) {
    float facing = dot(0.5 - texel.xy, uToLight.xz), thickness = max(texel.a - 0.55, 0.0);
    float bright = saturate(0.92 + 5.0 * facing - (uSheet.z > 0.0 ? 2.4 : 0.5) * thickness);
    return vec4(mix(uCloudShade.rgb, uCloudLit.rgb, bright), 0.96 * smoothstep(0.555, 0.66, texel.a));
}
