shader_type canvas_item;

varying vec2 point;

void vertex() {
	point = VERTEX;
}

void fragment() {
	float surface = 5.0 + 2.0 * sin(point.x * 0.05 + TIME * 2.0) + sin(point.x * 0.12 - TIME * 3.0);
	float depth = point.y - surface;
	vec4 water = mix(vec4(0.35, 0.8, 0.95, 0.5), vec4(0.15, 0.35, 0.8, 0.6), clamp(depth / 150.0, 0.0, 1.0));
	COLOR = mix(vec4(0.85, 1.0, 1.0, 0.9), water, smoothstep(1.5, 3.0, depth));
	COLOR.a *= smoothstep(-1.0, 0.0, depth);
}
