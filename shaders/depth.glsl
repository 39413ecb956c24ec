// Reading the depth buffer, which internal/view/render/camera.go cuts into slabs.

uniform vec4 uSlabs;   // for the near slab and then the far one: the nearness at depth 0, and its change with depth

const float HAND_DEPTH = 1.0 / 256.0, SLAB_DEPTH = 0.055;

// nearness returns one over the distance ahead that has some depth.
float nearness(float depth) { return depth < SLAB_DEPTH ? uSlabs.x + uSlabs.y * depth : uSlabs.z + uSlabs.w * depth; }
