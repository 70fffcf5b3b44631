import { Geometry, Renderer as OglRenderer, Program } from "ogl";
import { blend, isDark, theme, weight } from "../core/theme";
import { currentRegion } from "../region/drawing";
import type { HeightField } from "./height-field";
import { Block } from "./mesh";
import type { Projection } from "./projection";
import { regionUniforms } from "./region";
import { fragment, vertex } from "./shaders";

/** The sun is over the viewer's left shoulder, and turns with the camera. */
const SUN = { right: -0.64, towards: 0.18, up: 0.75 };
/** With no graphics card, a drag draws this many vertices a side, and this many pixels for each CSS pixel. */
const ROUGH = { side: 56, pixelRatio: 0.6 };

/** Shade on a white surface is blue, as on snow. Grey would look dirty. */
const SKY_SHADOW = "#46658f";

/** The lit block, in WebGL. It has a canvas of its own, so that a slider or the playhead redraws only the paths. */
export class Renderer {
  private readonly renderer: OglRenderer;
  private readonly program: Program;
  /** The height field's meshes, by their number of vertices a side. */
  private readonly meshes = new Map<number, Geometry>();
  private field: HeightField | undefined;
  /** The picture is a rough one, to be drawn again when the drag ends. */
  rough = false;

  /** Returns nothing if the browser has no WebGL 2 that can run the shaders. After a lost context, open the canvas again. */
  static open(canvas: HTMLCanvasElement): Renderer | undefined {
    // The first call settles the context's options, so ogl's own is handed this one.
    // A download reads the picture back after its frame.
    const gl = canvas.getContext("webgl2", { alpha: false, antialias: true, preserveDrawingBuffer: true });
    if (!gl || gl.isContextLost()) return undefined;
    const renderer = new Renderer(canvas, isSoftware(gl));
    return gl.getProgramParameter(renderer.program.program, gl.LINK_STATUS) ? renderer : undefined;
  }

  private constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly software: boolean,
  ) {
    this.renderer = new OglRenderer({ canvas });
    this.program = new Program(this.renderer.gl, { vertex, fragment });
    canvas.removeAttribute("style"); // ogl sizes it in pixels, which the style sheet does better.
  }

  draw(projection: Projection, dragging: boolean): void {
    const { canvas, renderer, program } = this;
    const { gl } = renderer;
    const { field } = projection;
    if (gl.isContextLost()) return;
    this.rough = dragging && this.software;
    const ratio = this.rough ? ROUGH.pixelRatio : devicePixelRatio;
    const [width, height] = [Math.round(projection.width * ratio), Math.round(projection.height * ratio)];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const [rightX, rightY] = projection.right;
    const paints = paintsOfTheme();
    const uniforms = {
      ...paints,
      ...regionUniforms(currentRegion(), field),
      projection: projection.matrix,
      sun: [SUN.right * rightX + SUN.towards * rightY, SUN.right * rightY - SUN.towards * rightX, SUN.up],
      eye: projection.out,
      reach: field.reach,
      relief: [field.bottom, field.top],
      lineWidth: weight() * ratio ** 0.7,
    };
    for (const [name, value] of Object.entries(uniforms)) program.uniforms[name] = { value };
    renderer.setViewport(gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.clearColor(...paints.paper, 1);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    program.use();
    this.meshOf(field, this.rough ? ROUGH.side : field.side).draw({ program });
  }

  private meshOf(field: HeightField, side: number): Geometry {
    if (this.field !== field) {
      for (const mesh of this.meshes.values()) mesh.remove();
      this.meshes.clear();
      this.field = field;
    }
    const known = this.meshes.get(side);
    if (known) return known;
    const block = new Block(field, side);
    const geometry = new Geometry(this.renderer.gl, {
      position: { size: 3, data: new Float32Array(block.positions) },
      normal: { size: 3, data: new Float32Array(block.normals) },
      part: { size: 1, data: new Float32Array(block.parts) },
      index: { data: new Uint32Array(block.triangles) },
    });
    this.meshes.set(side, geometry);
    return geometry;
  }
}

function isSoftware(gl: WebGL2RenderingContext): boolean {
  const name = gl.getParameter(gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
  return /swiftshader|llvmpipe|software|basic render/i.test(name);
}

type Paint = [number, number, number];

/** The flat plot's colours, as they are in full light. A dark surface starts lighter, to leave room for shade. */
function paintsOfTheme(): Record<"low" | "high" | "shade" | "shine" | "contour" | "paper" | "ink", Paint> {
  const { low, high, contour, paper, faint, ink } = theme();
  const mix = (from: string, to = from, share = 0): Paint => blend(from, to, share).map((part) => part / 255) as Paint;
  return isDark()
    ? {
        low: mix(low, contour, 0.42),
        high: mix(contour, faint, 0.08),
        shade: mix(paper, "#000000", 0.4),
        shine: mix(contour, faint, 0.3),
        contour: mix(contour, faint, 0.42),
        paper: mix(paper),
        ink: mix(ink),
      }
    : {
        low: mix(low),
        high: mix(high),
        shade: mix(contour, SKY_SHADOW, 0.42),
        shine: mix(paper),
        contour: mix(contour, faint, 0.4),
        paper: mix(paper),
        ink: mix(ink),
      };
}
