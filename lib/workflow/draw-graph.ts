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

/** Lays out a compiled graph, top to bottom. */
export async function drawGraph(compiled: Drawable): Promise<Picture> {
  const { nodes, edges } = await compiled.getGraphAsync();
  const layout = new dagre.graphlib.Graph();
  layout.setGraph({ ranksep: 44, nodesep: 36, edgesep: 28, marginx: 12, marginy: 12 });
  for (const id of Object.keys(nodes))
    layout.setNode(id, { width: id.startsWith("__") ? 72 : 124, height: 36 });
  for (const { source, target } of edges) layout.setEdge(source, target, {});
  dagre.layout(layout);
  const { width = 0, height = 0 } = layout.graph();
  return pictureSchema.parse({
    width,
    height,
    nodes: layout.nodes().map((id) => ({ ...layout.node(id), id })),
    edges: layout.edges().map((edge) => ({ from: edge.v, to: edge.w, points: layout.edge(edge).points })),
  });
}
