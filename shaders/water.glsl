// Water, at every level. BLENDED: the near levels, which have a bed to see. The others paint one in.
// Its colour comes from the relief's depth, which is the same on both sides of where levels meet.
// TINTED: a world with climates.
//
// At low quality the near levels, which have most of the pixels, are shaded at their corners by water_low.glsl.

#include "light.glsl"
#include "quads.glsl"
#include "depth.glsl"
#ifdef TINTED
#include "tint.glsl"
#endif

VARYING vec3 vPosition;
VARYING vec4 vHaze;
VARYING vec3 vAmbient;
VARYING vec2 vOnWaves;
VARYING float vSky;
flat VARYING vec4 vFace;   // its normal, and 1 if it flows

#ifdef VERTEX
void begin() {
    Corner c = corner();
    float flows = float(c.kind.w & FLOWING);
    vPosition = c.position;
    vHaze = haze(c.position);
    vAmbient = ambient(vec3(0.0, 1.0, 0.0), c.sky, c.lamp, c.coolness);
    vSky = c.sky;
#ifdef BLENDED
    vFace = vec4(c.normal, flows);
#else
    vFace = vec4(0.0, 1.0, 0.0, flows);   // a step in a far river stands for a gentle slope
#endif
    // A stream hurries along, and runs down at its edges.
    vec2 place = c.position.xz + uPlaces.zw;
    vec2 falling = vec2(place.x + place.y, 0.25 * c.place.y - uSeconds);
    vOnWaves = c.normal.y != 0.0 ? place + flows * uSeconds * 0.5 : falling;
    gl_Position = uProjection * vec4(c.position, 1.0);
}
#endif

uniform sampler2D uNoise, uBehind, uBehindDepth;

const vec3 BED = vec3(0.62, 0.66, 0.5), SHALLOW = vec3(0.1, 0.6, 0.6), DEEP = vec3(0.05, 0.25, 0.42);

// waves returns the slope of the surface. Each size fades into its mipmaps, and a larger one is then still seen.
vec2 waves() {
    vec2 slope = 0.3 * (texture(uNoise, vOnWaves / 128.0 + uSeconds * vec2(1.0, 0.0) / 256.0).xy - 0.5);
#if QUALITY > LOW
    slope += 0.3 * (texture(uNoise, vOnWaves.yx / 32.0 - uSeconds * vec2(2.0, 3.0) / 256.0).yx - 0.5);
    slope += 0.16 * (texture(uNoise, vOnWaves / 1024.0).xy - 0.5);
#endif
    return slope;
}

#if defined(FRAGMENT) && QUALITY > LOW
// mirroredLand follows a ray across the picture, toward the point where it vanishes. It returns the colour of the land
// that the ray goes behind, and how sure that is.
vec4 mirroredLand(vec3 ray) {
    const int STEPS = QUALITY == HIGH ? 7 : 5, HALVINGS = QUALITY == HIGH ? 4 : 3;
    vec4 start = uProjection * vec4(vPosition, 1.0), end = uProjection * vec4(ray, 0.0);
    vec2 from = 0.5 + 0.5 * start.xy / start.w, way = 0.5 + 0.5 * end.xy / max(end.w, 0.05) - from;
    float own = 1.0 / start.w, stride = min((1.0 - from.y) / max(way.y, 1e-4), 1.0) / float(STEPS);
    float along = stride * (1.0 - 0.3 * dither()), found = 0.0;
    for (int i = 0; i < STEPS + HALVINGS; i++) {
        float there = nearness(textureLod(uBehindDepth, from + way * along, 0.0).r);
        // What is nearer than the water is in front of the ray, and not in its way.
        bool behind = there > max(own * (1.0 - along), 5e-6) && there < own * 1.02;
        if (behind) found = along;
        if (found > 0.0) stride *= 0.5;
        along = min(along + (behind ? -stride : stride), 1.0);
    }
    vec2 place = from + way * found;
    float inside = saturate(40.0 * min(place.x, 1.0 - place.x) + 0.6) * saturate(10.0 * (1.0 - place.y));
    return vec4(textureLod(uBehind, place, 0.0).rgb, found > 0.0 ? inside * saturate(4.0 * end.w) : 0.0);
}
#endif

// mirrored returns what is seen along a ray that leaves the water.
vec3 mirrored(vec3 ray, float open) {
    // The far sides of waves, too small to see, mirror a lower sky.
    vec3 colour = skyColour(normalize(ray * vec3(1.0, 0.6, 1.0)));
#if QUALITY == HIGH
    vec3 above = toSheet(vPosition, ray);
    vec4 sheet = cloud(textureLod(uClouds, onSheet(above), 1.0));
    colour = mix(colour, sheet.rgb, 0.8 * sheet.a * cloudFade(above) * step(vPosition.y, uSheet.z));
#endif
    colour *= open;
#if defined(FRAGMENT) && QUALITY > LOW
    vec4 land = mirroredLand(ray);
    colour = mix(colour, land.rgb, land.a);
#endif
    return colour;
}

// glintSpread returns how wide the sun's image is at some range. Far waves are too small to see, and spread it instead.
float glintSpread(float range) { return 0.0012 + 0.012 * range / (range + 400.0); }

// glint returns how much of the sun's image shows along a ray, given how far that is off the direction to the sun.
float glint(vec3 off, float spread) {
    float apart = 5.0 * dot(off.xz, off.xz) + 0.6 * off.y * off.y;
    float share = spread / (spread + apart);
    return share * share;
}

// foamOn returns how much foam a stream has where its waves have some slope.
float foamOn(vec2 slope) { return 0.6 * saturate(9.0 * (slope.x + slope.y) - 0.1); }

// fromBelow returns the surface as a diver sees it: a window to the sky overhead, and around that a mirror of the deep.
vec4 fromBelow(vec3 view, vec3 normal) {
    float upward = dot(view, normal), window = smoothstep(0.5, 0.72, upward);
    vec3 bent = normalize(view - 0.45 * normal);
    vec3 sky = skyColour(bent) * vec3(0.8, 1.05, 1.05) + 0.12 * sqrt(uAmbient.rgb);
    sky += sqrt(uDirect.rgb) * pow(saturate(dot(bent, uToLight.xyz)), 24.0) * 0.7;
    vec3 mirror = uMurk.rgb * clamp(1.4 + 3.0 * (upward - view.y), 1.0, 2.0);
    return vec4(mix(mirror, sky * sqrt(power(vSky)), window), mix(1.0, 0.8, window));
}

// Spot is what the waves do not change about a place on the water.
struct Spot {
    vec3 view, light;
    vec3 colour;   // of the water itself
    float range, sun, depth;
};

Spot spot() {
    Spot s;
    s.range = length(vPosition);
    s.view = vPosition / s.range;
    Land land = landAt(vPosition, vec3(0.0));
    s.sun = land.sun * reached(vSky) * underCloud(vPosition, 3.0 * s.range / uFine);
    vec3 light = vAmbient + uDirect.rgb * (sunward(uToLight.y) * (0.25 + 0.75 * s.sun) * reached(vSky));
#ifdef HELD_LIGHT
    light += heldLight(vPosition, vFace.xyz);
#endif
    s.light = sqrt(light);
    s.depth = max(land.depth, 0.6 + 1.2 * vFace.w + 2.0 * (1.0 - abs(vFace.y)));
    vec3 shallow = SHALLOW, deep = DEEP;
#ifdef TINTED
    vec4 dye = dyeAt(vPosition, WATER);
    shallow = dyed(SHALLOW, dye, vec3(0.35, 0.6, 0.37));   // which the plains' dye leaves as it is
    shallow.g = min(shallow.g, shallow.b + 0.5 * shallow.r);   // no water is as green as grass
    deep = dyed(DEEP, dye, DEEP.ggg);
    // Water that is not blue is muddy, and hides its bed.
    s.depth += 7.0 * smoothstep(0.0, 0.9, 4.0 * dye.r - 1.5 * dye.b);
#endif
    s.colour = mix(shallow, deep, hidden(s.depth * 0.13));
    return s;
}

// tilt returns how much of the waves' slope shows. Seen at a slant, only their near sides do, so the mirror is never
// perfect and never looks down.
float tilt(vec3 view) { return 0.25 + 0.75 * saturate(3.0 * abs(dot(view, vFace.xyz))); }

// Look is the water as it is seen, before the haze and the sun's image.
struct Look {
    vec4 water;    // its colour is multiplied by its opacity
    vec3 ray;      // that it mirrors
    float shine;   // the brightness of the middle of the sun's image
    float hazy;
};

Look look(Spot s, vec2 slope, float foam) {
    vec3 normal = normalize(vFace.xyz + vec3(slope.x, 0.0, slope.y) * tilt(s.view));
    vec3 ray = reflect(s.view, normal);
    ray.y = abs(ray.y);
    // Under a low sun the water itself is dark, and the mirror counts for more.
    float slant = 1.0 - saturate(abs(dot(s.view, normal)));
    float mirror = 0.07 + 0.82 * slant * slant * slant * mix(slant * slant, 1.0, 1.6 * uGild.a);
    float thick = hidden(s.depth * (0.15 + 0.12 * slant));
    vec3 body = s.colour * s.light * (1.0 + 1.6 * dot(slope, s.view.xz));
    // The bed is painted in before the levels that have one can end.
#ifdef BLENDED
    float painted = smoothstep(1.1 * uFine, 2.0 * uFine, s.range);
#else
    const float painted = 1.0;
#endif
    vec4 water = vec4(body * thick, thick) + vec4(BED * s.light, 1.0) * (painted * (1.0 - thick));
    water = mix(water, vec4(s.light * 0.9, 1.0), foam);
    water = mix(water, vec4(mirrored(ray, sqrt(power(vSky))), 1.0), mirror);
#ifdef BLENDED
    if (uSubmerged > 0.0) {
        water = fromBelow(s.view, normalize(vFace.xyz + 2.0 * vec3(slope.x, 0.0, slope.y)));
        return Look(vec4(water.rgb * water.a, water.a), ray, 0.0, hidden(0.6 * s.range * uMurkiness));
    }
#endif
    return Look(water, ray, s.sun * (0.35 + mirror) * 0.1 / sqrt(glintSpread(s.range)), vHaze.a);
}

// shown returns a look as the screen shows it, behind the haze.
vec4 shown(Look l) {
    vec4 water = mix(l.water, vec4(vHaze.rgb, 1.0), l.hazy);
#ifdef BLENDED
    return vec4(tone(water.rgb / water.a), water.a);
#else
    return vec4(tone(water.rgb), 0.0);
#endif
}

const float MOST_GLINT = 1.3;

#if QUALITY == LOW && defined(BLENDED)
#include "water_low.glsl"
#elif defined(VERTEX)
void main() { begin(); }
#else
void main() {
    vec2 slope = waves();
    Spot s = spot();
    Look l = look(s, slope, vFace.w * foamOn(slope));
    l.water.rgb += sqrt(uDirect.rgb) * min(l.shine * glint(l.ray - uToLight.xyz, glintSpread(s.range)), MOST_GLINT);
    fragment = shown(l);
    dissolve();
}
#endif
