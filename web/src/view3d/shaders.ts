import { SHADE } from "../region/drawing";
import { APRON, PART } from "./mesh";
import { SHAPES } from "./region";

export const vertex: string = `#version 300 es
uniform mat4 projection;
in vec3 position;
in vec3 normal;
in float part;
out vec3 spot;
out vec3 facing;
out float kind;

void main() {
  spot = position;
  facing = normal;
  kind = part;
  gl_Position = projection * vec4(position, 1.0);
}`;

export const fragment: string = `#version 300 es
precision highp float;
uniform vec3 low, high, shade, shine, contour, paper, sun, eye;
uniform vec2 reach, relief;
uniform float lineWidth, regionShape;
uniform vec4 regionNumbers;
uniform vec2 toPlane;
uniform vec3 ink;
in vec3 spot;
in vec3 facing;
in float kind;
out vec4 colour;

const float LEVELS = 18.0;

// How much of this pixel is covered by a line along the zeros of a value that changes by perPixel.
float line(float value, float perPixel, float width) {
  return clamp(0.5 * width + 0.5 - abs(value) / max(perPixel, 1e-7), 0.0, min(width, 1.0));
}

float perPixel(float value) {
  return length(vec2(dFdx(value), dFdy(value)));
}

// Lines at the halves of a value. They fade where they would crowd together.
float stripes(float value) {
  float change = perPixel(value);
  return line(fract(value) - 0.5, change, lineWidth) * (1.0 - smoothstep(0.15, 0.5, change * lineWidth));
}

// Above 0 outside the region, and 0 on its edge.
float pastRegion(vec2 p) {
  vec4 n = regionNumbers;
  if (regionShape == ${SHAPES.disc}.0) return length(p - n.xy) - n.z;
  if (regionShape == ${SHAPES.diamond}.0) return abs(p.x - n.x) + abs(p.y - n.y) - n.z;
  if (regionShape == ${SHAPES.box}.0) return max(max(n.x - p.x, p.x - n.y), max(n.z - p.y, p.y - n.w));
  if (regionShape == ${SHAPES.half}.0) return dot(p, n.xy) - n.z;
  return -1.0;
}

void main() {
  float share = (spot.z - relief.x) / (relief.y - relief.x);
  vec2 outside = abs(spot.xy) - reach;
  float levels = stripes(share * LEVELS);
  float hatching = stripes((spot.x + spot.y) * 16.0);
  float rimX = line(outside.x, perPixel(spot.x), 2.4 * lineWidth);
  float rimY = line(outside.y, perPixel(spot.y), 2.4 * lineWidth);
  float past = pastRegion(spot.xy * toPlane);
  float regionEdge = line(past, perPixel(past), 2.0 * lineWidth);
  float foot = line(spot.z, perPixel(spot.z), 2.0 * lineWidth);

  vec3 normal = normalize(facing);
  float light = dot(normal, sun);
  vec3 paint = mix(low, high, clamp(share, 0.0, 1.0));
  if (kind > ${PART.floor}.0 - 0.5) {
    float near = 1.0 - min(1.0, length(max(outside, 0.0)) / ${APRON});
    paint = mix(paper, shade, 0.22 * near * near * near);
  } else if (kind > ${PART.wall}.0 - 0.5) {
    paint = mix(mix(low, high, 0.6), shade, 0.36 - 0.26 * light);
    paint = mix(paint, contour, max(0.22 * levels, 0.6 * max(foot, abs(normal.x) > 0.5 ? rimY : rimX)));
  } else if (kind > ${PART.undefinedGround}.0 - 0.01) {
    paint = mix(paper, contour, max(0.6 * hatching, max(rimX, rimY)));
  } else {
    float gloss = pow(max(0.0, dot(normal, normalize(sun + eye))), 14.0);
    float edgeOn = pow(1.0 - clamp(dot(normal, eye), 0.0, 1.0), 4.0);
    paint = mix(paint, shade, 0.7 * (1.0 - smoothstep(-0.25, 0.95, light)) + 0.14 * edgeOn);
    paint = mix(paint, shine, 0.35 * gloss);
    paint = mix(paint, contour, max(0.62 * levels, max(rimX, rimY)));
  }
  if (kind < ${PART.floor}.0 - 0.5) paint = mix(paint, ink, max(past > 0.0 ? ${SHADE} : 0.0, regionEdge));
  colour = vec4(paint, 1.0);
}`;
