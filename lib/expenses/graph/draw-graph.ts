import dagre from "@dagrejs/dagre";
import { z } from "zod";

const point = z.object({ x: z.number(), y: z.number() });
const size = z.object({ width: z.number(), height: z.number() });

export const pictureSchema = size.extend({
  nodes: z.array(point.extend({ ...size.shape, id: z.string() })),
  edges: z.array(z.object({ from: z.string(), to: z.string(), points: z.array(point) })),
});

export type Picture = z.output<typeof pictureSchema>;

interface Drawable {
  getGraphAsync(): Promise<{ nodes: Record<string, unknown>; edges: { source: string; target: string }[] }>;
}

const MARGIN = 12;
const LOOP_REACH = 34;

type Box = Omit<Picture["nodes"][number], "id">;

/** dagre draws an edge from a node to itself badly, so that one is drawn here, out of the node's right side. */
function loopAround({ x, y, width }: Box): Picture["edges"][number]["points"] {
  const side = x + width / 2;
  return [
    { x: side, y: y - 9 },
    { x: side + LOOP_REACH, y: y - 22 },
    { x: side + LOOP_REACH, y: y + 22 },
    { x: side, y: y + 9 },
  ];
}

/** Lays out a compiled graph, top to bottom. */
export async function drawGraph(compiled: Drawable): Promise<Picture> {
  const { nodes, edges } = await compiled.getGraphAsync();
  const layout = new dagre.graphlib.Graph();
  layout.setGraph({ ranksep: 44, nodesep: 80, edgesep: 28, marginx: MARGIN, marginy: MARGIN });
  for (const id of Object.keys(nodes))
    layout.setNode(id, { width: id.startsWith("__") ? 72 : 124, height: 36 });
  for (const { source, target } of edges) if (source !== target) layout.setEdge(source, target, {});
  dagre.layout(layout);

  const drawn = edges.map(({ source: from, target: to }) => ({
    from,
    to,
    points: from === to ? loopAround(layout.node(from)) : layout.edge(from, to).points,
  }));
  const { width = 0, height = 0 } = layout.graph();
  return pictureSchema.parse({
    // The layout's own width leaves out edges that swing wide.
    width: Math.max(
      width,
      ...drawn.flatMap(({ points }) => points.map(({ x }: { x: number }) => x + MARGIN)),
    ),
    height,
    nodes: layout.nodes().map((id) => ({ ...layout.node(id), id })),
    edges: drawn,
  });
}
