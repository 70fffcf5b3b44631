import type { HeightField, Spot } from "./height-field";

/** What a vertex is part of. The fragment shader paints each differently. */
export const PART = { ground: 0, undefinedGround: 1, wall: 2, floor: 3 };

/** How far the floor, and so the block's shadow, reaches past the block. */
export const APRON = 0.22;

/** A height field as triangles: its surface, four walls, and the floor that it stands on. */
export class Block {
  readonly positions: number[] = [];
  readonly normals: number[] = [];
  readonly parts: number[] = [];
  readonly triangles: number[] = [];

  /** The surface has `side` by `side` vertices. */
  constructor(
    private readonly field: HeightField,
    private readonly side: number,
  ) {
    const last = side - 1;
    this.addGround();
    this.addWall(0, 1, [0, -1, 0]);
    this.addWall(last, side, [1, 0, 0]);
    this.addWall(side * side - 1, -1, [0, 1, 0]);
    this.addWall(side * last, -side, [-1, 0, 0]);
    this.addFloor();
  }

  private add(position: Spot, normal: Spot, part: number): number {
    this.positions.push(position[0], position[1], position[2]);
    this.normals.push(normal[0], normal[1], normal[2]);
    return this.parts.push(part) - 1;
  }

  /** The corners go anticlockwise, and the cut runs from the first to the third. */
  private addQuad(a: number, b: number, c: number, d: number): void {
    this.triangles.push(a, b, c, a, c, d);
  }

  private addGround(): void {
    const { side, field } = this;
    const { reach } = field;
    const heights = side === field.side ? field.heights : field.samples(side).map((spot) => spot[2]);
    const last = side - 1;
    const [cellX, cellY] = [(2 * reach[0]) / last, (2 * reach[1]) / last];
    const z = (at: number): number => heights[at] as number;
    for (let row = 0, at = 0; row < side; row++) {
      for (let column = 0; column < side; column++, at++) {
        const [west, east] = [column > 0 ? 1 : 0, column < last ? 1 : 0];
        const [south, north] = [row > 0 ? 1 : 0, row < last ? 1 : 0];
        const slopeX = (z(at + east) - z(at - west)) / ((east + west) * cellX);
        const slopeY = (z(at + north * side) - z(at - south * side)) / ((north + south) * cellY);
        const length = Math.sqrt(slopeX * slopeX + slopeY * slopeY + 1);
        this.add(
          [column * cellX - reach[0], row * cellY - reach[1], z(at)],
          [-slopeX / length, -slopeY / length, 1 / length],
          z(at) ? PART.ground : PART.undefinedGround,
        );
        if (!east || !north) continue;
        // Cutting along the more level diagonal keeps a slanting valley free of teeth.
        const [a, b, c, d] = [at, at + 1, at + side + 1, at + side];
        if (Math.abs(z(a) - z(c)) <= Math.abs(z(b) - z(d))) this.addQuad(a, b, c, d);
        else this.addQuad(b, c, d, a);
      }
    }
  }

  /** Hangs a wall from the surface's vertices along one edge. */
  private addWall(first: number, stride: number, normal: Spot): void {
    for (let i = 0; i < this.side; i++) {
      const at = 3 * (first + i * stride);
      const [x, y, z] = this.positions.slice(at, at + 3) as Spot;
      const top = this.add([x, y, z], normal, PART.wall);
      const foot = this.add([x, y, 0], normal, PART.wall);
      if (i > 0) this.addQuad(foot - 2, foot, top, top - 2);
    }
  }

  private addFloor(): void {
    const [x, y] = this.field.reach;
    const corner = (signX: number, signY: number): number =>
      this.add([signX * (x + APRON), signY * (y + APRON), -0.004], [0, 0, 1], PART.floor);
    this.addQuad(corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1));
  }
}
